#include "learning/paraphrases/confirmation.h"

#include "learning/model/phrase_table.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kConfirmationSamples = 64;
constexpr float kLeastConfirmingShare = 0.5F;

// Of the phrase's translations that stand together, the share that are these words of the target.
std::optional<float> share_translated_as(PhraseTable& table, Range phrase, const Segment& target,
                                         Range wanted) {
  float all = 0, same = 0;
  for (const Example& example : table.examples(phrase, kConfirmationSamples)) {
    const std::optional<Range> range =
        translation_of(example.source, example.target, example.phrase);
    if (!range) continue;
    bool alike = range->size() == wanted.size();
    for (int k = 0; alike && k < wanted.size(); ++k) {
      const OutputWord word = table.word_of(example, range->begin + k);
      alike = is_value(word.word) ? word.word == target.tokens[wanted.begin + k].word
                                  : word.identity == target.identity(wanted.begin + k);
    }
    ++all;
    same += alike;
  }
  return all > 0 ? std::optional(same / all) : std::nullopt;
}

}  // namespace

// The widest context in which the memory has the wording decides: "bank" may be "rive" elsewhere.
bool confirms(const MemorySet& memories, Text query_text, Range wording, Text source, Range stored,
              Text target) {
  const Statistics& statistics = memories.statistics();
  const SegmentPair pair = statistics.aligned(std::move(source), std::move(target));
  if (!pair.aligned) return false;
  const Segment query(std::move(query_text), kSource, statistics.vocabulary());
  const Range now = query.tokens_in(wording), old = pair.source.tokens_in(stored);
  PhraseTable table(memories, query);
  for (const auto& [left, right] : {std::pair(1, 1), {0, 1}, {1, 0}, {0, 0}}) {
    const Range phrase{now.begin - left, now.end + right}, own{old.begin - left, old.end + right};
    if (std::min(phrase.begin, own.begin) < 0 || phrase.end > query.size()) continue;
    if (own.end > pair.source.size() || !phrase.size() || phrase.size() > kMaxPhrase) continue;
    if (left && query.tokens[phrase.begin].word != pair.source.tokens[own.begin].word) continue;
    if (right && query.tokens[phrase.end - 1].word != pair.source.tokens[own.end - 1].word)
      continue;
    const auto range = translation_of(pair.source.tokens, pair.target.tokens, own);
    if (!range || !range->size()) continue;
    if (const auto share = share_translated_as(table, phrase, pair.target, *range)) {
      return *share >= kLeastConfirmingShare;
    }
  }
  return false;
}

}  // namespace paramatch::learning
