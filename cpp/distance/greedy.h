// Algorithm 2 of Gupta (2015), section 3.1.5: edit distance that chooses among paraphrases as it
// goes. Names in capitals are the paper's.
#pragma once

#include "distance/alignment.h"

namespace paramatch {

// Section 3.1.4's filters, at the settings of section 3.2.
struct GreedyFilters {
  double length = 0.49;
  double similarity = 0.49;
  std::size_t best = 100;
  double beam = 0.35;
};

// A reduced paraphrase, stored with the token where it starts (the paper's Table 1).
struct StoredParaphrase {
  std::uint32_t LS;        // stored tokens replaced
  std::vector<WordId> TP;  // what replaces them
  RuleId rule;
};

struct TokenParaphrases {
  std::vector<StoredParaphrase> one_word;  // types 1 and 2
  std::vector<StoredParaphrase> longer;    // types 3 and 4
};

std::vector<TokenParaphrases> stored_paraphrases(const RuleSet& rules, Tokens stored,
                                                 const RuleFilter& filter);

using DistanceColumn = std::vector<std::uint32_t>;

// `computed`, if given, receives every column worked out, kept or not (the paper's Table 2).
Alignment align_greedily(Tokens stored, Tokens query, std::span<const TokenParaphrases> paraphrases,
                         std::vector<DistanceColumn>* computed = nullptr);

}  // namespace paramatch
