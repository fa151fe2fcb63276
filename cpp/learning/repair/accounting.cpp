#include "learning/repair/accounting.h"

#include <algorithm>

#include "learning/repair/attestation.h"
#include "learning/repair/second_parts.h"

namespace paramatch::learning {
namespace {

constexpr int kFarthestLetter = 2;  // from the one of its word that has a link

class Account {
 public:
  Account(Change& change, const std::vector<const Option*>& options, Query& query,
          const Comparison& comparison)
      : change_(change),
        options_(options),
        query_(query),
        comparison_(comparison),
        statistics_(query.statistics) {}

  bool is_complete(const Difference& span) {
    const Segment& source = comparison_.pair.source;
    bool complete = true, has_words = false, has_marks = false, word_shows = false,
         mark_shows = false;
    const auto note = [&](const Subword& part, bool shows) {
      (part.kind == Kind::kPunctuation ? has_marks : has_words) = true;
      (part.kind == Kind::kPunctuation ? mark_shows : word_shows) |= shows;
    };
    for (int at = span.query.begin; at < span.query.end; ++at) {
      const bool is_new = brings_translation_of(at);
      // A word that only had to be translated again, as part of a compound, shows nothing.
      if (comparison_.query_status[at] != kSameToken) note(query_.segment.parts[at], is_new);
      complete &= is_translated(at, is_new) &&
                  !(is_new ? comes_in_half(at) || lacks_negation(at) : is_lost_letter(at, span));
    }
    for (int i = span.stored.begin; i < span.stored.end; ++i) {
      const CorpusToken& token = source.tokens[i];
      bool removed = false;
      for (int j = token.first; j <= token.last; ++j) {
        const CorpusToken& word = comparison_.pair.target.tokens[j];
        if (i < word.first || i > word.last) continue;
        removed |= change_.replaces(j);
        complete &= change_.replaces(j) || may_stay(j, span.query);
      }
      if (comparison_.stored_status[i] != kSameToken) note(source.parts[i], removed);
      complete &= !leaves_translation_of(i, span.query);
      complete &= token.linked() || !statistics_.is_decisive(source, i);
    }
    return complete && (has_words ? word_shows : mark_shows || !has_marks) && !vanishes(span);
  }

  void weigh_necessity(const Difference& span) {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    const auto is_decisive_word = [&](const Segment& text, int at) {
      return text.parts[at].kind == Kind::kWord && statistics_.is_decisive(text, at);
    };
    if (is_respelling(span)) return;
    for (int i = span.stored.begin; i < span.stored.end; ++i)
      change_.decisive_words += is_decisive_word(source, i);
    for (int at = span.query.begin; at < span.query.end; ++at)
      change_.decisive_words += is_decisive_word(query_.segment, at);
    if (!change_.decisive_words && swaps_fixed_translations(span)) change_.decisive_words = 2;
    const bool is_reworded = has_new_word(span);
    for (int j = 0; j < target.size(); ++j) {
      const CorpusToken& token = target.tokens[j];
      if (target.parts[j].kind != Kind::kWord || statistics_.is_omissible(kTarget, token.word))
        continue;
      if ((token.linked() && !change_.replaces(j)) || comparison_.rules_out(span.query, token.word))
        continue;
      // A word that only changes its form is no part of the old wording.
      if (comparison_.words[j].stays && change_.replaces(j)) continue;
      if (comparison_.has_lost_its_cause(j)) continue;
      for (int at = 0; at < query_.segment.size(); ++at) {
        const int partner = comparison_.in_source[at];
        // "Than" shares "größer" with "greater", but that does not make it fit "less than".
        const bool lacks_translation =
            partner < 0 ? span.query.contains(at) &&
                              (!is_reworded || comparison_.query_status[at] != kSameToken)
                        : change_.replaces(j) && !source.tokens[partner].linked();
        if (!lacks_translation || !is_decisive_word(query_.segment, at)) continue;
        change_.old_wording_chance =
            std::max(change_.old_wording_chance,
                     statistics_.chances(query_.segment.tokens[at].word, token.word).forward);
      }
    }
  }

 private:
  // As "risk" to "risks" is, or "six" to "6", which translators pass over. "Without" is no "with".
  bool is_respelling(const Difference& span) const {
    if (span.stored.size() != 1 || span.query.size() != 1) return false;
    const Segment &source = comparison_.pair.source, &text = query_.segment;
    const int i = span.stored.begin, at = span.query.begin;
    if (source.parts[i].is_value() != text.parts[at].is_value()) return true;
    const auto [shorter, longer] =
        std::minmax({length(source.spelling(i)), length(text.spelling(at))});
    return shorter > 3 && longer - shorter <= 2 &&
           shared_beginning(source.spelling(i), text.spelling(at)) == shorter;
  }

  // "And" and "or" are both often left out, but a target that has the one does not say the other.
  bool swaps_fixed_translations(const Difference& span) const {
    if (span.stored.size() != 1 || span.query.size() != 1) return false;
    const auto& [source, target, aligned] = comparison_.pair;
    const CorpusToken &old = source.tokens[span.stored.begin],
                      &now = query_.segment.tokens[span.query.begin];
    return old.linked() &&
           statistics_.is_fixed_translation(old.word, target.tokens[old.first].word) &&
           change_.replaces(old.first) && change_.brings([&](const OutputWord& word) {
             return statistics_.is_fixed_translation(now.word, word.word);
           });
  }

  bool has_new_word(const Difference& span) const {
    for (int at = span.query.begin; at < span.query.end; ++at) {
      if (query_.segment.parts[at].kind == Kind::kWord &&
          comparison_.query_status[at] != kSameToken)
        return true;
    }
    return false;
  }

  // Whether a word replaces another, and the target only loses: "muss" goes, and no "kann" comes.
  bool vanishes(const Difference& span) const {
    if (!has_new_word(span)) return false;
    if (change_.brings([](const OutputWord& word) { return !word.is_mark; })) return false;
    for (int j = 0; j < length(comparison_.words); ++j) {
      if (comparison_.words[j].is_called_for && !change_.replaces(j)) return false;
    }
    return true;
  }

  bool brings_translation_of(int at) const {
    return change_.brings([&](const OutputWord& word) { return word.source.contains(at); });
  }

  // A letter often has no link, but only because the rest of its word has. Even an idle one is a
  // word if it replaces one alone, as "行" does "列".
  bool is_lost_letter(int at, const Difference& span) const {
    const auto tells_in = [&](const Segment& text, int k) {
      const WordId word = word_at(text.tokens, k);
      return statistics_.vocabulary().is_letter(word) && !statistics_.is_idle(kSource, word);
    };
    const auto tells = [&](int k) { return tells_in(query_.segment, k); };
    const bool replaces_word = span.query.size() == 1 && span.stored.size() == 1 &&
                               tells_in(comparison_.pair.source, span.stored.begin);
    if (!(tells(at) || replaces_word) || comparison_.query_status[at] == kSameToken) return false;
    for (const int step : {-1, 1}) {
      for (int k = at + step; std::abs(k - at) <= kFarthestLetter && tells(k); k += step) {
        if (brings_translation_of(k)) return false;
      }
    }
    return true;
  }

  // The aligner leaves "malformed" without a link as often as "the", but it is not left out.
  bool is_small(int at) const {
    const Subword& part = query_.segment.parts[at];
    return part.kind != Kind::kWord || part.end - part.start < kShortestContentWord ||
           statistics_.is_function_word(kSource, query_.segment.tokens[at].word);
  }

  bool is_translated(int at, bool is_new) {
    if (!statistics_.is_decisive(query_.segment, at) && (is_new || is_small(at))) return true;
    const auto option =
        std::ranges::find_if(options_, [&](const Option* one) { return one->phrase.contains(at); });
    if (option == options_.end() || (*option)->features[kCopiedWord] > 0) return false;
    // "Doppelklicken" is linked to "double" alone.
    if (query_.segment.ends_compound_in((*option)->phrase, at) && brings_translation_of(at - 2) &&
        comparison_.query_status[at] == kSameToken)
      return true;
    const float chance = (*option)->link_chance(at);
    change_.least_link_chance = std::min(change_.least_link_chance, chance);
    return chance >= (is_new ? kLeastChanceOfNewWord : kLeastChanceOfOldWord);
  }

  // "Jamais" has come for "never", and no "ne".
  bool comes_in_half(int at) const {
    if (!comparison_.is_weighty(query_.segment, at, statistics_)) return false;
    for (const Hunk& hunk : change_.hunks) {
      for (const OutputWord& word : hunk.words) {
        if (word.source.contains(at) &&
            lacks_second_part(word, at, hunk, {change_, query_, comparison_}))
          return true;
      }
    }
    return false;
  }

  // "Alignés" has come for "unaligned", and no "non".
  bool lacks_negation(int at) const {
    const auto negates = [&](const OutputWord& word) {
      return query_.lexical.negates(kTarget, word.word);
    };
    if (change_.brings(negates) || !query_.may_negate(query_.segment, at)) return false;
    const Segment& target = comparison_.pair.target;
    for (int j = 0; j < target.size(); ++j) {
      const TargetWord& word = comparison_.words[j];
      if (query_.lexical.negates(kTarget, target, j) && !change_.replaces(j) &&
          (word.negates < 0 || word.difference >= 0))
        return false;
    }
    return change_.brings([&](const OutputWord& word) {
      return word.source.contains(at) && !query_.statistics.is_omissible(kTarget, word.word) &&
             query_.lexical.needs_negation(kTarget, query_.segment.tokens[at].word, word.word);
    });
  }

  // Whether a usual translation of a word that is gone stays, whatever the links say. Even a
  // word that often has none counts: "failed" lacks its link because "mislukt" stands far off.
  bool leaves_translation_of(int i, Range instead) const {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    if (!statistics_.vocabulary().is_word(source.tokens[i].word)) return false;
    const bool is_omissible = statistics_.is_omissible(kSource, source.tokens[i].word);
    for (int j = 0; j < target.size(); ++j) {
      const CorpusToken& token = target.tokens[j];
      const auto chance = [&](int from) {
        return statistics_.chances(source.tokens[from].word, token.word).forward;
      };
      if (is_omissible && !statistics_.is_content_word(kTarget, token.word)) continue;
      if (chance(i) < kLeastChanceOfOldWord || change_.replaces(j) || may_stay(j, instead))
        continue;
      if (!token.linked() || std::max(chance(token.first), chance(token.last)) < chance(i) / 2)
        return true;
    }
    return false;
  }

  // Whether the translation of a word that is gone has another reason to be there.
  bool may_stay(int j, Range instead) const {
    const Segment& target = comparison_.pair.target;
    const WordId word = target.tokens[j].word;
    if (comparison_.rules_out(instead, word)) return false;
    if (target.parts[j].kind == Kind::kPunctuation ||
        (statistics_.is_idle(kTarget, word) && !comparison_.words[j].is_second_part))
      return true;
    if (is_value(word)) {
      for (int at = instead.begin; at < instead.end; ++at) {
        if (query_.segment.identity(at) == target.identity(j)) return true;
      }
      return false;
    }
    // "At most" keeps the "au" of "au moins".
    const auto writes_it = [&](const Option* option) {
      return option->phrase.overlaps(instead) && !option->translation->gap_at &&
             std::ranges::count(option->words(), word, &OutputWord::word);
    };
    if (!statistics_.may_be_term(kTarget, word) && std::ranges::any_of(options_, writes_it))
      return true;
    for (int at = instead.begin; at < instead.end; ++at) {
      const LexicalChances chances = statistics_.chances(query_.segment.tokens[at].word, word);
      if (chances.count >= 1 && chances.either_way() >= kLeastChanceOfOldWord) return true;
    }
    return false;
  }

  Change& change_;
  const std::vector<const Option*>& options_;
  Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
};

}  // namespace

void account_for(Change& change, const std::vector<const Option*>& options, Query& query,
                 const Comparison& comparison) {
  Account account(change, options, query, comparison);
  for (int d = 0; d < length(comparison.differences); ++d) {
    if (!(only(d) & change.differences)) continue;
    if (!account.is_complete(comparison.differences[d])) change.incomplete |= only(d);
    account.weigh_necessity(comparison.differences[d]);
  }
  for (Hunk& hunk : change.hunks)
    hunk.attested = is_attested(hunk, change, options, query, comparison);
  change.attested = std::ranges::all_of(change.hunks, &Hunk::attested);
}

}  // namespace paramatch::learning
