// What a search sees: an index at one moment. Writers publish a new state and change no old one.
#pragma once

#include "index/shard.h"

namespace paramatch {

struct Partition {
  std::shared_ptr<const Shard> shard;
  std::shared_ptr<const Postings> phrases;
  std::shared_ptr<const std::vector<bool>> removed;  // by unit; null while none is
  std::size_t live = 0;

  bool is_live(std::size_t unit) const { return !removed || !(*removed)[unit]; }
};

struct State {
  std::shared_ptr<const RuleSet> rules;
  std::vector<Partition> parts;
  // By phrase of the rules: false if no part has it, as holds for most of a large table's.
  std::shared_ptr<const std::vector<bool>> present;
};

}  // namespace paramatch
