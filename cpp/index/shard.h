// An immutable part of an index. Units whose tokens are equal share one *entry*. Entries are
// sorted by length, so a length filter is a range and an entry's tokens are found by arithmetic.
#pragma once

#include "distance/score.h"
#include "index/crowds.h"
#include "index/entry_order.h"
#include "index/packed_tokens.h"
#include "index/postings.h"
#include "text/lexicon.h"

namespace paramatch {

using UnitId = std::int64_t;

inline constexpr std::size_t kMaxShardUnits = 1 << 19;
inline constexpr std::size_t kMaxShardForms = 1 << 25;
static_assert(kMaxShardUnits <= EntryList::kSections * kSectionEntries &&
              kMaxShardUnits / Postings::kDenseShare < EntryList::kLengths);

struct UnitList {
  std::vector<UnitId> ids;
  std::vector<Context> contexts;  // up to the last unit that has one
  std::vector<std::uint32_t> offsets{0};
  std::vector<FormCode> forms;

  std::size_t size() const { return ids.size(); }
  bool full() const { return size() >= kMaxShardUnits || forms.size() >= kMaxShardForms; }
  Context context_of(std::size_t unit) const {
    return unit < contexts.size() ? contexts[unit] : Context();
  }
  FormCodes forms_of(std::size_t unit) const {
    return {forms.data() + offsets[unit], forms.data() + offsets[unit + 1]};
  }
  // Ends a unit whose forms have been appended.
  void end_unit(UnitId id, Context context);
  void copy_unit(const UnitList& from, std::size_t unit);
};

class Shard {
 public:
  struct LengthClass {
    std::uint32_t length;
    Span entries;
    std::uint32_t first_token;

    Span tokens_of(std::size_t entry) const {
      const std::uint32_t first = first_token + narrow(entry - entries.begin) * length;
      return {first, first + length};
    }
  };

  Shard(UnitList units, const Lexicon& lexicon);
  Shard(ArchiveReader& in, const Lexicon& lexicon);
  void save(ArchiveWriter& out) const;

  const UnitList& units() const { return units_; }
  // The unit's place in `units()`, or kAbsent.
  std::uint32_t find_unit(UnitId id) const;

  std::size_t entry_count() const { return entry_offsets_.size() - 1; }
  std::span<const LengthClass> classes() const { return classes_; }
  const PackedTokens& tokens() const { return tokens_; }
  Span tokens_of(std::size_t entry) const;
  // Newest first.
  std::span<const std::uint32_t> units_of(std::size_t entry) const {
    return {entry_units_.data() + entry_offsets_[entry],
            entry_units_.data() + entry_offsets_[entry + 1]};
  }
  void expect_units_of(std::size_t entry) const { prefetch(&entry_offsets_[entry]); }
  bool is_frequent(Token token) const { return words_.find(word_of(token)).bitmap != nullptr; }
  // Those of the class with this many tokens that are frequent. They are sorted by their words.
  Span entries_with_frequent(std::uint32_t count, const LengthClass& of) const;
  // By block: the most tokens that are frequent words in any of its entries.
  std::span<const std::uint16_t> most_frequent_tokens() const { return most_frequent_tokens_; }
  const Crowd& crowd(std::size_t entry, const Lexicon& lexicon) const {
    return crowds_->of(entry, units_, units_of(entry), lexicon);
  }

  // The key of the entries that have `word` more than `earlier` times. For 0 it is the word.
  static std::uint64_t word_key(WordId word, std::uint32_t earlier) {
    return pair_key(earlier, word);
  }
  const Postings& words() const { return words_; }

  // Postings, by phrase, for the stored sides of `rules`.
  Postings index_phrases(const RuleSet& rules) const;

 private:
  template <class Visit>
  Postings index_entries(Visit add_keys) const;
  void group_entries(const Lexicon& lexicon);
  void summarise_blocks();
  void index_words(std::size_t word_count);
  void check(const Lexicon& lexicon) const;

  UnitList units_;  // sorted by id
  std::vector<LengthClass> classes_;
  PackedTokens tokens_;
  std::vector<std::uint32_t> entry_offsets_, entry_units_;
  std::vector<std::uint16_t> frequent_tokens_, most_frequent_tokens_;
  Postings words_;
  std::unique_ptr<Crowds> crowds_ = std::make_unique<Crowds>();
};

}  // namespace paramatch
