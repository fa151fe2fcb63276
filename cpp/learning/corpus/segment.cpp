#include "learning/corpus/segment.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr uint32_t kMostValueIds = 127;

void pair_values(Segment& source, Segment& target) {
  std::vector<int> values;
  for (int i = 0; i < source.size(); ++i) {
    if (source.parts[i].is_value()) values.push_back(i);
  }
  uint32_t ids = 0;
  for (int j = 0; j < target.size(); ++j) {
    const Subword& part = target.parts[j];
    if (!part.is_value()) continue;
    CorpusToken& token = target.tokens[j];
    bool verbatim = false;
    for (const int i : values) {
      if (!same_value(source.parts[i], part)) continue;
      CorpusToken& partner = source.tokens[i];
      if (!partner.value_id && !token.value_id && ids < kMostValueIds) token.value_id = ++ids;
      if (!token.value_id) token.value_id = partner.value_id;
      partner.value_id = token.value_id;
      verbatim |= source.parts[i].key == part.key;
    }
    if (!token.value_id) {
      token.word = kUnpairedValue;
    } else if (!verbatim && token.word == kDecimal) {
      token.word = kLocalised;
    }
  }
}

// Leaves out the "ne" of "ne ... pas", so that one token is aligned and translated for the two.
void join_negations(std::vector<Subword>& parts, const Vocabulary& vocabulary) {
  for (int at = 0; at < length(parts); ++at) {
    if (!vocabulary.is_first_part(parts[at].key)) continue;
    for (int next = at + 1; next < length(parts) && next <= at + kNegationReach; ++next) {
      if (parts[next].kind != Kind::kWord || vocabulary.is_first_part(parts[next].key)) break;
      const std::optional<Hash> key = vocabulary.as_second_part(parts[next].key);
      if (!key) continue;
      if (*key != parts[next].key) parts[next].key = parts[next].stem = *key;
      parts[next].first_part = parts[at].start;
      parts[at + 1].gap = parts[at].gap;
      if (parts[at + 1].casing == Casing::kLower) parts[at + 1].casing = parts[at].casing;
      parts.erase(parts.begin() + at);
      break;
    }
  }
}

}  // namespace

void apply_links(const Links& links, std::span<CorpusToken> source, std::span<CorpusToken> target) {
  for (const auto side : {source, target}) {
    for (CorpusToken& token : side) token.unlink();
  }
  for (const auto& [i, j] : links) {
    if (i < 0 || i >= length(source) || j < 0 || j >= length(target)) continue;
    source[i].link(j);
    target[j].link(i);
  }
}

Segment::Segment(Text whole, Side side, const Vocabulary& vocabulary) : text(std::move(whole)) {
  take_parts(vocabulary.tokenizers[side]->parts(text), side, vocabulary);
}

Segment::Segment(Text whole, std::vector<Part> read, Side side, const Vocabulary& vocabulary)
    : text(std::move(whole)) {
  take_parts(std::move(read), side, vocabulary);
}

void Segment::take_parts(std::vector<Part> read, Side side, const Vocabulary& vocabulary) {
  const Tokenizer& language = *vocabulary.tokenizers[side];
  parts = vocabulary.compounds[side].cut(vocabulary.kana.joined(std::move(read), text, language),
                                         text, language, side, vocabulary.negations(side));
  if (side == kSource) join_negations(parts, vocabulary);
  tokens.assign(parts.size(), kBoundaryToken);
  for (int at = 0; at < size(); ++at) {
    // In law it is far commoner than the negation, and would decide that word's translation.
    if (may_be_abbreviation(at) && vocabulary.is_negation(side, parts[at].key))
      parts[at].key = parts[at].stem = scramble(parts[at].key);
    tokens[at].word = vocabulary.find(parts[at]);
    tokens[at].gap = static_cast<uint32_t>(parts[at].gap);
    tokens[at].casing = static_cast<uint32_t>(parts[at].casing);
  }
}

bool Segment::may_be_abbreviation(int at) const {
  if (parts[at].casing != Casing::kTitle || spelling(at).size() > 2) return false;
  if (at + 1 == size()) return at > 0 && parts[at - 1].kind == Kind::kWord;
  // "No %s found" has none.
  if (at == 0 && parts[1].kind == Kind::kPlaceholder) return false;
  return parts[at + 1].is_value() || (spelling(at + 1) == U"." && size() > 2);
}

bool Segment::may_open_sentence(int at) const {
  if (at == 0) return false;
  const char32_t mark = spelling(at - 1)[0];
  if (among(mark, U"。！？")) return true;
  return among(mark, U".!?") && parts[at].gap != Gap::kNone &&
         (parts[at].kind != Kind::kWord || parts[at].casing != Casing::kLower);
}

bool Segment::is_called(int at) const {
  const auto is_small = [](char32_t code) { return character(code).upper != code; };
  return at + 1 < size() && spelling(at + 1) == U"(" && parts[at + 1].gap == Gap::kNone &&
         parts[at].casing != Casing::kLower && std::ranges::none_of(spelling(at), is_small);
}

Sequence Segment::identities() const {
  Sequence result(parts.size());
  for (int at = 0; at < size(); ++at) result[at] = identity(at);
  return result;
}

Range Segment::characters_of(Range range) const {
  if (range.size()) return {parts[range.begin].start, parts[range.end - 1].end};
  const int place = range.begin < size() ? parts[range.begin].start : length(text);
  return {place, place};
}

Range Segment::with_first_parts(Range range) const {
  Range characters = characters_of(range);
  for (int at = range.begin; at < range.end; ++at) {
    if (parts[at].first_part >= 0)
      characters.begin = std::min(characters.begin, parts[at].first_part);
  }
  return characters;
}

Range Segment::tokens_in(Range characters) const {
  const auto first = std::ranges::upper_bound(parts, characters.begin, {}, &Subword::end);
  const auto end = characters.size() ? std::ranges::lower_bound(first, parts.end(), characters.end,
                                                                {}, &Subword::start)
                                     : first;
  return {static_cast<int>(first - parts.begin()), static_cast<int>(end - parts.begin())};
}

std::vector<Range> Segment::occurrences(const Segment& phrase) const {
  std::vector<Range> found;
  const auto alike = [](const Subword& a, const Subword& b) { return a.key == b.key; };
  for (int at = 0; phrase.size() && at + phrase.size() <= size(); ++at) {
    if (std::equal(phrase.parts.begin(), phrase.parts.end(), parts.begin() + at, alike)) {
      found.push_back({at, at + phrase.size()});
    }
  }
  return found;
}

SegmentPair::SegmentPair(Text source_text, Text target_text, const Vocabulary& vocabulary)
    : SegmentPair({std::move(source_text), kSource, vocabulary},
                  {std::move(target_text), kTarget, vocabulary}) {}

SegmentPair::SegmentPair(Segment own_source, Segment own_target)
    : source(std::move(own_source)), target(std::move(own_target)) {
  pair_values(source, target);
}

}  // namespace paramatch::learning
