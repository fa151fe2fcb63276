// The number of a clause's subject and of its verb. The listed auxiliaries show which words open a
// singular subject or a plural one, and those in turn show the same of other verbs.
#pragma once

#include <optional>

#include "learning/language_model/particles.h"
#include "learning/language_model/target_sample.h"

namespace paramatch::learning {

constexpr int kFarthestVerb = 10;  // tokens, from the word that tells its subject's number

class Subjects {
 public:
  enum class Number : uint8_t { kUnknown, kEither, kSingular, kPlural };
  struct Subject {
    int at;  // the word that tells
    Number number;
  };

  Subjects() = default;
  Subjects(const TargetSample& sample, const std::vector<ParticleUse>& particles);

  // That of a clause which opens with these words, if one of the first few tells.
  std::optional<Subject> of_clause(std::span<const WordId> words,
                                   const Vocabulary& vocabulary) const;
  // Unknown for any word but a finite verb.
  Number of_verb(WordId word) const { return verbs_.get(word); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(openings_, verbs_);
  }

 private:
  Table<Number> openings_, verbs_;
};

}  // namespace paramatch::learning
