// Classes of target words that behave alike, such as feminine nouns.
#pragma once

#include "learning/language_model/ngram_counts.h"

namespace paramatch::learning {

// The class of each word. The words below kFirstWord are their own classes. Those that
// have one in `earlier`, which was made with the same word ids, keep it.
std::vector<WordId> word_classes(const Vocabulary& vocabulary, const NgramCounts& counts,
                                 const std::vector<WordId>& earlier = {});

}  // namespace paramatch::learning
