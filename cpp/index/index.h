// A searchable set of segments. Any number of threads may search while one writes: a search works
// on the state that it began with and never waits for a writer.
#pragma once

#include "index/containment.h"
#include "index/hits.h"

namespace paramatch {

// Units on their way into an index, which shows none of them until `commit`.
class Batch {
  friend class Index;
  UnitList open_;
  std::vector<Partition> sealed_;
  std::shared_ptr<const RuleSet> rules_;  // those that the sealed parts were indexed for
};

Context make_context(const std::array<std::optional<std::string_view>, 3>& parts);

class Index {
 public:
  Index(std::shared_ptr<const Tokenizer> tokenizer, bool mark_names);

  // `contexts` may be empty. Precondition: the ids are new to the index and not negative.
  void stage(Batch& batch, std::span<const UnitId> ids, std::span<const std::string_view> texts,
             std::span<const Context> contexts);
  // Adds the batch and removes `removed`, as one change.
  void commit(Batch& batch, std::span<const UnitId> removed);

  // For the words of rules.
  std::vector<WordId> add_words(std::span<const std::string_view> folded);
  void set_rules(RuleSet rules);

  std::vector<Hit> search(std::string_view text, const SearchOptions& options) const;
  std::optional<Hit> score(std::string_view text, UnitId id, const SearchOptions& options) const;
  std::vector<Occurrence> containing(std::string_view text, std::size_t limit) const;
  std::vector<Occurrence> contained(std::string_view text) const;

  std::size_t size() const;
  std::size_t rule_count() const { return state()->rules->size(); }
  std::vector<UnitId> ids() const;

  // `label` is the caller's, and `load` returns it. Load into a new index only, and drop that
  // index if it throws SnapshotError.
  void save(std::ostream& out, std::string_view label) const;
  std::string load(std::istream& in, std::uint64_t size);

 private:
  std::shared_ptr<const State> state() const;
  void publish(State state);
  Segment look_up(std::string_view text) const;
  Partition make_partition(UnitList units, const RuleSet& rules) const;
  void seal(Batch& batch) const;
  void compact(State& state) const;

  std::shared_ptr<const Tokenizer> tokenizer_;
  Lexicon lexicon_;
  mutable std::mutex writer_mutex_, state_mutex_;
  std::shared_ptr<const State> state_;
};

}  // namespace paramatch
