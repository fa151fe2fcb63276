#include "learning/checking/repetitions.h"

namespace paramatch::learning {
namespace {

constexpr int kFewestRepeatedTokens = 4;
constexpr float kConfidenceOfRepetition = 0.8F;

// The first stretch that passes a test and is the same as the one just before it.
template <class Test>
std::optional<Range> repeated_stretch(const Segment& text, Test test) {
  for (int size = text.size() / 2; size > 0; --size) {
    for (int at = size, alike = 0; at < text.size(); ++at) {
      alike = text.parts[at].key == text.parts[at - size].key ? alike + 1 : 0;
      if (alike == size && test(Range{at + 1 - size, at + 1})) return Range{at + 1 - size, at + 1};
    }
  }
  return std::nullopt;
}

int words_in(const Segment& text, Range tokens) {
  return static_cast<int>(std::ranges::count(
      std::span(text.parts).subspan(tokens.begin, tokens.size()), Kind::kWord, &Part::kind));
}

}  // namespace

std::optional<Fault> find_repetition(const Statistics& statistics, const SegmentPair& pair) {
  const auto& [source, target, aligned] = pair;
  const auto found = repeated_stretch(target, [&](Range tokens) {
    if (tokens.size() > 1) return words_in(target, tokens) >= kFewestRepeatedTokens;
    // "Nous nous" is in the memory, and "le le" is not.
    const WordId word = target.tokens[tokens.begin].word;
    return statistics.trained() && statistics.is_small_word(word) &&
           target.parts[tokens.begin].casing == Casing::kLower &&
           !statistics.ngrams.has(word, word);
  });
  if (!found ||
      repeated_stretch(source, [&](Range tokens) { return words_in(source, tokens) > 0; }))
    return std::nullopt;
  return fault_at(FaultKind::kRepetition, pair, kTarget, *found, kConfidenceOfRepetition);
}

}  // namespace paramatch::learning
