#include "learning/repair/attestation.h"

#include <algorithm>

#include "learning/repair/malformed.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceIfSeenOnce = 0.3F, kLeastChanceOfLink = 0.05F;
constexpr float kLeastLogChanceOfPair = -3;
constexpr float kLeastShareIfSkipped = 0.25F;
constexpr float kLogChanceOfMost = -0.7F;
constexpr float kShareIfInseparable = 0.6F;
constexpr int kLettersOfCognate = 3;
constexpr int kWidestTerm = 3;  // neighbours

// Whether a word lies between two of its stretch that pass a test.
template <class Test>
bool is_inside(Range stretch, int at, Test test) {
  bool sides[2] = {};
  for (int k = stretch.begin; k < stretch.end; ++k) sides[k > at] |= k != at && test(k);
  return sides[0] && sides[1];
}

class Attestation {
 public:
  Attestation(const Change& change, const std::vector<const Option*>& options, Query& query,
              const Comparison& comparison)
      : change_(change),
        options_(options),
        query_(query),
        comparison_(comparison),
        statistics_(query.statistics) {}

  bool is_attested(const Hunk& hunk) const {
    // An option that leaves no word in any hunk casts its doubt on them all.
    const auto is_in_doubt = [&](const Option* option) {
      const auto has_it = [&](const Hunk& one) { return one.phrase.overlaps(option->phrase); };
      return (has_it(hunk) || std::ranges::none_of(change_.hunks, has_it)) && !is_attested(*option);
    };
    return !adds_a_word(hunk) && !lacks_a_cause(hunk) && !is_side_effect(hunk) &&
           !drops_a_word(hunk) && !drops_an_article(hunk) && !trusts_a_stray_link(hunk) &&
           !splits_a_term(hunk) && !takes_a_name_apart(hunk) && !serves_two_places(hunk) &&
           !negates_next_verb(hunk) && !is_malformed(hunk, change_, query_, comparison_) &&
           std::ranges::none_of(options_, is_in_doubt);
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

  // Whether a word goes that a new one calls for, or a content word that no old one explains.
  bool drops_a_word(const Hunk& hunk) const {
    const Segment& target = comparison_.pair.target;
    const auto is_gone = [&](int j) { return comparison_.words[j].difference >= 0; };
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target.tokens[j];
      if (target.parts[j].kind == Kind::kPunctuation || comparison_.has_lost_its_cause(j)) continue;
      const bool may_go = is_gone(j) || statistics_.is_function_word(kTarget, token.word) ||
                          (!token.linked() && is_inside(hunk.target, j, is_gone));
      const bool is_needed = comparison_.words[j].is_called_for || belongs_to_neighbours(j) ||
                             (!is_gone(j) && serves_unchanged_word(j));
      if ((may_go || has_a_twin(j)) && !is_needed) continue;
      // "Déclarant" for a new "reporting" does not stand in for the "déclarer" of "reported".
      const auto is_it = [&](const OutputWord& word) {
        return word.is_form_of(target, j, statistics_) &&
               (is_gone(j) || word.word == token.word || !word.source.size() ||
                comparison_.in_source[word.source.begin] >= 0);
      };
      if (!change_.brings(is_it)) return true;
    }
    return false;
  }

  // Whether the target keeps a word as often as the query has its source. Of two that are alike,
  // the search and the decoder need not drop the same one.
  bool has_a_twin(int j) const {
    const auto& [source, target, aligned] = comparison_.pair;
    const CorpusToken& token = target.tokens[j];
    if (!token.linked()) return false;
    int kept = 0;
    for (int k = 0; k < target.size(); ++k) {
      const int difference = comparison_.words[k].difference;
      kept += target.tokens[k].word == token.word && !change_.replaces(k) &&
              (difference < 0 || (change_.differences & only(difference)));
    }
    const auto is_its_source = [&](const CorpusToken& one) {
      return one.word == source.tokens[token.first].word;
    };
    return kept > 0 && kept >= std::ranges::count_if(query_.segment.tokens, is_its_source);
  }

  // "Peut ne pas" leaves a choice. Its negation is aligned as that of "ne peut pas", which forbids.
  bool negates_next_verb(const Hunk& hunk) const {
    const Segment& text = query_.segment;
    for (int at = std::max(1, hunk.phrase.begin); at < hunk.phrase.end; ++at) {
      if (comparison_.in_source[at] < 0 && text.parts[at].first_part >= text.parts[at - 1].end &&
          length(text.spelling(at - 1)) >= kShortestContentWord)  // not "de ne pas"
        return true;
    }
    return false;
  }

  // Whether one word stands for two of the query's, as "Grouper" does for "Group - Group".
  bool serves_two_places(const Hunk& hunk) const {
    const std::vector<CorpusToken>& text = query_.segment.tokens;
    return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
      return word.source.size() > 1 && !word.is_term &&
             text[word.source.begin].word == text[word.source.end - 1].word &&
             statistics_.vocabulary().is_word(word.word) &&
             statistics_.may_be_term(kSource, text[word.source.begin].word);
    });
  }

  // Whether it is a known translation of a word that stays, and that has no link.
  bool serves_unchanged_word(int j) const {
    const auto& [source, target, aligned] = comparison_.pair;
    const auto is_content = [&](Side side, const Segment& text, int at) {
      return text.parts[at].kind == Kind::kWord &&
             (length(text.spelling(at)) >= kShortestContentWord ||
              !statistics_.is_omissible(side, text.tokens[at].word));
    };
    if (!is_content(kTarget, target, j)) return false;
    for (int i = 0; i < source.size(); ++i) {
      const CorpusToken& token = source.tokens[i];
      if (comparison_.in_query[i] >= 0 && !token.linked() && is_content(kSource, source, i) &&
          statistics_.chances(token.word, target.tokens[j].word).forward >=
              kLeastChanceOfTranslation)
        return true;
    }
    return false;
  }

  // Whether it translates the parts of a compound that has a capital and that the memory lacks.
  bool takes_a_name_apart(const Hunk& hunk) const {
    const Segment& text = query_.segment;
    for (int at = std::max(1, hunk.phrase.begin - 1); at < hunk.phrase.end; ++at) {
      if (text.parts[at].joins && text.parts[at].casing == Casing::kTitle &&
          !statistics_.phrases.find(*statistics_.bitext, text.tokens, {at, at + 2}).size())
        return true;
    }
    return false;
  }

  // "Analyseur n'existe pas" for "le type n'existe pas", where neither source has an article.
  // Likewise after a comma.
  bool drops_an_article(const Hunk& hunk) const {
    const auto& [source, target, aligned] = comparison_.pair;
    if (hunk.target.size() < 2 || hunk.words.empty()) return false;
    const int j = hunk.target.begin;
    const WordId article = target.tokens[j].word, noun = hunk.words[0].word;
    const bool is_targets_own = j == 0
                                    ? !statistics_.is_omissible(kSource, source.tokens[0].word)
                                    : target.spelling(j - 1) == U"," && !target.tokens[j].linked();
    return is_targets_own && statistics_.is_article(article) &&
           statistics_.vocabulary().is_word(noun) && statistics_.may_be_term(kTarget, noun) &&
           statistics_.follows_some_form_of(article, noun);
  }

  // Whether all that goes for a word is linked to it by chance, so that its translation may stay:
  // "steht in" for "is inside" loses "steht".
  bool trusts_a_stray_link(const Hunk& hunk) const {
    const Segment& target = comparison_.pair.target;
    if (!comparison_.is_close) return false;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target.tokens[j];
      const int difference = comparison_.words[j].difference;
      if (difference < 0 || comparison_.has_lost_its_cause(j) ||
          !statistics_.vocabulary().is_word(token.word) ||
          !statistics_.may_be_term(kTarget, token.word))
        continue;
      if (!replaces_translation_of(comparison_.differences[difference].stored)) return true;
    }
    return false;
  }

  bool replaces_translation_of(Range gone) const {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    for (int j = 0; j < target.size(); ++j) {
      if (!change_.replaces(j)) continue;
      for (int i = gone.begin; i < gone.end; ++i) {
        const LexicalChances chances =
            statistics_.chances(source.tokens[i].word, target.tokens[j].word);
        if (chances.either_way() >= kLeastChanceOfLink) return true;
      }
    }
    return false;
  }

  // Whether a word goes that the memory mostly has with one that stays, and that one with it.
  // Nothing then tells "ciel" from "unique" in "single European sky", unless they are spelled
  // alike.
  bool splits_a_term(const Hunk& hunk) const {
    const Segment &source = comparison_.pair.source, &target = comparison_.pair.target;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const int i = target.tokens[j].first;
      if (comparison_.words[j].difference < 0 || comparison_.in_query[i] >= 0 ||
          !is_told_only_by_place(i))
        continue;
      for (int k = std::max(0, i - 2); k <= i + 2 && k < source.size(); ++k) {
        if (comparison_.in_query[k] >= 0 && is_told_only_by_place(k) &&
            are_inseparable(std::min(i, k), std::max(i, k)))
          return true;
      }
    }
    return false;
  }

  bool is_told_only_by_place(int i) const {
    const auto& [source, target, aligned] = comparison_.pair;
    const CorpusToken& token = source.tokens[i];
    return statistics_.vocabulary().is_word(token.word) && token.linked() &&
           !comparison_.is_term[i] &&
           shared_beginning(source.spelling(i), target.spelling(token.first)) < kLettersOfCognate;
  }

  bool are_inseparable(int first, int last) const {
    const SuffixArray& phrases = statistics_.phrases;
    const std::vector<CorpusToken>& source = comparison_.pair.source.tokens;
    const uint32_t most =
        std::max(phrases.frequency(source[first].word), phrases.frequency(source[last].word));
    const uint32_t together = phrases.find(*statistics_.bitext, source, {first, last + 1}).size();
    return static_cast<float>(together) >= kShareIfInseparable * static_cast<float>(most);
  }

  // The words of a term can be linked wrongly among themselves in every unit. The usual translation
  // of the new words with their neighbours does not depend on that.
  bool belongs_to_neighbours(int j) const {
    const std::vector<CorpusToken>& target = comparison_.pair.target.tokens;
    const WordId word = target[j].word;
    const int difference = comparison_.words[j].difference;
    const auto is_it = [&](const CorpusToken& token) { return token.word == word; };
    if (!comparison_.is_close || difference < 0 || statistics_.is_omissible(kTarget, word) ||
        std::ranges::count_if(target, is_it) > 1)
      return false;
    const Range now = comparison_.differences[difference].query;
    const auto has_it = [&](const Translation& one) {
      return one.features[kForward] > kLogChanceOfMost && one.features[kLogCount] > 1 &&
             std::ranges::count(one.words, word, &OutputWord::word);
    };
    for (int more = 1; more <= kWidestTerm && now.size() + more <= kMaxPhrase; ++more) {
      for (const Range phrase : {Range{now.begin - more, now.end}, {now.begin, now.end + more}}) {
        if (phrase.begin >= 0 && phrase.end <= query_.segment.size() &&
            std::ranges::any_of(query_.translations(phrase), has_it))
          return true;
      }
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
    if (features[kForward] < kLeastLogChanceOfPair || lacks_companion(option)) return false;
    for (int at = option.phrase.begin; at < option.phrase.end && features[kSeenOnce] > 0; ++at) {
      if (comparison_.in_source[at] >= 0 || statistics_.may_go_untranslated(query_.segment, at))
        continue;
      const CorpusToken& token = query_.segment.tokens[at];
      // A word seen once is linked for certain to whatever stood there.
      if (!is_value(token.word) && statistics_.phrases.frequency(token.word) < 2) return false;
      if (option.link_chance(at) < kLeastChanceIfSeenOnce) return false;
    }
    return true;
  }

  // "Sexies" for "ae", which the memory has only as "bis sexies".
  bool lacks_companion(const Option& option) const {
    const WordId word = option.translation->companion;
    const auto is_it = [&](const auto& one) { return statistics_.is_form(one.word, word); };
    return word != kBoundary && !change_.brings(is_it) &&
           std::ranges::none_of(comparison_.pair.target.tokens, is_it);
  }

  // A word that translates nothing may say something that the query does not.
  // Within a phrase, a content word without a link is part of a longer translation.
  bool adds_a_word(const Hunk& hunk) const {
    const auto is_linked = [&](int k) { return hunk.words[k].source.size() > 0; };
    for (int k = 0; k < length(hunk.words); ++k) {
      const OutputWord& word = hunk.words[k];
      if (is_linked(k) || word.is_mark || word.is_inflection ||
          statistics_.is_omissible(kTarget, word.word) || translates_its_phrase(word, hunk))
        continue;
      if (statistics_.is_function_word(kTarget, word.word) ||
          !is_inside({0, length(hunk.words)}, k, is_linked))
        return true;
    }
    return false;
  }

  // Though it has no link, as "relation" may lack one to "employment relationship".
  bool translates_its_phrase(const OutputWord& word, const Hunk& hunk) const {
    if (query_.lexical.negates(kTarget, word.word)) return false;
    for (int at = hunk.phrase.begin; at < hunk.phrase.end; ++at) {
      const LexicalChances chances = statistics_.chances(query_.segment.tokens[at].word, word.word);
      if (chances.either_way() >= kLeastChanceOfTranslation) return true;
    }
    return false;
  }

  const Change& change_;
  const std::vector<const Option*>& options_;
  Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
};

}  // namespace

bool is_attested(const Hunk& hunk, const Change& change, const std::vector<const Option*>& options,
                 Query& query, const Comparison& comparison) {
  return Attestation(change, options, query, comparison).is_attested(hunk);
}

}  // namespace paramatch::learning
