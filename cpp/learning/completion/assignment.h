// A source whose translation is about to be typed. The ranges count characters.
#pragma once

#include "learning/repair/request.h"

namespace paramatch::learning::completion {

// A value of the source, as the target language writes it.
struct WrittenValue {
  Range source;
  Text text;
};

struct Assignment {
  Text source;
  Text suggestion{};     // of its first match, if it has one
  float similarity = 0;  // of that match
  std::vector<WrittenValue> values{};
  std::vector<TermText> glossary{};
};

struct Completion {
  Text text;  // to append to the prefix
  float confidence;
};

}  // namespace paramatch::learning::completion
