#include "index/packed_tokens.h"

namespace paramatch {
namespace {

std::uint32_t count_rare(ShortTokens tokens) {
  std::uint16_t count = 0;  // as wide as the tokens, so that it is vectorised well
  for (const ShortToken token : tokens) count += token == kRareToken;
  return count;
}

}  // namespace

void PackedTokens::append(Tokens tokens) {
  for (const Token token : tokens) {
    if (size() % kStride == 0) rare_before_.push_back(narrow(rare_.size()));
    if (shorts_.emplace_back(shortened(token)) == kRareToken) rare_.push_back(token);
  }
}

std::size_t PackedTokens::rare_before(std::uint32_t at) const {
  const std::uint32_t stride = at / kStride;
  return rare_before_[stride] + count_rare(shorts({narrow(stride * kStride), at}));
}

Tokens PackedTokens::unpack(Span run, std::vector<Token>& room) const {
  const ShortTokens packed = shorts(run);
  room.assign(packed.begin(), packed.end());
  if (count_rare(packed) == 0) return room;
  std::size_t next = rare_before(run.begin);
  for (Token& token : room) {
    if (token == kRareToken) token = rare_[next++];
  }
  return room;
}

void PackedTokens::load(ArchiveReader& in, std::size_t word_count) {
  in.array(shorts_), in.array(rare_);
  rare_before_.clear();
  rare_before_.reserve(size() / kStride + 1);
  std::uint32_t rare = 0;
  for (std::size_t at = 0; at < size(); at += kStride) {
    rare_before_.push_back(rare);
    rare += count_rare(shorts({narrow(at), narrow(std::min(size(), at + kStride))}));
  }
  expect(rare == rare_.size() && all_below(shorts_, 2 * word_count) &&
             all_below(rare_, 2 * word_count),
         "tokens");
}

}  // namespace paramatch
