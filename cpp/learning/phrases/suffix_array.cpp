#include "learning/phrases/suffix_array.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kStride = 32;
constexpr int kTokensInALine = 64 / sizeof(CorpusToken);

}  // namespace

SuffixArray::SuffixArray(const Bitext& bitext, const UnitNumbers& units)
    : suffixes_(bitext, kSource, units, ContextOrder::Reading::kForwards, kMaxPhrase) {
  for (uint32_t unit = 0; unit < bitext.size(); ++unit) {
    while (unit_near_.size() * kStride < bitext.starts[0][unit + 1]) unit_near_.push_back(unit);
  }
}

SuffixArray::Found SuffixArray::extend(const Bitext& bitext, Found found, WordId word) const {
  if (word == kUnknown || found.words == kMaxPhrase) return {0, 0, found.words + 1};
  const CorpusToken* const next = bitext.tokens[0].data() + found.words;
  const auto next_word = [&](uint32_t suffix) -> WordId { return next[suffix].word; };
  const auto [first, end] =
      found.words ? suffixes_.places.equal_range({found.first, found.end}, word, next_word)
                  : suffixes_.starting_with(word);
  return {first, end, found.words + 1};
}

SuffixArray::Found SuffixArray::find(const Bitext& bitext, Sentence text, Range phrase) const {
  Found found;
  for (int at = phrase.begin; at < phrase.end; ++at) found = extend(bitext, found, text[at].word);
  return found;
}

// The units lie scattered in memory, so each step is taken for all of them before the next.
void SuffixArray::sample(const Bitext& bitext, Found found, uint32_t limit,
                         std::vector<Place>& out) const {
  out.resize(std::min(limit, found.size()));
  for (size_t k = 0; k < out.size(); ++k) {
    const uint64_t offset = (2 * k + 1) * uint64_t{found.size()} / (2 * out.size());
    const uint32_t position = suffixes_.places[found.first + static_cast<size_t>(offset)];
    out[k].begin = static_cast<int>(position);
    prefetch(&unit_near_[position / kStride]);
    prefetch(&bitext.tokens[0][position]);
  }
  for (Place& place : out) {
    place.unit = unit_near_[static_cast<uint32_t>(place.begin) / kStride];
    prefetch(&bitext.dates[place.unit]);
    prefetch(&bitext.starts[0][place.unit]);
    prefetch(&bitext.starts[1][place.unit]);
  }
  for (Place& place : out) {
    while (bitext.starts[0][place.unit + 1] <= static_cast<uint32_t>(place.begin)) ++place.unit;
    place.begin -= static_cast<int>(bitext.starts[0][place.unit]);
    const Sentence source = bitext.source(place.unit);
    for (int at = 0; at < source.size; at += kTokensInALine) prefetch(&source[at]);
    prefetch(source.end());
    if (source[place.begin].linked())
      prefetch(&bitext.target(place.unit)[source[place.begin].first]);
  }
}

}  // namespace paramatch::learning
