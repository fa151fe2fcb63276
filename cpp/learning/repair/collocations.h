// What the units that have a word, or a word and its neighbour, say about its translation.
#pragma once

#include <functional>

#include "learning/model/output_word.h"
#include "learning/model/statistics.h"

namespace paramatch::learning {

constexpr int kFarthestSecondPart = 10;  // tokens

class Collocation {
 public:
  Collocation(const Statistics& statistics, Sentence text, Range phrase);

  // Whether a target word is usual in `other` and has no place here. "Must" is "muss", but in "must
  // not" it is "darf".
  bool rules_out(WordId word, const Collocation& other) const;
  // Whether the units show that it is not much rarer here than in `other`.
  bool keeps(WordId word, const Collocation& other) const;
  bool is_seen() const { return found_.size() > 0; }

  // Whether a test holds of a word that nearly all their targets have. Too few units tell nothing.
  bool has_fixed_word(const std::function<bool(WordId)>& test) const;

  // The small word that mostly comes with `first` where that translates this, and for no other
  // reason. "Only" is "que" with "ne", and "unless" is "sofern" with "nicht".
  std::optional<WordId> second_part(WordId first) const;
  // Whether `word` often stands at this `offset` from `first` where that translates this, and for
  // no other reason. "Checksum" is "contrôle" with a "somme" two words before it.
  bool has_term_part(WordId first, WordId word, int offset) const;
  // Whether a verb often has this particle where it translates this, or none if that is kBoundary.
  // "Gibt" has "zurück" for "returns", and "an" for "specifies". Too few units tell nothing.
  std::optional<bool> has_particle(WordId verb, WordId particle) const;

  // How often its translation makes one word with a neighbour's, and how often the two only stand
  // in the same order. The neighbour is a content word, at a `step` of 1 or -1.
  struct Joining {
    float joined = 0, apart = 0;
  };
  Joining joining(int step) const;

 private:
  struct Use {
    SuffixArray::Place place;
    int at;  // in the target
    Hash context;
  };

  // Sampled at first use, as most questions are settled by a count.
  const std::vector<SuffixArray::Place>& places() const;
  float count(WordId word) const;
  float share(WordId word) const { return count(word) / static_cast<float>(places().size() + 1); }
  std::vector<Use> uses_of(WordId translation, size_t most) const;

  const Statistics& statistics_;
  SuffixArray::Found found_;
  mutable std::vector<SuffixArray::Place> places_;
};

// As Collocation::second_part, for one word.
std::optional<WordId> second_part_of(const CorpusToken& source, WordId first,
                                     const Statistics& statistics);

// As Collocation::has_term_part, for the words of a target at `first` and `j`.
bool is_term_part(const CorpusToken& source, const Segment& target, int first, int j,
                  const Statistics& statistics);

// As Collocation::has_particle, for a verb that has a source in the query.
std::optional<bool> takes_particle(const OutputWord& verb, WordId particle, const Segment& query,
                                   const Statistics& statistics);

// Whether a target's token is a usual translation of a word that it is linked to, other than `but`.
bool has_other_reason(const CorpusToken& token, Sentence source, int but,
                      const Statistics& statistics);

}  // namespace paramatch::learning
