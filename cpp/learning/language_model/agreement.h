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

  // How many wordings have the word in this governor's scope.
  float count(WordId governor, WordId word) const { return pairs_.get(pair_key(governor, word)); }
  // Moves on by a word. Gives the word that this one must agree with, or kBoundary.
  WordId advance(Scope& scope, WordId word) const {
    constexpr int kWidestScope = 3;
    const Role role = words_[word].role;
    if (role == kModifies) return kBoundary;  // a compound agrees by its last part
    const WordId governor = role == kAgrees ? scope.governor : WordId{kBoundary};
    if (governor == kBoundary || ++scope.words == kWidestScope)
      scope = {role == kGoverns ? word : WordId{kBoundary}};
    return governor;
  }
  // The logarithm of how much likelier a word is in this governor's scope than in any, up to 0.
  float log_ratio(WordId governor, WordId word) const;
  // Both of those.
  float pass(Scope& scope, WordId word) const {
    const WordId governor = advance(scope, word);
    return governor == kBoundary ? 0 : log_ratio(governor, word);
  }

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

  std::vector<Word> words_ = std::vector<Word>(kFirstWord);
  Table<float> pairs_;
  float total_ = 1;
};

}  // namespace paramatch::learning
