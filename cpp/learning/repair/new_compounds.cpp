#include "learning/repair/new_compounds.h"

#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestNoun = 3, kLongestCaseEnding = 2;  // letters
constexpr uint32_t kFewestOfModifier = 2;                 // one may be a word that was cut wrongly

// A word's translation must join a neighbour's more than `times` as often as it stands apart from
// it, given a `lead`.
struct JoiningBar {
  float times, lead;
};
// A head also follows adjectives. Capitals show two nouns already, but for the likes of "Ihre".
constexpr JoiningBar kOfModifier{1.5F, -1}, kOfHead{0.3F, -1}, kOfNoun{0.3F, 2};

class Compounder {
 public:
  Compounder(std::vector<Change>& changes, const Query& query, const Comparison& comparison)
      : changes_(changes),
        query_(query),
        comparison_(comparison),
        statistics_(query.statistics),
        vocabulary_(statistics_.vocabulary()) {}

  void join(Hunk& hunk) const {
    std::optional<OutputWord> next = kept(hunk.target.end);
    for (auto word = hunk.words.rbegin(); word != hunk.words.rend(); next = *word++) {
      if (!next || !belong_together(*word, *next)) continue;
      hunk.sure = false;
      *word = as_modifier(*word, hunk).value_or(*word);
    }
    const std::optional<OutputWord> before = kept(hunk.target.begin - 1);
    if (!before || !next || !belong_together(*before, *next)) return;
    hunk.sure = false;
    if (const std::optional<OutputWord> modifier = as_modifier(*before, hunk)) {
      hunk.words.insert(hunk.words.begin(), *modifier);
      --hunk.target.begin;
    }
  }

 private:
  std::optional<OutputWord> kept(int j) const {
    if (j < 0 || j == comparison_.pair.target.size() || made_hunk_at(j, changes_).second)
      return std::nullopt;
    const CorpusToken& token = comparison_.pair.target.tokens[j];
    if (token.linked() && comparison_.is_term[token.first]) return std::nullopt;
    return comparison_.kept_word(j);
  }

  bool may_be_part(const OutputWord& word) const {
    return word.source.size() && !word.is_term && word.casing <= Casing::kTitle &&
           word.segment != &query_.segment && length(word.spelling) >= kShortestNoun &&
           statistics_.is_content_word(kTarget, word.word);
  }

  // They keep their sources' order, unlike "Dialog Farbe" for "Color dialog".
  bool belong_together(const OutputWord& left, const OutputWord& right) const {
    if (!may_be_part(left) || !may_be_part(right) || left.is_modifier() ||
        same_lemma(left.spelling, right.spelling) || left.source.end != right.source.begin ||
        statistics_.ngrams.has(left.word, right.word))
      return false;
    const auto joins = [&](int at, int step, JoiningBar bar) {
      const auto [joined, apart] =
          Collocation(statistics_, query_.segment.tokens, {at, at + 1}).joining(step);
      return joined + bar.lead > bar.times * apart;
    };
    const int at = right.source.begin;
    if (!vocabulary_.compounds[kTarget].nouns_have_capitals())
      return joins(at - 1, 1, kOfModifier) && joins(at, -1, kOfHead);
    return statistics_.casings[left.word] == Casing::kTitle &&
           statistics_.casings[right.word] == Casing::kTitle && joins(at - 1, 1, kOfNoun);
  }

  // The commonest form that it has in the memory's compounds, without any ending of its own.
  std::optional<OutputWord> as_modifier(const OutputWord& word, const Hunk& cause) const {
    std::vector<WordId> forms{word.word};
    std::ranges::copy(statistics_.inflections[word.word], std::back_inserter(forms));
    WordId best = kUnknown;
    uint32_t most = kFewestOfModifier - 1;
    for (const WordId form : forms) {
      const TextView root = vocabulary_.spelling(form);
      if (shared_beginning(root, word.spelling) < length(root) ||
          length(root) < length(word.spelling) - kLongestCaseEnding)
        continue;
      for (const Hash key : modifier_keys(root, *vocabulary_.tokenizers[kTarget])) {
        const WordId modifier = vocabulary_.find_key(key);
        if (statistics_.target_counts[modifier] > most)
          best = modifier, most = statistics_.target_counts[modifier];
      }
    }
    return in_form(best, word, cause, query_);
  }

  std::vector<Change>& changes_;
  const Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
};

}  // namespace

void join_compounds(std::vector<Change>& changes, const Query& query,
                    const Comparison& comparison) {
  if (!query.statistics.vocabulary().compounds[kTarget].are_cut()) return;
  const Compounder compounder(changes, query, comparison);
  for (Change& change : changes) {
    for (Hunk& hunk : change.hunks) {
      if (change.accepted) compounder.join(hunk);
    }
  }
}

}  // namespace paramatch::learning
