// Phrase pairs that agree with the links (Och and Ney 2004).
#pragma once

#include <optional>

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

constexpr int kMaxPhrase = 7;
// Among the phrases of one text.
inline size_t number_of(Range phrase) { return phrase.begin * kMaxPhrase + phrase.size() - 1; }
constexpr int kMaxTranslation = 16;
constexpr int kMaxGap = 4;

// The target words that translate `phrase` and nothing else, if they stand together. The range is
// empty if the phrase has no links.
std::optional<Range> translation_of(Sentence source, Sentence target, Range phrase);

// The gap in one word's translation, if that has two parts with up to kMaxGap other words between
// them, as "ne ... pas" has (Chiang 2007).
std::optional<Range> gap_in_translation(Sentence source, Sentence target, int at);

// The occurrences of phrases that have a translation.
size_t count_phrase_pairs(const Bitext& bitext, size_t first_unit = 0);

}  // namespace paramatch::learning
