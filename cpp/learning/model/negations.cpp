#include "learning/model/negations.h"

#include "learning/model/statistics.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastShareOfUses = 0.3F, kLeastShareTogether = 0.15F, kLeastShareKept = 0.2F;
constexpr float kLeastShareOfCarrier = 0.55F, kFewestUsesOfCarrier = 20;

std::vector<WordId> listed_words(const Vocabulary& vocabulary, int side) {
  std::vector<WordId> words;
  for (const Hash key : vocabulary.negations(side)) words.push_back(vocabulary.find_key(key));
  std::erase(words, kUnknown);
  return words;
}

// The function words of a side that often translate the other's negations.
std::vector<WordId> learned_words(const Statistics& statistics, Side side) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  const LexicalModel& lexicon = statistics.lexicon;
  const std::vector<WordId> listed = listed_words(vocabulary, 1 - side);
  std::vector<WordId> words;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (!vocabulary.is_word(word) || !statistics.is_function_word(side, word)) continue;
    const WordId stem = vocabulary.stem(word);
    float links = 0;
    for (const WordId other : listed) links += lexicon.count(side, stem, vocabulary.stem(other));
    const float uses = lexicon.linked[side][stem] + lexicon.unlinked[side][stem];
    if (links >= kLeastShareOfUses * (uses + 1)) words.push_back(word);
  }
  return words;
}

}  // namespace

Negations::Negations(const Statistics& statistics, const UnitNumbers& units) {
  const Bitext& bitext = *statistics.bitext;
  NegatedUnits negated;
  for (const Side side : {kSource, kTarget}) {
    words_[side] = bitext.vocabulary.negations(side).empty()
                       ? learned_words(statistics, side)
                       : listed_words(bitext.vocabulary, side);
    negated[side] = find_negated(bitext, units, side);
  }
  for (const Side side : {kSource, kTarget}) count_uses(bitext, units, negated, side);
}

std::vector<bool> Negations::find_negated(const Bitext& bitext, const UnitNumbers& units,
                                          Side side) {
  std::vector<uint8_t> negates(bitext.vocabulary.size());
  for (const WordId word : words_[side]) negates[word] = true;
  std::vector<bool> negated(bitext.size());
  Table<float> words, pairs;
  for (const uint32_t unit : units) {
    const Sentence text = bitext.side(side, unit);
    for (int at = 0, last = -1; at < text.size; ++at) {
      if (!negates[text[at].word]) continue;
      negated[unit] = true;
      ++words[text[at].word];
      if (last >= 0 && at - last <= kWidestNegation)
        ++pairs[pair_key(text[last].word, text[at].word)];
      last = at;
    }
  }
  for (const uint64_t pair : pairs.keys()) {
    const float rarer = std::min(words.get(pair >> 32), words.get(narrow(pair)));
    if (pairs.get(pair) >= kLeastShareTogether * rarer) together_[side].push_back(pair);
  }
  return negated;
}

void Negations::count_uses(const Bitext& bitext, const UnitNumbers& units,
                           const NegatedUnits& negated, Side side) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  const bool is_listed = !vocabulary.negations(side).empty();
  const auto for_units = [&](bool implying, auto visit) {
    for (const uint32_t unit : units) {
      if (!(negated[side][unit] && is_listed) && negated[1 - side][unit] == implying) visit(unit);
    }
  };
  const auto for_wordings = [&](uint32_t unit, auto visit) {
    const Sentence other = bitext.side(1 - side, unit);
    for (const CorpusToken& token : bitext.side(side, unit)) {
      // A negation that was only learned must show how often it is one.
      if (negated[side][unit] && !has(side, token.word)) continue;
      const auto link = [&](int at) {
        visit(pair_key(vocabulary.stem(token.word), vocabulary.stem(other[at].word)), token.word);
      };
      visit(pair_key(token.word, kAbsent), token.word);
      if (token.linked()) link(token.first);
      if (token.first < token.last) link(token.last);
    }
  };
  // Few units imply a negation, and only their wordings need counting in the others.
  Table<Uses> seen;
  for_units(true, [&](uint32_t unit) {
    for_wordings(unit, [&](uint64_t key, WordId) { seen[key].all = ++seen[key].implying; });
  });
  for_units(false, [&](uint32_t unit) {
    for_wordings(unit, [&](uint64_t key, WordId) {
      if (seen.position(key)) ++seen[key].all;
    });
  });
  // Where "impossible" says the "not", the "trouver" beside it gets no credit.
  const Table<Uses> before = seen;
  const auto share_of = [&](WordId word) {
    return before.get(pair_key(word, kAbsent)).share(kFewestUsesOfCarrier);
  };
  for_units(true, [&](uint32_t unit) {
    float most = 0;
    for (const CorpusToken& token : bitext.side(side, unit))
      most = std::max(most, share_of(token.word));
    if (most < kLeastShareOfCarrier) return;
    for_wordings(unit, [&](uint64_t key, WordId word) {
      if (share_of(word) < most) --seen[key].implying, --seen[key].all;
    });
  });
  for (const uint64_t wording : seen.keys()) {
    if (seen.get(wording).share(1) >= kLeastShareKept) uses_[side][wording] = seen.get(wording);
  }
}

}  // namespace paramatch::learning
