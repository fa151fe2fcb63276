// A query and its matches, as the search found them. The ranges count characters.
#pragma once

#include "learning/model/memory_state.h"

namespace paramatch::learning {

struct Difference {
  Range stored, query;
};

struct StoredMatch {
  UnitRef unit;
  Text source, target;
  float similarity = 0;
  std::vector<Difference> differences{};  // of words and of values
  std::vector<Difference> paraphrases{};  // that need no new translation
};

struct TermText {
  Text source, target;
};

// Each allows the repairs of those before it.
enum class RepairLevel { kNone, kValues, kTerms, kPhrases };

struct Request {
  Text query;
  std::vector<StoredMatch> matches{};
  int plain = 0;  // the match that plain similarity puts first
  std::vector<TermText> glossary{}, blocked{};
  RepairLevel level = RepairLevel::kPhrases;
  bool rank = true;  // the first suggestion may make fewer changes, to lower the risk of harm
};

}  // namespace paramatch::learning
