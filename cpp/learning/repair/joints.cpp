#include "learning/repair/joints.h"

#include <algorithm>

#include "learning/repair/bound_words.h"
#include "learning/repair/keywords.h"
#include "learning/repair/other_forms.h"
#include "learning/repair/paired_marks.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceOfSequel = 0.7F;
constexpr int kStoredWordsMended = 2;  // "de l'" before "module"

void extend(Hunk& hunk, const Hunk& next) {
  hunk.target.end = next.target.end;
  hunk.words.insert(hunk.words.end(), next.words.begin(), next.words.end());
  hunk.differences |= next.differences;
  hunk.sure &= next.sure;
}

class Joiner {
 public:
  Joiner(const Query& query, const Comparison& comparison)
      : query_(query), comparison_(comparison), statistics_(query.statistics), bound_(query) {}

  // They come in order. One that takes in all the words since the last becomes part of that.
  void join(Hunk hunk) {
    const int free = hunks.empty() ? 0 : hunks.back().target.end;
    take_stray_hyphen(hunk, free);
    int taken = 0;
    for (; taken < kStoredWordsMended && hunk.target.begin > free; ++taken)
      hunk.words.insert(hunk.words.begin(), comparison_.output(query_, --hunk.target.begin));
    int first_changed = taken;
    for (int k = length(hunk.words) - 1; k >= std::max(0, first_changed - 1); --k) {
      if (mend(hunk, k)) first_changed = std::min(first_changed, k);
    }
    for (int k = std::max(0, first_changed - 1); k < length(hunk.words) && hunk.sure; ++k)
      hunk.sure = !statistics_.never_meet(hunk.words[k].word, word_at(hunk, k + 1).word);
    hunk.sure = hunk.sure && !(first_changed < length(hunk.words) && ends_too_soon(hunk));
    hunk.words.erase(hunk.words.begin(), hunk.words.begin() + first_changed);
    hunk.target.begin += first_changed;
    if (hunks.empty() || hunk.target.begin > free) return hunks.push_back(std::move(hunk));
    extend(hunks.back(), hunk);
  }

  std::vector<Hunk> hunks;

 private:
  // Past the hunk's own come those of the stored target.
  OutputWord word_at(const Hunk& hunk, int k) const {
    if (k < length(hunk.words)) return hunk.words[k];
    const int j = hunk.target.end + k - length(hunk.words);
    return j < comparison_.pair.target.size() ? comparison_.output(query_, j)
                                              : OutputWord{.word = kBoundary, .is_mark = true};
  }

  // Its last word leads on to another than the target has: it is a small one that translates
  // nothing, or one nearly always follows, as "de" does "à l'exclusion".
  bool ends_too_soon(const Hunk& hunk) const {
    const int size = length(hunk.words);
    if (hunk.evidence.unexplained == 0) return false;
    const OutputWord& last = hunk.words.back();
    if (statistics_.ngrams.has(last.word, word_at(hunk, size).word)) return false;
    if (!last.source.size() && !last.is_inflection && statistics_.is_very_common(last.word))
      return true;
    const WordId before = learning::word_at(hunk.words, size - 2);
    float chance = 0;
    for (const WordId next : statistics_.very_common_words)
      chance += std::exp(statistics_.ngrams.score(before, last.word, next).log_chance);
    return chance >= kLeastChanceOfSequel;
  }

  // Where half of a word goes, so does its hyphen: "read-only window" must not be "read-window".
  void take_stray_hyphen(Hunk& hunk, int free) const {
    const Segment& target = comparison_.pair.target;
    const auto joins = [&](int j) {
      return target.joins_words(j) && target.parts[j - 1].kind != Kind::kPunctuation &&
             target.parts[j + 1].kind != Kind::kPunctuation;
    };
    auto& [begin, end] = hunk.target;
    if (!hunk.words.empty() || begin == end || !target.has_whole_words(hunk.target)) return;
    if (begin > free && joins(begin - 1) && !joins(end - 1)) {
      --begin, hunk.sure = false;
    } else if (joins(end) && !joins(begin)) {
      ++end, hunk.sure = false;
    }
  }

  // The form that stands for a word and an article together, if the memory has it with the noun.
  std::optional<WordId> contraction(WordId word, WordId article, WordId noun) const {
    if (!statistics_.is_very_common(word) || !statistics_.is_very_common(article))
      return std::nullopt;
    return likeliest_before(
        noun, statistics_.inflections[word], query_, [&](const OutputWord& form) {
          return !form.is_elided() && statistics_.is_function_word(kTarget, form.word) &&
                 statistics_.ngrams.has(form.word, noun);
        });
  }

  // Whether it has changed the hunk's word at `k`.
  bool mend(Hunk& hunk, int k) const {
    const OutputWord word = hunk.words[k], next = word_at(hunk, k + 1);
    const bool misfit = bound_.misfit(word, next);
    const bool was_sure = std::exchange(hunk.sure, hunk.sure && !misfit);
    if (const std::optional<WordId> negation = bound_.whole_negation(word, next)) {
      if (k + 1 == length(hunk.words)) hunk.words.push_back(next), ++hunk.target.end;
      hunk.words[k + 1] = OutputWord::of(statistics_.vocabulary(), *negation);
      return true;
    }
    if (word.is_term || !statistics_.vocabulary().is_word(word.word)) return false;
    // "Ne ne" comes where the target had its own, for "que". Such a hunk is a guess already.
    if (!hunk.sure && word.word == next.word && word.casing == next.casing &&
        !statistics_.ngrams.has(word.word, next.word)) {
      hunk.words.erase(hunk.words.begin() + k);
      return true;
    }
    const WordId third = word_at(hunk, k + 2).word;
    std::optional<WordId> form = bound_.fitting_form(word, next);
    if (form) {
      // A full form has a gender, which only the memory can vouch for.
      if (word.is_elided()) hunk.sure = was_sure && statistics_.ngrams.has(*form, next.word);
    } else if (statistics_.clashes.may_clash(word.word, next.word) &&
               statistics_.ngrams.score(word.word, next.word, third).order < 3) {
      if (k + 1 < length(hunk.words) && !next.is_term)
        form = contraction(word.word, next.word, third);
      if (form) hunk.words.erase(hunk.words.begin() + k + 1);
      hunk.sure &= form || statistics_.clashes.log_ratio(word.word, next.word) == 0;
    }
    if (!form) return false;
    hunk.words[k] = OutputWord::of(statistics_.vocabulary(), *form);
    hunk.words[k].casing = word.casing, hunk.words[k].gap = word.gap;
    if (k + 1 < length(hunk.words)) hunk.words[k + 1].gap.reset();
    return true;
  }

  const Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
  const BoundWords bound_;
};

}  // namespace

std::vector<Hunk> joined_hunks(const std::vector<Change>& changes, const Query& query,
                               const Comparison& comparison) {
  std::vector<Hunk> accepted;
  for (const Change& change : changes) {
    if (change.accepted) accepted.insert(accepted.end(), change.hunks.begin(), change.hunks.end());
  }
  std::ranges::sort(accepted, {}, &Hunk::target);
  keep_marks_paired(accepted, query, comparison);
  for (Hunk& hunk : accepted) keep_keywords(hunk, query, comparison);
  Joiner joiner(query, comparison);
  for (auto next = accepted.begin(); next != accepted.end();) {
    // A word is mended for the one that will follow it, which may be the next hunk's.
    Hunk hunk = std::move(*next++);
    while (next != accepted.end() && next->target.begin == hunk.target.end) extend(hunk, *next++);
    joiner.join(std::move(hunk));
  }
  return std::move(joiner.hunks);
}

}  // namespace paramatch::learning
