#include "learning/phrases/extraction.h"

namespace paramatch::learning {

std::optional<Range> translation_of(Sentence source, Sentence target, Range phrase) {
  int first = UINT8_MAX, last = 0;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    first = std::min<int>(first, source[i].first);
    last = std::max<int>(last, source[i].last);
  }
  if (first > last) return Range{};
  if (last - first >= kMaxTranslation) return std::nullopt;
  for (int j = first; j <= last; ++j) {
    const CorpusToken& token = target[j];
    if (token.linked() && (token.first < phrase.begin || token.last >= phrase.end))
      return std::nullopt;
  }
  return Range{first, last + 1};
}

std::optional<Range> gap_in_translation(Sentence source, Sentence target, int at) {
  const auto is_own = [&](int j) { return target[j].first == at && target[j].last == at; };
  const int first = source[at].first, last = source[at].last;
  if (first >= last || !is_own(first) || !is_own(last)) return std::nullopt;
  Range gap{first, last};
  while (gap.size() && is_own(gap.begin)) ++gap.begin;
  while (gap.size() && is_own(gap.end - 1)) --gap.end;
  for (int j = gap.begin; j < gap.end; ++j) {
    if (is_own(j)) return std::nullopt;
  }
  return gap.size() && gap.size() <= kMaxGap ? std::optional(gap) : std::nullopt;
}

// As `translation_of` would find them, but each longer phrase goes on from the last.
size_t count_phrase_pairs(const Bitext& bitext, size_t first_unit) {
  size_t count = 0;
  for (size_t unit = first_unit; unit < bitext.size(); ++unit) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    for (int begin = 0; begin < source.size; ++begin) {
      Range own{}, back{begin, begin};  // its translation, and what that is linked to
      const auto take = [&](int j) {
        back = {std::min<int>(back.begin, target[j].first), std::max(back.end, target[j].last + 1)};
      };
      for (int at = begin; at < std::min(source.size, begin + kMaxPhrase); ++at) {
        const CorpusToken& token = source[at];
        if (token.linked() && !own.size()) own = {token.first, token.first};
        while (token.linked() && own.begin > token.first) take(--own.begin);
        while (token.linked() && own.end <= token.last) take(own.end++);
        if (back.begin < begin || own.size() > kMaxTranslation) break;
        count += own.size() > 0 && back.end <= at + 1;
      }
    }
  }
  return count;
}

}  // namespace paramatch::learning
