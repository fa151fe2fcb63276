#include "index/search.h"

#include <cmath>
#include <queue>

#include "distance/pattern.h"
#include "index/tally.h"

namespace paramatch {
namespace {

// Far below the gap between two different similarities, and far above rounding error.
constexpr double kTolerance = 1e-11;
// Once an entry must have this many of the rarest words, counting other rare ones gains little.
constexpr std::size_t kRareWords = 3;
constexpr std::size_t kChunkLengths = 3, kLeastChunkBlocks = 16;

std::size_t minus(std::size_t a, std::size_t b) { return a - std::min(a, b); }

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

using Classes = std::span<const Shard::LengthClass>;

Classes classes_in(Classes classes, Span blocks) {
  auto first = std::ranges::partition_point(
      classes, [&](const auto& of) { return of.entries.end <= blocks.begin * kBlockEntries; });
  return {first, std::partition_point(first, classes.end(), [&](const auto& of) {
            return of.entries.begin < blocks.end * kBlockEntries;
          })};
}

// Runs of blocks whose entries need about the same count. Those as long as the query come first,
// as their matches raise the threshold soonest.
std::vector<Span> plan_chunks(const Terms& terms, std::size_t n) {
  std::vector<Span> chunks;
  std::size_t nearest = 0;
  for (std::uint32_t begin = terms.blocks.begin; begin < terms.blocks.end;
       begin = chunks.back().end) {
    Span chunk{begin, std::min(terms.blocks.end, narrow(begin + kChunkBlocks))};
    const Classes classes = classes_in(terms.classes, chunk);
    const std::size_t longest = std::max<std::size_t>(n, classes[0].length) + kChunkLengths;
    auto past =
        std::ranges::partition_point(classes, [&](auto& of) { return of.length <= longest; });
    if (past != classes.end()) {
      const std::size_t end =
          std::max(past->entries.begin / kBlockEntries, begin + kLeastChunkBlocks);
      chunk.end = std::min(chunk.end, narrow(end));
    }
    if (classes[0].length <= n) nearest = chunks.size();
    chunks.push_back(chunk);
  }
  std::rotate(chunks.begin(), chunks.begin() + std::ptrdiff_t(nearest), chunks.end());
  return chunks;
}

// Each stage is a dearer and tighter bound than the last: counted terms, the longest common
// subsequence, bit-parallel distance, and only then the exact alignment.
class Search {
 public:
  Search(Tokens query, const QueryRules& query_rules, std::size_t word_count,
         const SearchOptions& options)
      : query_(query),
        words_(query),
        query_rules_(query_rules),
        pattern_(query, word_count),
        leaders_(options.limit, options.min_similarity),
        total_(counter_ops(options.counters)),
        by_rules_(counter_ops(options.counters)) {}

  void search(const Partition& part) {
    Terms terms(part, words_, query_rules_, leaders_.threshold());
    const bool rules = !terms.rewritten.lists.empty() || !terms.rewritten.rows.empty();
    for (Span chunk : plan_chunks(terms, query_.size())) {
      const Classes classes = classes_in(terms.classes, chunk);
      const std::size_t assumed = count(terms, chunk, classes, rules);
      if (assumed == kAbsent || !total_.any_left()) continue;
      if (rules) {
        by_rules_.copy_survivors(total_);
        by_rules_.add(terms.rewritten.rows, 0);
        if (classes.back().length > query_.size()) by_rules_.add(terms.lost.rows, 0);
      }
      for (const Shard::LengthClass& of : classes) {
        candidates_.clear();
        total_.list(of.entries, minus(need(of), assumed), candidates_);
        sift(part, of, rules);
      }
    }
  }

  void scan(const Partition& part) {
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
  std::size_t need(const Shard::LengthClass& of) const {
    return leaders_.need(std::max<std::size_t>(query_.size(), of.length));
  }

  // Counts the rarest terms first, so that most blocks drop out before the common ones are read.
  // Returns how many words were not counted but assumed to be there, or kAbsent if no entry can do.
  std::size_t count(Terms& terms, Span chunk, Classes classes, bool rules) {
    const std::size_t n = query_.size(), need_in_all = need(classes[0]);
    if (need_in_all > std::min(terms.largest_sum, n + terms.most_lost)) return kAbsent;
    const bool longer = classes.back().length > n;
    const auto lost_rows = std::span(terms.lost.rows).first(longer ? terms.lost.rows.size() : 0);
    const std::size_t need_covered =
        std::max(leaders_.need(n), minus(need_in_all, lost_rows.size()));

    total_.reset(chunk, terms.largest_sum);
    total_.expect_rows(terms.covered.rows);
    total_.add(terms.rewritten.lists);
    if (longer) total_.add(terms.lost.lists);
    if (rules) by_rules_.copy_counts(total_);

    const std::size_t asked_of_lists = minus(need_covered, terms.covered.rows.size());
    const std::size_t assumed =
        std::min(terms.covered.lists.size(), minus(asked_of_lists, kRareWords));
    total_.add(std::span(terms.covered.lists).first(terms.covered.lists.size() - assumed));
    total_.add(terms.covered.rows, need_covered - assumed);
    if (!lost_rows.empty()) total_.add(lost_rows, need_in_all - assumed);
    return assumed;
  }

  void sift(const Partition& part, const Shard::LengthClass& of, bool rules) {
    const double longer_side = double(std::max<std::size_t>(query_.size(), of.length));
    auto tokens = [&](std::size_t k) {
      return part.shard->tokens(of, candidates_[std::min(k, candidates_.size() - 1)]);
    };
    for (std::size_t first = 0; first < candidates_.size(); first += Pattern::kLanes) {
      std::array<const Token*, Pattern::kLanes> lanes;
      for (std::size_t k = 0; k < lanes.size(); ++k) {
        lanes[k] = tokens(first + k).data();
        expect_read(tokens(first + k + 2 * lanes.size()));
      }
      auto common = pattern_.common_lengths(lanes, of.length);
      for (std::size_t k = 0; k < lanes.size() && first + k < candidates_.size(); ++k) {
        const std::uint32_t entry = candidates_[first + k];
        const std::size_t by_rules = rules ? by_rules_[entry] : 0;
        if (double(common[k] + by_rules) >= leaders_.threshold() * longer_side) {
          verify(part, entry, tokens(first + k), by_rules > 0);
        }
      }
    }
  }

  void verify(const Partition& part, std::uint32_t entry, Tokens stored, bool rules) {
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

  static void expect_read(Tokens tokens) {
    for (std::size_t k = 0; k < tokens.size(); k += 16) prefetch(&tokens[k]);
    if (!tokens.empty()) prefetch(&tokens.back());
  }

  Tokens query_;
  QueryWords words_;
  const QueryRules& query_rules_;
  Pattern pattern_;
  Leaders leaders_;
  Tally total_, by_rules_;
  std::vector<std::uint32_t> candidates_;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Found> find_entries(const State& state, Tokens query, const QueryRules& query_rules,
                                std::size_t word_count, const SearchOptions& options) {
  if (options.limit == 0) return {};
  Search search(query, query_rules, word_count, options);
  for (const Partition& part : state.parts)
    options.full_scan ? search.scan(part) : search.search(part);
  return search.take();
}

}  // namespace paramatch
