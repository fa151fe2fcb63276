#include "bitext.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr Cell kBlank{kBoundary, 0, 0, 0, UINT8_MAX, 0};

bool in_words(TextView date) {
  const auto count = [&](Script script) {
    return std::count_if(date.begin(), date.end(),
                         [&](char32_t code) { return character(code).script == script; });
  };
  return count(Script::kLetter) > 4 && count(Script::kDigit) > 4;
}

void widen(Cell& cell, int position) {
  cell.first = std::min(cell.first, static_cast<uint8_t>(position));
  cell.last = std::max(cell.last, static_cast<uint8_t>(position));
}

}  // namespace

void apply_links(const Links& links, Cell* source, int source_size, Cell* target, int target_size) {
  const auto clear = [](Cell& cell) { cell.first = kBlank.first, cell.last = kBlank.last; };
  std::for_each(source, source + source_size, clear);
  std::for_each(target, target + target_size, clear);
  for (const auto& [i, j] : links) {
    if (i < 0 || i >= source_size || j < 0 || j >= target_size) continue;
    widen(source[i], j);
    widen(target[j], i);
  }
}

Word Vocabulary::find(const Token& token) const {
  if (token.kind == Kind::kNumber) return token.separated ? kDecimal : kInteger;
  if (token.kind == Kind::kDate) return kDate;
  if (token.literal()) return token.kind == Kind::kCode ? kCode : kPlaceholder;
  return std::max<Word>(ids_.get(token.key), kUnknown);
}

Word Vocabulary::add(const Token& token, TextView text) {
  const Word known = find(token);
  if (known != kUnknown || entries_.size() >> kWordBits) return known;
  Entry entry;
  Word& stem = stems_[token.stem];
  if (stem == 0) stem = static_cast<Word>(stems() - 1);
  entry.stem = stem;
  entry.punctuation = token.kind == Kind::kPunctuation;
  entry.modifier = token.modifier;
  spell(entry, token, text);
  entries_.push_back(entry);
  return ids_[token.key] = static_cast<Word>(entries_.size() - 1);
}

void Vocabulary::spell(Entry& entry, const Token& token, TextView text) {
  entry.start = static_cast<uint32_t>(letters_.size());
  for (int at = token.start; at < token.end; ++at) {
    if (at != token.accelerator) letters_.push_back(text[at]);
  }
  entry.size = static_cast<uint32_t>(letters_.size()) - entry.start;
}

void Vocabulary::observe(Word previous, Word word, const Token& token, TextView text) {
  if (token.kind == Kind::kWord && is_apostrophe(text[token.end - 1])) {
    apostrophe_.cast(text[token.end - 1]);
  }
  if (previous == kBoundary) return;
  Entry& entry = entries_[word];
  entry.head |= modifier(previous);
  if (modifier(previous)) return;
  const bool ordinary = word >= kFirstWord && !entry.punctuation;
  if (ordinary && !(punctuation(previous) && token.casing == Casing::kTitle)) {
    if (entry.casing.lead == 0 && token.casing == Casing::kMixed) spell(entry, token, text);
    entry.casing.cast(token.casing);
  }
  // A gap says little about a word when its neighbour is the kind that dictates it.
  const bool dictated = punctuation(previous) || entries_[previous].after.winner == Gap::kNone;
  if (!ordinary || !dictated) entry.before.cast(token.gap);
  if (!entry.punctuation) entries_[previous].after.cast(token.gap);
  if (!ordinary || previous < kFirstWord || punctuation(previous)) {
    gaps_[pair_key(previous, word)].cast(token.gap);
  }
}

Gap Vocabulary::usual_gap(Word previous, Word word) const {
  if (const auto& seen = gaps_.get(pair_key(previous, word)); seen.lead > 1) return seen.winner;
  const auto &after = entries_[previous].after, &before = entries_[word].before;
  if (after.lead && after.winner == Gap::kNone && previous >= kFirstWord) return Gap::kNone;
  if (before.lead && before.winner != Gap::kSpace && word >= kFirstWord) return before.winner;
  const bool elided =
      previous >= kFirstWord && !punctuation(previous) && is_apostrophe(spelling(previous).back());
  if (elided) return Gap::kNone;
  if (after.lead && punctuation(previous)) return after.winner;
  for (const Word neighbour : {previous, word}) {
    if (neighbour >= kFirstWord && character(spelling(neighbour)[0]).script >= Script::kUnspaced) {
      return before.lead && neighbour == previous ? before.winner : Gap::kNone;
    }
  }
  return Gap::kSpace;
}

Segment::Segment(Text whole, int side, const Vocabulary& vocabulary)
    : text(std::move(whole)), tokens(split(text)) {
  vocabulary.calendars[side].join_dates(text, tokens);
  if (side == 1) vocabulary.compounds.cut(text, tokens);
  cells.assign(tokens.size(), kBlank);
  for (int at = 0; at < size(); ++at) {
    cells[at].word = vocabulary.find(tokens[at]);
    cells[at].gap = static_cast<uint32_t>(tokens[at].gap);
    cells[at].casing = static_cast<uint32_t>(tokens[at].casing);
  }
}

std::vector<uint32_t> Segment::identities() const {
  std::vector<uint32_t> result(tokens.size());
  for (int at = 0; at < size(); ++at) result[at] = identity(at);
  return result;
}

void find_twins(Segment& source, Segment& target) {
  uint32_t twins = 0;
  for (int j = 0; j < target.size(); ++j) {
    const Token& token = target.tokens[j];
    if (!token.literal()) continue;
    Cell& cell = target.cells[j];
    bool verbatim = false;
    for (int i = 0; i < source.size(); ++i) {
      if (source.tokens[i].kind != token.kind || source.tokens[i].stem != token.stem) continue;
      if (!source.cells[i].twin && !cell.twin && twins < 127) cell.twin = ++twins;
      if (!cell.twin) cell.twin = source.cells[i].twin;
      source.cells[i].twin = cell.twin;
      verbatim |= source.tokens[i].key == token.key;
    }
    if (!cell.twin) {
      cell.word = kStray;
    } else if (!verbatim && token.separated && token.kind == Kind::kNumber) {
      cell.word = kLocalised;
    }
  }
}

bool Bitext::add(int64_t id, Text source_text, Text target_text) {
  std::array<Segment, 2> pair{Segment(std::move(source_text), 0, vocabulary),
                              Segment(std::move(target_text), 1, vocabulary)};
  const int shorter = std::min(pair[0].size(), pair[1].size());
  const int longer = std::max(pair[0].size(), pair[1].size());
  if (shorter == 0 || longer > kMaxTokens || longer > 6 * shorter + 6) return false;
  find_twins(pair[0], pair[1]);
  for (int which = 0; which < 2; ++which) {
    Segment& segment = pair[which];
    Word previous = kBoundary;
    for (int at = 0; at < segment.size(); ++at) {
      Cell& cell = segment.cells[at];
      if (cell.word == kUnknown) cell.word = vocabulary.add(segment.tokens[at], segment.text);
      if (which == 1) vocabulary.observe(previous, cell.word, segment.tokens[at], segment.text);
      if (which == 1 && cell.word == kDate && in_words(segment.spelling(at))) {
        date_example.assign(segment.spelling(at).begin(), segment.spelling(at).end());
      }
      previous = cell.word;
      cells[which].push_back(cell);
    }
    cells[which].push_back(kBlank);
    starts[which].push_back(static_cast<uint32_t>(cells[which].size()));
  }
  ids.push_back(id);
  return true;
}

void Bitext::link(size_t unit, const Links& links) {
  apply_links(links, &cells[0][starts[0][unit]], source(unit).size, &cells[1][starts[1][unit]],
              target(unit).size);
}

}  // namespace paramatch::learning
