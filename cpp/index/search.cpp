#include "index/search.h"

#include <cmath>
#include <queue>

#include "distance/pattern.h"
#include "index/rows.h"

namespace paramatch {
namespace {

// Far below the gap between two different similarities, and far above rounding error.
constexpr double kTolerance = 1e-11;

// The best entries so far. Once they hold `limit` units, the last one sets the threshold.
class Leaders {
 public:
  Leaders(std::size_t limit, double min_similarity)
      : limit_(limit), threshold_(min_similarity - kTolerance) {}

  double threshold() const { return threshold_; }

  // The least numerator that reaches the threshold over `length`.
  std::size_t need(std::size_t length) const {
    return static_cast<std::size_t>(std::max(0.0, std::ceil(threshold_ * double(length))));
  }
  bool admits(std::size_t distance, std::size_t length) const {
    return double(length) - double(distance) >= threshold_ * double(length);
  }

  void offer(const Found& found) {
    if (found.similarity < threshold_) return;
    std::size_t live = 0;
    for (std::uint32_t unit : found.part->shard->units_of(found.entry)) {
      if (!found.part->is_live(unit)) continue;
      best_.push(found.similarity);
      if (best_.size() > limit_) best_.pop();
      if (++live == limit_) break;
    }
    if (live > 0) found_.push_back(found);
    if (best_.size() == limit_) threshold_ = std::max(threshold_, best_.top() - kTolerance);
  }

  std::vector<Found> take() {
    std::erase_if(found_, [&](const Found& found) { return found.similarity < threshold_; });
    return std::move(found_);
  }

 private:
  std::size_t limit_;
  double threshold_;
  std::priority_queue<double, std::vector<double>, std::greater<>> best_;
  std::vector<Found> found_;
};

// The sum of some rows, for each entry of a chunk.
class Counter {
 public:
  explicit Counter(const CounterOps& ops) : ops_(ops) {}

  void reset(std::size_t most, Span words) {
    words_ = words;
    plane_count_ = std::max<std::size_t>(kMinPlanes, std::bit_width(most));
    planes_.resize(std::max(planes_.size(), plane_count_ * kChunkWords));
    for (std::size_t k = 0; k < plane_count_; ++k) {
      std::fill_n(&planes_[k * kChunkWords], words.size(), 0);
    }
  }
  void add(const RowList& rows) {
    for (std::size_t r = 0; r < rows.size(); r += kRowGroup) {
      ops_.add_rows(&rows[r], words_.begin, words_.size(), planes_.data(), plane_count_);
    }
  }
  bool keep_at_least(std::size_t need, Bits* mask) const {
    return need >> plane_count_ == 0 &&
           ops_.keep_at_least(planes_.data(), plane_count_, words_.size(), need, mask);
  }
  std::size_t operator[](std::size_t entry) const {
    const Bits* word = &planes_[entry / 64 - words_.begin];
    std::size_t count = 0;
    for (std::size_t k = 0; k < plane_count_; ++k) {
      count |= (word[k * kChunkWords] >> entry % 64 & 1) << k;
    }
    return count;
  }

 private:
  const CounterOps& ops_;
  Span words_;
  std::size_t plane_count_ = 0;
  std::vector<Bits> planes_;
};

// Each stage is a dearer and tighter bound than the last: counted rows, the longest common
// subsequence, bit-parallel distance, and only then the exact alignment.
class Search {
 public:
  Search(const State& state, Tokens query, const QueryRules& query_rules, std::size_t word_count,
         const SearchOptions& options)
      : state_(state),
        query_(query),
        query_rules_(query_rules),
        ops_(counter_ops(options.counters)),
        pattern_(query, word_count),
        leaders_(options.limit, options.min_similarity),
        covered_(ops_),
        rewritten_(ops_),
        shrunk_(ops_) {}

  // Lengths near the query's come first: their matches raise the threshold soonest.
  void search(const Part& part) {
    Rows rows(part, *state_.rules, query_, query_rules_, leaders_.threshold(), ops_);
    const std::size_t n = query_.size();
    auto up = std::partition_point(rows.classes.begin(), rows.classes.end(),
                                   [&](const auto& of) { return of.length < n; });
    for (auto down = up; down != rows.classes.begin() || up != rows.classes.end();) {
      bool shorter = up == rows.classes.end() ||
                     (down != rows.classes.begin() && n - down[-1].length < up->length - n);
      const Shard::LengthClass& of = shorter ? *--down : *up++;
      for (std::uint32_t begin = of.entries.begin; begin < of.entries.end;) {
        std::uint32_t first_word = narrow(begin / 64 / kBlockWords * kBlockWords);
        std::uint32_t end = std::min(of.entries.end, narrow((first_word + kChunkWords) * 64));
        Span words{first_word, narrow(bitmap_words(end))};
        if (select(rows, of.length, {begin, end}, words)) sift(part, rows, of, words);
        begin = end;
      }
    }
  }

  void scan(const Part& part) {
    for (const Shard::LengthClass& of : part.shard->classes()) {
      for (std::uint32_t entry = of.entries.begin; entry < of.entries.end; ++entry) {
        Tokens stored = part.shard->tokens(of, entry);
        query_rules_.find_steps(stored, steps_);
        // No step saves more edits than its longer side has tokens.
        std::size_t distance = pattern_.distance(stored), length = stored.size();
        for (const Step& step : steps_) {
          distance -=
              std::min<std::size_t>(distance, std::max(step.stored.size(), step.query.size()));
          length += std::size_t(std::max(0, step.growth()));
        }
        if (leaders_.admits(distance, std::max(length, query_.size()))) {
          leaders_.offer({align(stored, query_, steps_).similarity.value(), &part, entry});
        }
      }
    }
  }

  std::vector<Found> take() { return leaders_.take(); }

 private:
  // Fills candidates_ with the entries whose counts reach the threshold.
  bool select(const Rows& rows, std::size_t m, Span entries, Span words) {
    const std::size_t n = query_.size();
    const bool rules = !rows.rewritten.empty();
    const std::size_t need = leaders_.need(rows.shrunk.empty() ? std::max(n, m) : n);
    if (need > std::min({n, rows.covered.size(), rules ? n : m})) return false;
    if (leaders_.need(m) > n + rows.shrunk.size()) return false;

    std::array<Bits, kChunkWords> mask;
    mask.fill(~Bits{0});
    covered_.reset(rows.covered.size() + rows.shrunk.size(), words);
    covered_.add(rows.covered);
    if (!covered_.keep_at_least(need, mask.data())) return false;
    if (m > n && !rows.shrunk.empty()) {
      // covered >= t * (m - shrunk) implies covered + shrunk >= t * m.
      covered_.add(rows.shrunk);
      if (!covered_.keep_at_least(leaders_.need(m), mask.data())) return false;
    }
    candidates_.clear();
    for (std::uint32_t w = 0; w < words.size(); ++w) {
      for (Bits bits = mask[w]; bits != 0; bits &= bits - 1) {
        std::uint32_t entry = (words.begin + w) * 64 + std::uint32_t(std::countr_zero(bits));
        if (entry >= entries.begin && entry < entries.end) candidates_.push_back(entry);
      }
    }
    return !candidates_.empty();
  }

  void sift(const Part& part, const Rows& rows, const Shard::LengthClass& of, Span words) {
    const std::size_t n = query_.size(), m = of.length;
    const bool rules = !rows.rewritten.empty(), shrinks = m > n && !rows.shrunk.empty();
    if (rules) rewritten_.reset(rows.rewritten.size(), words), rewritten_.add(rows.rewritten);
    if (shrinks) shrunk_.reset(rows.shrunk.size(), words), shrunk_.add(rows.shrunk);

    auto tokens = [&](std::size_t k) {
      return part.shard->tokens(of, candidates_[std::min(k, candidates_.size() - 1)]);
    };
    for (std::size_t first = 0; first < candidates_.size(); first += Pattern::kLanes) {
      std::array<const Token*, Pattern::kLanes> lanes;
      for (std::size_t k = 0; k < lanes.size(); ++k) {
        lanes[k] = tokens(first + k).data();
        prefetch(tokens(first + k + 2 * lanes.size()));
      }
      auto common = pattern_.common_lengths(lanes, m);
      for (std::size_t k = 0; k < lanes.size() && first + k < candidates_.size(); ++k) {
        const std::uint32_t entry = candidates_[first + k];
        const std::size_t by_rules = rules ? rewritten_[entry] : 0;
        const std::size_t shortest = m - (shrinks ? std::min(m, shrunk_[entry]) : 0);
        if (double(common[k] + by_rules) >= leaders_.threshold() * double(std::max(n, shortest))) {
          verify(part, entry, tokens(first + k), by_rules > 0);
        }
      }
    }
  }

  void verify(const Part& part, std::uint32_t entry, Tokens stored, bool rules) {
    steps_.clear();
    if (rules) query_rules_.find_steps(stored, steps_);
    const std::size_t longest = std::max(query_.size(), stored.size() + most_growth(steps_));
    if (steps_.empty()) {
      leaders_.offer(
          {Similarity{pattern_.distance(stored), narrow(longest)}.value(), &part, entry});
    } else if (leaders_.admits(pattern_.least_distance(stored, steps_), longest)) {
      leaders_.offer({align(stored, query_, steps_).similarity.value(), &part, entry});
    }
  }

  static void prefetch([[maybe_unused]] Tokens tokens) {
#ifdef __GNUC__
    for (std::size_t k = 0; k < tokens.size(); k += 16) __builtin_prefetch(&tokens[k]);
    if (!tokens.empty()) __builtin_prefetch(&tokens.back());
#endif
  }

  const State& state_;
  Tokens query_;
  const QueryRules& query_rules_;
  const CounterOps& ops_;
  Pattern pattern_;
  Leaders leaders_;
  Counter covered_, rewritten_, shrunk_;
  std::vector<std::uint32_t> candidates_;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Found> find_entries(const State& state, Tokens query, const QueryRules& query_rules,
                                std::size_t word_count, const SearchOptions& options) {
  if (options.limit == 0) return {};
  Search search(state, query, query_rules, word_count, options);
  for (const Part& part : state.parts) options.full_scan ? search.scan(part) : search.search(part);
  return search.take();
}

}  // namespace paramatch
