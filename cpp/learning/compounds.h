// Cuts compounds in two (Koehn and Knight 2003), so that each part can be aligned and replaced.
#pragma once

#include "storage.h"
#include "tokens.h"

namespace paramatch::learning {

class Compounds {
 public:
  // Counts a target's words. With none counted, nothing is cut.
  void count(TextView text);
  void cut(TextView text, std::vector<Token>& tokens) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(counts_);
  }

 private:
  float frequency(TextView word) const;
  float as_modifier(TextView part) const;
  // Where the word's last part starts, or 0.
  int joint_of(TextView word) const;

  Table<uint32_t> counts_;
};

}  // namespace paramatch::learning
