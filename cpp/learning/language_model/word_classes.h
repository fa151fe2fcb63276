// Classes of target words that behave alike, such as feminine nouns.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

// The class of each word. The words below kFirstWord are their own classes.
std::vector<WordId> word_classes(const Bitext& bitext, const UnitNumbers& units);

}  // namespace paramatch::learning
