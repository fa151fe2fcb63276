#include "distance/pattern.h"

namespace paramatch {
namespace {

using Bits = std::uint64_t;

// A table as large as the vocabulary is too costly to zero for each query, so one is passed on.
thread_local std::vector<std::uint16_t> spare_rows;

// One column of the distance matrix: its top cell, and the rows that are one more (VP) or one
// less (VN) than the row above.
struct Column {
  Bits *VP, *VN;
  std::size_t words;

  void reset() { std::fill_n(VP, words, ~Bits{0}), std::fill_n(VN, words, 0); }

  // Writes the column after `before`, which may be this one. The top cell grows by one.
  void advance(const Column& before, const Bits* PM) {
    Bits HP_carry = 1, HN_carry = 0;
    for (std::size_t w = 0; w < words; ++w) {
      Bits vp = before.VP[w], vn = before.VN[w], X = PM[w] | HN_carry;
      Bits D0 = (((X & vp) + vp) ^ vp) | X | vn;
      Bits HP = vn | ~(D0 | vp), HN = D0 & vp;
      Bits HP_shifted = HP << 1 | std::exchange(HP_carry, HP >> 63);
      Bits HN_shifted = HN << 1 | std::exchange(HN_carry, HN >> 63);
      VP[w] = HN_shifted | ~(D0 | HP_shifted);
      VN[w] = HP_shifted & D0;
    }
  }

  // The cell in `row`, less the top cell.
  int rise(std::size_t row) const {
    int sum = 0;
    for (std::size_t w = 0; w * 64 < row; ++w) {
      Bits above = row - w * 64 >= 64 ? ~Bits{0} : (Bits{1} << (row - w * 64)) - 1;
      sum += std::popcount(VP[w] & above) - std::popcount(VN[w] & above);
    }
    return sum;
  }

  // The difference between rows `row + 1` and `row`.
  int slope(std::size_t row) const {
    return int(VP[row / 64] >> row % 64 & 1) - int(VN[row / 64] >> row % 64 & 1);
  }
  void set_slope(std::size_t row, int slope) {
    Bits bit = Bits{1} << row % 64;
    VP[row / 64] = (VP[row / 64] & ~bit) | (slope > 0 ? bit : 0);
    VN[row / 64] = (VN[row / 64] & ~bit) | (slope < 0 ? bit : 0);
  }

  // Lowers the cell in `row` by `drop`, and the cells on both sides as far as slopes of one
  // demand. Returns how far the top cell fell.
  int lower(std::size_t row, int drop, std::size_t rows) {
    int left = drop;
    for (std::size_t i = row; i < rows && left > 0; ++i) {
      int wanted = slope(i) + left;
      set_slope(i, std::min(wanted, 1));
      left = wanted - 1;
    }
    left = drop;
    for (std::size_t i = row; i > 0 && left > 0; --i) {
      int wanted = slope(i - 1) - left;
      set_slope(i - 1, std::max(wanted, -1));
      left = -1 - wanted;
    }
    return std::max(left, 0);
  }
};

}  // namespace

Pattern::Pattern(Tokens query, std::size_t word_count)
    : query_(query), words_(query.size() / 64 + 1), rows_(std::move(spare_rows)), masks_(words_) {
  if (rows_.size() < 2 * word_count) rows_.resize(2 * word_count);
  for (std::size_t i = 0; i < query.size(); ++i) {
    if (rows_[query[i]] == 0) {
      rows_[query[i]] = rows_[query[i] ^ 1] = static_cast<std::uint16_t>(masks_.size() / words_);
      masks_.resize(masks_.size() + words_);
    }
    masks_[rows_[query[i]] * words_ + i / 64] |= Bits{1} << i % 64;
  }
  scratch_.resize(kLanes * words_);
}

Pattern::~Pattern() {
  for (Token token : query_) rows_[token] = rows_[token ^ 1] = 0;
  spare_rows = std::move(rows_);
}

std::uint32_t Pattern::distance(Tokens stored) const {
  auto run = [&](Column column) {
    column.reset();
    for (Token token : stored) column.advance(column, PM(token));
    return std::uint32_t(int(stored.size()) + column.rise(query_.size()));
  };
  // One word stays in registers.
  Bits VP, VN;
  return words_ == 1 ? run({&VP, &VN, 1}) : run({&scratch_[0], &scratch_[words_], words_});
}

// A free step can leave neighbouring cells more than one apart, which bit vectors cannot hold.
// Lowering the neighbours too only ever underestimates.
std::uint32_t Pattern::least_distance(Tokens stored, std::span<const Step> steps) const {
  constexpr std::size_t kKept = 2 * kMaxPhraseWords;
  scratch_.resize(std::max(scratch_.size(), kKept * 2 * words_));
  tops_.resize(kKept);
  auto column = [&](std::size_t j) {
    Bits* bits = &scratch_[j % kKept * 2 * words_];
    return Column{bits, bits + words_, words_};
  };
  auto cell = [&](std::size_t j, std::size_t i) { return tops_[j % kKept] + column(j).rise(i); };

  column(0).reset();
  tops_[0] = 0;
  auto step = steps.begin();
  for (std::size_t j = 1; j <= stored.size(); ++j) {
    column(j).advance(column(j - 1), PM(stored[j - 1]));
    tops_[j % kKept] = tops_[(j - 1) % kKept] + 1;
    for (; step != steps.end() && step->stored.end == j; ++step) {
      int drop = cell(j, step->query.end) - cell(step->stored.begin, step->query.begin);
      if (drop > 0) tops_[j % kKept] -= column(j).lower(step->query.end, drop, query_.size());
    }
  }
  return std::uint32_t(cell(stored.size(), query_.size()));
}

// kWords is 0 where the number of words is not known when compiling.
template <std::size_t kWords>
std::array<std::uint32_t, Pattern::kLanes> Pattern::lcs(
    const std::array<const Token*, kLanes>& stored, std::size_t length) const {
  const std::size_t words = kWords ? kWords : words_;
  Bits in_registers[kLanes * (kWords ? kWords : 1)];
  Bits* V = kWords ? in_registers : scratch_.data();
  std::fill_n(V, kLanes * words, ~Bits{0});
  const std::uint16_t* rows = rows_.data();
  const Bits* masks = masks_.data();
  for (std::size_t j = 0; j < length; ++j) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Bits* M = masks + rows[stored[lane][j]] * words;
      Bits carry = 0;
      for (std::size_t w = 0; w < words; ++w) {
        Bits v = V[lane * words + w], U = v & M[w], sum = v + U, total = sum + carry;
        carry = (sum < v) | (total < sum);
        V[lane * words + w] = total | (v - U);
      }
    }
  }
  std::array<std::uint32_t, kLanes> lengths{};
  for (std::size_t k = 0; k < kLanes * words; ++k) {
    lengths[k / words] += std::uint32_t(std::popcount(~V[k]));
  }
  return lengths;
}

std::array<std::uint32_t, Pattern::kLanes> Pattern::common_lengths(
    const std::array<const Token*, kLanes>& stored, std::size_t length) const {
  if (words_ == 1) return lcs<1>(stored, length);
  return words_ == 2 ? lcs<2>(stored, length) : lcs<0>(stored, length);
}

}  // namespace paramatch
