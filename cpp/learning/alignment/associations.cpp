#include "learning/alignment/associations.h"

#include <cmath>

namespace paramatch::learning {
namespace {

constexpr size_t kMostUnitsCounted = 20'000;
constexpr size_t kMostFrequentStems = 400;
constexpr float kFewestUnits = 20;
// Of the units that have the target word. An article goes with some nouns, and needs none of them.
constexpr float kLeastShareWithCause = 0.55F;
constexpr float kLeastCausePhi = 0.4F, kLeastShareOfTop = 0.5F;

// The frequent stems of one side, and those of them that each unit has.
struct FrequentStems {
  std::vector<WordId> stems;
  std::vector<float> units_with;
  std::vector<std::vector<uint16_t>> of_unit;  // positions in `stems`

  FrequentStems(const Bitext& bitext, const UnitNumbers& units, Side side) : of_unit(units.size()) {
    const Vocabulary& vocabulary = bitext.vocabulary;
    const auto for_stems = [&](auto visit) {
      std::vector<size_t> last_seen(vocabulary.stems(), SIZE_MAX);
      for (size_t k = 0; k < units.size(); ++k) {
        for (const CorpusToken& token : bitext.side(side, units[k])) {
          const WordId stem = vocabulary.stem(token.word);
          if (vocabulary.is_word(token.word) && std::exchange(last_seen[stem], k) != k)
            visit(k, stem);
        }
      }
    };
    std::vector<float> counts(vocabulary.stems());
    for_stems([&](size_t, WordId stem) {
      if (++counts[stem] == kFewestUnits) stems.push_back(stem);
    });
    std::ranges::stable_sort(stems, std::greater<>(), [&](WordId stem) { return counts[stem]; });
    stems.resize(std::min(stems.size(), kMostFrequentStems));
    std::vector<int> positions(counts.size(), -1);
    for (const WordId stem : stems) {
      positions[stem] = length(units_with);
      units_with.push_back(counts[stem]);
    }
    for_stems([&](size_t k, WordId stem) {
      if (positions[stem] >= 0) of_unit[k].push_back(static_cast<uint16_t>(positions[stem]));
    });
  }
};

}  // namespace

Associations::Associations(const Bitext& bitext, const UnitNumbers& all_units) {
  UnitNumbers units;
  const size_t step = all_units.size() / kMostUnitsCounted + 1;
  for (size_t k = 0; k < all_units.size(); k += step) units.push_back(all_units[k]);
  const FrequentStems source(bitext, units, kSource), target(bitext, units, kTarget);
  const size_t width = source.stems.size();
  std::vector<float> together(target.stems.size() * width);
  for (size_t k = 0; k < units.size(); ++k) {
    for (const size_t t : target.of_unit[k]) {
      for (const size_t s : source.of_unit[k]) ++together[t * width + s];
    }
  }
  const auto all = static_cast<float>(units.size());
  for (const WordId stem : source.stems) counted_[stem] = true;
  for (size_t t = 0; t < target.stems.size(); ++t) {
    std::vector<Partner> partners;
    for (size_t s = 0; s < width; ++s) {
      const float a = source.units_with[s] / all, b = target.units_with[t] / all;
      const float both = together[t * width + s] / all;
      const float phi = (both - a * b) / (std::sqrt(a * (1 - a) * b * (1 - b)) + 1e-6F);
      partners.push_back(
          {source.stems[s], phi, phi >= kLeastCausePhi && both >= kLeastShareWithCause * b});
    }
    if (std::ranges::none_of(partners, &Partner::is_cause)) continue;
    std::ranges::stable_sort(partners, std::greater<>(), &Partner::phi);
    auto& kept = partners_[target.stems[t]];
    for (size_t k = 0; k < std::min(kept.size(), width); ++k) {
      if (partners[k].phi >= kLeastShareOfTop * partners[0].phi) kept[k] = partners[k];
    }
  }
}

bool Associations::go_together(WordId source_stem, WordId target_stem) const {
  return std::ranges::count(partners_.get(target_stem), source_stem, &Partner::source_stem) > 0;
}

bool Associations::is_cause(WordId source_stem, WordId target_stem) const {
  return std::ranges::any_of(partners_.get(target_stem), [&](const Partner& partner) {
    return partner.is_cause && partner.source_stem == source_stem;
  });
}

WordId Associations::cause_of(WordId target_stem) const {
  const auto& partners = partners_.get(target_stem);
  const auto found = std::ranges::find_if(partners, &Partner::is_cause);
  return found == partners.end() ? WordId{kBoundary} : found->source_stem;
}

}  // namespace paramatch::learning
