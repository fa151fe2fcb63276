#include "learning/completion/prefix.h"

#include <numeric>

namespace paramatch::learning::completion {
namespace {

constexpr float kOrderTrust = 0.7F;  // below 1, as the pairs of words are not independent
constexpr float kEditDecay = 0.85F;
constexpr float kSkipCost = 0.7F;  // of a word of the suggestion

}  // namespace

std::vector<float> origins_of(int number, const Prefix& prefix, Evidence& evidence) {
  const TargetWord& word = evidence.words[number];
  const Statistics& statistics = evidence.statistics;
  std::vector<float> chances(evidence.source.size());
  // A content word that nothing explains probably translates the nearest rare word.
  for (int at = 0; at < length(chances) && !word.is_function_word && !word.is_mark; ++at) {
    const SourceWord& source = evidence.source_words[at];
    if (!word.is_value && evidence.source.parts[at].kind == Kind::kWord)
      chances[at] = 0.01F * source.rarity * source.rarity * source.need;
  }
  for (const Link& link : evidence.words.all_links(number)) {
    chances[link.at] += 0.5F * link.translates + 0.3F * link.forward + 0.2F * link.backward +
                        0.3F * link.resembles * link.resembles;
  }
  float total = 3e-4F;
  if (word.is_function_word)
    total +=
        0.1F * statistics.lexicon.unlinked_share(kTarget, statistics.vocabulary().stem(word.id));
  for (int at = 0; at < length(chances); ++at) total += chances[at] *= prefix.attention[at].near;
  for (float& chance : chances) chance /= total;
  return chances;
}

Prefix::Prefix(const Evidence& evidence)
    : attention(evidence.source.size()), distances(evidence.suggestion.size()) {
  for (int j = 0; j < length(distances); ++j) distances[j] = kSkipCost * static_cast<float>(j);
  for (int at = 0; at < length(attention); ++at)
    attention[at].pending = 0.97F * evidence.source_words[at].need;
  attend(evidence);
}

Prefix::Prefix(const Prefix& before, int next, Evidence& evidence) : Prefix(before) {
  cover(evidence, next);
  words.push_back(next);
  attend(evidence);
  for (int j = 0; j < length(distances); ++j) {
    distances[j] = kEditDecay * before.distances[j] + 1;
    if (j == 0) continue;
    const VoterToken& token = evidence.suggestion[j - 1];
    const float change = token.word == next                            ? 0
                         : token.symbol == evidence.words.symbol(next) ? 0.3F
                                                                       : 1.1F;
    distances[j] = std::min({distances[j], kEditDecay * before.distances[j - 1] + change,
                             distances[j - 1] + kSkipCost});
  }
}

void Prefix::cover(Evidence& evidence, int number) {
  std::vector<float> origins = origins_of(number, *this, evidence);
  const TargetWord& word = evidence.words[number];
  last_link = std::accumulate(origins.begin(), origins.end(), 0.0F);
  std::vector<float> covered = origins;
  // What a word is only guessed to translate stays partly open.
  for (float& share : covered) share *= 0.5F;
  for (const Link& link : word.links) covered[link.at] = origins[link.at];
  // One word may translate two neighbours, as a compound does.
  for (const Link& link : word.links) {
    for (const int beside : {link.at - 1, link.at + 1}) {
      if (beside >= 0 && beside < length(origins) && !word.is_value)
        covered[link.at] = std::max(covered[link.at], origins[beside] * link.translates);
    }
  }
  for (int at = 0; at < length(origins); ++at) {
    const bool in_part = word.is_function_word && !evidence.source_words[at].is_function_word &&
                         !word.is_mark && character(word.spelling[0]).script < Script::kUnspaced;
    attention[at].open = std::max(0.0F, attention[at].open - covered[at] * (in_part ? 0.5F : 1.1F));
    attention[at].staying = origins[at] + (1 - last_link) * attention[at].staying;
  }
  if (origins.empty()) return;
  const auto origin = static_cast<int>(std::ranges::max_element(origins) - origins.begin());
  if (origins[origin] < 0.4F) return;
  last = origin;
  // A word that should have come before this one was probably left out.
  for (int at = 0; at < std::min(length(origins), origin + kFarthestSwap + 1); ++at) {
    const float order =
        evidence.source_words[origin].goes_before[std::max(kFarthestSwap + at - origin, 0)];
    const float kept = attention[at].pending * std::exp(0.4F * origins[origin] * order);
    attention[at].pending = kept / (kept + 1 - attention[at].pending);
  }
}

void Prefix::attend(const Evidence& evidence) {
  const auto due = [&](int at) {
    const SourceWord& word = evidence.source_words[at];
    return attention[at].open * attention[at].pending * (word.is_function_word ? 0.5F : 1);
  };
  float placed = 0;
  for (const Attention& one : attention) placed += one.staying;
  float carried = 1 - placed, passed = carried, first = 1, jumps = 1e-3F, leftmost = 1e-3F;
  remaining = remaining_ahead = 0;
  for (int at = 0; at < length(attention); ++at) {
    Attention& own = attention[at];
    jumps += own.ahead = carried * (own.open + 0.02F);
    leftmost += own.leftmost = first * own.open;
    remaining += due(at), remaining_ahead += due(at) * passed;
    carried = carried * (0.92F - 0.55F * due(at)) + own.staying;
    first *= 1 - 0.55F * due(at);
    passed += own.staying;
  }
  carried = 0;
  for (int at = length(attention) - 1; at >= 0; --at) {
    const bool is_left_out = evidence.source_words[at].is_function_word;
    jumps += attention[at].behind =
        carried * (attention[at].open + 0.01F) * (is_left_out ? 0.2F : 1);
    carried = carried * (0.75F - 0.35F * due(at)) + attention[at].staying;
  }
  float ready = 1e-4F, far_left = 0;
  std::vector<float> dues(attention.size());
  for (int at = 0; at < length(attention); ++at) dues[at] = due(at);
  for (int at = 0; at < length(attention); ++at) {
    Attention& own = attention[at];
    if (at > kFarthestSwap) far_left += dues[at - kFarthestSwap - 1];
    float order = -4 * far_left;
    for (int other = std::max(at - kFarthestSwap, 0);
         other < std::min(length(attention), at + kFarthestSwap + 1); ++other)
      order += dues[other] * evidence.source_words[at].goes_before[kFarthestSwap + other - at];
    own.readiness = std::max(kOrderTrust * order, -20.0F);
    ready += own.ready = own.open * own.pending * std::exp(own.readiness);
  }
  for (Attention& own : attention) {
    own.ahead /= jumps, own.behind /= jumps, own.leftmost /= leftmost, own.ready /= ready;
    own.near = 0.5F * (own.ahead + own.behind + own.ready) + 0.15F * own.staying +
               0.03F * own.leftmost + 0.002F * own.open;
  }
}

}  // namespace paramatch::learning::completion
