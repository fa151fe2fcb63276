#include "phrases.h"

#include <numeric>
#include <tuple>

namespace paramatch::learning {
namespace {

constexpr uint32_t kStride = 32;

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

// Sorts suffixes that share their first word by the six words that follow.
void sort_bucket(const std::vector<Cell>& cells, uint32_t* first, uint32_t* end) {
  static_assert(kMaxPhrase == 7);
  std::vector<std::tuple<uint64_t, uint64_t, uint32_t>> keyed;
  keyed.reserve(end - first);
  for (const uint32_t* suffix = first; suffix != end; ++suffix) {
    uint64_t keys[2] = {};
    for (int depth = 0; depth < 6 && cells[*suffix + depth + 1].word != kBoundary; ++depth) {
      const uint64_t word = cells[*suffix + depth + 1].word;
      keys[depth / 3] |= word << (2 - depth % 3) * kWordBits;
    }
    keyed.emplace_back(keys[0], keys[1], *suffix);
  }
  std::sort(keyed.begin(), keyed.end());
  for (const auto& entry : keyed) *first++ = std::get<2>(entry);
}

}  // namespace

std::optional<Range> translation_of(Cells source, Cells target, Range phrase) {
  int first = UINT8_MAX, last = 0;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    first = std::min<int>(first, source[i].first);
    last = std::max<int>(last, source[i].last);
  }
  if (first > last) return Range{};
  if (last - first >= kMaxTranslation) return std::nullopt;
  for (int j = first; j <= last; ++j) {
    const Cell& cell = target[j];
    if (cell.linked() && (cell.first < phrase.begin || cell.last >= phrase.end))
      return std::nullopt;
  }
  return Range{first, last + 1};
}

size_t count_phrase_pairs(const Bitext& bitext) {
  size_t count = 0;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    const Cells source = bitext.source(unit);
    for (int begin = 0; begin < source.size; ++begin) {
      for (int end = begin + 1; end <= std::min(source.size, begin + kMaxPhrase); ++end) {
        count +=
            translation_of(source, bitext.target(unit), {begin, end}).value_or(Range{}).size() > 0;
      }
    }
  }
  return count;
}

PhraseIndex::PhraseIndex(const Bitext& bitext, const std::vector<uint32_t>& units,
                         const Workers& workers)
    : buckets_(bitext.vocabulary.size() + 1) {
  for (const uint32_t unit : units) {
    for (const Cell& cell : bitext.source(unit)) ++buckets_[cell.word + 1];
  }
  std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
  suffixes_.resize(buckets_.back());
  std::vector<uint32_t> next = buckets_;
  for (const uint32_t unit : units) {
    uint32_t position = bitext.starts[0][unit];
    for (const Cell& cell : bitext.source(unit)) suffixes_[next[cell.word]++] = position++;
  }
  workers.each(bitext.vocabulary.size(), [&](size_t word, int) {
    sort_bucket(bitext.cells[0], suffixes_.data() + buckets_[word],
                suffixes_.data() + buckets_[word + 1]);
  });
  for (uint32_t unit = 0; unit < bitext.size(); ++unit) {
    while (unit_near_.size() * kStride < bitext.starts[0][unit + 1]) unit_near_.push_back(unit);
  }
}

PhraseIndex::Found PhraseIndex::extend(const Bitext& bitext, Found found, Word word) const {
  if (word == kUnknown || found.words == kMaxPhrase) return {0, 0, found.words + 1};
  if (found.words == 0) return {buckets_[word], buckets_[word + 1], 1};
  const Cell* const next = bitext.cells[0].data() + found.words;
  const auto all = suffixes_.begin();
  struct Order {
    const Cell* next;
    bool operator()(uint32_t suffix, const Cell& cell) const {
      return next[suffix].word < cell.word;
    }
    bool operator()(const Cell& cell, uint32_t suffix) const {
      return cell.word < next[suffix].word;
    }
  };
  Cell wanted{};
  wanted.word = word;
  const auto [first, end] =
      std::equal_range(all + found.first, all + found.end, wanted, Order{next});
  return {static_cast<uint32_t>(first - all), static_cast<uint32_t>(end - all), found.words + 1};
}

PhraseIndex::Found PhraseIndex::find(const Bitext& bitext, Cells text, Range phrase) const {
  Found found;
  for (int at = phrase.begin; at < phrase.end; ++at) found = extend(bitext, found, text[at].word);
  return found;
}

// The units lie scattered in memory, so each step is taken for all of them before the next.
void PhraseIndex::sample(const Bitext& bitext, Found found, uint32_t limit,
                         std::vector<Place>& out) const {
  out.resize(std::min(limit, found.size()));
  for (size_t k = 0; k < out.size(); ++k) {
    const uint64_t offset = (2 * k + 1) * uint64_t{found.size()} / (2 * out.size());
    const uint32_t position = suffixes_[found.first + static_cast<size_t>(offset)];
    out[k] = {unit_near_[position / kStride], static_cast<int>(position)};
    prefetch(&bitext.cells[0][position]);
  }
  for (const Place& place : out) {
    prefetch(&bitext.starts[0][place.unit]);
    prefetch(&bitext.starts[1][place.unit]);
  }
  for (Place& place : out) {
    while (bitext.starts[0][place.unit + 1] <= static_cast<uint32_t>(place.begin)) ++place.unit;
    place.begin -= static_cast<int>(bitext.starts[0][place.unit]);
    const Cells source = bitext.source(place.unit);
    prefetch(source.begin());
    prefetch(source.end());
    if (source[place.begin].linked())
      prefetch(&bitext.target(place.unit)[source[place.begin].first]);
  }
}

}  // namespace paramatch::learning
