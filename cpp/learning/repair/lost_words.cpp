#include "learning/repair/lost_words.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceOfLink = 0.05F;
constexpr float kChanceIfUsual = 0.5F, kChanceIfFree = 0.02F;
constexpr size_t kFewestToCallFree = 20;  // uses of the source word
constexpr float kLogChanceOfMost = -0.7F;
constexpr float kShareIfInseparable = 0.6F;
constexpr uint32_t kFewestApart = 50;  // uses of one word, to tell its translation by
constexpr int kMostTermsForAWord = 2;
constexpr int kLettersOfCognate = 3;
constexpr int kWidestTerm = 3;  // neighbours

class Losses : public Guard {
 public:
  // Whether it only takes words away, and none of them translates a difference.
  bool is_side_effect(const Hunk& hunk) const {
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      if (comparison_.words[j].difference >= 0) return false;
    }
    return hunk.words.empty();
  }

  // Whether a word goes that a new one calls for, or a content word that no old one explains.
  bool drops_a_word(const Hunk& hunk) const {
    const auto is_gone = [&](int j) { return comparison_.words[j].difference >= 0; };
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target_.tokens[j];
      if (target_.parts[j].kind == Kind::kPunctuation || comparison_.has_lost_its_cause(j))
        continue;
      const bool may_go = is_gone(j) || statistics_.is_function_word(kTarget, token.word) ||
                          (!token.linked() && is_inside(hunk.target, j, is_gone));
      const bool is_needed = comparison_.words[j].is_called_for || belongs_to_neighbours(j);
      if ((may_go || has_a_twin(j)) && !is_needed) continue;
      // "Déclarant" for a new "reporting" does not stand in for the "déclarer" of "reported".
      const auto is_it = [&](const OutputWord& word) {
        return word.is_form_of(target_, j, statistics_) &&
               (is_gone(j) || word.word == token.word || !word.source.size() ||
                comparison_.in_source[word.source.begin] >= 0);
      };
      if (!change_.brings(is_it)) return true;
    }
    return false;
  }

  // "Analyseur n'existe pas" for "le type n'existe pas", where neither source has an article.
  // Likewise after a comma, or where new words come before the first article. And a sentence's
  // subject may need one that its source does without: "Amendes sont" for "Fines are".
  bool drops_an_article(const Hunk& hunk) const {
    const auto [j, end] = hunk.target;
    if (hunk.words.empty())
      return j == 0 &&
             may_open_sentence(word_at(target_.tokens, end - 1), word_at(target_.tokens, end));
    if (hunk.target.size() < 2 && end > 0) return false;
    const WordId article = word_at(target_.tokens, j), noun = hunk.words[0].word;
    const bool is_targets_own =
        j == 0 ? !statistics_.is_omissible(kSource, source_.tokens[0].word) ||
                     (end > 0 && may_open_sentence(article, noun))
               : target_.spelling(j - 1) == U"," && !target_.tokens[j].linked();
    return is_targets_own && statistics_.is_very_common(article) &&
           statistics_.is_content_word(kTarget, noun) &&
           statistics_.follows_some_form_of(article, noun);
  }

  // Whether all that goes for a word is linked to it by chance, so that its translation may stay:
  // "steht in" for "is inside" loses "steht".
  bool trusts_a_stray_link(const Hunk& hunk) const {
    if (!comparison_.is_close) return false;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target_.tokens[j];
      const int difference = comparison_.words[j].difference;
      if (difference < 0 || comparison_.has_lost_its_cause(j) ||
          !statistics_.is_content_word(kTarget, token.word))
        continue;
      if (!replaces_translation_of(comparison_.differences[difference].stored)) return true;
    }
    return false;
  }

  // A word goes that is linked to a difference by chance, and none comes in its place: "befindet"
  // with "Zeichnungsobjekt". Or far more goes than the words that are gone could have said.
  bool takes_a_bystander(const Hunk& hunk) const {
    if (!comparison_.is_close) return false;
    int lost = 0;
    bool has_stray = false;
    for (const OutputWord& word : hunk.words) lost -= is_whole_term(kTarget, word.word);
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const TargetWord& word = comparison_.words[j];
      if (word.is_second_part || word.negates >= 0 ||
          !is_whole_term(kTarget, target_.tokens[j].word))
        continue;
      ++lost;
      has_stray |=
          word.difference >= 0 &&
          (is_overshadowed(j) || !translates(j, comparison_.differences[word.difference].stored));
    }
    return lost > (has_stray ? 0 : kMostTermsForAWord * change_.stored_words);
  }

  // "En-têtes" becomes "pied de page-têtes", and "rullningsbara" becomes "bara".
  bool leaves_half_a_word(const Hunk& hunk) const {
    const auto is_left = [&](int j) {
      return !change_.replaces(j) &&
             (!target_.tokens[j].linked() || comparison_.words[j].difference >= 0);
    };
    const auto is_known = [&](WordId first, int hyphen, WordId last) {
      return statistics_.ngrams.score(first, target_.tokens[hyphen].word, last).order == 3;
    };
    const auto [begin, end] = hunk.target;
    if (begin == end) return false;
    const auto calls_for_head = [&](const CorpusToken& token) {
      return statistics_.chances(token.word, target_.tokens[end].word).either_way() >=
             kLeastChanceOfOwnSource;
    };
    if (target_.parts[end - 1].modifier && hunk.words.empty() && is_left(end) &&
        std::ranges::none_of(query_.segment.tokens, calls_for_head))
      return true;
    return (target_.joins_words(begin - 1) && is_left(begin - 2) &&
            !is_known(target_.tokens[begin - 2].word, begin - 1, word_at(hunk.words, 0))) ||
           (target_.joins_words(end) && is_left(end + 1) &&
            !is_known(word_at(hunk.words, length(hunk.words) - 1), end,
                      target_.tokens[end + 1].word));
  }

  // The stored target put a word freely, so the new one's usual translation may not fit its place:
  // "devront" is all that goes for the "will" of "will have to", or "hier" for "sets".
  bool replaces_free_wording(const Hunk& hunk) const {
    if (!comparison_.is_close || change_.old_words != 1 || hunk.target.size() != 1) return false;
    const CorpusToken& token = target_.tokens[hunk.target.begin];
    if (comparison_.words[hunk.target.begin].difference < 0) return false;
    const auto chance = [&](int i) {
      return statistics_.chances(source_.tokens[i].word, token.word).forward;
    };
    if (statistics_.is_idle(kTarget, token.word)) {
      return statistics_.may_be_term(kSource, source_.tokens[token.first].word) &&
             chance(token.first) < kLeastChanceOfLink;
    }
    for (int i = token.first; i <= token.last; ++i) {
      if (chance(i) >= kChanceIfFree ||
          statistics_.count(kSource, source_.tokens[i].word) < kFewestToCallFree)
        return false;
    }
    return !hunk.words.empty() && vocabulary_.is_word(token.word) &&
           !vocabulary_.is_letter(token.word);
  }

  // Whether a word goes that the memory mostly has with one that stays, and that one with it.
  // Nothing then tells "ciel" from "unique" in "single European sky", unless they are spelled
  // alike.
  bool splits_a_term(const Hunk& hunk) const {
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const int i = target_.tokens[j].first;
      if (comparison_.words[j].difference < 0 || comparison_.in_query[i] >= 0 ||
          !is_told_only_by_place(i))
        continue;
      for (int k = std::max(0, i - 2); k <= i + 2 && k < source_.size(); ++k) {
        if (comparison_.in_query[k] >= 0 && is_told_only_by_place(k) &&
            are_inseparable(std::min(i, k), std::max(i, k)))
          return true;
      }
    }
    return false;
  }

 private:
  bool may_open_sentence(WordId article, WordId noun) const {
    return vocabulary_.is_article(article) &&
           vocabulary_.ends_sentence(target_.tokens.back().word) &&
           statistics_.casings[noun] == Casing::kLower;
  }

  // Whether the target keeps a word as often as the query has its source. Of two that are alike,
  // the search and the decoder need not drop the same one.
  bool has_a_twin(int j) const {
    const CorpusToken& token = target_.tokens[j];
    if (!token.linked()) return false;
    int kept = 0;
    for (int k = 0; k < target_.size(); ++k) {
      const int difference = comparison_.words[k].difference;
      kept += target_.tokens[k].word == token.word && !change_.replaces(k) &&
              (difference < 0 || (change_.differences & only(difference)));
    }
    return kept > 0 && kept >= count_in_query(source_.tokens[token.first].word);
  }

  // The words of a term can be linked wrongly among themselves in every unit. The usual translation
  // of the new words with their neighbours does not depend on that.
  bool belongs_to_neighbours(int j) const {
    const std::vector<CorpusToken>& target = target_.tokens;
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

  // Its source word has its usual translation elsewhere, and seldom this one.
  bool is_overshadowed(int j) const {
    const CorpusToken& from = source_.tokens[target_.tokens[j].first];
    const auto chance = [&](int k) {
      return statistics_.chances(from.word, target_.tokens[k].word).forward;
    };
    if (target_.tokens[j].first != target_.tokens[j].last || !from.linked()) return false;
    return chance(j) < kLeastChanceOfLink &&
           std::max(chance(from.first), chance(from.last)) >= kChanceIfUsual;
  }

  bool translates(int j, Range gone) const {
    for (int i = gone.begin; i < gone.end; ++i) {
      if (statistics_.chances(source_.tokens[i].word, target_.tokens[j].word).either_way() >=
          kLeastChanceOfLink)
        return true;
    }
    return false;
  }

  bool replaces_translation_of(Range gone) const {
    for (int j = 0; j < target_.size(); ++j) {
      if (change_.replaces(j) && translates(j, gone)) return true;
    }
    return false;
  }

  bool is_told_only_by_place(int i) const {
    const CorpusToken& token = source_.tokens[i];
    return vocabulary_.is_word(token.word) && token.linked() && !comparison_.is_term[i] &&
           shared_beginning(source_.spelling(i), target_.spelling(token.first)) < kLettersOfCognate;
  }

  bool are_inseparable(int first, int last) const {
    const SuffixArray& phrases = statistics_.phrases;
    const std::vector<CorpusToken>& source = source_.tokens;
    const uint32_t most =
        std::max(phrases.frequency(source[first].word), phrases.frequency(source[last].word));
    const uint32_t together = phrases.find(*statistics_.bitext, source, {first, last + 1}).size();
    return most - together < kFewestApart &&
           static_cast<float>(together) >= kShareIfInseparable * static_cast<float>(most);
  }
};

}  // namespace

bool loses_a_word(const Hunk& hunk, const Guard& guard) {
  const Losses losses{guard};
  return losses.is_side_effect(hunk) || losses.drops_a_word(hunk) ||
         losses.drops_an_article(hunk) || losses.trusts_a_stray_link(hunk) ||
         losses.splits_a_term(hunk);
}

bool may_lose_a_word(const Hunk& hunk, const Guard& guard) {
  const Losses losses{guard};
  return losses.takes_a_bystander(hunk) || losses.leaves_half_a_word(hunk) ||
         losses.replaces_free_wording(hunk);
}

}  // namespace paramatch::learning
