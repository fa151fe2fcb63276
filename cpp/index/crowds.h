// An entry with many units, such as a parts list whose lines differ only in their numbers. They all
// tie in similarity, so without this a search would have to score each one.
#pragma once

#include <map>
#include <mutex>

#include "distance/alignment.h"
#include "text/lexicon.h"

namespace paramatch {

struct UnitList;

inline constexpr std::size_t kLeastCrowd = 32;

class Crowd {
 public:
  // Units that are spelt alike but for their values, newest first.
  using Variant = std::vector<std::uint32_t>;

  Crowd(const UnitList& units, std::span<const std::uint32_t> members, const Lexicon& lexicon);

  std::span<const Variant> variants() const { return variants_; }

  // Adds the units whose varying values are the query's, wherever `alignment` pairs them. Adds
  // none if it pairs none.
  void add_agreeing(const Alignment& alignment, Spellings query,
                    std::vector<std::uint32_t>& units) const;

  // Makes each varying value unlike any of the query's. No unit of the variant scores more than
  // this spelling does, unless it agrees with the query.
  void disagree(std::vector<Spelling>& stored, Spellings query) const;

 private:
  struct Column {
    std::uint32_t position;
    std::vector<std::uint32_t> values;  // by member
    std::vector<std::uint32_t> order;   // the members, by value
  };

  std::vector<std::uint32_t> members_;
  std::vector<Column> columns_;  // one for each token whose value varies
  std::vector<Variant> variants_;
};

// A shard's crowds, each made when it is first searched. Thread-safe.
class Crowds {
 public:
  const Crowd& of(std::size_t entry, const UnitList& units, std::span<const std::uint32_t> members,
                  const Lexicon& lexicon);

 private:
  std::mutex mutex_;
  std::map<std::size_t, Crowd> by_entry_;
};

}  // namespace paramatch
