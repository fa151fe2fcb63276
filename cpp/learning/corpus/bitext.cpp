#include "learning/corpus/bitext.h"

#include <algorithm>
#include <numeric>

namespace paramatch::learning {
namespace {

bool is_in_words(TextView date) {
  const auto count = [&](Script script) {
    return std::ranges::count(date, script, [](char32_t code) { return character(code).script; });
  };
  return count(Script::kLetter) > 4 && count(Script::kDigit) > 4;
}

}  // namespace

bool is_learnable(int source_size, int target_size) {
  constexpr int kMostLopsided = 6;
  const auto [shorter, longer] = std::minmax(source_size, target_size);
  return shorter > 0 && longer <= kMaxAlignedTokens && longer <= kMostLopsided * (shorter + 1);
}

bool Bitext::add(UnitText unit) {
  return add(unit, {std::move(unit.source), std::move(unit.target), vocabulary});
}

void Bitext::add_all(std::span<UnitText> units) {
  constexpr size_t kReadAtOnce = 16;  // their parts stay in the cache
  for (size_t count = 0; !units.empty(); units = units.subspan(count)) {
    count = std::min(units.size(), kReadAtOnce);
    std::vector<TextView> texts[2];
    for (const UnitText& unit : units.first(count))
      texts[kSource].push_back(unit.source), texts[kTarget].push_back(unit.target);
    auto sources = vocabulary.tokenizers[kSource]->parts_of_each(texts[kSource]);
    auto targets = vocabulary.tokenizers[kTarget]->parts_of_each(texts[kTarget]);
    for (size_t k = 0; k < count; ++k) {
      UnitText& unit = units[k];
      add(unit, {{std::move(unit.source), std::move(sources[k]), kSource, vocabulary},
                 {std::move(unit.target), std::move(targets[k]), kTarget, vocabulary}});
    }
  }
}

bool Bitext::add(const UnitText& unit, SegmentPair pair) {
  if (!is_learnable(pair.source.size(), pair.target.size())) return false;
  for (const Side which : {kSource, kTarget}) {
    Segment& segment = which == kSource ? pair.source : pair.target;
    WordId previous = kBoundary;
    for (int at = 0; at < segment.size(); ++at) {
      CorpusToken& token = segment.tokens[at];
      if (token.word == kUnknown) token.word = vocabulary.add(segment.parts[at], segment.text);
      if (which == kTarget) {
        vocabulary.observe(previous, token.word, segment.parts[at], segment.text);
        if (token.word == kDate && is_in_words(segment.spelling(at))) date_example_unit = unit.id;
      }
      previous = token.word;
      tokens[which].push_back(token);
    }
    tokens[which].push_back(kBoundaryToken);
    starts[which].push_back(narrow(tokens[which].size()));
  }
  digit_forms.count(pair);
  ids.push_back(unit.id);
  dates.push_back(unit.date);
  return true;
}

void Bitext::link(size_t unit, const Links& links) {
  apply_links(links, tokens_of(kSource, unit), tokens_of(kTarget, unit));
}

void Bitext::keep_text_of(const UnitNumbers& units) {
  std::vector<bool> kept(vocabulary.size());
  for (uint32_t unit = 0; unit < size(); ++unit) {
    const bool stays = std::ranges::binary_search(units, unit);
    for (const Side which : {kSource, kTarget}) {
      for (CorpusToken& token : tokens_of(which, unit)) {
        if (!stays) token = kBoundaryToken;
        kept[token.word] = true;
      }
    }
  }
  vocabulary.keep_spellings_of(kept);
}

Bitext Bitext::only(const UnitNumbers& units) const {
  Bitext part(vocabulary.tokenizers);
  part.vocabulary = vocabulary, part.digit_forms = digit_forms, part.companions = companions;
  part.compound_parts = compound_parts;
  // With room for new units too: each growth would copy all, into pages that must be cleared.
  for (const Side which : {kSource, kTarget})
    part.tokens[which].reserve(tokens[which].size() * 5 / 4);
  for (const uint32_t unit : units) {
    for (const Side which : {kSource, kTarget}) {
      const Sentence sentence = side(which, unit);
      part.tokens[which].insert(part.tokens[which].end(), sentence.begin(), sentence.end() + 1);
      part.starts[which].push_back(narrow(part.tokens[which].size()));
    }
    part.ids.push_back(ids[unit]);
    part.dates.push_back(dates[unit]);
    if (ids[unit] == date_example_unit) part.date_example_unit = date_example_unit;
  }
  part.keep_text_of(part.all_units());
  return part;
}

UnitNumbers Bitext::shuffled(UnitNumbers units, size_t most_tokens) const {
  std::ranges::sort(units, {}, [](uint32_t unit) { return scramble(unit); });
  size_t count = 0;
  for (size_t taken = 0; count < units.size() && taken < most_tokens;)
    taken += target(units[count++]).size;
  units.resize(count);
  return units;
}

UnitNumbers Bitext::sample(UnitNumbers units, size_t most_tokens) const {
  if (tokens[kTarget].size() <= most_tokens) return units;
  units = shuffled(std::move(units), most_tokens);
  std::ranges::sort(units);
  return units;
}

WordCounts Bitext::count_target_words() const {
  std::vector<size_t> seen(vocabulary.size()), unlinked(vocabulary.size());
  for (const CorpusToken& token : tokens[kTarget])
    ++seen[token.word], unlinked[token.word] += !token.linked();
  return {std::move(seen), std::move(unlinked)};
}

UnitNumbers Bitext::all_units() const {
  UnitNumbers units(size());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

}  // namespace paramatch::learning
