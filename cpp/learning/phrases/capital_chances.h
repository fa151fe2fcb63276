// How likely a target word is to have a capital in mid-sentence, given how its source is written.
#pragma once

#include <optional>

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

// The capital that opens a sentence says less than another.
enum SourceCasing { kSmall, kCapital, kOpening, kSourceCasings };

// None for a word in capitals.
std::optional<SourceCasing> casing_of_source(Sentence source, int i, const Vocabulary& vocabulary);
// Whether a target's word is free to have a capital or none, as it opens nothing.
bool shows_its_casing(Sentence target, int j, const Vocabulary& vocabulary);

// What stands before a target's word.
struct WordPlace {
  WordId previous;
  bool is_named;  // whether that has a capital in mid-sentence
  Gap gap;
};

// Where sources have no capitals, the place tells as much: after a mark that opens a title, or
// after one of a title's words.
SourceCasing casing_of_place(WordPlace place, const Vocabulary& vocabulary);

struct CapitalCount {
  float capitals = 0, all = 0;

  void add(float capital) { capitals += capital, ++all; }
  void add(const CorpusToken& token) { add(static_cast<Casing>(token.casing) != Casing::kLower); }
  bool is_mostly_small() const { return 2 * capitals < all; }
  float rarer() const { return std::min(capitals, all - capitals); }
  // Drawn towards what was expected, which counts for a use and a half.
  float share(float expected) const { return (capitals + 1.5F * expected) / (all + 1.5F); }
};

class CapitalChances {
 public:
  CapitalChances() = default;
  CapitalChances(const Bitext& bitext, const UnitNumbers& units);

  // Whether the sources are in a script without capitals.
  bool go_by_place() const { return go_by_place_; }
  // Never 0 or 1.
  float of(WordId word, SourceCasing source) const {
    return (static_cast<float>(chances_[word][source]) + 0.5F) / kSteps;
  }
  // Unless it is nearly always written in one way, whatever its source.
  bool varies(WordId word) const {
    const auto [least, most] = std::ranges::minmax(chances_[word]);
    return most > kSteps * kRare && least < kSteps * (1 - kRare);
  }
  // That of a pair's word, if it has a link and shows its casing.
  std::optional<float> in(const SegmentPair& pair, int j, const Vocabulary& vocabulary) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(go_by_place_, chances_);
  }

 private:
  static constexpr float kSteps = 256, kRare = 0.05F;

  std::optional<SourceCasing> cause_of(Sentence source, Sentence target, int j,
                                       const Vocabulary& vocabulary) const;

  uint8_t go_by_place_ = false;
  std::vector<std::array<uint8_t, kSourceCasings>> chances_;
};

}  // namespace paramatch::learning
