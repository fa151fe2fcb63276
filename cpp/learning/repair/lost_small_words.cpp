// The small words that go with the word that they stand before, though the new one needs them too.
#include <algorithm>
#include <bit>

#include "learning/repair/lost_words.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastLogLiftIfApart = -2;  // "de le" has a few uses, and "de du" only slips

class SmallLosses : public Guard {
 public:
  // "De la ligne" becomes "de paragraphe", and "le détruire" becomes "insérer".
  bool loses_its_small_words(const Hunk& hunk) const {
    if (change_.stored_words != change_.query_words || brings_a_small_word()) return false;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const CorpusToken& token = target_.tokens[j];
      const TargetWord& word = comparison_.words[j];
      if (!statistics_.is_small_word(token.word) || word.is_second_part || word.negates >= 0)
        continue;
      if (word.difference < 0 || comparison_.stored_status[token.first] == kSameToken ||
          statistics_.chances(source_.tokens[token.first].word, token.word).forward <
              kLeastChanceOfOwnSource)
        return true;
    }
    return false;
  }

  // "Sur proposition États membres": a small word goes with the words after it, which it does not
  // translate, though the memory has it before the new ones too.
  bool drops_a_leader(const Hunk& hunk) const {
    if (brings_a_small_word()) return false;
    const CorpusToken& leader = target_.tokens[hunk.target.begin];
    if (!statistics_.is_function_word(kTarget, leader.word) || !vocabulary_.is_word(leader.word) ||
        vocabulary_.is_article(leader.word))
      return false;
    // One of the commonest words that is not short may be a modal: "requires" does not say "shall".
    const bool may_be_modal = statistics_.is_grammatical(kTarget, leader.word) &&
                              length(target_.spelling(hunk.target.begin)) >= kShortestContentWord;
    for (int i = leader.first; i <= leader.last; ++i) {
      const LexicalChances chances = statistics_.chances(source_.tokens[i].word, leader.word);
      if (comparison_.in_query[i] < 0 &&
          (may_be_modal ? chances.forward : chances.backward) >= kLeastChanceOfOwnSource)
        return false;
    }
    if (may_be_modal) return true;
    if (vocabulary_.is_article(target_.tokens[hunk.target.begin + 1].word))  // the two may contract
      return statistics_.follows_some_form_of(leader.word, hunk.words[0].word);
    const auto follows_it = [&](WordId word) {
      return word != kBoundary && statistics_.ngrams.has(leader.word, word);
    };
    return follows_it(hunk.words[0].word) ||
           std::ranges::any_of(statistics_.inflections[hunk.words[0].word], follows_it);
  }

  // "Du Parlement ou le Conseil" for "ou de la Commission": a preposition that has no source of its
  // own goes with the article, and the new one does not hold it, as "du" would.
  bool drops_a_preposition(const Hunk& hunk) const {
    const CorpusToken& leader = target_.tokens[hunk.target.begin];
    const WordId article = hunk.words[0].word;
    return !leader.linked() && statistics_.is_small_word(leader.word) &&
           !vocabulary_.is_article(leader.word) &&
           vocabulary_.is_article(target_.tokens[hunk.target.begin + 1].word) &&
           vocabulary_.is_article(article) &&
           statistics_.ngrams.log_lift(leader.word, article) > kLeastLogLiftIfApart;
  }

  // "L'écriture ou lecture" for "et la": the article goes of a noun that stays.
  bool strips_next_noun(const Hunk& hunk) const {
    const int end = hunk.target.end;
    const auto is_article = [&](const OutputWord& one) { return vocabulary_.is_article(one.word); };
    return comparison_.is_close && !hunk.words.back().is_mark &&
           vocabulary_.is_article(target_.tokens[end - 1].word) &&
           comparison_.words[end - 1].difference < 0 && keeps(end) &&
           statistics_.is_content_word(kTarget, target_.tokens[end].word) &&
           std::ranges::none_of(hunk.words, is_article);
  }

  // "La date de décision" for "la date du rapport", where only the noun has changed.
  bool bares_a_noun(const Hunk& hunk) const {
    if (change_.stored_words != 1 || change_.query_words != 1) return false;
    const auto is_article = [&](const auto& one) { return vocabulary_.is_article(one.word); };
    const int noun = comparison_.differences[std::countr_zero(change_.differences)].stored.begin;
    return noun > 0 && statistics_.is_omissible(kSource, source_.tokens[noun - 1].word) &&
           statistics_.may_be_term(kSource, source_.tokens[noun].word) &&
           std::any_of(target_.tokens.begin() + hunk.target.begin,
                       target_.tokens.begin() + hunk.target.end, is_article) &&
           !change_.brings(is_article) &&
           !change_.brings([](const OutputWord& word) { return word.is_modifier(); }) &&
           !vocabulary_.is_article(word_at(target_.tokens, hunk.target.begin - 1));
  }

  // "Cycle de vie l'entreprise" for "du produit": an article goes that also held a preposition.
  bool drops_a_contraction(const Hunk& hunk) const {
    const CorpusToken& article = target_.tokens[hunk.target.begin];
    if (!article.linked() || !vocabulary_.is_article(article.word)) return false;
    for (int i = std::max(0, article.first - 1); i <= article.last; ++i) {
      const auto share_in = [&](WordId word) {
        return statistics_.chances(source_.tokens[i].word, word).backward;
      };
      const auto holds_it = [&](const auto& one) {
        return share_in(one.word) >= kLeastChanceOfOwnSource / 2;
      };
      if (comparison_.in_query[i] >= 0 && share_in(article.word) >= kLeastChanceOfFirmLink &&
          !change_.brings(holds_it) &&
          !(hunk.target.begin > 0 && holds_it(target_.tokens[hunk.target.begin - 1])))
        return true;
    }
    return false;
  }

  // "Informations sur délai médian": a heading needs no article, until a preposition comes before
  // it.
  bool leads_to_a_bare_noun(const Hunk& hunk) const {
    const WordId last = hunk.words.back().word, first = word_at(target_.tokens, 0);
    return hunk.target.end == 0 && !vocabulary_.articles().empty() &&
           statistics_.is_small_word(last) && !vocabulary_.is_article(last) &&
           is_whole_term(kTarget, first) && keeps(0) &&
           !(statistics_.ngrams.log_lift(last, first) > 0);
  }

 private:
  bool brings_a_small_word() const {
    return change_.brings(
        [&](const OutputWord& word) { return statistics_.is_small_word(word.word); });
  }
};

}  // namespace

bool may_lose_a_small_word(const Hunk& hunk, const Guard& guard) {
  if (hunk.words.empty()) return false;
  const SmallLosses losses{guard};
  if (hunk.target.size() < 2) return losses.leads_to_a_bare_noun(hunk);
  return losses.loses_its_small_words(hunk) || losses.drops_a_leader(hunk) ||
         losses.drops_a_preposition(hunk) || losses.strips_next_noun(hunk) ||
         losses.bares_a_noun(hunk) || losses.drops_a_contraction(hunk);
}

}  // namespace paramatch::learning
