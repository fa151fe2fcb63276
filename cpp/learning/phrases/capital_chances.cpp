#include "learning/phrases/capital_chances.h"

namespace paramatch::learning {
namespace {

using CountsBySource = std::array<CapitalCount, kSourceCasings>;

bool have_caseless_sources(const Bitext& bitext, const UnitNumbers& units) {
  int lead = 0;
  for (const uint32_t unit : units) {
    const WordId word = bitext.source(unit)[0].word;
    if (!bitext.vocabulary.is_word(word)) continue;
    const Character initial = character(bitext.vocabulary.spelling(word)[0]);
    lead += initial.lower == initial.upper ? 1 : -1;
  }
  return lead > 0;
}

// How a word is written for sources of other casings, or else in general. One with few uses is
// taken to be like the others of its group.
enum Group { kElsewhereSmall, kElsewhereCapital, kUsuallySmall, kUsuallyCapital, kGroups };

Group group_of(const CountsBySource& counts, int source, Casing usual) {
  float lead = 0;
  for (int other = 0; other < kSourceCasings; ++other) {
    if (other != source) lead += 2 * counts[other].capitals - counts[other].all;
  }
  if (lead != 0) return lead < 0 ? kElsewhereSmall : kElsewhereCapital;
  return usual == Casing::kLower ? kUsuallySmall : kUsuallyCapital;
}

}  // namespace

std::optional<SourceCasing> casing_of_source(Sentence source, int i, const Vocabulary& vocabulary) {
  while (is_joint(source, i, vocabulary)) --i;
  const auto casing = static_cast<Casing>(source[i].casing);
  if (casing > Casing::kTitle) return std::nullopt;
  if (casing == Casing::kLower) return kSmall;
  return i == 0 || vocabulary.ends_sentence(source[i - 1].word) ? kOpening : kCapital;
}

bool shows_its_casing(Sentence target, int j, const Vocabulary& vocabulary) {
  if (j == 0 || static_cast<Casing>(target[j].casing) > Casing::kTitle ||
      !vocabulary.is_word(target[j].word))
    return false;
  const WordId previous = target[j - 1].word;
  return !vocabulary.modifier(previous) &&
         (!vocabulary.punctuation(previous) || among(vocabulary.spelling(previous)[0], U",)"));
}

SourceCasing casing_of_place(WordPlace place, const Vocabulary& vocabulary) {
  if (!vocabulary.punctuation(place.previous)) return place.is_named ? kCapital : kSmall;
  const char32_t mark = vocabulary.spelling(place.previous)[0];
  return among(mark, place.gap == Gap::kNone ? U"\"“«„" : U":-–—→>") ? kOpening : kSmall;
}

std::optional<SourceCasing> CapitalChances::cause_of(Sentence source, Sentence target, int j,
                                                     const Vocabulary& vocabulary) const {
  if (!go_by_place_) {
    if (!target[j].linked() || !shows_its_casing(target, j, vocabulary)) return std::nullopt;
    return casing_of_source(source, target[j].first, vocabulary);
  }
  const auto opens = [&](int at) {
    return at == 0 || vocabulary.ends_sentence(target[at - 1].word);
  };
  const auto casing = [&](int at) { return static_cast<Casing>(target[at].casing); };
  if (opens(j) || casing(j) > Casing::kTitle || !vocabulary.is_word(target[j].word))
    return std::nullopt;
  const bool is_named = casing(j - 1) == Casing::kTitle && !opens(j - 1);
  return casing_of_place({target[j - 1].word, is_named, static_cast<Gap>(target[j].gap)},
                         vocabulary);
}

CapitalChances::CapitalChances(const Bitext& bitext, const UnitNumbers& units)
    : go_by_place_(have_caseless_sources(bitext, units)), chances_(bitext.vocabulary.size()) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<CountsBySource> counts(vocabulary.size());
  for (const uint32_t unit : units) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    for (int j = 1; j < target.size; ++j) {
      if (const auto casing = cause_of(source, target, j, vocabulary))
        counts[target[j].word][*casing].add(target[j]);
    }
  }
  for (int source = 0; source < kSourceCasings; ++source) {
    std::array<CapitalCount, kGroups> groups;
    const auto group = [&](WordId word) -> CapitalCount& {
      return groups[group_of(counts[word], source, vocabulary.usual_casing(word))];
    };
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      if (const auto [capitals, all] = counts[word][source]; all > 0)
        group(word).add(capitals / all);
    }
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      const float expected = group(word).share(vocabulary.usual_casing(word) != Casing::kLower);
      chances_[word][source] =
          static_cast<uint8_t>(std::min(kSteps * counts[word][source].share(expected), kSteps - 1));
    }
  }
}

std::optional<float> CapitalChances::in(const SegmentPair& pair, int j,
                                        const Vocabulary& vocabulary) const {
  const auto casing = cause_of(pair.source.tokens, pair.target.tokens, j, vocabulary);
  return casing ? std::optional(of(pair.target.tokens[j].word, *casing)) : std::nullopt;
}

}  // namespace paramatch::learning
