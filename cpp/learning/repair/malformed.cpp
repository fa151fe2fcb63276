#include "learning/repair/malformed.h"

#include <algorithm>

#include "learning/repair/verb_particles.h"

namespace paramatch::learning {
namespace {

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

  // "Kan inte kan": a word comes twice, or the target keeps it next to it, or next but one.
  bool doubles_a_word(const Hunk& hunk) const {
    for (int k = 0, size = length(hunk.words); k < size; ++k) {
      const OutputWord& word = hunk.words[k];
      if (!vocabulary_.is_word(word.word)) continue;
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
    if (j < 0 || j >= target_.size() || change_.replaces(j)) return false;
    // "Appliqué applique" and "plus tôt plus": what stays translates a word that is gone.
    if (comparison_.words[j].difference >= 0 && !statistics_.is_very_common(word.word) &&
        same_lemma(word.spelling, target_.spelling(j)))
      return true;
    return target_.tokens[j].word == word.word && (distance == 1 || is_needed_once(word));
  }

  bool is_needed_once(const OutputWord& word) const {
    const std::vector<CorpusToken>& query = query_.segment.tokens;
    const auto is_its_source = [&](const CorpusToken& one) {
      return one.word == query[word.source.begin].word;
    };
    return word.source.size() && !statistics_.is_omissible(kTarget, word.word) &&
           std::ranges::count_if(query, is_its_source) == 1;
  }
};

}  // namespace

bool is_malformed(const Hunk& hunk, const Guard& guard) {
  const Form form{guard};
  return breaks_a_verb(hunk, guard) || form.doubles_a_word(hunk) || form.ends_within_a_word(hunk) ||
         form.inflects_without_cause(hunk);
}

}  // namespace paramatch::learning
