#include "learning/repair/partial_terms.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kLeastShareOfOwnSource = 0.5F;

class Terms {
 public:
  Terms(std::vector<Change>& changes, const Query& query, const Comparison& comparison)
      : changes_(changes),
        statistics_(query.statistics),
        vocabulary_(query.statistics.vocabulary()),
        text_(query.segment.tokens),
        comparison_(comparison) {}

  bool has_partial_one(const Hunk& hunk) const {
    for (const OutputWord& word : hunk.words) {
      for (int at = word.source.begin; at < word.source.end && !word.is_term; ++at) {
        if (comparison_.in_source[at] < 0 &&
            (lacks_a_word({at - 1, at + 1}) || lacks_a_word({at, at + 2})))
          return true;
      }
    }
    return false;
  }

 private:
  bool is_term(Side side, WordId word) const {
    return statistics_.is_content_word(side, word) &&
           length(vocabulary_.spelling(word)) >= kShortestContentWord;
  }

  bool lacks_a_word(Range term) const {
    if (!is_term(kSource, word_at(text_, term.begin)) ||
        !is_term(kSource, word_at(text_, term.end - 1)))
      return false;
    const auto is_lacking = [&](WordId word) {
      return is_term(kTarget, word) && belongs_to(term, word) && !is_written(word);
    };
    return Collocation(statistics_, text_, term).has_fixed_word(is_lacking);
  }

  bool belongs_to(Range term, WordId word) const {
    for (int at = term.begin; at < term.end; ++at) {
      const WordId own = text_[at].word;
      if (are_cognates(vocabulary_.spelling(own), vocabulary_.spelling(word)) ||
          statistics_.chances(own, word).backward >= kLeastShareOfOwnSource)
        return true;
    }
    return false;
  }

  bool is_written(WordId word) const {
    const auto is_it = [&](TextView spelling) {
      return same_lemma(spelling, vocabulary_.spelling(word)) ||
             are_cognates(spelling, vocabulary_.spelling(word));
    };
    const Segment& target = comparison_.pair.target;
    for (int j = 0; j < target.size(); ++j) {
      if (is_it(target.spelling(j)) && !made_hunk_at(j, changes_).second) return true;
    }
    return std::ranges::any_of(changes_, [&](const Change& change) {
      return change.accepted &&
             change.brings([&](const OutputWord& one) { return is_it(one.spelling); });
    });
  }

  std::vector<Change>& changes_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
  const std::vector<CorpusToken>& text_;
  const Comparison& comparison_;
};

}  // namespace

void doubt_partial_terms(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison) {
  const Terms terms(changes, query, comparison);
  for (Change& change : changes) {
    if (change.in_job) continue;  // the job's wording outranks the memory's
    for (Hunk& hunk : change.hunks) hunk.sure = hunk.sure && !terms.has_partial_one(hunk);
  }
}

}  // namespace paramatch::learning
