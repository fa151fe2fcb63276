// Why two wordings that share a translation may still not stand for each other.
#pragma once

#include <unordered_map>

#include "learning/paraphrases/wordings.h"

namespace paramatch::learning {

enum class Objection {
  kNone,
  kSmallWords,    // they differ by a preposition or article that belongs to the words outside
  kFragment,      // one is nearly always part of a longer expression: "behalf"
  kOtherForm,     // "differ" and "different"
  kExtraWord,     // one has a word for which the other has nothing
  kSideBySide,    // sentences name both, and translate them apart: "import or export"
  kUnlikePlaces,  // no word stands beside both: the translation has two senses
  kToldApart      // between the same neighbours, they are translated differently
};

// It remembers what it has looked up, so each thread needs its own.
class Objections {
 public:
  explicit Objections(const Wordings& wordings)
      : wordings_(wordings), statistics_(wordings.statistics) {}

  // `strength` is how far their translations overlap.
  Objection to(const Wording& a, const Wording& b, float strength);

 private:
  struct Share {
    WordId stem;
    float share;
  };

  bool is_small(WordId word) const;
  std::vector<WordId> own_words(const Wording& own, const Wording& other) const;
  bool has_loose_edge(const Wording& a, const Wording& b, float strength) const;
  bool is_particle(const Wording& wording) const;
  bool is_fragment(const std::vector<Occurrence>& own, const std::vector<Occurrence>& other,
                   int edge) const;
  bool share_a_neighbour(const Wording& a, const Wording& b,
                         const std::vector<Occurrence>& of_a) const;
  const std::vector<Share>& translations(WordId word);
  float overlap(WordId a, WordId b);
  bool stand_side_by_side(WordId a, WordId b) const;

  const Wordings& wordings_;
  const Statistics& statistics_;
  std::unordered_map<WordId, std::vector<Share>> translations_;
};

}  // namespace paramatch::learning
