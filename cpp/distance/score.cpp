#include "distance/score.h"

namespace paramatch {
namespace {

constexpr int kNumberPenalty = 2, kOtherPenalty = 1, kUnconfirmedCeiling = 94;

// Calls visit(kind, link, in_gap) for each difference. A gap is the one before the link, and is
// compared only where the tokens on both sides of it correspond.
template <class Visit>
void for_each_difference(const Alignment& alignment, Spellings stored, Spellings query,
                         Visit visit) {
  auto compare_gaps = [&](const Link& link) {
    const Spelling &a = stored[link.stored.begin], &b = query[link.query.begin];
    if (a.tags != b.tags) visit(Difference::kTag, link, true);
    if (a.spacing != b.spacing || (a.tags == b.tags && a.gap != b.gap)) {
      visit(Difference::kSpacing, link, true);
    }
  };
  bool in_step = true;
  for (const Link& link : alignment.links) {
    if (std::exchange(in_step, link.kind != Link::kChanged) && in_step) compare_gaps(link);
    if (link.kind == Link::kChanged) visit(Difference::kWords, link, false);
    if (link.kind != Link::kSame) continue;
    const Spelling &a = stored[link.stored.begin], &b = query[link.query.begin];
    if (a.folded != b.folded) {
      visit(Difference::kNumber, link, false);
    } else if (a.cased != b.cased) {
      visit(Difference::kCase, link, false);
    } else if (a.raw != b.raw) {
      visit(Difference::kSpacing, link, false);
    }
  }
  std::uint32_t j = narrow(stored.size() - 1), i = narrow(query.size() - 1);
  if (in_step) compare_gaps({Link::kSame, {j, j}, {i, i}});
}

Hash all_tags(Spellings spellings) {
  Hash hash = 0;
  for (const Spelling& spelling : spellings) {
    if (spelling.tags) hash = combine(hash, spelling.tags);
  }
  return hash;
}

}  // namespace

bool Context::same_as(const Context& other) const {
  bool shared = false;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (parts[k] == 0 || other.parts[k] == 0) continue;
    if (parts[k] != other.parts[k]) return false;
    shared = true;
  }
  return shared;
}

Offsets::Offsets(Spellings spellings) {
  tokens_.reserve(spellings.size());
  std::uint32_t at = 0;
  for (const Spelling& spelling : spellings) {
    tokens_.push_back({at + spelling.gap_chars, at + spelling.gap_chars + spelling.chars});
    at = tokens_.back().end;
  }
}

Span Offsets::text(Span tokens) const {
  std::uint32_t begin = tokens_[tokens.begin].begin;
  return {begin, tokens.size() == 0 ? begin : tokens_[tokens.end - 1].end};
}

Span Offsets::gap_before(std::uint32_t token) const {
  return {token == 0 ? 0 : tokens_[token - 1].end, tokens_[token].begin};
}

Score score_alignment(const Alignment& alignment, Spellings stored, Spellings query,
                      int memory_penalty) {
  Score score{.memory = memory_penalty};
  for_each_difference(alignment, stored, query, [&](Difference::Kind kind, const Link&, bool) {
    if (kind == Difference::kNumber) score.number = kNumberPenalty;
    if (kind == Difference::kTag) score.tag = kOtherPenalty;
    if (kind == Difference::kCase) score.letter_case = kOtherPenalty;
    if (kind == Difference::kSpacing) score.spacing = kOtherPenalty;
  });
  if (all_tags(stored) != all_tags(query)) score.tag = kOtherPenalty;
  score.value = std::max(0, alignment.similarity.percent() - score.penalties());
  return score;
}

Score with_paraphrases(Score gained, Similarity similarity, const Score& plain, bool confirmed) {
  int value = std::min(gained.value - kOtherPenalty, confirmed ? 100 : kUnconfirmedCeiling);
  // Where the paraphrases bring out more penalties than they gain, the plain ones stand.
  Score score = gained.value < plain.value ? plain : gained;
  score.value = std::max(value, plain.value);
  score.paraphrase = std::max(0, similarity.percent() - score.penalties() - score.value);
  return score;
}

std::vector<Difference> differences(const Alignment& alignment, Spellings stored, Spellings query) {
  Offsets in_stored(stored), in_query(query);
  std::vector<Difference> found;
  for_each_difference(alignment, stored, query, [&](auto kind, const Link& link, bool in_gap) {
    found.push_back(in_gap
                        ? Difference{kind, in_stored.gap_before(link.stored.begin),
                                     in_query.gap_before(link.query.begin)}
                        : Difference{kind, in_stored.text(link.stored), in_query.text(link.query)});
  });
  return found;
}

}  // namespace paramatch
