#include "learning/completion/writing.h"

#include <numeric>

namespace paramatch::learning::completion {
namespace {

bool is_unspaced(char32_t code) {
  return character(code).script >= Script::kUnspaced || (code >= 0x3000 && code <= 0x303F) ||
         (code >= 0xFF00 && code <= 0xFF65);  // the marks of such scripts
}

Gap usual_gap(const TargetWord& last, const TargetWord& word, const Evidence& evidence) {
  if (last.id != kUnknown && word.id != kUnknown && evidence.statistics.trained())
    return evidence.statistics.vocabulary().usual_gap(last.id, word.id);
  if (word.copy_of > 0 && last.copy_of == word.copy_of - 1)
    return evidence.source.parts[word.copy_of].gap;
  const char32_t before = last.spelling.back(), after = word.spelling[0];
  if (is_unspaced(before) && is_unspaced(after)) return Gap::kNone;
  if (evidence.statistics.trained() && (last.id != kUnknown || word.id != kUnknown))
    return evidence.statistics.vocabulary().usual_gap(last.id, word.id);
  const bool joins = among(before, U"([{/-'’„“") || among(after, U")]}/-.,:;!?…");
  return joins || is_unspaced(before) || is_unspaced(after) ? Gap::kNone : Gap::kSpace;
}

// The source word that it most probably translates, or -1.
int origin_of(const TargetWord& word, const Prefix& prefix) {
  int origin = -1;
  float best = 1e-3F;
  for (const Link& link : word.links) {
    const float own =
        prefix.attention[link.at].near * (link.translates + link.forward + link.resembles);
    if (own > best) best = own, origin = link.at;
  }
  return origin;
}

bool is_in_capitals(const Segment& source, int at) {
  int capitals = 0;
  for (int k = std::max(at - 2, 0); k < std::min(at + 3, source.size()); ++k) {
    if (source.parts[k].kind != Kind::kWord || source.spelling(k).size() < 2) continue;
    if (source.parts[k].casing != Casing::kUpper) return false;
    ++capitals;
  }
  return capitals > 0;
}

std::array<float, 4> casing_votes(const Votes& votes, bool is_spaced, const Prefix& prefix,
                                  const Evidence& evidence) {
  const TargetWord &word = evidence.words[votes.word], &last = evidence.words[prefix.back(0)];
  const Segment& source = evidence.source;
  std::array<float, 4> casings = votes.casings;
  const auto add = [&](Casing casing, float weight) {
    casings[static_cast<int>(casing)] += weight;
  };
  const float seen = std::accumulate(casings.begin(), casings.end(), 0.0F);
  if (last.is_modifier) return add(Casing::kLower, 1 + seen), casings;
  add(word.casing, 0.3F);
  const int origin = origin_of(word, prefix);
  const auto focus = std::ranges::max_element(prefix.attention, {}, &Attention::near);
  const int place = origin >= 0 ? origin : static_cast<int>(focus - prefix.attention.begin());
  const bool is_first = std::ranges::all_of(prefix.words, [&](int earlier) {
    return evidence.words[earlier].is_mark || evidence.words[earlier].is_value;
  });
  const auto first = std::ranges::find(source.parts, Kind::kWord, &Subword::kind);
  if (is_in_capitals(source, place)) {
    add(Casing::kUpper, 1 + 0.5F * seen);
  } else if (is_first && first != source.parts.end()) {
    const bool source_has_capital = first->casing != Casing::kLower;
    add(source_has_capital && word.casing == Casing::kLower ? Casing::kTitle : word.casing,
        10 + seen * (prefix.size() > 0));
  } else if (is_spaced && last.is_mark && among(last.spelling.back(), U".!?") &&
             word.casing == Casing::kLower) {
    add(Casing::kTitle, 1);
  } else if (origin > 0 && source.parts[origin].casing != Casing::kLower) {
    const bool is_copy =
        word.copy_of >= 0 && source.identity(word.copy_of) == source.identity(origin);
    if (is_copy) add(source.parts[origin].casing, 1 + 0.5F * seen);
  }
  return casings;
}

}  // namespace

Writing writing_of(const Votes& votes, const Prefix& prefix, const Evidence& evidence) {
  if (votes.word == kEnd) return {Gap::kNone, 0, Casing::kLower, 0};
  const TargetWord &word = evidence.words[votes.word], &last = evidence.words[prefix.back(0)];
  std::array<float, 4> gaps = votes.gaps;
  if (!prefix.size() || last.is_modifier) {
    gaps = {1};
  } else {
    gaps[static_cast<int>(usual_gap(last, word, evidence))] += 0.3F;
  }

  const auto winner = [](const auto& all) { return std::ranges::max_element(all) - all.begin(); };
  const auto others = [](const auto& all) {
    return 1 - all[0] / std::accumulate(all.begin(), all.end(), 0.0F);
  };
  const auto casings = casing_votes(votes, winner(gaps) > 0, prefix, evidence);
  Writing writing{static_cast<Gap>(winner(gaps)), others(gaps),
                  static_cast<Casing>(winner(casings)), others(casings)};
  if (word.is_value || word.is_mark) writing.casing = Casing::kMixed;
  if (writing.casing == Casing::kMixed)
    writing.capitalised = character(word.spelling[0]).lower != word.spelling[0];
  return writing;
}

Text spelled(const TargetWord& word, Casing casing, char32_t apostrophe,
             const Tokenizer& language) {
  Text text = language.recased(word.spelling, casing);
  if (!word.is_mark && !word.is_value) std::ranges::replace_if(text, is_apostrophe, apostrophe);
  return text;
}

}  // namespace paramatch::learning::completion
