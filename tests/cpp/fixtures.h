// An index over space-separated words, and random material with many repeats and overlaps.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "index/index.h"
#include "naive.h"

namespace paramatch {

using naive::Words;

inline Words split(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<std::string>(in), {}};
}

inline std::string join(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

inline std::shared_ptr<Tokenizer> whitespace_tokenizer() {
  auto whole_runs = [](const std::vector<std::string>& runs) {
    std::vector<std::vector<Piece>> pieces;
    for (const std::string& run : runs) {
      pieces.push_back({{{0, narrow(run.size())}, 'w', Initial::kLower, run, run}});
    }
    return pieces;
  };
  return std::make_shared<Tokenizer>(whole_runs, TokenizerOptions{false, true, {}});
}

struct TestIndex : Index {
  TestIndex() : Index(whitespace_tokenizer(), false) {}

  void change(const std::map<UnitId, Words>& added, const std::vector<UnitId>& removed = {}) {
    Batch batch;
    for (const auto& [id, words] : added) {
      const std::string text = join(words);
      stage(batch, std::array{id}, std::array<std::string_view, 1>{text}, {});
    }
    commit(batch, removed);
  }

  std::vector<WordId> ids_of(const Words& words) {
    return add_words(std::vector<std::string_view>(words.begin(), words.end()));
  }

  // Of the words to come, only the first few will be short tokens.
  void crowd_lexicon() {
    Words words(word_of(UINT16_MAX) - 3);
    for (std::size_t k = 0; k < words.size(); ++k) words[k] = std::to_string(k).insert(0, "w");
    ids_of(words);
  }

  std::vector<Token> tokens_of(const Words& words) {
    std::vector<Token> tokens;
    for (WordId word : ids_of(words)) tokens.push_back(make_token(word));
    return tokens;
  }

  RuleSet rule_set(const std::vector<naive::Rule>& rules) {
    RuleSet set;
    for (const auto& [stored, query] : rules) set.add(ids_of(stored), ids_of(query), 0, 0);
    set.finish();
    return set;
  }
};

inline SearchOptions top(std::size_t limit, double min_similarity) {
  SearchOptions options;
  options.limit = limit, options.min_similarity = min_similarity;
  return options;
}

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) { vocabulary_ = 2 + below(seed % 2 ? 4 : 30); }
  // Word k is about k times as rare as the first.
  Random(unsigned seed, std::size_t vocabulary)
      : engine_(seed), vocabulary_(vocabulary), is_skewed_(true) {}

  std::size_t below(std::size_t end) { return engine_() % end; }

  Words words(std::size_t least, std::size_t most) {
    Words words(least + below(most - least + 1));
    for (std::string& word : words) {
      const std::size_t end =
          is_skewed_ ? vocabulary_ >> below(std::bit_width(vocabulary_)) : 1 + below(vocabulary_);
      word = std::to_string(below(end));
    }
    return words;
  }

  // Half of them share a first or last word, which becomes context. Some only widen the first.
  std::vector<naive::Rule> rules(std::size_t most) {
    std::vector<naive::Rule> rules(below(most + 1));
    for (auto& [stored, query] : rules) {
      stored = words(1, 1 + below(4)), query = words(1, 1 + below(4));
      if (below(4) == 0) query.insert(query.begin(), stored.front());
      if (below(4) == 0) query.push_back(stored.back());
      if (below(4) > 0 || rules[0].stored.size() > 4) continue;
      const Words more = words(1, 1);
      stored = rules[0].stored, query = rules[0].query;
      stored.insert(below(2) ? stored.begin() : stored.end(), more[0]);
      if (below(2)) query.insert(below(2) ? query.begin() : query.end(), more[0]);
    }
    return rules;
  }

  // The words with a few edits, and some of the rules applied.
  Words variant(Words text, const std::vector<naive::Rule>& rules) {
    for (std::size_t edits = below(2 + text.size() / 4); edits > 0; --edits) {
      auto at = text.begin() + std::ptrdiff_t(below(text.size() + 1));
      if (at != text.end() && below(3) > 0) at = text.erase(at);
      if (below(2) > 0) text.insert(at, words(1, 1)[0]);
    }
    for (const auto& [stored, query] : rules) {
      auto at = std::search(text.begin(), text.end(), stored.begin(), stored.end());
      if (at == text.end() || below(2) == 0) continue;
      text.insert(text.erase(at, at + std::ptrdiff_t(stored.size())), query.begin(), query.end());
    }
    return text;
  }

 private:
  std::mt19937 engine_;
  std::size_t vocabulary_;
  bool is_skewed_ = false;
};

}  // namespace paramatch
