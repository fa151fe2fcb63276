// A long run of tokens in two bytes each. The few that do not fit are kept apart.
#pragma once

#include "support/archive.h"
#include "text/token.h"

namespace paramatch {

class PackedTokens {
 public:
  void reserve(std::size_t count) { shorts_.reserve(count); }
  void append(Tokens tokens);
  void shrink_to_fit() { shorts_.shrink_to_fit(), rare_.shrink_to_fit(); }

  std::size_t size() const { return shorts_.size(); }
  ShortTokens shorts(Span run) const { return {shorts_.data() + run.begin, run.size()}; }
  Token operator[](std::uint32_t at) const {
    return shorts_[at] == kRareToken ? rare_[rare_before(at)] : shorts_[at];
  }
  // They last until `room` is used again.
  Tokens unpack(Span run, std::vector<Token>& room) const;

  void save(ArchiveWriter& out) const { out.array(shorts_), out.array(rare_); }
  void load(ArchiveReader& in, std::size_t word_count);

 private:
  static constexpr std::size_t kStride = 64;

  std::size_t rare_before(std::uint32_t at) const;

  std::vector<ShortToken> shorts_;
  std::vector<Token> rare_;
  std::vector<std::uint32_t> rare_before_;  // each stride of tokens
};

}  // namespace paramatch
