// Something that seems wrong in a translation. Python words the message.
#pragma once

#include <optional>

#include "learning/corpus/segment.h"

namespace paramatch::learning {

enum class FaultKind {
  kValue,
  kSwappedValue,
  kPlaceholder,
  kTerm,
  kNegation,
  kOmission,
  kAddition,
  kUnrelated,  // the target translates some other source
  kUntranslated,
  kOtherWord,
  kPermission,
  kOpposite,
  kRestriction,
  kRepetition
};

struct Fault {
  FaultKind kind;
  std::array<std::optional<Range>, 2> spans{};  // by side, in characters
  float confidence = 1;
  // For a term: the memories' wording, and in how many units it was seen. For another word: the
  // source word that it usually translates. For an opposite: see opposites.h.
  Text usual{};
  int examples = 0;
  // For a negation: where the other side has words that are spoken for, and so cannot say it.
  std::vector<int> spoken_for{};
};

// From 0.5 at the threshold, towards 1.
inline float confidence_of(float score, float threshold) { return 1 - threshold / (2 * score); }

inline const Segment& side_of(const SegmentPair& pair, int side) {
  return side == kSource ? pair.source : pair.target;
}

inline Fault fault_at(FaultKind kind, const SegmentPair& pair, int side, Range tokens,
                      float confidence = 1) {
  Fault fault{kind, {}, confidence};
  fault.spans[side] = side_of(pair, side).with_first_parts(tokens);
  return fault;
}

}  // namespace paramatch::learning
