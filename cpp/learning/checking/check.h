// The one judge of a source and a target.
#pragma once

#include "learning/checking/other_words.h"

namespace paramatch::learning {

// `idle_negations` are the characters of each side's listed words that negate nothing there.
std::vector<Fault> check(const MemorySet& memories, Text source, Text target,
                         const AreOpposed& are_opposed, const OppositesOf& opposites_of,
                         std::array<std::vector<Range>, 2> idle_negations);

// The faults that a suggestion has and its stored pair had not. Its other words were a
// translator's, so a single word that has lost its counterpart is a fault here.
std::vector<Fault> check_suggestion(const MemorySet& memories, Text source, Text target,
                                    Text stored_source, Text stored_target);

// Whether a source's words have one that is too rare for its loss to show. False without learning.
bool has_rare_word(const Statistics& statistics, Text words);

}  // namespace paramatch::learning
