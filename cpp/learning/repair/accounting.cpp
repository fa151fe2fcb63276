#include "learning/repair/accounting.h"

#include <algorithm>

#include "learning/repair/layout.h"

namespace paramatch::learning {
namespace {

// Of a link to a word that the change brings, and of one to a word that the target had already.
constexpr float kLeastChanceOfNewWord = 0.05F, kLeastChanceOfOldWord = 0.25F;
constexpr float kLeastChanceIfSeenOnce = 0.3F;
constexpr float kLeastLogChanceOfPair = -3;
constexpr float kLeastShareIfSkipped = 0.25F;

// Whether a word lies between two of its stretch that pass a test.
template <class Test>
bool is_inside(Range stretch, int at, Test test) {
  bool sides[2] = {};
  for (int k = stretch.begin; k < stretch.end; ++k) sides[k > at] |= k != at && test(k);
  return sides[0] && sides[1];
}

class Account {
 public:
  Account(Change& change, const std::vector<const Option*>& options, const Query& query,
          const Comparison& comparison)
      : change_(change),
        options_(options),
        query_(query),
        comparison_(comparison),
        statistics_(query.statistics) {}

  bool is_complete(const Difference& span) {
    const Segment& source = comparison_.pair.source;
    bool complete = true, has_words = false, word_shows = false, mark_shows = false;
    const auto note = [&](const Subword& part, bool shows) {
      has_words |= part.kind != Kind::kPunctuation;
      (part.kind == Kind::kPunctuation ? mark_shows : word_shows) |= shows;
    };
    for (int at = span.query.begin; at < span.query.end; ++at) {
      const bool is_new = brings_translation_of(at);
      // A word that only had to be translated again, as part of a compound, shows nothing.
      if (comparison_.query_status[at] != kSameToken) note(query_.segment.parts[at], is_new);
      complete &= is_translated(at, is_new);
    }
    for (int i = span.stored.begin; i < span.stored.end; ++i) {
      const CorpusToken& token = source.tokens[i];
      bool removed = false;
      for (int j = token.first; j <= token.last; ++j) {
        const CorpusToken& word = comparison_.pair.target.tokens[j];
        if (i < word.first || i > word.last) continue;
        removed |= removes(j);
        complete &= removes(j) || may_stay(j, span.query);
      }
      if (comparison_.stored_status[i] != kSameToken) note(source.parts[i], removed);
      complete &= !leaves_translation_of(i, span.query);
      complete &= token.linked() || !statistics_.is_decisive(source, i);
    }
    return complete && (has_words ? word_shows : mark_shows);
  }

  void weigh_necessity(const Difference& span) {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    const auto is_decisive_word = [&](const Segment& text, int at) {
      return text.parts[at].kind == Kind::kWord && statistics_.is_decisive(text, at);
    };
    for (int i = span.stored.begin; i < span.stored.end; ++i)
      change_.decisive_words += is_decisive_word(source, i);
    for (int at = span.query.begin; at < span.query.end; ++at)
      change_.decisive_words += is_decisive_word(query_.segment, at);
    for (int j = 0; j < target.size(); ++j) {
      const CorpusToken& token = target.tokens[j];
      if (target.parts[j].kind != Kind::kWord || statistics_.is_omissible(kTarget, token.word))
        continue;
      if (token.linked() && !removes(j)) continue;
      // A word that only changes its form is no part of the old wording.
      if (comparison_.words[j].stays && removes(j)) continue;
      for (int at = 0; at < query_.segment.size(); ++at) {
        const int partner = comparison_.in_source[at];
        const bool lacks_translation =
            partner < 0 ? span.query.contains(at) : removes(j) && !source.tokens[partner].linked();
        if (!lacks_translation || !is_decisive_word(query_.segment, at)) continue;
        change_.old_wording_chance =
            std::max(change_.old_wording_chance,
                     statistics_.chances(query_.segment.tokens[at].word, token.word).forward);
      }
    }
  }

  bool is_attested(const Hunk& hunk) const {
    // An option that leaves no word in any hunk casts its doubt on them all.
    const auto is_in_doubt = [&](const Option* option) {
      const auto has_it = [&](const Hunk& one) { return one.phrase.overlaps(option->phrase); };
      return (has_it(hunk) || std::ranges::none_of(change_.hunks, has_it)) && !is_attested(*option);
    };
    return !adds_a_word(hunk) && !lacks_a_cause(hunk) && !is_side_effect(hunk) &&
           !drops_a_word(hunk) && std::ranges::none_of(options_, is_in_doubt);
  }

 private:
  // Whether it brings a word that seldom comes without one that the query lacks: "ne" needs "not".
  bool lacks_a_cause(const Hunk& hunk) const {
    const Vocabulary& vocabulary = statistics_.vocabulary();
    return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
      if (!word.source.size() || !statistics_.is_function_word(kTarget, word.word) ||
          statistics_.is_omissible(kTarget, word.word))
        return false;
      const WordId from = query_.segment.tokens[word.source.begin].word,
                   stem = vocabulary.stem(word.word);
      const Associations& associations = statistics_.lexicon.associations;
      return associations.cause_of(stem) != kBoundary &&
             !associations.go_together(vocabulary.stem(from), stem) &&
             statistics_.chances(from, word.word).forward < kLeastChanceOfOldWord;
    });
  }

  // Whether a content word goes that translates none of the words that went.
  bool drops_a_word(const Hunk& hunk) const {
    const Segment& target = comparison_.pair.target;
    const auto is_gone = [&](int j) { return comparison_.words[j].difference >= 0; };
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target.tokens[j];
      if (target.parts[j].kind == Kind::kPunctuation ||
          statistics_.is_omissible(kTarget, token.word))
        continue;
      if (comparison_.words[j].difference >= 0 || statistics_.is_function_word(kTarget, token.word))
        continue;
      if (!token.linked() && is_inside(hunk.target, j, is_gone)) continue;
      if (!any_new_word([&](const OutputWord& word) {
            return same_lemma(word.spelling, target.spelling(j));
          }))
        return true;
    }
    return false;
  }

  // Whether it only takes words away, and none of them translates a difference.
  bool is_side_effect(const Hunk& hunk) const {
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      if (comparison_.words[j].difference >= 0) return false;
    }
    return hunk.words.empty();
  }

  bool is_attested(const Option& option) const {
    const Features& features = option.features;
    if (features[kCopiedWord] + features[kCopiedName] + features[kGuessedFromStem] > 0)
      return false;
    if (features[kSkipped] > 0) {
      const int at = option.phrase.begin;
      const WordId stem = statistics_.vocabulary().stem(query_.segment.tokens[at].word);
      return statistics_.lexicon.unlinked_share(kSource, stem) >= kLeastShareIfSkipped;
    }
    if (features[kPhrase] == 0) return true;  // a term, a value or a mark
    if (features[kForward] < kLeastLogChanceOfPair) return false;
    for (int at = option.phrase.begin; at < option.phrase.end && features[kSeenOnce] > 0; ++at) {
      if (comparison_.in_source[at] >= 0 || statistics_.may_go_untranslated(query_.segment, at))
        continue;
      const CorpusToken& token = query_.segment.tokens[at];
      // A word seen once is linked for certain to whatever stood there.
      if (!is_value(token.word) && statistics_.phrases.frequency(token.word) < 2) return false;
      if (link_chance(option, at) < kLeastChanceIfSeenOnce) return false;
    }
    return true;
  }

  // A word that translates nothing may say something that the query does not.
  // Within a phrase, a content word without a link is part of a longer translation.
  bool adds_a_word(const Hunk& hunk) const {
    const auto is_linked = [&](int k) { return hunk.words[k].source.size() > 0; };
    for (int k = 0; k < length(hunk.words); ++k) {
      const OutputWord& word = hunk.words[k];
      if (is_linked(k) || word.is_mark || word.is_inflection ||
          statistics_.is_omissible(kTarget, word.word))
        continue;
      if (statistics_.is_function_word(kTarget, word.word) ||
          !is_inside({0, length(hunk.words)}, k, is_linked))
        return true;
    }
    return false;
  }

  template <class Test>
  bool any_new_word(Test test) const {
    return std::ranges::any_of(
        change_.hunks, [&](const Hunk& hunk) { return std::ranges::any_of(hunk.words, test); });
  }
  bool brings_translation_of(int at) const {
    return any_new_word([&](const OutputWord& word) { return word.source.contains(at); });
  }
  bool removes(int j) const {
    return std::ranges::any_of(change_.hunks,
                               [&](const Hunk& hunk) { return hunk.target.contains(j); });
  }
  static float link_chance(const Option& option, int at) {
    return option.translation->link_chances[at - option.phrase.begin];
  }

  bool is_translated(int at, bool is_new) {
    if (!statistics_.is_decisive(query_.segment, at)) return true;
    const auto option =
        std::ranges::find_if(options_, [&](const Option* one) { return one->phrase.contains(at); });
    if (option == options_.end() || (*option)->features[kCopiedWord] > 0) return false;
    const float chance = link_chance(**option, at);
    change_.least_link_chance = std::min(change_.least_link_chance, chance);
    return chance >= (is_new ? kLeastChanceOfNewWord : kLeastChanceOfOldWord);
  }

  // Whether a usual translation of a word that is gone stays, whatever the links say.
  bool leaves_translation_of(int i, Range instead) const {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    if (!statistics_.vocabulary().is_word(source.tokens[i].word) ||
        statistics_.is_function_word(kSource, source.tokens[i].word))
      return false;
    for (int j = 0; j < target.size(); ++j) {
      const CorpusToken& token = target.tokens[j];
      const auto chance = [&](int from) {
        return statistics_.chances(source.tokens[from].word, token.word).forward;
      };
      if (chance(i) < kLeastChanceOfOldWord || removes(j) || may_stay(j, instead)) continue;
      if (!token.linked() || std::max(chance(token.first), chance(token.last)) < chance(i) / 2)
        return true;
    }
    return false;
  }

  // Whether the translation of a word that is gone has another reason to be there.
  bool may_stay(int j, Range instead) const {
    const Segment& target = comparison_.pair.target;
    const WordId word = target.tokens[j].word;
    if (target.parts[j].kind == Kind::kPunctuation || statistics_.is_omissible(kTarget, word))
      return true;
    if (is_value(word)) {
      for (int at = instead.begin; at < instead.end; ++at) {
        if (query_.segment.identity(at) == target.identity(j)) return true;
      }
      return false;
    }
    for (int at = instead.begin; at < instead.end; ++at) {
      const LexicalChances chances = statistics_.chances(query_.segment.tokens[at].word, word);
      if (chances.count >= 1 &&
          std::max(chances.forward, chances.backward) >= kLeastChanceOfOldWord)
        return true;
    }
    return false;
  }

  Change& change_;
  const std::vector<const Option*>& options_;
  const Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
};

// The target's tokens from the first to the last that are linked to a difference.
std::optional<Range> translation_of_difference(const Comparison& comparison, int difference) {
  std::optional<Range> found;
  for (int j = 0; j < length(comparison.words); ++j) {
    if (comparison.words[j].difference == difference)
      found = Range{found ? found->begin : j, j + 1};
  }
  return found;
}

}  // namespace

void account_for(Change& change, const std::vector<const Option*>& options, const Query& query,
                 const Comparison& comparison) {
  Account account(change, options, query, comparison);
  for (int d = 0; d < length(comparison.differences); ++d) {
    if (!(only(d) & change.differences)) continue;
    if (!account.is_complete(comparison.differences[d])) change.incomplete |= only(d);
    account.weigh_necessity(comparison.differences[d]);
  }
  for (Hunk& hunk : change.hunks) hunk.attested = account.is_attested(hunk);
  change.attested = std::ranges::all_of(change.hunks, &Hunk::attested);
}

std::vector<Unrepaired> unrepaired_in(const Query& query, const Comparison& comparison,
                                      const std::vector<Change>& changes) {
  DifferenceSet mended = 0;
  for (const Change& change : changes) {
    if (change.accepted) mended |= change.differences & ~change.incomplete;
  }
  std::vector<Unrepaired> left;
  std::optional<std::vector<Anchor>> anchors;
  for (int d = 0; d < length(comparison.differences); ++d) {
    if (mended & only(d)) continue;
    std::optional<Range> place = translation_of_difference(comparison, d);
    if (!place && comparison.pair.aligned && query.statistics.trained()) {
      if (!anchors) anchors = lay_out(query, comparison);
      const int before = std::ranges::find(*anchors, d, &Anchor::difference)->before;
      place = Range{before, before};
    }
    const auto add = [&](const std::vector<int>& status, Range tokens) {
      for (int at = tokens.begin; at < tokens.end; ++at) {
        if (status[at] < 0 || std::ranges::count(left, status[at], &Unrepaired::difference))
          continue;
        left.push_back(
            {status[at],
             place ? std::optional(comparison.pair.target.characters_of(*place)) : std::nullopt});
      }
    };
    add(comparison.stored_status, comparison.differences[d].stored);
    add(comparison.query_status, comparison.differences[d].query);
  }
  return left;
}

}  // namespace paramatch::learning
