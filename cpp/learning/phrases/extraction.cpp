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

size_t count_phrase_pairs(const Bitext& bitext) {
  size_t count = 0;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    const Sentence source = bitext.source(unit);
    for (int begin = 0; begin < source.size; ++begin) {
      for (int end = begin + 1; end <= std::min(source.size, begin + kMaxPhrase); ++end) {
        count +=
            translation_of(source, bitext.target(unit), {begin, end}).value_or(Range{}).size() > 0;
      }
    }
  }
  return count;
}

}  // namespace paramatch::learning
