#include "distance/coverage.h"

namespace paramatch {
namespace {

constexpr std::size_t kUsualRows = 512;

}  // namespace

Coverage::Coverage(Tokens query, const QueryRules& query_rules)
    : words_(words_for(query.size())), rows_(std::size_t{UINT16_MAX} + 1), scratch_(words_) {
  const std::size_t rows = std::min(kUsualRows, 1 + query.size() + 2 * query_rules.uses().size());
  tokens_.reserve(rows), masks_.reserve(rows * (kLanes + words_));
  masks_.resize(kLanes + words_);
  for (std::size_t i = 0; i < query.size(); ++i) {
    if (word_of(query[i]) != kUnknownWord) set_bit(row_of(word_of(query[i])) + kLanes, i);
  }
  const RuleSet& rules = query_rules.rules();
  PhraseId added = RuleSet::kRoot;
  std::size_t last = 0;
  for (const QueryRules::Use& use : query_rules.uses()) {
    Span rest = use.covers ? use.query : Span{};
    if (use.is_word) set_bit(row_of(rules.last_word(use.stored)) + kLanes, rest.begin++);
    if (rest.size() == 0 && use.growth() >= 0) continue;
    if (std::exchange(added, use.stored) != use.stored) last = add_phrase(rules, use.stored);
    positions_.resize(kPhraseBits * words_);
    for (std::size_t i = rest.begin; i < rest.end; ++i) set_bit(&positions_[last * words_], i);
    losses_[last] += std::uint32_t(std::max(0, -use.growth()));
  }
}

Coverage::~Coverage() {
  for (const ShortToken token : tokens_) rows_[token] = rows_[token ^ 1U] = 0;
}

Bits* Coverage::row_of(WordId word) {
  const ShortToken token = shortened(make_token(word));
  if (rows_[token] == 0) {
    tokens_.push_back(token);
    rows_[token] = rows_[token ^ 1U] = static_cast<std::uint16_t>(tokens_.size());
    for (std::size_t k = 0; k < kLanes + words_; ++k) masks_.push_back(0);
  }
  return &masks_[rows_[token] * (kLanes + words_)];
}

std::size_t Coverage::add_phrase(const RuleSet& rules, PhraseId phrase) {
  const std::size_t length = rules.length(phrase);
  if (next_bit_ % 64 + length > 64) next_bit_ += 64 - next_bit_ % 64;
  const std::size_t first = next_bit_ % kPhraseBits, last = first + length - 1;
  next_bit_ += length;
  set_bit(firsts_, first), set_bit(lasts_, last);
  for (std::size_t bit = last; phrase != RuleSet::kRoot; phrase = rules.parent(phrase))
    set_bit(row_of(rules.last_word(phrase)), bit--);
  return last;
}

Coverage::Bound Coverage::of(ShortTokens stored) const {
  return by_width(words_, scratch_.data(), [&](auto words, Bits* V) {
    if (next_bit_ == 0) return of<0>(stored, words, V);
    return next_bit_ <= 64 ? of<1>(stored, words, V) : of<kLanes>(stored, words, V);
  });
}

template <std::size_t kUsedLanes, class Width>
Coverage::Bound Coverage::of(ShortTokens stored, Width words, Bits* V) const {
  const std::uint16_t* rows = rows_.data();
  const Bits* masks = masks_.data();
  // Not arrays, which GCC would keep in memory, so that each token waited for the last one's store.
  static_assert(kLanes == 2);
  const Bits firsts0 = firsts_[0], firsts1 = firsts_[1];
  Bits begun0 = 0, begun1 = 0, found0 = 0, found1 = 0;
  std::fill_n(V, std::size_t{words}, ~Bits{0});
  for (const ShortToken token : stored) {
    const Bits* row = masks + rows[token] * (kLanes + words);
    if (kUsedLanes > 0) found0 |= begun0 = (begun0 << 1 | firsts0) & row[0];
    if (kUsedLanes > 1) found1 |= begun1 = (begun1 << 1 | firsts1) & row[1];
    Bits carry = 0;
    for (std::size_t w = 0; w < words; ++w) {
      const Bits v = V[w], U = v & row[kLanes + w], sum = v + U, total = sum + carry;
      carry = (sum < v) | (total < sum);
      V[w] = total | (v - U);
    }
  }
  Bound bound{0, 0};
  for (std::size_t w = 0; w < words; ++w)
    bound.covered += std::uint32_t(std::popcount(~std::exchange(V[w], 0)));
  if (kUsedLanes == 0) return bound;
  for (std::size_t lane = 0; lane < kUsedLanes; ++lane) {
    for (Bits bits = (lane ? found1 : found0) & lasts_[lane]; bits != 0; bits &= bits - 1) {
      const std::size_t last = 64 * lane + std::size_t(std::countr_zero(bits));
      for (std::size_t w = 0; w < words; ++w) V[w] |= positions_[last * words + w];
      bound.lost += losses_[last];
    }
  }
  for (std::size_t w = 0; w < words; ++w) bound.covered += std::uint32_t(std::popcount(V[w]));
  return bound;
}

}  // namespace paramatch
