// What the lists of a side's language say of its words. In a language with none, all is false.
#pragma once

#include <functional>

#include "learning/corpus/vocabulary.h"

namespace paramatch::learning {

struct WordLists {
  // As opposites are, and the members of one set.
  std::function<bool(int side, Text, Text)> are_opposed;
  // As "may" does.
  std::function<bool(int side, Text)> permits;
};

}  // namespace paramatch::learning
