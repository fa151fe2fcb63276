// Which words go with the last small word before them. It tells "das ganze Dokument" from "das
// ganze Tabelle", where the n-gram model has seen neither.
#pragma once

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {

class Agreement {
 public:
  // The small word that the next ones answer to, and how many have followed it.
  struct Scope {
    WordId governor = kBoundary;
    int words = 0;

    bool operator==(const Scope&) const = default;
  };

  Agreement() = default;
  explicit Agreement(const TargetSample& sample);

  // Moves on by a word. Gives the logarithm of how much likelier it is in this scope than in any,
  // up to 0.
  float pass(Scope& scope, WordId word) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(words_, pairs_, total_);
  }

 private:
  enum Role : uint32_t { kEndsScope, kGoverns, kAgrees, kModifies };
  struct Word {
    Role role = kEndsScope;
    float pairs = 0;
  };

  // The word that this one must agree with, or kBoundary.
  WordId advance(Scope& scope, WordId word) const;

  std::vector<Word> words_ = std::vector<Word>(kFirstWord);
  Table<float> pairs_;
  float total_ = 1;
};

}  // namespace paramatch::learning
