#include "learning/checking/evidence.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kOwnUnitSamples = 32;
constexpr size_t kShortestRoot = 4, kLongestRoot = 6;

Text folded(TextView text) {
  Text result(text);
  for (char32_t& code : result) code = character(code).folded;
  return result;
}

Hash hash_of_words(Sentence sentence) {
  Hash hash = 0;
  for (const CorpusToken& token : sentence) hash = combine(hash, token.word);
  return hash;
}

}  // namespace

Evidence::Evidence(const MemorySet& memories, const SegmentPair& pair)
    : pair_(pair), table_(memories, pair.source), folded_target_(folded(pair.target.text)) {
  // A word has its mnemonic first, so that its letters stay together and in their token.
  for (const Subword& part : pair.target.parts) {
    if (part.accelerator <= part.start || part.accelerator >= part.end) continue;
    const auto first = folded_target_.begin();
    std::rotate(first + part.start, first + part.accelerator, first + part.accelerator + 1);
  }
  const Statistics& statistics = memories.statistics();
  if (!statistics.trained() || pair.source.size() == 0) return;
  // A learned pair is among the occurrences of each of its phrases, so look at the rarest word's.
  const auto rarest = std::ranges::min_element(pair.source.tokens, {}, [&](const CorpusToken& one) {
    return statistics.phrases.frequency(one.word);
  });
  const int size = std::min(pair.source.size(), kMaxPhrase);
  const int begin =
      std::min(static_cast<int>(rarest - pair.source.tokens.begin()), pair.source.size() - size);
  for (const Example& example : table_.examples({begin, begin + size}, kOwnUnitSamples))
    is_learned_ |= example.memory == memories.base && !example.recent && is_own(example);
}

bool Evidence::is_own(const Example& example) const {
  const Vocabulary& vocabulary = example.statistics->vocabulary();
  const auto same = [&](Sentence sentence, const Segment& segment) {
    return std::ranges::equal(sentence, segment.parts, [&](const auto& token, const auto& part) {
      return token.word < kFirstWord ? part.is_value() || token.word == kUnknown
                                     : vocabulary.key(token.word) == part.key;
    });
  };
  if (example.recent) return example.recent->source.text == pair_.source.text;
  return same(example.source, pair_.source) && same(example.target, pair_.target);
}

const std::vector<Example>& Evidence::examples(Range phrase, uint32_t limit) {
  examples_.clear();
  std::vector<Hash> seen;
  for (const Example& example : table_.examples(phrase, limit)) {
    const Hash hash = combine(hash_of_words(example.source), hash_of_words(example.target));
    if (std::ranges::find(seen, hash) != seen.end() || is_own(example)) continue;
    seen.push_back(hash);
    examples_.push_back(example);
  }
  return examples_;
}

Range Evidence::find_in_target(const Example& example, int j) const {
  const TextView spelling = example.recent
                                ? example.recent->target.spelling(j)
                                : example.statistics->vocabulary().spelling(example.target[j].word);
  const size_t root = std::clamp(spelling.size(), kShortestRoot + 2, kLongestRoot + 2) - 2;
  if (spelling.size() >= kShortestRoot) {
    const size_t at = folded_target_.find(folded(spelling.substr(0, root)));
    if (at == Text::npos) return {};
    return pair_.target.tokens_in({static_cast<int>(at), static_cast<int>(at + root)});
  }
  for (int at = 0; at < pair_.target.size(); ++at) {
    const TextView own = pair_.target.spelling(at);
    if (own.size() <= spelling.size() + 2 && shared_beginning(own, spelling) == length(spelling))
      return {at, at + 1};
  }
  return {};
}

}  // namespace paramatch::learning
