#include "index/index.h"

namespace paramatch {
namespace {

constexpr std::uint64_t kSnapshotVersion = 0x706172616D'00000B;

// A shard is merged into the one before it until that one is this many times larger, which keeps
// shards few and rebuilds each unit a logarithmic number of times.
constexpr std::size_t kMergeRatio = 4, kSmallShard = 64;

std::shared_ptr<const Postings> phrases_of(const Shard& shard, const RuleSet& rules) {
  return std::make_shared<Postings>(shard.index_phrases(rules));
}

void copy_live_units(const Partition& part, UnitList& units) {
  for (std::size_t unit = 0; unit < part.shard->units().size(); ++unit) {
    if (part.is_live(unit)) units.copy_unit(part.shard->units(), unit);
  }
}

void mark_present(std::span<const Partition> parts, State& state) {
  auto present = std::make_shared<std::vector<bool>>(state.rules->phrase_count());
  if (state.present) *present = *state.present;
  auto mark = [&](std::uint64_t phrase) {
    if (phrase < present->size()) (*present)[phrase] = true;
  };
  for (const Partition& part : parts) {
    part.phrases->keys().for_each([&](std::uint64_t phrase, auto) { mark(phrase); });
    part.shard->words().keys().for_each([&](std::uint64_t key, auto) {
      if (key == Shard::word_key(narrow(key), 0)) mark(state.rules->phrase_of_word(narrow(key)));
    });
  }
  state.present = std::move(present);
}

void remove_units(Partition& part, std::span<const UnitId> ids) {
  std::shared_ptr<std::vector<bool>> removed;
  for (UnitId id : ids) {
    std::uint32_t unit = part.shard->find_unit(id);
    if (unit == kAbsent || !part.is_live(unit)) continue;
    if (!removed) {
      removed = part.removed ? std::make_shared<std::vector<bool>>(*part.removed)
                             : std::make_shared<std::vector<bool>>(part.shard->units().size());
      part.removed = removed;
    }
    (*removed)[unit] = true;
    --part.live;
  }
}

}  // namespace

Context make_context(const std::array<std::optional<std::string_view>, 3>& parts) {
  Context context;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (parts[k]) context.parts[k] = narrow(hash_bytes(*parts[k])) | 1;
  }
  return context;
}

Index::Index(std::shared_ptr<const Tokenizer> tokenizer, bool mark_names)
    : tokenizer_(std::move(tokenizer)), lexicon_(mark_names) {
  set_rules({});
}

std::shared_ptr<const State> Index::state() const {
  std::scoped_lock lock(state_mutex_);
  return state_;
}

void Index::publish(State state) {
  // Declared before the lock, so that the old state is freed outside it.
  std::shared_ptr<const State> other = std::make_shared<State>(std::move(state));
  std::scoped_lock lock(state_mutex_);
  state_.swap(other);
}

Partition Index::make_partition(UnitList units, const RuleSet& rules) const {
  auto shard = std::make_shared<Shard>(std::move(units), lexicon_);
  return {shard, phrases_of(*shard, rules), nullptr, shard->units().size()};
}

void Index::seal(Batch& batch) const {
  auto rules = state()->rules;
  if (std::exchange(batch.rules_, rules) != rules) {
    for (Partition& part : batch.sealed_) part.phrases = phrases_of(*part.shard, *rules);
  }
  if (batch.open_.size() > 0)
    batch.sealed_.push_back(make_partition(std::exchange(batch.open_, {}), *rules));
}

void Index::stage(Batch& batch, std::span<const UnitId> ids,
                  std::span<const std::string_view> texts, std::span<const Context> contexts) {
  if (ids.size() != texts.size() || (!contexts.empty() && contexts.size() != ids.size())) {
    throw std::invalid_argument("each unit needs an id, a text and a context");
  }
  std::scoped_lock lock(writer_mutex_);
  std::size_t k = 0;
  tokenizer_->split(texts, [&](std::span<const Word> words) {
    lexicon_.add_segment(words, batch.open_.forms);
    batch.open_.end_unit(ids[k], contexts.empty() ? Context() : contexts[k]);
    ++k;
    if (batch.open_.full()) seal(batch);
  });
}

void Index::commit(Batch& batch, std::span<const UnitId> removed) {
  std::scoped_lock lock(writer_mutex_);
  seal(batch);
  State next = *state();
  mark_present(batch.sealed_, next);
  for (Partition& part : std::exchange(batch.sealed_, {})) next.parts.push_back(std::move(part));
  for (Partition& part : next.parts) remove_units(part, removed);
  compact(next);
  publish(std::move(next));
}

void Index::compact(State& state) const {
  std::vector<Partition>& parts = state.parts;
  std::erase_if(parts, [](const Partition& part) { return part.live == 0; });
  auto rebuild = [&](std::size_t begin, std::size_t end) {
    UnitList units;
    for (std::size_t k = begin; k < end; ++k) copy_live_units(parts[k], units);
    parts.erase(parts.begin() + std::ptrdiff_t(begin) + 1, parts.begin() + std::ptrdiff_t(end));
    parts[begin] = make_partition(std::move(units), *state.rules);
  };
  for (std::size_t end = parts.size(), begin; end > 0; end = begin) {
    begin = end - 1;
    std::size_t units = parts[begin].live, forms = parts[begin].shard->units().forms.size();
    for (; begin > 0; --begin) {
      const Partition& before = parts[begin - 1];
      if (before.live > std::max(kSmallShard, kMergeRatio * units)) break;
      units += before.live, forms += before.shard->units().forms.size();
      if (units > kMaxShardUnits || forms > kMaxShardForms) break;
    }
    bool mostly_removed = parts[begin].live * 2 < parts[begin].shard->units().size();
    if (end - begin > 1 || mostly_removed) rebuild(begin, end);
  }
}

std::vector<WordId> Index::add_words(std::span<const std::string_view> folded) {
  std::scoped_lock lock(writer_mutex_);
  std::vector<WordId> ids;
  for (std::string_view word : folded) ids.push_back(lexicon_.add_word(word));
  return ids;
}

void Index::set_rules(RuleSet rules) {
  rules.finish();
  std::scoped_lock lock(writer_mutex_);
  auto current = state();
  State next{std::make_shared<RuleSet>(std::move(rules)),
             current ? current->parts : std::vector<Partition>(), nullptr};
  for (Partition& part : next.parts) part.phrases = phrases_of(*part.shard, *next.rules);
  mark_present(next.parts, next);
  publish(std::move(next));
}

Segment Index::look_up(std::string_view text) const {
  Segment segment;
  tokenizer_->split({&text, 1}, [&](auto words) { segment = lexicon_.look_up(words); });
  return segment;
}

// In these four the state is taken first, so that the lexicon knows every word of it.
std::vector<Hit> Index::search(std::string_view text, const SearchOptions& options) const {
  auto now = state();
  return find_hits(*now, lexicon_, look_up(text), options);
}

std::optional<Hit> Index::score(std::string_view text, UnitId id,
                                const SearchOptions& options) const {
  auto now = state();
  return score_unit(*now, lexicon_, look_up(text), id, options);
}

std::vector<Occurrence> Index::containing(std::string_view text, std::size_t limit) const {
  auto now = state();
  return find_containing(*now, lexicon_, look_up(text), limit);
}

std::vector<Occurrence> Index::contained(std::string_view text) const {
  auto now = state();
  return find_contained(*now, lexicon_, look_up(text));
}

std::size_t Index::size() const {
  auto now = state();
  std::size_t units = 0;
  for (const Partition& part : now->parts) units += part.live;
  return units;
}

std::vector<UnitId> Index::ids() const {
  auto now = state();
  std::vector<UnitId> ids;
  for (const Partition& part : now->parts) {
    for (std::size_t unit = 0; unit < part.shard->units().size(); ++unit) {
      if (part.is_live(unit)) ids.push_back(part.shard->units().ids[unit]);
    }
  }
  return ids;
}

void Index::save(std::ostream& out, std::string_view label) const {
  ArchiveWriter archive(out);
  std::unique_lock lock(writer_mutex_);
  auto now = state();
  archive.number(kSnapshotVersion);
  archive.array(std::vector<char>(label.begin(), label.end()));
  lexicon_.save(archive);
  lock.unlock();
  now->rules->save(archive);
  archive.number(now->parts.size());
  for (const Partition& part : now->parts) {
    part.shard->save(archive);
    part.phrases->save(archive);
    std::vector<UnitId> removed;
    for (std::size_t unit = 0; unit < part.shard->units().size(); ++unit) {
      if (!part.is_live(unit)) removed.push_back(part.shard->units().ids[unit]);
    }
    archive.array(removed);
  }
}

std::string Index::load(std::istream& in, std::uint64_t size) {
  ArchiveReader archive(in, size);
  expect(archive.number() == kSnapshotVersion, "version");
  std::vector<char> label;
  archive.array(label);
  lexicon_.load(archive);
  auto rules = std::make_shared<RuleSet>();
  rules->load(archive);
  State loaded{rules, {}, nullptr};
  for (std::uint64_t count = archive.number(); count > 0; --count) {
    auto shard = std::make_shared<Shard>(archive, lexicon_);
    auto phrases = std::make_shared<Postings>();
    phrases->load(archive, shard->entry_count());
    std::vector<UnitId> removed;
    archive.array(removed);
    loaded.parts.push_back({shard, phrases, nullptr, shard->units().size()});
    remove_units(loaded.parts.back(), removed);
  }
  mark_present(loaded.parts, loaded);
  publish(std::move(loaded));
  return {label.begin(), label.end()};
}

}  // namespace paramatch
