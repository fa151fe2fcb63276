#include "distance/pattern.h"

#include "distance/column.h"

namespace paramatch {

Pattern::Pattern(Tokens query, std::size_t word_count)
    : query_(query), words_(words_for(query.size())), rows_(2 * word_count), masks_(words_) {
  masks_.reserve((query.size() + 1) * words_);
  for (std::size_t i = 0; i < query.size(); ++i) {
    const Token token = query[i];
    if (word_of(token) == kUnknownWord) continue;
    if (rows_[token] == 0) {
      rows_[token] = rows_[token ^ 1] = static_cast<std::uint16_t>(masks_.size() / words_);
      masks_.resize(masks_.size() + words_);
    }
    set_bit(&masks_[rows_[token] * words_], i);
  }
  scratch_.resize(2 * words_);
}

Pattern::~Pattern() {
  for (Token token : query_) rows_[token] = rows_[token ^ 1] = 0;
}

std::uint32_t Pattern::distance(Tokens stored) const { return least_distance(stored, {}); }

// A free step can leave neighbouring cells more than one apart, which bit vectors cannot hold.
// Lowering the neighbours too only ever underestimates.
std::uint32_t Pattern::least_distance(Tokens stored, std::span<const Step> steps) const {
  constexpr std::size_t kKept = 2 * kMaxPhraseWords;
  if (!steps.empty()) kept_.resize(kKept * 2 * words_);
  return by_width(words_, scratch_.data(), [&](auto words, Bits* bits) {
    const std::uint16_t* rows = rows_.data();
    const Bits* masks = masks_.data();
    Bits* all_kept = kept_.data();
    const auto kept = [&](std::size_t j) {
      Bits* first = all_kept + j % kKept * 2 * words;
      return BitColumn{first, first + words, words};
    };
    int tops[kKept], top = 0;
    BitColumn column{bits, bits + words, words};
    column.reset();
    std::size_t j = 0;
    for (const Step& step : steps) {
      for (; j < step.stored.end; ++j, ++top) {
        kept(j).copy(column), tops[j % kKept] = top;
        column.advance(masks + rows[stored[j]] * words);
      }
      const int before =
          tops[step.stored.begin % kKept] + kept(step.stored.begin).rise(step.query.begin);
      kept(j).copy(column);
      if (const int drop = top + kept(j).rise(step.query.end) - before; drop > 0) {
        top -= kept(j).lower(step.query.end, drop, query_.size());
        column.copy(kept(j));
      }
    }
    for (; j < stored.size(); ++j, ++top) column.advance(masks + rows[stored[j]] * words);
    return std::uint32_t(top + column.rise(query_.size()));
  });
}

}  // namespace paramatch
