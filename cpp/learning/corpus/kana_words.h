// Joins the hiragana of Japanese into its endings and small words, such as "ません" and "から". One
// at a time they mean nothing, and are linked to any spare word.
#pragma once

#include "learning/support/table.h"
#include "text/tokenizer.h"

namespace paramatch::learning {

class KanaWords {
 public:
  KanaWords() = default;
  explicit KanaWords(const std::vector<Text>& words);

  // Whether these letters begin a word, and are not the whole of it.
  bool may_go_on(TextView letters) const { return uses_.get(key_of(letters)) & kBeginning; }
  // The language's `parts` of a text, with each listed word as one.
  std::vector<Part> joined(std::vector<Part> parts, TextView text, const Tokenizer& language) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(uses_);
  }

 private:
  enum Use : uint8_t { kWhole = 1, kBeginning = 2, kEnd = 4 };

  static Hash key_of(TextView letters);

  Table<uint8_t> uses_;
};

}  // namespace paramatch::learning
