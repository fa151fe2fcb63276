#include "index/search.h"

#include <queue>

#include "distance/coverage.h"
#include "distance/pattern.h"
#include "distance/steps.h"
#include "index/tally.h"
#include "support/ordering.h"

namespace paramatch {
namespace {

// Far below the gap between two different similarities, and far above rounding error.
constexpr double kTolerance = 1e-11;
constexpr std::size_t kCandidatesAhead = 8;
constexpr std::uint32_t kAmpleSurplus = 15;

std::size_t minus(std::size_t a, std::size_t b) { return a - std::min(a, b); }

// The best entries so far. Once they hold `limit` units, the last one sets the threshold.
class Leaders {
 public:
  Leaders(std::size_t limit, double min_similarity)
      : limit_(limit), threshold_(min_similarity - kTolerance) {}

  double threshold() const { return threshold_; }

  // The least numerator that reaches the threshold over `length`.
  std::size_t need(std::size_t length) const {
    const double least = std::max(0.0, threshold_ * double(narrow(length)));
    const auto whole = static_cast<std::int64_t>(least);  // std::ceil would be a call
    return static_cast<std::size_t>(whole + (double(whole) < least));
  }
  bool admits(std::size_t distance, std::size_t length) const {
    return double(length) - double(distance) >= threshold_ * double(length);
  }

  void offer(const Found& found) {
    if (found.similarity < threshold_) return;
    std::size_t live = 0;
    const auto units = found.part->shard->units_of(found.entry);
    prefetch(units.data());  // for the hits, as nothing here reads them unless some were removed
    for (std::uint32_t unit : units) {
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

// Each stage is a dearer and tighter bound than the last: counted terms, coverage in order,
// bit-parallel distance, and only then the exact alignment.
class Search {
 public:
  Search(Tokens query, StepFinder& step_finder, std::size_t word_count,
         const SearchOptions& options)
      : query_(query),
        words_(query),
        step_finder_(step_finder),
        word_count_(word_count),
        leaders_(options.limit, options.min_similarity),
        tally_(counter_ops(options.counters), query.size()) {
    needs_.reserve(2 * query.size());
    survivors_.reserve(4 * kCandidatesAhead), candidates_.reserve(4 * kCandidatesAhead);
  }

  void search(const Partition& part) {
    const Terms terms(part, words_, step_finder_.query_rules(), leaders_.threshold());
    tally_.start(terms.lists, terms.rows,
                 {part.shard->most_frequent_tokens(), terms.most_beyond_frequent},
                 terms.blocks.begin);
    count(part, terms, {terms.blocks.begin, terms.first_long_block}, terms.most_lost);
    if (terms.first_long_block == terms.blocks.end) return;
    tally_.add_losses(terms.loss_lists, terms.loss_rows);
    count(part, terms, {terms.first_long_block, terms.blocks.end}, 0);
  }

  void scan(const Partition& part) {
    for (const Shard::LengthClass& of : part.shard->classes()) {
      for (std::uint32_t entry = of.entries.begin; entry < of.entries.end; ++entry) {
        Tokens stored = part.shard->tokens().unpack(of.tokens_of(entry), stored_);
        const std::span<const Step> steps = step_finder_.find(stored);
        // No step saves more edits than its longer side has tokens.
        std::size_t distance = pattern().distance(stored), length = stored.size();
        for (const Step& step : steps) {
          distance -=
              std::min<std::size_t>(distance, std::max(step.stored.size(), step.query.size()));
          length += std::size_t(std::max(0, step.growth()));
        }
        if (leaders_.admits(distance, std::max(length, query_.size()))) {
          leaders_.offer({align(stored, query_, steps).similarity.value(), &part, entry});
        }
      }
    }
  }

  std::vector<Found> take() { return leaders_.take(); }

 private:
  struct Candidate {
    Span stored;
    std::uint32_t entry, least_length;
    std::uint32_t covered, surplus;
  };

  std::size_t need(std::size_t length) const {
    return leaders_.need(std::max(query_.size(), length));
  }

  // Rules may drop `uncounted` tokens that the tally does not count.
  void count(const Partition& part, const Terms& terms, Span blocks, std::size_t uncounted) {
    for (Span chunk{0, blocks.begin}; chunk.end < blocks.end;) {
      chunk = {chunk.end,
               std::min(blocks.end, narrow((chunk.end / kSectionBlocks + 1) * kSectionBlocks))};
      const Classes classes = classes_in(terms.classes, chunk);
      if (need(minus(classes[0].length, terms.most_lost)) > terms.most_covered) return;
      needs_.clear();
      for (const Shard::LengthClass& of : classes) {
        needs_.push_back({of.entries, narrow(need(minus(of.length, uncounted)))});
      }
      tally_.count(chunk.end, needs_, survivors_);
      candidates_.clear();
      for (const auto& [entry, place, sum] : survivors_) {
        const Span stored = classes[place].tokens_of(entry);
        const std::size_t lost = uncounted > 0 ? uncounted : terms.lost_by_rows(entry);
        const std::size_t length = minus(stored.size(), lost);
        const std::size_t covered = uncounted > 0 ? sum : sum - lost;
        if (covered >= need(length))
          candidates_.push_back(
              {stored, entry, narrow(length), narrow(covered), narrow(covered - need(length))});
      }
      sift(part);
    }
  }

  // The likeliest come first, as their matches may raise the threshold past the rest.
  void sift(const Partition& part) {
    const PackedTokens& tokens = part.shard->tokens();
    const auto shortfall = [](const Candidate& one) {
      return kAmpleSurplus - std::min(kAmpleSurplus, one.surplus);
    };
    if (candidates_.size() > kCandidatesAhead) sort_by_key(candidates_, shortfall);
    std::span<const Candidate> left = candidates_;
    for (const Candidate& one : left.first(std::min(left.size(), kCandidatesAhead)))
      expect_read(tokens.shorts(one.stored));
    for (; !left.empty(); left = left.subspan(1)) {
      if (left.size() > kCandidatesAhead) expect_read(tokens.shorts(left[kCandidatesAhead].stored));
      const Candidate& one = left[0];
      if (one.covered < need(one.least_length)) continue;
      if (!coverage_) coverage_.emplace(query_, step_finder_.query_rules());
      const auto [covered, lost] = coverage_->of(tokens.shorts(one.stored));
      if (std::min(covered, one.covered) >= need(minus(one.stored.size(), lost)))
        verify(part, one.entry, tokens.unpack(one.stored, stored_));
    }
  }

  void verify(const Partition& part, std::uint32_t entry, Tokens stored) {
    part.shard->expect_units_of(entry);
    const std::span<const Step> steps = step_finder_.find(stored);
    const std::size_t longest = std::max(query_.size(), stored.size() + most_growth(steps));
    const std::uint32_t least = pattern().least_distance(stored, steps);
    if (!leaders_.admits(least, longest)) return;
    // Most steps save nothing, and then the bound is reached without them.
    const bool is_reached = steps.empty() || (longest == std::max(query_.size(), stored.size()) &&
                                              least == pattern().distance(stored));
    const Similarity similarity =
        is_reached ? Similarity{least, narrow(longest)} : align(stored, query_, steps).similarity;
    leaders_.offer({similarity.value(), &part, entry});
  }

  const Pattern& pattern() { return pattern_ ? *pattern_ : pattern_.emplace(query_, word_count_); }

  static void expect_read(ShortTokens tokens) {
    for (std::size_t k = 0; k < tokens.size(); k += 32) prefetch(&tokens[k]);
    if (!tokens.empty()) prefetch(&tokens.back());
  }

  Tokens query_;
  QueryWords words_;
  StepFinder& step_finder_;
  std::size_t word_count_;
  // Made at first use, which many queries never come to.
  std::optional<Coverage> coverage_;
  std::optional<Pattern> pattern_;
  Leaders leaders_;
  Tally tally_;
  std::vector<Tally::Need> needs_;
  std::vector<Tally::Survivor> survivors_;
  std::vector<Candidate> candidates_;
  std::vector<Token> stored_;
};

}  // namespace

std::vector<Found> find_entries(const State& state, Tokens query, StepFinder& step_finder,
                                std::size_t word_count, const SearchOptions& options) {
  if (options.limit == 0) return {};
  Search search(query, step_finder, word_count, options);
  for (const Partition& part : state.parts)
    options.full_scan ? search.scan(part) : search.search(part);
  return search.take();
}

}  // namespace paramatch
