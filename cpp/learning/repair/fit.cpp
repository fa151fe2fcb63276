#include "learning/repair/fit.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kSurelyChanged = 0.8F;  // of TargetWord::changed
constexpr float kUnusualTranslation = 0.2F;

// Whether single words come or go that are neither small ones nor nouns, as far as can be told.
bool are_only_attributes(const Query& query, const Comparison& comparison) {
  const Statistics& statistics = query.statistics;
  const auto is_attribute = [&](const Difference& span) {
    if (span.stored.size() + span.query.size() != 1) return false;
    if (span.query.size())
      return statistics.may_be_term(kSource, query.segment.tokens[span.query.begin].word);
    // A word that has a small one after it may have been the noun.
    const CorpusToken& gone = comparison.pair.source.tokens[span.stored.begin];
    return statistics.may_be_term(kSource, gone.word) && gone.linked() &&
           !statistics.is_omissible(kTarget, word_at(comparison.pair.target.tokens, gone.last + 1));
  };
  return comparison.is_close && std::ranges::all_of(comparison.differences, is_attribute);
}

}  // namespace

Fit::Fit(Query& query, const Comparison& comparison, const Options& options)
    : query_(query),
      statistics_(query.statistics),
      comparison_(comparison),
      source_(comparison.pair.source),
      target_(comparison.pair.target),
      options_(options),
      changes_only_attributes_(are_only_attributes(query, comparison)),
      difference_of_(query.segment.size(), -1) {
  for (int d = 0; d < length(comparison.differences); ++d) {
    const auto [begin, end] = comparison.differences[d].query;
    std::fill(difference_of_.begin() + begin, difference_of_.begin() + end, d);
  }
  for (int j = 0; j < target_.size(); ++j) {
    if (comparison.words[j].difference >= 0) differing_.push_back(j);
    if (goes(j)) gone_.push_back(target_.tokens[j].word);
  }
}

bool Fit::goes(int j) const {
  const TargetWord& word = comparison_.words[j];
  return word.changed >= kSurelyChanged && word.is_explained && !stays(j) && !should_stay(j);
}

bool Fit::allows(Range phrase, const Translation& translation, Replaced replaced) const {
  const bool unlearned = !translation.features[kPhrase] && !translation.features[kGlossary];
  if (unlearned && !differs(phrase.begin)) return false;
  if (!keeps_unchanged_wording(translation, replaced) || keeps_old_meaning(translation) ||
      changes_article_needlessly(translation, replaced))
    return false;
  if (fills_a_gap(phrase, translation, replaced) || is_ruled_out(translation) ||
      negates_without_cause(translation, replaced) || omits_negation(phrase, translation))
    return false;
  return !options_.is_careful || is_usual_and_whole(phrase, translation);
}

bool Fit::allows_particle(WordId particle, const OutputWord& verb) const {
  return !options_.is_careful || !verb.source.size() ||
         takes_particle(verb, particle, query_.segment, statistics_).value_or(true);
}

bool Fit::stays(int j) const {
  const TargetWord& word = comparison_.words[j];
  if (word.stays || !options_.is_careful) return word.stays;
  return word.is_called_for || (word.difference < 0 && target_.parts[j].kind == Kind::kWord &&
                                !statistics_.is_omissible(kTarget, target_.tokens[j].word));
}

// A word such as "not" that is only added must not take the place of another.
bool Fit::may_drop(int j, int distance) const {
  if (options_.is_careful && distance > 1 && comparison_.words[j].difference < 0) return false;
  const auto is_added = [](const Difference& span) { return !span.stored.size(); };
  return !stays(j) && !(comparison_.changes_only_particles &&
                        std::ranges::all_of(comparison_.differences, is_added) &&
                        !statistics_.is_very_common(target_.tokens[j].word));
}

bool Fit::should_stay(int j) const {
  const TargetWord& word = comparison_.words[j];
  return comparison_.is_close && (!word.is_explained || word.is_called_for);
}

// "Pas" with no "ne".
bool Fit::is_half_a_negation(Range phrase, const Translation& translation) const {
  const Segment& text = query_.segment;
  return phrase.size() == 1 && translation.words.size() == 1 &&
         query_.lexical.negates(kSource, text, phrase.begin) &&
         second_part_of(text.tokens[phrase.begin], translation.words[0].word, statistics_);
}

bool Fit::is_usual_and_whole(Range phrase, const Translation& translation) const {
  if (!translation.is_usual() || is_half_a_negation(phrase, translation)) return false;
  for (int at = phrase.begin; at < phrase.end; ++at) {
    if (differs(at) && query_.segment.parts[at].kind == Kind::kWord &&
        translation.link_chances[at - phrase.begin] == 0 &&
        !statistics_.is_often_untranslated(query_.segment.tokens[at].word))
      return false;
  }
  return true;
}

// A phrase takes in unchanged words only so that they agree with it, and not to reword them.
bool Fit::keeps_unchanged_wording(const Translation& translation, Replaced replaced) const {
  const auto is_form_of = [&](const OutputWord& output, int j) {
    return output.is_term || output.is_form_of(target_, j, statistics_);
  };
  for (const int j : replaced) {
    const auto keeps = [&](const OutputWord& output) { return is_form_of(output, j); };
    if (stays(j) && std::ranges::none_of(translation.words, keeps)) return false;
  }
  return std::ranges::none_of(translation.words, [&](const OutputWord& output) {
    const Range from = output.source;
    if (!from.size() || output.is_mark || output.is_term || is_value(output.word)) return false;
    if (differs(from.begin) || differs(from.end - 1)) return false;
    if (statistics_.is_omissible(kTarget, output.word)) return false;
    if (statistics_.is_function_word(kTarget, output.word) &&
        statistics_.is_omissible(kSource, query_.segment.tokens[from.begin].word))
      return false;
    return std::ranges::none_of(replaced, [&](int j) { return is_form_of(output, j); });
  });
}

// Whether it gives a new word the translation of the word that it replaces, as the memory seldom
// does: a few misaligned lists do not make "distribution" "transport".
bool Fit::keeps_old_meaning(const Translation& translation) const {
  for (const OutputWord& output : translation.words) {
    if (output.source.size() != 1 || !differs(output.source.begin) || output.is_term) continue;
    if (!statistics_.vocabulary().is_word(output.word) ||
        statistics_.is_omissible(kTarget, output.word))
      continue;
    const WordId now = query_.segment.tokens[output.source.begin].word;
    for (const int j : differing_) {
      const CorpusToken& token = target_.tokens[j];
      if (token.word != output.word ||
          comparison_.words[j].difference != difference_of_[output.source.begin])
        continue;
      const LexicalChances ours = statistics_.chances(now, token.word);
      const LexicalChances theirs =
          statistics_.chances(source_.tokens[token.first].word, token.word);
      if (ours.forward < kUnusualTranslation && theirs.forward > 2 * kUnusualTranslation &&
          ours.backward < theirs.backward)
        return !translation.in_job;
    }
  }
  return false;
}

// Where only a noun's attribute comes or goes, its case and number stay, whatever they were in the
// example: "einen Dialog" becomes "einen Warndialog".
bool Fit::changes_article_needlessly(const Translation& translation, Replaced replaced) const {
  if (!changes_only_attributes_) return false;
  const auto is_article = [&](const OutputWord& word) {
    return statistics_.vocabulary().is_article(word.word) && !word.is_elided();
  };
  const auto is_small = [&](const OutputWord& word) {
    return statistics_.is_small_word(word.word);
  };
  const auto article = std::ranges::find_if(translation.words, is_article);
  // With another small word, a new noun may have taken the old one's place.
  if (article == translation.words.end() ||
      std::ranges::count_if(translation.words, is_small) > is_small(*article))
    return false;
  const auto old =
      std::ranges::find_if(replaced, [&](int j) { return is_article(OutputWord::of(target_, j)); });
  return old != replaced.end() && target_.tokens[*old].word != article->word;
}

bool Fit::is_ruled_out(const Translation& translation) const {
  return std::ranges::any_of(translation.words, [&](const OutputWord& output) {
    return !output.is_term && comparison_.rules_out(output.source, output.word);
  });
}

// An example may be negated by a word outside the phrase. In "none has been", that gives "n'a été".
bool Fit::negates_without_cause(const Translation& translation, Replaced replaced) const {
  const Segment& text = query_.segment;
  const std::vector<OutputWord>& words = translation.words;
  const bool replaces_negation =
      std::ranges::any_of(differing_, [&](int j) { return comparison_.has_lost_its_cause(j); });
  for (int k = 0; k < length(words); ++k) {
    const auto is_it = [&](int j) {
      return words[k].is_form_of(target_, j, statistics_) &&
             query_.lexical.negates(kTarget, target_, j) && !comparison_.has_lost_its_cause(j);
    };
    if (words[k].segment || std::ranges::any_of(replaced, is_it)) continue;
    if (!query_.lexical.negates(kTarget, words[k].word)) {
      if (replaces_negation && words[k].source.size() &&
          statistics_.vocabulary().is_word(words[k].word) &&
          query_.lexical.stands_for_negation(words[k].word, text, words[k].source.begin))
        return true;
      continue;
    }
    bool has_cause = false;
    for (int at = 0; at < text.size() && !has_cause; ++at) {
      const bool is_beside = words[std::max(k - 1, 0)].source.contains(at) ||
                             words[k].source.contains(at) ||
                             words[std::min(k + 1, length(words) - 1)].source.contains(at);
      has_cause = is_beside ? query_.may_negate(text, at)
                            : differs(at) && query_.lexical.negates(kSource, text, at);
    }
    if (!has_cause) return true;
  }
  return false;
}

// An example may have it outside the phrase, as in "do not create". One of "no ... nunca" may go.
bool Fit::omits_negation(Range phrase, const Translation& translation) const {
  const Segment& text = query_.segment;
  for (int at = phrase.begin; at < phrase.end; ++at) {
    if (differs(at) && translation.link_chances[at - phrase.begin] == 0 &&
        query_.lexical.negates(kSource, text, at) && query_.lexical.negations_near(text, at) == 1)
      return true;
  }
  return false;
}

// Whether it brings words of its own example between the two parts of a word's translation.
bool Fit::fills_a_gap(Range phrase, const Translation& translation, Replaced replaced) const {
  for (int at = phrase.begin; at < phrase.end; ++at) {
    if (!differs(at) || !query_.is_discontinuous(at)) continue;
    bool is_open = false, has_extra_word = false;
    for (const OutputWord& output : translation.words) {
      if (output.source.contains(at)) {
        if (has_extra_word) return true;
        is_open = true;
      } else if (is_open && !(output.source.size() && differs(output.source.begin))) {
        has_extra_word |= std::ranges::none_of(
            replaced, [&](int j) { return same_lemma(output.spelling, target_.spelling(j)); });
      }
    }
  }
  return false;
}

// In a close match, a new word should end like the one that it replaces, and an old one should keep
// its form where nothing has changed that it could agree with.
bool Fit::inflects_otherwise(const OutputWord& output, Replaced replaced) const {
  const int at = output.source.begin;
  if (!comparison_.is_close || !output.source.size() ||
      !statistics_.vocabulary().is_word(output.word) || output.is_modifier() ||
      statistics_.is_very_common(output.word))
    return false;
  if (!differs(at)) {
    const auto old = std::ranges::find_if(
        replaced, [&](int j) { return output.is_form_of(target_, j, statistics_); });
    return comparison_.changes_only_particles && old != replaced.end() &&
           target_.tokens[*old].word != output.word;
  }
  const auto [stored, query] = comparison_.differences[difference_of_[at]];
  if (stored.size() != query.size() || output.source.size() > 1) return false;
  const CorpusToken& old = source_.tokens[stored.begin + at - query.begin];
  if (!old.linked()) return false;
  const WordId model = target_.tokens[old.last].word;
  // A noun's plural is its own affair, where nouns have capitals.
  return statistics_.inflections[model][0] != kBoundary &&
         statistics_.casings[model] == Casing::kLower &&
         statistics_.casings[output.word] == Casing::kLower &&
         statistics_.endings[model] != statistics_.endings[output.word];
}

void Fit::weigh(Option& option, Replaced replaced) const {
  const auto has = [&](WordId word) {
    return std::ranges::any_of(option.words(), [&](const OutputWord& p) { return p.word == word; });
  };
  for (const int j : replaced) {
    if (has(target_.tokens[j].word)) continue;
    option.features[kReplaced] += comparison_.words[j].unchanged;
    option.features[kCloseTouched] += should_stay(j);
  }
  for (const OutputWord& output : option.words()) {
    const auto is_old = [&](int j) { return output.is_form_of(target_, j, statistics_); };
    option.features[kCloseAdded] +=
        comparison_.is_close && !query_.explains(output) && std::ranges::none_of(replaced, is_old);
    option.features[kEndsAlike] -= inflects_otherwise(output, replaced);
    if (std::ranges::count(gone_, output.word))
      option.features[kReused] += 0.5F + statistics_.target_rarity(output.word);
  }
}

}  // namespace paramatch::learning
