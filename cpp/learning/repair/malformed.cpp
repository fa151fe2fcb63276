#include "learning/repair/malformed.h"

#include <algorithm>

#include "learning/repair/verb_particles.h"

namespace paramatch::learning {
namespace {

constexpr int kFarthestStranded = 3, kFarthestPassed = 3;
constexpr float kLeastChanceOfStranded = 0.02F;
constexpr float kLogChanceIfGoverned = -1.6F, kLogDropIfStranded = 2.5F;

class Form : public Guard {
 public:
  // "Ne peut pas" for "peuvent": a word changes its ending, though only a small word has changed.
  bool inflects_without_cause(const Hunk& hunk) const {
    for (int j = hunk.target.begin; j < hunk.target.end && comparison_.is_close; ++j) {
      const auto is_form = [&](const OutputWord& one) {
        return one.is_form_of(target_, j, statistics_);
      };
      const auto is_same = [&](const OutputWord& one) {
        return one.word == target_.tokens[j].word;
      };
      if (should_keep_its_form(j) && change_.brings(is_form) && !change_.brings(is_same))
        return true;
    }
    return false;
  }

  // "Ljusmåldataklickar": the first part of a compound comes for a whole word, and would join the
  // next.
  bool ends_within_a_word(const Hunk& hunk) const {
    return hunk.target.size() && !hunk.words.empty() && hunk.words.back().is_modifier() &&
           !target_.parts[hunk.target.end - 1].modifier &&
           comparison_.words[hunk.target.end - 1].difference >= 0 && hunk.target.begin > 0 &&
           target_.parts[hunk.target.begin - 1].modifier;
  }

  // "( )" for the brackets around some words, which the target has elsewhere.
  bool encloses_nothing(const Hunk& hunk) const {
    const auto is_empty_pair = [](const OutputWord& left, const OutputWord& right) {
      return left.is_mark && right.is_mark && left.source.size() && right.source.size() &&
             character(left.spelling[0]).symbol == Symbol::kOpening &&
             left.source.end < right.source.begin;
    };
    return std::ranges::adjacent_find(hunk.words, is_empty_pair) != hunk.words.end();
  }

  // "Réseau ou le réseau de distribution d'hydrogène" for "distribution system or hydrogen
  // network": the new words have left the old ones' place for one that reads better, and belongs to
  // others.
  bool lands_elsewhere(const Hunk& hunk) const {
    if (hunk.target.size() || !hunk.phrase.size() || !comparison_.is_close) return false;
    const auto only_takes = [](const Hunk& one) { return one.words.empty(); };
    const auto old = std::ranges::find_if(change_.hunks, only_takes);
    if (old == change_.hunks.end() || !change_.stored_words || change_.negations) return false;
    for (int j = std::min(old->target.end, hunk.target.begin);
         j < std::max(old->target.begin, hunk.target.begin); ++j) {
      const CorpusToken& token = target_.tokens[j];
      const int at = token.linked() ? comparison_.in_query[token.first] : -1;
      if (at >= 0 && is_whole_term(kTarget, token.word) &&
          std::max(hunk.phrase.begin - at, at - hunk.phrase.end + 1) > kFarthestPassed)
        return true;
    }
    return false;
  }

  // "Auxquels le marché" goes with "facing the market", and "est exposé" stays for lack of a link.
  bool strands_a_word(const Hunk& hunk) const {
    if (!hunk.target.size()) return false;
    for (const auto& [first, step] : {std::pair{hunk.target.begin - 1, -1}, {hunk.target.end, 1}}) {
      for (int j = first; std::abs(j - first) < kFarthestStranded && stays_unlinked(j); j += step) {
        if (is_likelier_for_gone_words(target_.tokens[j].word)) return true;
      }
    }
    return false;
  }

  // "Le demandeur de la notification" for "notifying entity". No unit links a word of so long a
  // translation, and only its letters tell.
  bool strands_a_cognate(const Hunk& hunk) const {
    if (!hunk.target.size()) return false;
    const int end = std::min(target_.size(), hunk.target.end + kFarthestStranded);
    for (int j = std::max(0, hunk.target.begin - kFarthestStranded); j < end; ++j) {
      if (change_.replaces(j) || comparison_.words[j].difference >= 0) continue;
      const auto is_explained_by = [&](const CorpusToken& token) {
        return statistics_.chances(token.word, target_.tokens[j].word).forward >=
               kLeastChanceOfOwnSource;
      };
      if (has_cognate(source_, j) && !has_cognate(query_.segment, j) &&
          std::ranges::none_of(query_.segment.tokens, is_explained_by))
        return true;
    }
    return false;
  }

  // "Nach zum Klick" for "bis zum Klick": a small word stays that the old one led to.
  bool strands_a_small_word(const Hunk& hunk) const {
    const int j = hunk.target.end;
    if (!hunk.target.size() || hunk.words.empty() || !may_be_governed(j)) return false;
    const auto log_chance_after = [&](WordId word) {
      return statistics_.ngrams.score(kUnknown, word, target_.tokens[j].word).log_chance;
    };
    const WordId old = target_.tokens[j - 1].word, now = hunk.words.back().word;
    return vocabulary_.is_word(old) && vocabulary_.is_word(now) &&
           log_chance_after(old) > kLogChanceIfGoverned &&
           log_chance_after(now) < log_chance_after(old) - kLogDropIfStranded;
  }

  // "Kan inte kan": a word comes twice, or the target keeps it next to it, or next but one.
  bool doubles_a_word(const Hunk& hunk) const {
    for (int k = 0, size = length(hunk.words); k < size; ++k) {
      const OutputWord& word = hunk.words[k];
      if (!vocabulary_.is_word(word.word)) continue;
      if (has_a_stale_twin(word, hunk)) return true;
      if (k > 0 && hunk.words[k - 1].word == word.word &&
          !statistics_.ngrams.has(word.word, word.word))
        return true;
      for (const int distance : {1, 2}) {
        if ((k < distance && repeats(word, hunk.target.begin + k - distance, distance)) ||
            (k + distance >= size &&
             repeats(word, hunk.target.end + k + distance - size, distance)))
          return true;
      }
    }
    return false;
  }

 private:
  // A small word that stays, and is not the fixed translation that "ou" is of "or".
  bool may_be_governed(int j) const {
    const WordId word = word_at(target_.tokens, j);
    if (!statistics_.is_small_word(word) || change_.replaces(j)) return false;
    const CorpusToken& token = target_.tokens[j];
    if (token.linked() && statistics_.is_fixed_translation(source_.tokens[token.first].word, word))
      return false;
    return statistics_.is_grammatical(kTarget, word) || statistics_.is_omissible(kTarget, word);
  }

  bool has_cognate(const Segment& text, int j) const {
    for (int i = 0; i < text.size(); ++i) {
      if (are_cognates(text.spelling(i), target_.spelling(j))) return true;
    }
    return false;
  }

  bool stays_unlinked(int j) const {
    return vocabulary_.is_word(word_at(target_.tokens, j)) && !target_.tokens[j].linked() &&
           !change_.replaces(j);
  }

  bool is_likelier_for_gone_words(WordId word) const {
    if (!statistics_.is_content_word(kTarget, word) || vocabulary_.is_letter(word)) return false;
    const auto chance = [&](const CorpusToken& from) {
      return statistics_.chances(from.word, word).either_way();
    };
    float most = 0;
    for (int i = 0; i < source_.size(); ++i) {
      if (comparison_.in_query[i] < 0 &&
          !statistics_.is_grammatical(kSource, source_.tokens[i].word))
        most = std::max(most, chance(source_.tokens[i]));
    }
    return most >= kLeastChanceOfStranded &&
           std::ranges::all_of(query_.segment.tokens,
                               [&](const CorpusToken& token) { return chance(token) < most; });
  }

  bool should_keep_its_form(int j) const {
    const CorpusToken& token = target_.tokens[j];
    if (!vocabulary_.is_word(token.word) || statistics_.is_very_common(token.word) ||
        statistics_.is_omissible(kTarget, token.word))
      return false;
    if (comparison_.words[j].difference < 0) return comparison_.changes_only_particles;
    return comparison_.words[j].is_called_for &&
           statistics_.is_function_word(kSource, source_.tokens[token.first].word);
  }

  // Whether the target keeps the word at `j`, at this distance from the new one.
  bool repeats(const OutputWord& word, int j, int distance) const {
    if (!keeps(j)) return false;
    if (target_.tokens[j].word == word.word) return distance == 1 || is_one_too_many(word);
    return distance == 1 && is_whole_term(kTarget, word.word) &&
           statistics_.is_form(target_.tokens[j].word, word.word);
  }

  // "Appliqué applique" and "le cas dans tous les cas": what stays translates a word that is gone.
  bool has_a_stale_twin(const OutputWord& word, const Hunk& hunk) const {
    const auto [begin, end] = hunk.target;
    return !statistics_.is_very_common(word.word) &&
           std::ranges::any_of(std::array{begin - 2, begin - 1, end, end + 1}, [&](int j) {
             return keeps(j) && comparison_.words[j].difference >= 0 &&
                    same_lemma(word.spelling, target_.spelling(j));
           });
  }

  // Whether the target keeps it as often as the query has its source.
  bool is_one_too_many(const OutputWord& word) const {
    int kept = 0;
    for (int j = 0; j < target_.size(); ++j)
      kept += target_.tokens[j].word == word.word && !change_.replaces(j);
    return word.source.size() && !statistics_.is_omissible(kTarget, word.word) &&
           count_in_query(query_.segment.tokens[word.source.begin].word) <= kept;
  }
};

}  // namespace

bool is_malformed(const Hunk& hunk, const Guard& guard) {
  const Form form{guard};
  return breaks_a_verb(hunk, guard) || form.doubles_a_word(hunk) || form.ends_within_a_word(hunk) ||
         form.inflects_without_cause(hunk) || form.encloses_nothing(hunk);
}

bool strands_a_word(const Hunk& hunk, const Guard& guard) {
  const Form form{guard};
  return form.strands_a_word(hunk) || form.strands_a_cognate(hunk) ||
         form.strands_a_small_word(hunk) || form.lands_elsewhere(hunk);
}

}  // namespace paramatch::learning
