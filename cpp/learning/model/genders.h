// The gender of a target's noun or adjective, by the listed articles that it follows.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

class Genders {
 public:
  explicit Genders(const Statistics& statistics);

  // None, for any word but a listed article.
  GenderSet served_by(WordId word) const;
  // One, or none. Where its articles tell nothing, as a French plural's do, a shorter form's may.
  GenderSet of(WordId word) const;

 private:
  GenderSet by_articles(WordId word) const;

  const Statistics& statistics_;
  std::vector<std::pair<WordId, GenderSet>> articles_;
};

}  // namespace paramatch::learning
