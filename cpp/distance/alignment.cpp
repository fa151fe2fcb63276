#include "distance/alignment.h"

#include <numeric>

#include "distance/edit_distance.h"

namespace paramatch {
namespace {

using Cost = std::int64_t;

// Among equally good alignments, prefer fewer rules, and then more tokens left alone.
constexpr Cost kUnit = 1 << 23, kStepBias = 64, kSubstitutionBias = 1;

constexpr Cost kUnreachable = Cost{1} << 61;
constexpr std::size_t kSmallMatrix = 1 << 8;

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
        winners_(steps.size()) {
    leave_out_common_suffix();
    choose_band();
    moves_.resize((m_ + 1) * width_);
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
  void leave_out_common_suffix() {
    std::size_t stored_used = 0, query_used = 0;
    for (const Step& step : steps_) {
      stored_used = std::max<std::size_t>(stored_used, step.stored.end);
      query_used = std::max<std::size_t>(query_used, step.query.end);
    }
    while (m_ > stored_used && n_ > query_used && same(m_, n_)) --m_, --n_;
  }

  // Ukkonen 1985: a path of d edits keeps near the diagonal. Steps move it aside for nothing, and
  // one that lengthens the segment may be worth more edits.
  void choose_band() {
    below_ = m_, above_ = n_;
    if (m_ * n_ > kSmallMatrix) {
      std::vector<WordId> stored(m_), query(n_);
      std::ranges::transform(stored_.first(m_), stored.begin(), word_of);
      std::ranges::transform(query_.first(n_), query.begin(), word_of);
      std::size_t reach = static_cast<std::size_t>(edit_distance(stored, query));
      for (const Step& step : steps_)
        reach += 3 * static_cast<std::size_t>(std::abs(step.growth()));
      below_ = std::min(below_, (reach + m_ - n_) / 2);
      above_ = std::min(above_, (reach + n_ - m_) / 2);
    }
    width_ = std::min(below_ + above_, n_) + 1;
  }

  std::size_t first_row(std::size_t j) const { return j - std::min(j, below_); }
  std::size_t last_row(std::size_t j) const { return std::min(n_, j + above_); }
  bool in_band(std::size_t j, std::size_t i) const { return i >= first_row(j) && i <= last_row(j); }

  void fill(Similarity price) {
    const Cost edit = price.length * kUnit;
    std::vector<Cost> previous(n_ + 1, kUnreachable), column(n_ + 1, kUnreachable);
    std::size_t ending = 0, beginning = 0;
    for (std::size_t j = 0; j <= m_; ++j) {
      const std::size_t first = first_row(j), last = last_row(j);
      Move* moves = &moves_[j * width_ - first];
      if (first == 0) column[0] = Cost(j) * edit, moves[0] = kDelete;
      if (j == 0) {
        for (std::size_t i = 1; i <= last; ++i) column[i] = Cost(i) * edit, moves[i] = kInsert;
      } else {
        advance(j, edit, previous.data(), column.data(), moves);
      }
      for (; ending < steps_.size() && steps_[ending].stored.end == j; ++ending) {
        std::size_t i = steps_[ending].query.end;
        // A rule wins a tie with an insertion alone.
        winners_[ending] = in_band(j, i) && step_costs_[ending] < column[i] + (moves[i] == kInsert);
        if (!winners_[ending]) continue;
        column[i] = step_costs_[ending], moves[i] = kRule;
        for (; i < last && column[i] + edit < column[i + 1]; ++i)
          column[i + 1] = column[i] + edit, moves[i + 1] = kInsert;
      }
      for (; beginning < steps_.size(); ++beginning) {
        const Step& step = steps_[by_begin_[beginning]];
        if (step.stored.begin != j) break;
        const Cost before = in_band(j, step.query.begin) ? column[step.query.begin] : kUnreachable;
        step_costs_[by_begin_[beginning]] =
            before + kStepBias - Cost(price.distance) * step.growth() * kUnit;
      }
      column.swap(previous);
    }
  }

  // Makes column `j` from the one before, by edits alone.
  void advance(std::size_t j, Cost edit, const Cost* previous, Cost* column, Move* moves) const {
    const WordId word = word_of(stored_[j - 1]);
    const Token* query = query_.data();
    const std::size_t first = first_row(j), last = last_row(j);
    Cost above = first == 0 ? column[0] : kUnreachable;
    for (std::size_t i = std::max<std::size_t>(first, 1); i <= last; ++i) {
      const Cost diagonal =
          previous[i - 1] + (word == word_of(query[i - 1]) ? 0 : edit + kSubstitutionBias);
      const Cost deletion = previous[i] + edit, insertion = above + edit,
                 across = std::min(diagonal, deletion);
      moves[i] =
          Move(std::max<int>(kInsert * (insertion < across), kDelete * (deletion < diagonal)));
      column[i] = above = std::min(insertion, across);
    }
  }

  Alignment trace() const {
    Alignment alignment;
    std::uint32_t j = narrow(stored_.size()), i = narrow(query_.size()), rewritten = j;
    std::size_t step = steps_.size();
    alignment.links.reserve(std::max(i, j) + 1);
    while (i > 0 || j > 0) {
      Move move = j > m_ ? kDiagonal : moves_[j * width_ + i - first_row(j)];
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
  std::size_t m_ = stored_.size(), n_ = query_.size();  // without their common suffix
  std::size_t below_ = 0, above_ = 0, width_ = 0;
  std::vector<Move> moves_;  // by column, from its first row in the band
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
