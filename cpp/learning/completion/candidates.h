// The few words that are worth scoring after a prefix, and what the network is told of each.
#pragma once

#include "learning/completion/network.h"
#include "learning/completion/votes.h"

namespace paramatch::learning::completion {

// Stands for every word that is not among the candidates.
constexpr int kOtherWord = -1;

struct NextWord {
  Votes votes;
  float fluency = 0;  // the language model's chance
  float promise = 0;  // a quick estimate of its chance
};

// Those that start with the letters typed, and the first parts of compounds that these start with.
std::vector<NextWord> shortlist(const Prefix& prefix, const Ballot& ballot, TextView letters,
                                Evidence& evidence);

// A row for each word, and a last one for kOtherWord.
std::vector<Inputs> features_of(const std::vector<NextWord>& words, const Prefix& prefix,
                                const Ballot& ballot, int letters, Evidence& evidence);

}  // namespace paramatch::learning::completion
