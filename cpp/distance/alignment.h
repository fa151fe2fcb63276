// The exact paraphrase distance, and the alignment that explains it.
#pragma once

#include "distance/rules.h"

namespace paramatch {

// 1 - distance / length, kept as integers so that scores round down exactly.
struct Similarity {
  std::uint32_t distance = 0, length = 0;

  // Negative for an alignment whose rules leave more edits than tokens; never for the best one.
  double value() const { return length == 0 ? 1.0 : (double(length) - distance) / length; }
  int percent() const {
    return length == 0 ? 100 : 100 * (int(length) - int(distance)) / int(length);
  }
};

// A place where a rule applies, context and all. The spans are its reduced form, in tokens.
struct Step {
  Span stored, query;
  RuleId rule;

  int growth() const { return int(query.size()) - int(stored.size()); }
};

struct Link {
  enum Kind : std::uint8_t { kSame, kChanged, kParaphrase };

  Kind kind;
  Span stored, query;  // one token each for kSame
  RuleId rule = kAbsent;
};

struct Alignment {
  Similarity similarity;
  std::vector<Link> links;  // in order, covering both segments

  // For backtraces: adds a link before the last one added, joining neighbouring changes.
  void add_backwards(const Link& link);
};

// The most tokens that `steps` can add to a stored segment. Precondition: sorted by stored end.
std::uint32_t most_growth(std::span<const Step> steps);

// The alignment of best similarity, where each of `steps` is free. With no steps this is plain
// Levenshtein. Precondition: `steps` is sorted by stored end.
Alignment align(Tokens stored, Tokens query, std::span<const Step> steps);

}  // namespace paramatch
