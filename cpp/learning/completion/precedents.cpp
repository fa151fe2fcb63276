#include "learning/completion/precedents.h"

#include <numeric>

namespace paramatch::learning::completion {
namespace {

constexpr uint32_t kSampled = 64, kSampledOfFunctionWords = 12;
constexpr size_t kForEachWord = 10, kForEachPhrase = 5, kNearest = 40;
constexpr size_t kNearestRecent = 20, kNewest = 12;

uint64_t key_of(const Example& example) {
  return pair_key(narrow(2 * example.memory + (example.recent != nullptr)), example.unit);
}

// Leaves the `count` items with the highest scores, the highest first.
template <class Score>
void keep_best(std::vector<uint32_t>& items, size_t count, Score score) {
  const auto end = items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size()));
  std::partial_sort(items.begin(), end, items.end(), [&](uint32_t a, uint32_t b) {
    return std::pair(score(a), a) > std::pair(score(b), b);
  });
  items.erase(end, items.end());
}

}  // namespace

Precedents::Precedents(const MemorySet& memories, const Segment& source)
    : memories_(memories), source_(source), table_(memories, source) {
  add_by_phrases();
  for (int memory = 0; memory < length(memories.memories); ++memory) add_recent(memory);
}

// With no job named, whatever is not learned yet is the work in hand.
bool Precedents::is_of_job(const Example& example) const {
  return memories_.job < 0 ? example.recent != nullptr : example.memory == memories_.job;
}

void Precedents::choose(const Example& example) {
  int& place = places_[key_of(example)];
  if (!place) {
    const MemoryState& state = memories_.memories[example.memory];
    const size_t units =
        state.recent->size() + (example.recent ? 0 : state.statistics->bitext->size());
    const bool in_job = is_of_job(example);
    chosen_.push_back({example, in_job, in_job ? static_cast<int>(units - 1 - example.unit) : -1});
    place = length(chosen_);
  }
}

void Precedents::add_by_phrases() {
  const Statistics& statistics = memories_.statistics();
  std::vector<Example> pool;  // whose relevance grows with each phrase that they share
  Table<uint32_t> pooled;
  std::vector<std::pair<size_t, std::vector<uint32_t>>> by_phrase;
  for (int begin = 0; begin < source_.size(); ++begin) {
    bool has_content = false;
    const int last = std::min(source_.size(), begin + kMaxPhrase);
    for (int end = begin + 1; end <= last; ++end) {
      const uint32_t count = table_.count({begin, end});
      if (!count) break;
      const WordId word = source_.tokens[end - 1].word;
      has_content |= !is_value(word) && !statistics.is_function_word(kSource, word);
      const bool may_grow = end - begin < kMaxPhrase;
      // A longer phrase has the same examples.
      if (end < last && table_.count({begin, end + 1}) == count && end - begin > 1) continue;
      if (may_grow && begin && table_.count({begin - 1, end}) == count && end - begin > 1) continue;
      const bool is_telling = has_content || end - begin > 2;
      std::vector<uint32_t> members;
      for (const Example& example :
           table_.examples({begin, end}, is_telling ? kSampled : kSampledOfFunctionWords)) {
        uint32_t& place = pooled[key_of(example)];
        if (!place) pool.push_back(example), place = narrow(pool.size());
        pool[place - 1].relevance +=
            0.4F / static_cast<float>(source_.size() + 4) * (end - begin > 1);
        members.push_back(place - 1);
      }
      const size_t wanted = !is_telling ? 2 : end - begin == 1 ? kForEachWord : kForEachPhrase;
      by_phrase.emplace_back(wanted, std::move(members));
    }
  }
  std::vector<uint32_t> all(pool.size());
  std::iota(all.begin(), all.end(), 0);
  by_phrase.emplace_back(kNearest, std::move(all));
  for (auto& [wanted, members] : by_phrase) {
    keep_best(members, wanted, [&](uint32_t member) { return pool[member].relevance; });
    for (const uint32_t member : members) choose(pool[member]);
  }
}

// The phrase table has only the newest few of each phrase, and none where nothing is learned.
void Precedents::add_recent(int memory) {
  const RecentUnits& recent = *memories_.memories[memory].recent;
  if (!recent.size()) return;
  std::vector<uint32_t> keys, having, candidates;
  for (int at = 0; at < source_.size(); ++at) keys.push_back(phrase_key(source_, at));
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::vector<float> scores(recent.size());
  for (const uint32_t key : keys) {
    having.clear();
    for (uint32_t unit = 0; unit < recent.size(); ++unit) {
      if (recent.may_have(unit, key)) having.push_back(unit);
    }
    const float rarity =
        std::log(static_cast<float>(recent.size() + 10) / static_cast<float>(having.size() + 1));
    for (const uint32_t unit : having) scores[unit] += rarity;
  }
  for (uint32_t unit = 0; unit < recent.size(); ++unit) {
    if (scores[unit] == 0) continue;
    scores[unit] /= static_cast<float>(length(recent[unit].keys) + source_.size());
    candidates.push_back(unit);
  }
  const auto& base = memories_.memories[memories_.base].statistics;
  keep_best(candidates, base->trained() ? kNearestRecent : kNearest,
            [&](uint32_t unit) { return scores[unit]; });
  if (memories_.job < 0 || memories_.job == memory) {
    for (size_t age = 0; age < std::min(kNewest, recent.size()); ++age)
      candidates.push_back(narrow(recent.size() - 1 - age));
  }
  for (const uint32_t unit : candidates) {
    if (recent[unit].keys.empty()) continue;
    const SegmentPair& pair = *aligned_.emplace_back(recent[unit].aligned(base));
    if (!is_learnable(pair.source.size(), pair.target.size())) continue;
    choose({pair.source.tokens, pair.target.tokens, {}, memory, unit, base.get(), &pair, 0});
  }
}

}  // namespace paramatch::learning::completion
