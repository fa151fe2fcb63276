// A sentence as the concord sees it, and the chances of its words' forms.
#pragma once

#include "learning/concord/concord.h"
#include "learning/support/softmax.h"

namespace paramatch::learning {

struct LinkedWord {
  WordId word;
  WordId source;  // that it translates, or kBoundary

  static LinkedWord of(const CorpusToken& token, Sentence source) {
    return {token.word, token.linked() ? source[token.first].word : WordId{kBoundary}};
  }
};

constexpr int kMostForms = std::tuple_size_v<Inflections> + 1;
constexpr float kLeastShareOfHead = 0.002F;  // one with less is not weighed
using ByForm = std::array<float, kMostForms>;
// In a table of the concord. What stands at them is summed.
template <size_t Count>
using Places = std::array<uint32_t, Count>;

// A word's forms, itself first, with their chances as far as its source tells.
struct Forms {
  Forms(LinkedWord word, const Concord& concord, const Statistics& statistics);

  WordId source;
  int size = 1;
  std::array<WordId, kMostForms> words;
  std::array<Places<3>, kMostForms> places;
  ByForm logits;
};

// The chances of a word's forms in its sentence, and all that went into them.
struct Choice {
  static constexpr int kMostHeads = Concord::kReachBack + Concord::kReachAhead + 1;

  struct Form {
    Places<4> neighbour_places, vector_places;
    Lanes vector;
  };
  struct Head {
    int at;
    Places<4> places;
    ByForm chances;
  };

  // Where no word is its head.
  const ByForm& headless() const { return heads[0].chances; }
  // Its place, or the word's own for none.
  int likeliest_head() const {
    return heads[std::max_element(shares.begin(), shares.begin() + head_count) - shares.begin()].at;
  }

  ByForm chances;
  std::array<Form, kMostForms> forms;
  int head_count;
  std::array<Head, kMostHeads> heads;
  std::array<float, kMostHeads> shares;
  // For each word in reach, the weight of passing over it to a head further off.
  Places<kMostHeads> passing_places;
};

class Reading {
 public:
  struct Word {
    WordId id;
    WordId small;  // kUnknown for all but marks, values and short function words
    bool may_be_head = false;
    Places<4> vector_places{};
    Places<1> article_places{};
    Places<3> pull_places{};
    Lanes vector{}, with_article{};
    float pull = 0;  // how like a head it is

    const Lanes& seen_from(bool later_word) const { return later_word ? with_article : vector; }
  };

  // The first parts of compounds must be left out.
  Reading(const Concord& concord, const Statistics& statistics, std::span<const LinkedWord> words)
      : Reading(concord, statistics, words, words) {}
  // With each head's article as `written` has it.
  Reading(const Concord& concord, const Statistics& statistics, std::span<const LinkedWord> words,
          std::span<const LinkedWord> written);

  const Word& operator[](int at) const { return words_[at]; }
  // Among two forms or more of the word at `at`.
  Choice choose(int at, const Forms& forms) const;

 private:
  WordId small(int at) const {
    return at >= 0 && at < length(words_) ? words_[at].small : WordId{kBoundary};
  }
  void add(WordId id, std::span<const LinkedWord> written);
  ByForm weigh_forms(int at, const Forms& forms, Choice& choice) const;
  void weigh_heads(int at, const Forms& forms, Choice& choice) const;

  const Concord& concord_;
  const Statistics& statistics_;
  std::vector<Word> words_;
};

// The softmax of the first `count`.
template <size_t Size>
std::array<float, Size> chances_of(std::array<float, Size> logits, int count) {
  softmax(std::span(logits).first(count));
  return logits;
}

}  // namespace paramatch::learning
