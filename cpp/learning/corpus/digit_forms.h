// The digits that a memory writes as ordinals after some word, as French does in "article 1er".
#pragma once

#include "learning/corpus/segment.h"

namespace paramatch::learning {

class DigitForms {
 public:
  // The pair's words have their ids.
  void count(const SegmentPair& pair);
  // How a target writes the source's token at `at` after this word. Empty for "as it is".
  Text after(WordId previous, const Segment& source, int at) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(forms_);
  }

 private:
  struct Form {
    std::array<char32_t, 4> ordinal{};  // the last seen, and then zeros
    int32_t lead = 0;                   // over the plain digit
  };

  Table<Form> forms_;
};

}  // namespace paramatch::learning
