// Joins the tokens of a date into one, so that it is carried over whole.
#pragma once

#include "storage.h"
#include "tokens.h"

namespace paramatch::learning {

// The names of one language's months.
class Calendar {
 public:
  void add(TextView name, int month, bool abbreviated);
  void join_dates(TextView text, std::vector<Token>& tokens) const;

  struct Month {
    uint8_t number = 0;
    bool capital = false, abbreviated = false;
  };

  template <class Archive>
  void fields(Archive& archive) {
    archive(months_);
  }

 private:
  Table<Month> months_;
};

}  // namespace paramatch::learning
