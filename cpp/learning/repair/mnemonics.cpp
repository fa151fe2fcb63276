#include "learning/repair/mnemonics.h"

namespace paramatch::learning {
namespace {

std::vector<int> words_with_mnemonics(const Segment& text) {
  std::vector<int> found;
  for (int at = 0; at < text.size(); ++at) {
    if (text.parts[at].accelerator >= 0) found.push_back(at);
  }
  return found;
}

bool has_sign(const OutputWord& word) {
  return !word.is_mark && word.spelling.find_first_of(U"_&~") != TextView::npos;
}

}  // namespace

// A word with the sign inside may be a name, as "sh_info" and "R&D" are.
char32_t lost_mnemonic(const Hunk& hunk, const Segment& query, const SegmentPair& stored) {
  const std::vector<int> asked = words_with_mnemonics(query);
  if (asked.empty() || std::ranges::any_of(hunk.words, has_sign)) return 0;
  const Subword& word = query.parts[asked[0]];
  const char32_t sign = query.text[word.accelerator];
  const std::vector<int> old = words_with_mnemonics(stored.target);
  if (old.empty()) {
    const auto translates_it = [&](const OutputWord& one) { return one.source.contains(asked[0]); };
    const bool is_new =
        word.accelerator == word.start && words_with_mnemonics(stored.source).empty();
    return is_new && std::ranges::any_of(hunk.words, translates_it) ? sign : 0;
  }
  if (old.size() > 1 || !hunk.target.contains(old[0])) return 0;
  const Subword& lost = stored.target.parts[old[0]];
  return word.has_inner_underscore(query.text) && lost.accelerator > lost.start ? 0 : sign;
}

}  // namespace paramatch::learning
