#include "index/rows.h"

#include <numeric>

namespace paramatch {
namespace {

constexpr std::size_t kMaxRowWords = kMaxShardUnits / 64;
constexpr std::size_t kKeptRows = 192;
// Merging a repeated word's rows exactly is quadratic; past this many they are only added.
constexpr std::size_t kMaxMergedRepeats = 12;

const std::vector<Bits> kZeros(kMaxRowWords);

// The padding keeps rows from competing for the same cache sets.
struct alignas(64) RowBuffer {
  Bits words[kMaxRowWords + 5 * kBlockWords];
};
thread_local std::vector<std::unique_ptr<RowBuffer>> buffers;

void pad(RowList& rows) {
  while (rows.size() % kRowGroup != 0) rows.push_back(kZeros.data());
}

int growth(const QueryRules::Use& use) { return int(use.query.size()) - use.words; }

}  // namespace

Rows::Rows(const Part& part, const RuleSet& rules, Tokens query, const QueryRules& query_rules,
           double threshold, const CounterOps& ops)
    : ops_(ops) {
  std::vector<Source> sources;
  Posting posting;
  PhraseId phrase = kAbsent;
  for (const QueryRules::Use& use : query_rules.uses()) {
    if (std::exchange(phrase, use.stored) != use.stored) {
      posting = rules.length(phrase) == 1 ? part.shard->with_word(rules.last_word(phrase), 0)
                                          : part.phrases->find(phrase);
    }
    if (posting.count > 0) sources.push_back({posting, &use});
  }
  choose_window(*part.shard, query.size(), sources, threshold);
  if (classes.empty()) return;
  add_word_rows(*part.shard, query, add_rule_rows(query.size(), sources));
  pad(covered), pad(rewritten), pad(shrunk);
}

Rows::~Rows() {
  if (buffers.size() > kKeptRows) buffers.resize(kKeptRows);
}

void Rows::choose_window(const Shard& shard, std::size_t n, std::span<const Source> sources,
                         double threshold) {
  // Steps that start at one query position exclude each other.
  std::vector<int> longer(n), shorter(n);
  for (const Source& source : sources) {
    std::size_t i = source.use->query.begin;
    longer[i] = std::max(longer[i], growth(*source.use));
    shorter[i] = std::max(shorter[i], -growth(*source.use));
  }
  const double gain = std::accumulate(longer.begin(), longer.end(), 0);
  const double loss = std::accumulate(shorter.begin(), shorter.end(), 0);
  classes = shard.classes();
  while (!classes.empty() && classes.front().length + gain < threshold * double(n)) {
    classes = classes.subspan(1);
  }
  while (!classes.empty() && threshold * (classes.back().length - loss) > double(n)) {
    classes = classes.first(classes.size() - 1);
  }
  if (classes.empty()) return;
  window_ = {narrow(classes.front().entries.begin / 64 / kBlockWords * kBlockWords),
             narrow(bitmap_words(classes.back().entries.end))};
}

// Returns, for each query position, the entries that a rule can cover it in; null if none.
std::vector<Bits*> Rows::add_rule_rows(std::size_t n, std::span<const Source> sources) {
  std::vector<Bits*> by_rule(n);
  std::vector<std::vector<Bits*>> by_loss(n);  // [i][k]: a rule at i drops more than k tokens
  for (const auto& [posting, use] : sources) {
    for (std::size_t i = use->query.begin; i < use->query.end; ++i) {
      if (!by_rule[i]) rewritten.push_back(by_rule[i] = empty_row());
      merge(by_rule[i], posting);
    }
    std::vector<Bits*>& losses = by_loss[use->query.begin];
    for (std::size_t k = 0; int(k) < -growth(*use); ++k) {
      if (k == losses.size()) shrunk.push_back(losses.emplace_back(empty_row()));
      merge(losses[k], posting);
    }
  }
  return by_rule;
}

// A word that stands r times in the query covers min(r, its count in the entry + those of its
// positions that rules cover). Its rows count that in unary: row k is set for more than k.
void Rows::add_word_rows(const Shard& shard, Tokens query, std::span<Bits* const> by_rule) {
  std::vector<std::uint64_t> places;
  for (std::uint32_t i = 0; i < query.size(); ++i) places.push_back(pair_key(word_of(query[i]), i));
  std::sort(places.begin(), places.end());
  RowList unary;
  for (std::size_t begin = 0, end = 0; begin < places.size(); begin = end) {
    const WordId word = narrow(places[begin] >> 32);
    while (end < places.size() && places[end] >> 32 == word) ++end;
    unary.clear();
    while (unary.size() < end - begin) {
      Posting posting = shard.with_word(word, narrow(unary.size()));
      if (posting.count == 0) break;
      unary.push_back(as_row(posting));
    }
    std::vector<Bits*> owned(end - begin);
    for (std::size_t at = begin; at < end; ++at) {
      const Bits* rule_row = by_rule[narrow(places[at])];
      if (!rule_row) continue;
      if (unary.empty() || end - begin > kMaxMergedRepeats) {
        unary.push_back(rule_row);
        continue;
      }
      if (unary.size() < end - begin) unary.push_back(kZeros.data());
      for (std::size_t k = unary.size(); k-- > 0;) {
        if (!owned[k]) owned[k] = new_row();
        or_and(owned[k], unary[k], rule_row, k > 0 ? unary[k - 1] : rule_row);
        unary[k] = owned[k];
      }
    }
    covered.insert(covered.end(), unary.begin(), unary.end());
  }
}

Bits* Rows::new_row() {
  // Not zeroed, so that pages outside the window are never touched.
  if (rows_used_ == buffers.size()) buffers.emplace_back(new RowBuffer);
  return buffers[rows_used_++]->words;
}

Bits* Rows::empty_row() {
  Bits* row = new_row();
  std::fill(row + window_.begin, row + window_.end, 0);
  return row;
}

const Bits* Rows::as_row(const Posting& posting) {
  if (posting.bitmap) return posting.bitmap;
  Bits* row = empty_row();
  merge(row, posting);
  return row;
}

void Rows::merge(Bits* row, const Posting& posting) const {
  if (posting.bitmap) return or_and(row, row, posting.bitmap, posting.bitmap);
  auto entry = posting.list.begin();
  if (posting.count > 32) entry = std::lower_bound(entry, posting.list.end(), window_.begin * 64);
  for (; entry != posting.list.end() && *entry / 64 < window_.end; ++entry) {
    if (*entry / 64 >= window_.begin) row[*entry / 64] |= Bits{1} << *entry % 64;
  }
}

void Rows::or_and(Bits* out, const Bits* a, const Bits* b, const Bits* c) const {
  const std::size_t at = window_.begin;
  ops_.or_and(out + at, a + at, b + at, c + at, window_.size());
}

}  // namespace paramatch
