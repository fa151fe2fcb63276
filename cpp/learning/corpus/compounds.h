// Cuts compounds in two (Koehn and Knight 2003), so that each part can be aligned and replaced.
#pragma once

#include "learning/support/table.h"
#include "text/tokenizer.h"

namespace paramatch::learning {

enum Side : int { kSource, kTarget };

// A part of a text, or a part of a compound in it.
struct Subword : Part {
  bool joins = false;     // it makes one word with the next
  bool modifier = false;  // it does so in a target, and is another word than when it stands alone
  int first_part = -1;    // of a source's negation: where its "ne" starts
};

// Those that a word may have as the first part of a target's compound.
std::vector<Hash> modifier_keys(TextView word, const Tokenizer& language);
// The reverse: those of the words that such a part may be, the likeliest first.
std::vector<Hash> free_keys(TextView modifier, const Tokenizer& language);

class Compounds {
 public:
  // Counts a text's words. With none counted, nothing is cut.
  void count(const std::vector<Part>& parts);
  bool are_cut() const { return counts_.size() > 0; }
  bool nouns_have_capitals() const;
  // The `negations` stay whole, and no last part is one: "sorteringen" has no word "ingen".
  std::vector<Subword> cut(const std::vector<Part>& wholes, TextView text,
                           const Tokenizer& language, Side side,
                           std::span<const Hash> negations) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(counts_, words_, capitals_);
  }

 private:
  float frequency(TextView word, const Tokenizer& language) const;
  float as_modifier(TextView part, const Tokenizer& language) const;
  bool is_name(const std::vector<Part>& parts, size_t at) const;
  // Where the word's last part starts, or 0.
  int joint_of(TextView word, const Tokenizer& language, std::span<const Hash> negations) const;

  Table<uint32_t> counts_;
  uint64_t words_ = 0, capitals_ = 0;  // of those that follow another word
};

}  // namespace paramatch::learning
