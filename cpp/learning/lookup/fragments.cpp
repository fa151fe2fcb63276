#include "learning/lookup/fragments.h"

#include <algorithm>

#include "learning/corpus/spacing.h"
#include "learning/model/phrase_table.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kSamples = 64;
constexpr float kFewestExamples = 2, kLeastShare = 0.35F;
constexpr float kLeastEdgeRarity = 0.36F;

bool is_worth_offering(const PhrasePair& pair) {
  if (pair.words.empty() || pair.unlinked_edge == 1 || pair.words.back().is_modifier())
    return false;
  if (std::ranges::any_of(pair.words, is_value, &OutputWord::word)) return false;
  return pair.in_job ||
         (pair.chance >= kLeastShare && (pair.is_recent || pair.count > kFewestExamples));
}

Text written(const PhrasePair& pair, const Tokenizer& language) {
  Text text;
  bool in_compound = false;
  for (const OutputWord& word : pair.words) {
    if (!text.empty()) text += spelled(word.gap.value_or(Gap::kSpace));
    text += language.recased(word.spelling, in_compound ? Casing::kLower : word.casing);
    in_compound = word.is_modifier();
  }
  return text;
}

}  // namespace

std::vector<Fragment> fragments_in(const MemorySet& memories, Text whole) {
  const Statistics& statistics = memories.statistics();
  const Segment text(std::move(whole), kSource, statistics.vocabulary());
  PhraseTable table(memories, text);
  std::vector<Fragment> found;
  std::vector<bool> taken(text.size());
  const auto may_be_edge = [&](int at) {
    return !taken[at] && text.parts[at].kind == Kind::kWord &&
           statistics.rarity(text.tokens[at].word) > kLeastEdgeRarity;
  };
  for (int size = kMaxPhrase; size >= 2; --size) {
    for (Range phrase{0, size}; phrase.end <= text.size(); ++phrase.begin, ++phrase.end) {
      if (!may_be_edge(phrase.begin) || !may_be_edge(phrase.end - 1) ||
          !text.has_whole_words(phrase))
        continue;
      std::vector<PhrasePair> pairs = table.translations(phrase, kSamples);
      const auto is_whole = [&](const PhrasePair& pair) {
        return is_worth_offering(pair) && pair.link_chances[0] > 0 &&
               pair.link_chances[size - 1] > 0;
      };
      std::ranges::stable_sort(pairs, std::greater<>(), [](const PhrasePair& pair) {
        return std::tuple(pair.in_job, pair.count, pair.is_newest);
      });
      const auto best = std::ranges::find_if(pairs, is_whole);
      if (best == pairs.end()) continue;
      found.push_back({text.characters_of(phrase),
                       written(*best, *statistics.vocabulary().tokenizers[kTarget]), best->unit});
      std::fill(taken.begin() + phrase.begin, taken.begin() + phrase.end, true);
    }
  }
  return found;
}

}  // namespace paramatch::learning
