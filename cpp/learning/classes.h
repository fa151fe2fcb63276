// Classes of target words that behave alike, such as feminine nouns.
#pragma once

#include "bitext.h"

namespace paramatch::learning {

// The class of each word. The words below kFirstWord are their own classes.
std::vector<Word> word_classes(const Bitext& bitext, const std::vector<uint32_t>& units);

}  // namespace paramatch::learning
