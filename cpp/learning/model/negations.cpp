#include "learning/model/negations.h"

#include "learning/model/statistics.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastShareOfUses = 0.3F, kLeastShareTogether = 0.15F, kLeastShareKept = 0.2F;
constexpr float kLeastShareOfCarrier = 0.55F, kFewestUsesOfCarrier = 20;
constexpr float kLeastShareOfAffix = 0.3F, kFewestUsesOfAffix = 10;
constexpr size_t kMostUsesIfRare = 8, kPrefixLetters = 3, kSuffixLetters = 5;

// Visits the keys of a word's beginning and ending. No word or link has such a key.
template <class Visit>
void for_affixes(TextView spelling, Visit visit) {
  if (spelling.size() <= kSuffixLetters) return;
  for (const TextView affix :
       {spelling.substr(0, kPrefixLetters), spelling.substr(spelling.size() - kSuffixLetters)}) {
    Hash hash = 0;
    for (const char32_t code : affix) hash = combine(hash, character(code).folded);
    visit(pair_key(kAbsent - 1, narrow(hash)));
  }
}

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

using NegatedUnits = std::array<std::vector<bool>, 2>;  // by side

// Counts how often one side's wordings stand for a negation of the other.
class UseCounter {
 public:
  UseCounter(const Negations& negations, const Statistics& statistics, const UnitNumbers& units,
             const NegatedUnits& negated, Side side)
      : negations_(negations),
        statistics_(statistics),
        bitext_(*statistics.bitext),
        negated_(negated[side]),
        side_(side) {
    const bool is_listed = !bitext_.vocabulary.negations(side).empty();
    for (const uint32_t unit : units) {
      if (!(negated_[unit] && is_listed))
        (negated[1 - side][unit] ? implying_ : others_).push_back(unit);
    }
  }

  Table<Negations::Uses> often_implying() && {
    count();
    discount_bystanders();
    Table<Negations::Uses> kept;
    for (const uint64_t wording : seen_.keys()) {
      if (seen_.get(wording).share(1) >= kLeastShareKept) kept[wording] = seen_.get(wording);
    }
    return kept;
  }

 private:
  template <class Visit>
  void for_wordings(uint32_t unit, Visit visit) const {
    const Vocabulary& vocabulary = bitext_.vocabulary;
    const Sentence other = bitext_.side(1 - side_, unit);
    for (const CorpusToken& token : bitext_.side(side_, unit)) {
      // A negation that was only learned must show how often it is one.
      if (negated_[unit] && !negations_.has(side_, token.word)) continue;
      const auto link = [&](int at) {
        visit(pair_key(vocabulary.stem(token.word), vocabulary.stem(other[at].word)), token.word);
      };
      visit(pair_key(token.word, kAbsent), token.word);
      if (vocabulary.is_word(token.word) && statistics_.count(side_, token.word) <= kMostUsesIfRare)
        for_affixes(vocabulary.spelling(token.word), [&](uint64_t key) { visit(key, token.word); });
      if (token.linked()) link(token.first);
      if (token.first < token.last) link(token.last);
    }
  }

  // Few units imply a negation, and only their wordings need counting in the others.
  void count() {
    for (const uint32_t unit : implying_)
      for_wordings(unit, [&](uint64_t key, WordId) { seen_[key].all = ++seen_[key].implying; });
    for (const uint32_t unit : others_) {
      for_wordings(unit, [&](uint64_t key, WordId) {
        if (seen_.position(key)) ++seen_[key].all;
      });
    }
  }

  // Where "impossible" says the "not", the "trouver" beside it gets no credit. Nor does the
  // "available" of "only available", where "only" brings a "ne … que" and no "uniquement".
  void discount_bystanders() {
    std::vector<float> shares(bitext_.vocabulary.size());
    for (WordId word = 0; word < shares.size(); ++word)
      shares[word] = seen_.get(pair_key(word, kAbsent)).share(kFewestUsesOfCarrier);
    for (const uint32_t unit : implying_) {
      const auto other_restricts = [&](const CorpusToken& token) {
        return restricts(1 - side_, token.word);
      };
      const bool is_said_otherwise =
          std::ranges::any_of(bitext_.side(1 - side_, unit), other_restricts);
      const auto share = [&](WordId word) {
        return !is_said_otherwise && restricts(side_, word) ? 1 : shares[word];
      };
      float most = 0;
      for (const CorpusToken& token : bitext_.side(side_, unit))
        most = std::max(most, share(token.word));
      if (most < kLeastShareOfCarrier) continue;
      for_wordings(unit, [&](uint64_t key, WordId word) {
        if (share(word) < most) --seen_[key].implying, --seen_[key].all;
      });
    }
  }

  bool restricts(int side, WordId word) const {
    return bitext_.vocabulary.restrictions[side].is_firm(bitext_.vocabulary.key(word));
  }

  const Negations& negations_;
  const Statistics& statistics_;
  const Bitext& bitext_;
  const std::vector<bool>& negated_;
  Side side_;
  UnitNumbers implying_, others_;
  Table<Negations::Uses> seen_;
};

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
  for (const Side side : {kSource, kTarget})
    uses_[side] = UseCounter(*this, statistics, units, negated, side).often_implying();
  count_answered(bitext, units, negated);
}

bool Negations::has_negating_affix(const Statistics& statistics, Side side, WordId word,
                                   TextView spelling) const {
  if (statistics.count(side, word) > kMostUsesIfRare && of_word(side, word).all == 0) return false;
  bool has_one = false;
  for_affixes(spelling, [&](uint64_t key) {
    has_one |= uses_[side].get(key).share(kFewestUsesOfAffix) >= kLeastShareOfAffix;
  });
  return has_one;
}

void Negations::count_answered(const Bitext& bitext, const UnitNumbers& units,
                               const NegatedUnits& negated) {
  const auto carries_one = [&](const CorpusToken& token) {
    return of_word(kSource, token.word).chance(true) >= kLeastChanceAlone;
  };
  for (const uint32_t unit : units) {
    if (!negated[kTarget][unit]) continue;
    const bool is_answered =
        negated[kSource][unit] || std::ranges::any_of(bitext.source(unit), carries_one);
    const Sentence target = bitext.target(unit);
    for (int at = 0; at < target.size; ++at) {
      const WordId word = target[at].word;
      if (!has(kTarget, word)) continue;
      for (const uint64_t key : {pair_key(word, kAbsent), pair_key(word_at(target, at - 1), word),
                                 pair_key(word, word_at(target, at + 1))}) {
        Uses& uses = answered_[key];
        ++uses.all, uses.implying += is_answered;
      }
    }
  }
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

}  // namespace paramatch::learning
