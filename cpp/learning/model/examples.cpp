#include "learning/model/examples.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kDocumentUnits = 300;  // so many in a row probably come from one document
constexpr float kSameDocument = 0.3F;  // the relevance that this adds
constexpr int kRecentSamples = 4;      // each may have to be aligned

}  // namespace

int Example::source_of_value(int j) const {
  const CorpusToken& value = target[j];
  if (!value.value_id) return -1;
  if (value.linked() && phrase.contains(value.first)) return value.first;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    if (source[i].value_id == value.value_id) return i;
  }
  return -1;
}

void ExampleFinder::Profile::add(WordId word, const Statistics& statistics) {
  const auto rarity = static_cast<uint8_t>(100 * statistics.rarity(word));
  rarities[word % rarities.size()] = rarity;
  total += rarity;
}

ExampleFinder::ExampleFinder(const MemorySet& memories, int memory, const Segment& text)
    : memories_(memories),
      state_(memories.memories[memory]),
      memory_(memory),
      text_(text),
      occurrences_(text.size() * kMaxPhrase) {
  const Statistics& own = *state_.statistics;
  for (int at = 0; at < text.size(); ++at) {
    words_.push_back(memory == memories.base ? text.tokens[at].word
                                             : own.vocabulary().find(text.parts[at]));
    keys_.push_back(phrase_key(text, at));
    if (own.trained()) own_profile_.add(words_.back(), own);
    if (state_.recent->size()) base_profile_.add(text.tokens[at].word, memories.statistics());
  }
}

void ExampleFinder::prefer_units_near(int64_t id) {
  const std::vector<int64_t>& ids = state_.statistics->bitext->ids;
  home_ = narrow(std::ranges::lower_bound(ids, id) - ids.begin());
}

const ExampleFinder::Occurrences& ExampleFinder::locate(Range phrase) {
  Occurrences& own = occurrences_[number_of(phrase)];
  if (std::exchange(own.located, true)) return own;
  const Occurrences* shorter =
      phrase.size() > 1 ? &locate({phrase.begin, phrase.end - 1}) : nullptr;
  const Statistics& statistics = *state_.statistics;
  own.learned = statistics.phrases.extend(*statistics.bitext,
                                          shorter ? shorter->learned : SuffixArray::Found{},
                                          words_[phrase.end - 1]);
  // With nothing learned in any memory, there is nothing to align a recent unit by.
  if (!memories_.statistics().trained()) return own;
  const RecentUnits& recent = *state_.recent;
  const uint32_t key = keys_[phrase.end - 1];
  for (size_t k = 0, count = shorter ? shorter->recent.size() : recent.size(); k < count; ++k) {
    const uint32_t unit = shorter ? shorter->recent[k] : narrow(k);
    if (recent.may_have(unit, key)) own.recent.push_back(unit);
  }
  return own;
}

uint32_t ExampleFinder::count(Range phrase) {
  const Occurrences& found = locate(phrase);
  return found.learned.size() + narrow(found.recent.size());
}

float ExampleFinder::overlap(Sentence source, const Profile& profile) const {
  int shared = 0;
  for (const CorpusToken& token : source)
    shared += profile.rarities[token.word % profile.rarities.size()];
  const float longer =
      std::max(1.0F, static_cast<float>(source.size) / static_cast<float>(text_.size()));
  return std::min(1.0F, static_cast<float>(shared) / (profile.total * longer));
}

void ExampleFinder::sample_learned(SuffixArray::Found found, uint32_t limit,
                                   std::vector<Example>& out) {
  const Statistics& statistics = *state_.statistics;
  const Bitext& bitext = *statistics.bitext;
  const auto take = [&](uint32_t most) {
    statistics.phrases.sample(bitext, found, most, places_);
    std::erase_if(places_, [&](SuffixArray::Place place) { return state_.is_removed(place.unit); });
  };
  take(limit);
  // Removed units must not hide those that stay.
  for (uint32_t most = limit; places_.size() * 4 < limit && most < found.size();) take(most *= 4);
  for (const SuffixArray::Place& place : places_) {
    const Sentence source = bitext.source(place.unit);
    float relevance = overlap(source, own_profile_);
    if (home_) {
      const auto distance =
          static_cast<float>(std::max(place.unit, *home_) - std::min(place.unit, *home_));
      relevance += kSameDocument * kDocumentUnits / (kDocumentUnits + distance);
    }
    out.push_back({source,
                   bitext.target(place.unit),
                   {place.begin, place.begin + found.words},
                   memory_,
                   place.unit,
                   &statistics,
                   nullptr,
                   relevance});
  }
}

void ExampleFinder::sample_recent(Range phrase, const std::vector<uint32_t>& units,
                                  std::vector<Example>& out) {
  const auto& base = memories_.memories[memories_.base].statistics;
  int taken = 0;
  for (auto unit = units.rbegin(); unit != units.rend() && taken < kRecentSamples; ++unit) {
    const RecentUnit& recent = (*state_.recent)[*unit];
    const auto found = std::search(recent.keys.begin(), recent.keys.end(),
                                   keys_.begin() + phrase.begin, keys_.begin() + phrase.end);
    if (found == recent.keys.end()) continue;
    const SegmentPair& pair = *aligned_.emplace_back(recent.aligned(base));
    // The base memory's tokenizer may be that of another variant of the language.
    if (pair.source.size() != length(recent.keys)) continue;
    if (!is_learnable(pair.source.size(), pair.target.size())) continue;
    const int begin = static_cast<int>(found - recent.keys.begin());
    const float same_document = memory_ == memories_.job || home_ ? kSameDocument : 0;
    out.push_back({pair.source.tokens,
                   pair.target.tokens,
                   {begin, begin + phrase.size()},
                   memory_,
                   *unit,
                   base.get(),
                   &pair,
                   overlap(pair.source.tokens, base_profile_) + same_document});
    ++taken;
  }
}

void ExampleFinder::sample(Range phrase, uint32_t limit, std::vector<Example>& out) {
  const Occurrences& found = locate(phrase);
  if (found.learned.size()) sample_learned(found.learned, limit, out);
  sample_recent(phrase, found.recent, out);
}

void ExampleFinder::sample_relative(int at, uint32_t limit, std::vector<Example>& out) {
  const Statistics& statistics = *state_.statistics;
  const WordId relative = statistics.relative(text_.spelling(at));
  if (relative == kUnknown) return;
  sample_learned(statistics.phrases.extend(*statistics.bitext, {}, relative), limit, out);
}

int64_t ExampleFinder::id_of(const Example& example) const {
  return example.recent ? (*state_.recent)[example.unit].text.id
                        : state_.statistics->bitext->ids[example.unit];
}

uint64_t ExampleFinder::age_order(const Example& example) const {
  if (!example.recent)
    return pair_key(state_.statistics->bitext->dates[example.unit], example.unit);
  return pair_key((*state_.recent)[example.unit].text.date, 1U << 31 | example.unit);
}

}  // namespace paramatch::learning
