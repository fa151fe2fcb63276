#include "distance/alignment.h"

#include <numeric>

namespace paramatch {
namespace {

using Cost = std::int64_t;

// Among equally good alignments, prefer fewer rules, and then more tokens left alone.
constexpr Cost kUnit = 1 << 23, kStepBias = 64, kSubstitutionBias = 1;

enum Move : std::uint8_t { kDiagonal, kDelete, kInsert, kRule };

// Minimises edits - price * (length of the rewritten segment), where price = distance / length.
class Aligner {
 public:
  Aligner(Tokens stored, Tokens query, std::span<const Step> steps)
      : stored_(stored),
        query_(query),
        steps_(steps),
        by_begin_(steps.size()),
        step_costs_(steps.size()),
        winners_(steps.size()),
        moves_((stored.size() + 1) * (query.size() + 1)) {
    std::iota(by_begin_.begin(), by_begin_.end(), 0);
    std::sort(by_begin_.begin(), by_begin_.end(), [&](std::uint32_t a, std::uint32_t b) {
      return steps[a].stored.begin < steps[b].stored.begin;
    });
  }

  Alignment run(Similarity price) {
    fill(price);
    return trace();
  }

 private:
  void fill(Similarity price) {
    const std::size_t n = query_.size();
    const Cost edit = price.length * kUnit;
    std::vector<Cost> previous(n + 1), column(n + 1);
    std::size_t ending = 0, beginning = 0;
    for (std::size_t j = 0; j <= stored_.size(); ++j) {
      Move* moves = &moves_[j * (n + 1)];
      column[0] = Cost(j) * edit, moves[0] = kDelete;
      for (std::size_t i = 1; i <= n && j == 0; ++i) column[i] = Cost(i) * edit, moves[i] = kInsert;
      for (std::size_t i = 1; i <= n && j > 0; ++i) {
        Cost diagonal = previous[i - 1] + (same(j, i) ? 0 : edit + kSubstitutionBias);
        Cost deletion = previous[i] + edit;
        column[i] = std::min(diagonal, deletion);
        moves[i] = diagonal <= deletion ? kDiagonal : kDelete;
      }
      for (; ending < steps_.size() && steps_[ending].stored.end == j; ++ending) {
        std::size_t i = steps_[ending].query.end;
        winners_[ending] = step_costs_[ending] < column[i];
        if (winners_[ending]) column[i] = step_costs_[ending], moves[i] = kRule;
      }
      for (std::size_t i = 1; i <= n; ++i) {
        Cost insertion = column[i - 1] + edit;
        moves[i] = insertion < column[i] ? kInsert : moves[i];
        column[i] = std::min(insertion, column[i]);
      }
      for (; beginning < steps_.size(); ++beginning) {
        const Step& step = steps_[by_begin_[beginning]];
        if (step.stored.begin != j) break;
        step_costs_[by_begin_[beginning]] =
            column[step.query.begin] + kStepBias - Cost(price.distance) * step.growth() * kUnit;
      }
      column.swap(previous);
    }
  }

  Alignment trace() const {
    Alignment alignment;
    std::uint32_t j = narrow(stored_.size()), i = narrow(query_.size()), rewritten = j;
    std::size_t step = steps_.size();
    while (i > 0 || j > 0) {
      Move move = moves_[j * (query_.size() + 1) + i];
      Link link{Link::kChanged, {j - (move != kInsert), j}, {i - (move != kDelete), i}};
      if (move == kRule) {
        // The last winner at a cell is the one that stayed.
        do --step;
        while (!winners_[step] || steps_[step].stored.end != j || steps_[step].query.end != i);
        link = {Link::kParaphrase, steps_[step].stored, steps_[step].query, steps_[step].rule};
        rewritten = rewritten + link.query.size() - link.stored.size();
      } else if (move == kDiagonal && same(j, i)) {
        link.kind = Link::kSame;
      } else {
        ++alignment.similarity.distance;
      }
      alignment.add_backwards(link);
      j = link.stored.begin, i = link.query.begin;
    }
    std::reverse(alignment.links.begin(), alignment.links.end());
    alignment.similarity.length = std::max(rewritten, narrow(query_.size()));
    return alignment;
  }

  bool same(std::size_t j, std::size_t i) const {
    return word_of(stored_[j - 1]) == word_of(query_[i - 1]);
  }

  Tokens stored_, query_;
  std::span<const Step> steps_;
  std::vector<std::uint32_t> by_begin_;
  std::vector<Cost> step_costs_;
  std::vector<bool> winners_;
  std::vector<Move> moves_;
};

}  // namespace

void Alignment::add_backwards(const Link& link) {
  if (link.kind == Link::kChanged && !links.empty() && links.back().kind == Link::kChanged) {
    links.back().stored.begin = link.stored.begin;
    links.back().query.begin = link.query.begin;
  } else {
    links.push_back(link);
  }
}

std::uint32_t most_growth(std::span<const Step> steps) {
  // Steps that end on the same stored token exclude each other.
  int total = 0, best = 0;
  for (std::size_t k = 0; k < steps.size(); ++k) {
    if (k > 0 && steps[k].stored.end != steps[k - 1].stored.end) total += std::exchange(best, 0);
    best = std::max(best, steps[k].growth());
  }
  return std::uint32_t(total + best);
}

// The least distance need not give the best ratio, as rewriting changes the length. Dinkelbach's
// method finds it: price each token of length at the best ratio so far, until nothing beats it.
Alignment align(Tokens stored, Tokens query, std::span<const Step> steps) {
  Aligner aligner(stored, query, steps);
  Alignment best = aligner.run({0, 1});
  const std::size_t longest = stored.size() + most_growth(steps);
  while (best.similarity.distance > 0 && best.similarity.length < longest) {
    Alignment next = aligner.run(best.similarity);
    if (next.similarity.value() <= best.similarity.value()) break;
    best = std::move(next);
  }
  return best;
}

}  // namespace paramatch
