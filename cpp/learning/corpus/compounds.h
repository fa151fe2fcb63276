// Cuts compounds in two (Koehn and Knight 2003), so that each part can be aligned and replaced.
#pragma once

#include "learning/support/table.h"
#include "text/tokenizer.h"

namespace paramatch::learning {

// A part of a text, or a part of a compound in it.
struct Subword : Part {
  bool modifier = false;  // it makes one word with the next
};

class Compounds {
 public:
  // Counts a target's words. With none counted, nothing is cut.
  void count(const std::vector<Part>& parts);
  std::vector<Subword> cut(TextView text, const Tokenizer& language) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(counts_);
  }

 private:
  float frequency(TextView word, const Tokenizer& language) const;
  float as_modifier(TextView part, const Tokenizer& language) const;
  // Where the word's last part starts, or 0.
  int joint_of(TextView word, const Tokenizer& language) const;

  Table<uint32_t> counts_;
};

}  // namespace paramatch::learning
