#include "distance/rules.h"

#include <numeric>
#include <tuple>

namespace paramatch {
namespace {

bool is_rule(Phrase a, Phrase b) {
  return !a.empty() && !b.empty() && a.size() <= kMaxPhraseWords && b.size() <= kMaxPhraseWords &&
         !std::equal(a.begin(), a.end(), b.begin(), b.end());
}

Hash reduced_hash(Phrase a, Phrase b) {
  Reduction context = reduce(a, b);
  Hash hash = 0;
  for (Phrase side : {a, b}) {
    for (std::size_t k = context.prefix; k + context.suffix < side.size(); ++k) {
      hash = combine(hash, side[k]);
    }
    hash = combine(hash, kAbsent);
  }
  return hash;
}

}  // namespace

Reduction reduce(Phrase stored, Phrase query) {
  std::size_t shorter = std::min(stored.size(), query.size()), prefix = 0, suffix = 0;
  while (prefix < shorter && stored[prefix] == query[prefix]) ++prefix;
  while (prefix + suffix < shorter &&
         stored[stored.size() - 1 - suffix] == query[query.size() - 1 - suffix]) {
    ++suffix;
  }
  // A side would be empty: one context word stays, from the right if there is one.
  if (prefix + suffix == shorter) --(suffix > 0 ? suffix : prefix);
  return {static_cast<std::uint8_t>(prefix), static_cast<std::uint8_t>(suffix)};
}

void RuleSet::block(Phrase a, Phrase b) {
  if (is_rule(a, b)) blocked_.insert({reduced_hash(a, b), reduced_hash(b, a)});
}

void RuleSet::add(Phrase stored, Phrase query, std::uint8_t flags, std::uint8_t table) {
  if (!is_rule(stored, query)) return;
  if (!blocked_.empty() && blocked_.contains(reduced_hash(stored, query))) return;
  rules_.push_back({intern(stored), intern(query), reduce(stored, query), flags, table});
}

PhraseId RuleSet::intern(Phrase words) {
  PhraseId phrase = kRoot;
  for (WordId word : words) {
    PhraseId child = children_.insert(pair_key(phrase, word), nodes_.size());
    if (child == nodes_.size()) nodes_.push_back({phrase, word, length(phrase) + 1});
    phrase = child;
  }
  return phrase;
}

void RuleSet::finish() {
  std::sort(rules_.begin(), rules_.end(), [](const Rule& a, const Rule& b) {
    return std::tie(a.query, a.stored, a.flags, a.table) <
           std::tie(b.query, b.stored, b.flags, b.table);
  });
  auto same = [](const Rule& a, const Rule& b) {
    return a.query == b.query && a.stored == b.stored;
  };
  rules_.erase(std::unique(rules_.begin(), rules_.end(), same), rules_.end());
  rules_.shrink_to_fit();
  index_rules();
  for (Rule& rule : rules_) {
    if (length(rule.stored) == 1) continue;
    if (is_implied(rule)) {
      rule.flags |= Rule::kImplied;
    } else if (is_covered_by_words(rule)) {
      rule.flags |= Rule::kCoveredByWords;
    }
  }
}

PhraseId RuleSet::part_of(PhraseId phrase, Reduction without) const {
  PhraseId part = kRoot;
  for (const WordId word : reduced_words(phrase, without))
    part = children_.find(pair_key(part, word));
  return part;
}

const Rule* RuleSet::find(PhraseId stored, PhraseId query) const {
  if (stored == kAbsent || query == kAbsent) return nullptr;
  const Span ids = rules_for_query_phrase(query);
  const auto rivals = std::span(rules_).subspan(ids.begin, ids.size());
  const auto found = std::ranges::lower_bound(rivals, stored, {}, &Rule::stored);
  return found != rivals.end() && found->stored == stored ? &*found : nullptr;
}

bool RuleSet::is_covered_by_words(const Rule& rule) const {
  const std::vector<WordId> query = reduced_words(rule.query, rule.context);
  const PhraseId reduced = part_of(rule.query, rule.context);
  std::size_t matched = 0;
  for (const WordId word : reduced_words(rule.stored, rule.context)) {
    if (word == query[matched] && ++matched == query.size()) return true;
    const Rule* other = find(phrase_of_word(word), reduced);
    if (other && (other->flags & Rule::kGuarded) <= (rule.flags & Rule::kGuarded)) return true;
  }
  return false;
}

bool RuleSet::is_implied(const Rule& rule) const {
  const auto has_without = [&](std::uint8_t first, std::uint8_t last) {
    const Rule* other = first + last == 0 ? nullptr
                                          : find(part_of(rule.stored, {first, last}),
                                                 part_of(rule.query, {first, last}));
    return other && other->context.prefix + first == rule.context.prefix &&
           other->context.suffix + last == rule.context.suffix && other->table == rule.table &&
           ((other->flags ^ rule.flags) & (Rule::kNeedsConfirmation | Rule::kGuarded)) == 0;
  };
  const auto [prefix, suffix] = rule.context;
  return has_without(prefix, suffix) ||
         (prefix > 0 && suffix > 0 && (has_without(prefix, 0) || has_without(0, suffix)));
}

void RuleSet::index_rules() {
  query_offsets_.assign(nodes_.size() + 1, 0);
  stored_offsets_.assign(nodes_.size() + 1, 0);
  for (const Rule& rule : rules_) ++query_offsets_[rule.query + 1], ++stored_offsets_[rule.stored];
  std::partial_sum(query_offsets_.begin(), query_offsets_.end(), query_offsets_.begin());
  std::partial_sum(stored_offsets_.begin(), stored_offsets_.end(), stored_offsets_.begin());
  by_stored_.resize(rules_.size());
  for (RuleId id = narrow(rules_.size()); id-- > 0;) {
    by_stored_[--stored_offsets_[rules_[id].stored]] = id;
  }
}

std::vector<RuleSet::Occurrence> RuleSet::phrases_in_query(Tokens tokens) const {
  std::vector<Occurrence> found, growing;
  if (rules_.empty()) return found;
  found.reserve(2 * tokens.size()), growing.reserve(tokens.size());
  for (std::uint32_t start = 0; start < tokens.size(); ++start)
    growing.push_back({{start, start}, kRoot});
  while (!growing.empty()) {
    if (growing.back().tokens.end == tokens.size()) growing.pop_back();
    const auto key = [&](Occurrence one) {
      return pair_key(one.phrase, word_of(tokens[one.tokens.end]));
    };
    for (const Occurrence one : growing) children_.expect_find(key(one));
    std::size_t kept = 0;
    for (Occurrence one : growing) {
      if ((one.phrase = children_.find(key(one))) == kAbsent) continue;
      prefetch(&query_offsets_[one.phrase]);
      ++one.tokens.end;
      found.push_back(growing[kept++] = one);
    }
    growing.resize(kept);
  }
  for (const Occurrence one : found) prefetch(rules_.data() + query_offsets_[one.phrase]);
  return found;
}

int RuleSet::type(const Rule& rule) const {
  std::uint32_t words = length(rule.stored);
  if (words != length(rule.query)) return 4;
  if (words == 1) return 1;
  return words - rule.context.prefix - rule.context.suffix == 1 ? 2 : 3;
}

bool RuleSet::allows(const RuleFilter& filter, RuleId id) const {
  const Rule& rule = rules_[id];
  return filter.enabled && !(filter.guards && (rule.flags & Rule::kGuarded)) &&
         !(filter.single_words && type(rule) > 2) &&
         std::find(filter.banned.begin(), filter.banned.end(), id) == filter.banned.end();
}

std::vector<WordId> RuleSet::reduced_words(PhraseId phrase, Reduction context) const {
  std::vector<WordId> words(length(phrase));
  for (; phrase != kRoot; phrase = parent(phrase)) words[length(phrase) - 1] = last_word(phrase);
  return {words.begin() + context.prefix, words.end() - context.suffix};
}

void RuleSet::save(ArchiveWriter& out) const {
  out.array(nodes_);
  out.array(rules_);
}

void RuleSet::load(ArchiveReader& in) {
  in.array(nodes_);
  in.array(rules_);
  expect(!nodes_.empty() && length(kRoot) == 0, "phrase root");
  children_ = FlatMap(nodes_.size());
  for (PhraseId id = 1; id < nodes_.size(); ++id) {
    expect(parent(id) < id && length(id) == length(parent(id)) + 1 &&
               length(id) <= kMaxPhraseWords &&
               children_.insert(pair_key(parent(id), last_word(id)), id) == id,
           "phrase");
  }
  PhraseId previous = kRoot;
  for (const Rule& rule : rules_) {
    for (PhraseId side : {rule.stored, rule.query}) {
      expect(side < nodes_.size() &&
                 length(side) > std::uint32_t{rule.context.prefix} + rule.context.suffix,
             "rule");
    }
    expect(std::exchange(previous, rule.query) <= rule.query, "rule order");
  }
  index_rules();
}

}  // namespace paramatch
