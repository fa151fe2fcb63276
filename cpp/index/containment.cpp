#include "index/containment.h"

namespace paramatch {
namespace {

std::vector<Span> places_of(Tokens phrase, Tokens text) {
  std::vector<Span> places;
  for (std::size_t at = 0; at + phrase.size() <= text.size(); ++at) {
    if (compare_words(phrase, text.subspan(at, phrase.size())) != 0) continue;
    places.push_back({narrow(at), narrow(at + phrase.size())});
    at += phrase.size() - 1;
  }
  return places;
}

bool has(const Posting& posting, std::uint32_t entry) {
  if (posting.bitmap) return has_entry(posting.bitmap, entry);
  return posting.list.has(entry);
}

// Calls visit(entry) for the entries that have every word of `phrase`.
template <class Visit>
void for_each_with_words(const Shard& shard, Tokens phrase, Visit visit) {
  std::vector<Posting> postings;
  for (Token token : phrase) postings.push_back(shard.words().find(word_of(token)));
  std::sort(postings.begin(), postings.end(), [](auto& a, auto& b) { return a.count < b.count; });
  auto check = [&](std::uint32_t entry) {
    auto holds = [&](const Posting& posting) { return has(posting, entry); };
    if (std::all_of(postings.begin(), postings.end(), holds)) visit(entry);
  };
  postings[0].list.for_each(0, shard.entry_count(), check);
  for (std::uint32_t entry = 0; postings[0].bitmap && entry < shard.entry_count(); ++entry) {
    check(entry);
  }
}

// Those of the class that have these words, so many of which are `frequent`.
Span entries_with(Tokens words, std::uint32_t frequent, const Shard& shard,
                  const Shard::LengthClass& of) {
  const auto order = [&](std::uint32_t entry) {
    std::uint32_t at = of.tokens_of(entry).begin;
    for (const Token token : words) {
      const WordId stored = word_of(shard.tokens()[at++]);
      if (stored != word_of(token)) return stored <=> word_of(token);
    }
    return std::strong_ordering::equal;
  };
  const Span alike = shard.entries_with_frequent(frequent, of);
  Span range = alike;
  while (range.size() > 0) {
    std::uint32_t middle = range.begin + range.size() / 2;
    order(middle) < 0 ? range.begin = middle + 1 : range.end = middle;
  }
  while (range.end < alike.end && order(range.end) == 0) ++range.end;
  return range;
}

}  // namespace

std::vector<Occurrence> find_containing(const State& state, const Lexicon& lexicon,
                                        const Segment& query, std::size_t limit) {
  if (query.tokens.empty()) return {};
  struct Candidate {
    UnitId id;
    const Shard* shard;
    std::uint32_t entry, unit;
    bool operator<(const Candidate& other) const { return id < other.id; }
  };
  std::vector<Candidate> heap;
  for (const Partition& part : state.parts) {
    for_each_with_words(*part.shard, query.tokens, [&](std::uint32_t entry) {
      for (std::uint32_t unit : part.shard->units_of(entry)) {
        if (!part.is_live(unit)) continue;
        heap.push_back({part.shard->units().ids[unit], part.shard.get(), entry, unit});
      }
    });
  }
  std::make_heap(heap.begin(), heap.end());
  std::vector<Occurrence> found;
  std::vector<Spelling> spellings;
  std::vector<Token> room;
  for (; !heap.empty() && found.size() < limit; heap.pop_back()) {
    std::pop_heap(heap.begin(), heap.end());
    const auto& [id, shard, entry, unit] = heap.back();
    std::vector<Span> spans =
        places_of(query.tokens, shard->tokens().unpack(shard->tokens_of(entry), room));
    if (spans.empty()) continue;
    lexicon.spell(shard->units().forms_of(unit), spellings);
    Offsets offsets(spellings);
    for (Span& span : spans) span = offsets.text(span);
    found.push_back({id, std::move(spans)});
  }
  return found;
}

std::vector<Occurrence> find_contained(const State& state, const Lexicon& lexicon,
                                       const Segment& query) {
  const Offsets offsets(query.spellings);
  std::vector<Occurrence> found;
  std::vector<Spelling> spellings;
  auto same_value = [](const Spelling& a, const Spelling& b) { return a.folded == b.folded; };
  std::vector<std::uint32_t> frequent_before(query.tokens.size() + 1);
  auto look_up = [&](const Partition& part, const Shard::LengthClass& of, std::uint32_t at) {
    const Shard& shard = *part.shard;
    const Span entries =
        entries_with(Tokens(query.tokens).subspan(at, of.length),
                     frequent_before[at + of.length] - frequent_before[at], shard, of);
    UnitId newest = -1;
    for (std::uint32_t entry = entries.begin; entry < entries.end; ++entry) {
      for (std::uint32_t unit : shard.units_of(entry)) {
        if (!part.is_live(unit) || shard.units().ids[unit] < newest) continue;
        lexicon.spell(shard.units().forms_of(unit), spellings);
        if (std::equal(spellings.begin(), spellings.end() - 1, &query.spellings[at], same_value)) {
          newest = shard.units().ids[unit];
        }
      }
    }
    if (newest >= 0) found.push_back({newest, {offsets.text({at, at + of.length})}});
  };
  for (const Partition& part : state.parts) {
    for (std::size_t k = 0; k < query.tokens.size(); ++k)
      frequent_before[k + 1] = frequent_before[k] + part.shard->is_frequent(query.tokens[k]);
    for (const Shard::LengthClass& of : part.shard->classes()) {
      if (of.length == 0 || of.length >= query.tokens.size()) continue;
      for (std::uint32_t at = 0; at + of.length <= query.tokens.size(); ++at) look_up(part, of, at);
    }
  }
  return found;
}

}  // namespace paramatch
