#include "learning/corpus/spacing.h"

#include <algorithm>

#include "learning/support/range.h"

namespace paramatch::learning {

Text spelled(Gap gap) {
  constexpr TextView kSpellings[] = {U"", U" ", U"\u00A0", U"\u202F"};
  return Text(kSpellings[static_cast<int>(gap)]);
}

Text respaced(TextView between, Gap gap) {
  Text tags(between);
  std::erase_if(tags, [](char32_t code) { return character(code).script == Script::kSpace; });
  const size_t spaces = between.size() - tags.size();
  const bool breaks_line = between.find_first_of(U"\n\t") != TextView::npos;
  if (gap == Gap::kNone && !breaks_line) return tags;
  if (breaks_line || (spaces == 1 && !tags.empty())) return Text(between);
  int at = 0;
  while (tags.compare(at, 2, U"</") == 0) at = skip_tag(tags, at);
  return tags.insert(at, spelled(gap));
}

int count_tags(TextView between) { return static_cast<int>(std::ranges::count(between, U'>')); }

int after_tags(TextView between, int tags) {
  int at = 0;
  for (; at < length(between) && tags > 0; ++at) tags -= between[at] == U'>';
  return at;
}

}  // namespace paramatch::learning
