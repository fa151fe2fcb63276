#include "learning/corpus/compound_parts.h"

#include "learning/corpus/bitext.h"
#include "learning/corpus/sorted_words.h"

namespace paramatch::learning {
namespace {

constexpr int kFarthestPart = 2;  // source tokens, between two that one compound translates
constexpr int kShortestRoot = 3, kLongestRoot = 4, kShortestCompound = 7;  // letters
constexpr float kFewestLinks = 2, kLeastShareOfLinks = 0.1F, kMostUnlinkedIfTerm = 0.15F;
constexpr float kLeastShareIfRarer = 0.03F;

// A small word may be a second part of its translation, and any other is there by chance.
void cut_stray_links(int i, std::span<CorpusToken> source, std::span<CorpusToken> target,
                     const Vocabulary& vocabulary) {
  const Range links{source[i].first, source[i].last + 1};
  source[i].unlink();
  for (int j = links.begin; j < links.end; ++j) {
    CorpusToken& token = target[j];
    if (token.first == i && token.last == i &&
        length(vocabulary.spelling(token.word)) >= kShortestContentWord)
      token.unlink();
    if (token.first <= i && i <= token.last) source[i].link(j);
  }
}

}  // namespace

CompoundParts::CompoundParts(const Bitext& bitext, const WordCounts& targets) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  if (!vocabulary.compounds[kTarget].are_cut()) return;
  const auto has_letters = [&](WordId word, int fewest) {
    return vocabulary.is_word(word) && length(vocabulary.spelling(word)) >= fewest;
  };
  Table<float> links;
  std::vector<float> all(vocabulary.size());
  // "Fil" is a translation of "file", and "auf" only comes with that of "click".
  const auto is_term = [&](WordId word) {
    return has_letters(word, kShortestContentWord) ||
           (has_letters(word, kShortestRoot) &&
            static_cast<float>(targets.unlinked[word]) <
                kMostUnlinkedIfTerm * static_cast<float>(targets.seen[word]));
  };
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    for (const CorpusToken& token : bitext.source(unit)) {
      if (!token.linked() || !has_letters(token.word, kShortestContentWord)) continue;
      ++all[token.word];
      if (const WordId word = bitext.target(unit)[token.first].word; is_term(word))
        ++links[pair_key(token.word, word)];
    }
  }
  std::vector<uint64_t> keys = links.keys();
  std::erase_if(keys, [&](uint64_t key) {
    return links.get(key) < std::max(kFewestLinks, kLeastShareIfRarer * all[key >> 32]);
  });
  std::ranges::stable_sort(keys, std::greater<>(), [&](uint64_t key) { return links.get(key); });
  translations_.resize(vocabulary.size()), rarer_.resize(vocabulary.size());
  for (const uint64_t key : keys) {
    const auto source = narrow(key >> 32);
    const bool is_usual =
        links.get(key) >= kLeastShareOfLinks * all[source] && translations_[source][1] == kBoundary;
    std::array<WordId, 2>& own = (is_usual ? translations_ : rarer_)[source];
    if (const auto free = std::ranges::find(own, WordId{kBoundary}); free != own.end())
      *free = narrow(key);
  }
}

bool CompoundParts::holds(WordId target, WordId source, const Vocabulary& vocabulary) const {
  const TextView whole = vocabulary.spelling(target);
  for (const WordId translation : translations_[source]) {
    const TextView root = vocabulary.spelling(translation).substr(0, kLongestRoot);
    for (size_t at = 0; !root.empty() && at + root.size() <= whole.size(); ++at) {
      if (starts_folded(whole.substr(at), root)) return true;
    }
  }
  return false;
}

bool CompoundParts::ends_with_rarer(WordId target, WordId source,
                                    const Vocabulary& vocabulary) const {
  const TextView whole = vocabulary.spelling(target);
  return std::ranges::any_of(rarer_[source], [&](WordId translation) {
    const TextView end = vocabulary.spelling(translation);
    return length(end) >= kShortestContentWord && whole.size() > end.size() &&
           starts_folded(whole.substr(whole.size() - end.size()), end);
  });
}

void CompoundParts::attach(std::span<CorpusToken> source, std::span<CorpusToken> target,
                           const Vocabulary& vocabulary) const {
  for (int i = 0; i < length(source); ++i) {
    const WordId word = source[i].word;
    if (word >= translations_.size() || translations_[word][0] == kBoundary) continue;
    // The first of a token's links that holds a translation and has so many letters, or -1.
    const auto holder_for = [&](const CorpusToken& token, int fewest_letters) {
      for (int j = token.first; j <= token.last; ++j) {
        if (length(vocabulary.spelling(target[j].word)) >= fewest_letters &&
            (holds(target[j].word, word, vocabulary) ||
             (!source[i].linked() && ends_with_rarer(target[j].word, word, vocabulary))))
          return j;
      }
      return -1;
    };
    if (holder_for(source[i], kShortestRoot) >= 0) continue;
    for (auto [k, end] = around({source.data(), length(source)}, i, kFarthestPart); k < end; ++k) {
      const int j = source[k].word == word ? -1 : holder_for(source[k], kShortestCompound);
      if (j < 0 || k < target[j].first || k > target[j].last) continue;
      cut_stray_links(i, source, target, vocabulary);
      source[i].link(j), target[j].link(i);
      break;
    }
  }
}

}  // namespace paramatch::learning
