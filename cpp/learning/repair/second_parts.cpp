#include "learning/repair/second_parts.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

class SecondParts : public Guard {
 public:
  bool lacks_a_preposition(const Hunk& hunk) const {
    return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
      if (word.source.size() != 1 || comparison_.in_source[word.source.begin] >= 0 ||
          !is_whole_term(kTarget, word.word))
        return false;
      const std::optional<WordId> second = missing_second_part(word, word.source.begin, hunk);
      return second && statistics_.is_omissible(kTarget, *second) &&
             !statistics_.is_very_common(*second) && !vocabulary_.is_article(*second);
    });
  }

  std::optional<WordId> missing_second_part(const OutputWord& word, int at,
                                            const Hunk& hunk) const {
    if (word.is_term) return std::nullopt;
    const std::optional<WordId> second =
        second_part_of(query_.segment.tokens[at], word.word, statistics_);
    return second && has_near(hunk, *second) ? std::nullopt : second;
  }

 private:
  // Whether the change brings a word, or the target keeps one near the hunk with no other reason.
  bool has_near(const Hunk& hunk, WordId word) const {
    const int end = std::min(target_.size(), hunk.target.end + kFarthestSecondPart);
    for (int j = std::max(0, hunk.target.begin - kFarthestSecondPart); j < end; ++j) {
      const CorpusToken& token = target_.tokens[j];
      if (statistics_.is_form(token.word, word) && !change_.replaces(j) &&
          (comparison_.words[j].difference >= 0 ||
           !has_other_reason(token, source_.tokens, -1, statistics_)))
        return true;
    }
    return change_.brings(
        [&](const OutputWord& one) { return statistics_.is_form(one.word, word); });
  }
};

}  // namespace

bool lacks_second_part(const OutputWord& word, int at, const Hunk& hunk, const Guard& guard) {
  return SecondParts{guard}.missing_second_part(word, at, hunk).has_value();
}

bool lacks_a_preposition(const Hunk& hunk, const Guard& guard) {
  return SecondParts{guard}.lacks_a_preposition(hunk);
}

}  // namespace paramatch::learning
