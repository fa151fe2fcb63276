#include "learning/phrases/suffix_array.h"

#include <numeric>
#include <tuple>

namespace paramatch::learning {
namespace {

constexpr uint32_t kStride = 32;

// Sorts suffixes that share their first word by the six words that follow.
void sort_bucket(const std::vector<CorpusToken>& tokens, uint32_t* first, uint32_t* end) {
  static_assert(kMaxPhrase == 7);
  std::vector<std::tuple<uint64_t, uint64_t, uint32_t>> keyed;
  keyed.reserve(end - first);
  for (const uint32_t* suffix = first; suffix != end; ++suffix) {
    uint64_t keys[2] = {};
    for (int depth = 0; depth < 6 && tokens[*suffix + depth + 1].word != kBoundary; ++depth) {
      const uint64_t word = tokens[*suffix + depth + 1].word;
      keys[depth / 3] |= word << (2 - depth % 3) * kWordBits;
    }
    keyed.emplace_back(keys[0], keys[1], *suffix);
  }
  std::sort(keyed.begin(), keyed.end());
  for (const auto& entry : keyed) *first++ = std::get<2>(entry);
}

}  // namespace

SuffixArray::SuffixArray(const Bitext& bitext, const UnitNumbers& units, const Workers& workers)
    : buckets_(bitext.vocabulary.size() + 1) {
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.source(unit)) ++buckets_[token.word + 1];
  }
  std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
  suffixes_.resize(buckets_.back());
  std::vector<uint32_t> next = buckets_;
  for (const uint32_t unit : units) {
    uint32_t position = bitext.starts[0][unit];
    for (const CorpusToken& token : bitext.source(unit)) suffixes_[next[token.word]++] = position++;
  }
  workers.each(bitext.vocabulary.size(), [&](size_t word, int) {
    sort_bucket(bitext.tokens[0], suffixes_.data() + buckets_[word],
                suffixes_.data() + buckets_[word + 1]);
  });
  for (uint32_t unit = 0; unit < bitext.size(); ++unit) {
    while (unit_near_.size() * kStride < bitext.starts[0][unit + 1]) unit_near_.push_back(unit);
  }
}

SuffixArray::Found SuffixArray::extend(const Bitext& bitext, Found found, WordId word) const {
  if (word == kUnknown || found.words == kMaxPhrase) return {0, 0, found.words + 1};
  if (found.words == 0) return {buckets_[word], buckets_[word + 1], 1};
  const CorpusToken* const next = bitext.tokens[0].data() + found.words;
  const auto all = suffixes_.begin();
  struct Order {
    const CorpusToken* next;
    bool operator()(uint32_t suffix, const CorpusToken& token) const {
      return next[suffix].word < token.word;
    }
    bool operator()(const CorpusToken& token, uint32_t suffix) const {
      return token.word < next[suffix].word;
    }
  };
  CorpusToken wanted{};
  wanted.word = word;
  const auto [first, end] =
      std::equal_range(all + found.first, all + found.end, wanted, Order{next});
  return {static_cast<uint32_t>(first - all), static_cast<uint32_t>(end - all), found.words + 1};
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
    const uint32_t position = suffixes_[found.first + static_cast<size_t>(offset)];
    out[k] = {unit_near_[position / kStride], static_cast<int>(position)};
    prefetch(&bitext.tokens[0][position]);
  }
  for (const Place& place : out) {
    prefetch(&bitext.starts[0][place.unit]);
    prefetch(&bitext.starts[1][place.unit]);
  }
  for (Place& place : out) {
    while (bitext.starts[0][place.unit + 1] <= static_cast<uint32_t>(place.begin)) ++place.unit;
    place.begin -= static_cast<int>(bitext.starts[0][place.unit]);
    const Sentence source = bitext.source(place.unit);
    prefetch(source.begin());
    prefetch(source.end());
    if (source[place.begin].linked())
      prefetch(&bitext.target(place.unit)[source[place.begin].first]);
  }
}

}  // namespace paramatch::learning
