#include "distance/pattern.h"

#include "distance/column.h"

namespace paramatch {
namespace {

// A table as large as the vocabulary is too costly to zero for each query, so one is passed on.
thread_local std::vector<std::uint16_t> spare_rows;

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
  auto run = [&](BitColumn column) {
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
    return BitColumn{bits, bits + words_, words_};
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
