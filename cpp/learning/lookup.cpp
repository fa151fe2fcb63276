#include "lookup.h"

#include <algorithm>

#include "spacing.h"
#include "wording.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kSamples = 64;
constexpr float kLeastShare = 0.5F;  // of a wording's translations, to confirm one
constexpr uint32_t kFrequent = 3;

Range tokens_in(const Segment& text, Range characters) {
  Range tokens;
  while (tokens.begin < text.size() && text.tokens[tokens.begin].end <= characters.begin)
    ++tokens.begin;
  tokens.end = tokens.begin;
  while (tokens.end < text.size() && text.tokens[tokens.end].start < characters.end) ++tokens.end;
  return tokens;
}

bool same_words(Cells a, Range in_a, Cells b, Range in_b) {
  return std::equal(&a[in_a.begin], &a[in_a.end], &b[in_b.begin], &b[in_b.end],
                    [](const Cell& x, const Cell& y) { return x.word == y.word; });
}

struct Rendering {
  Cells target;
  Range range;
};

// The translations of a sample of a phrase's occurrences, where they stand together.
std::vector<Rendering> renderings(const Knowledge& knowledge, PhraseIndex::Found found) {
  const Bitext& bitext = *knowledge.bitext;
  std::vector<PhraseIndex::Place> places;
  knowledge.phrases.sample(bitext, found, kSamples, places);
  std::vector<Rendering> all;
  for (const auto [unit, begin] : places) {
    const Cells target = bitext.target(unit);
    if (const auto range =
            translation_of(bitext.source(unit), target, {begin, begin + found.words})) {
      all.push_back({target, *range});
    }
  }
  return all;
}

float share_of(const std::vector<Rendering>& all, const Rendering& wanted) {
  const auto count = std::ranges::count_if(all, [&](const Rendering& seen) {
    return same_words(seen.target, seen.range, wanted.target, wanted.range);
  });
  return static_cast<float>(count) / static_cast<float>(std::max<size_t>(all.size(), 1));
}

std::optional<Text> usual_translation(const Knowledge& knowledge, PhraseIndex::Found found) {
  const std::vector<Rendering> all = renderings(knowledge, found);
  if (all.size() < kFrequent) return std::nullopt;
  const auto usual =
      std::ranges::max_element(all, {}, [&](const Rendering& r) { return share_of(all, r); });
  if (!usual->range.size() || share_of(all, *usual) < 0.4F) return std::nullopt;
  const Vocabulary& vocabulary = knowledge.vocabulary();
  Text text;
  for (int j = usual->range.begin; j < usual->range.end; ++j) {
    const Cell& cell = usual->target[j];
    if (cell.word < kFirstWord) return std::nullopt;
    if (j + 1 == usual->range.end && vocabulary.modifier(cell.word)) return std::nullopt;
    const bool opens_with_head =
        text.empty() && j && vocabulary.modifier(usual->target[j - 1].word);
    if (!text.empty()) text += spelled(static_cast<Gap>(cell.gap));
    text += recased(vocabulary.spelling(cell.word), j && !opens_with_head
                                                        ? static_cast<Casing>(cell.casing)
                                                        : vocabulary.usual_casing(cell.word));
  }
  return text;
}

}  // namespace

std::vector<std::vector<Range>> aligned_spans(const Knowledge& knowledge, Text source, Text target,
                                              int side, const std::vector<Range>& spans) {
  const AlignedPair pair = knowledge.aligned(std::move(source), std::move(target));
  const Segment &own = side ? pair.target : pair.source, &other = side ? pair.source : pair.target;
  std::vector<std::vector<Range>> found(spans.size());
  for (size_t k = 0; k < spans.size() && pair.aligned; ++k) {
    const Range tokens = tokens_in(own, spans[k]);
    std::vector<Range> runs;
    bool open = false;  // only words without links have come since the last run
    for (int j = 0; j < other.size(); ++j) {
      const Cell& cell = other.cells[j];
      if (!cell.linked()) continue;
      const bool inside = tokens.contains(cell.first) || tokens.contains(cell.last);
      if (inside && !open) runs.push_back({j, j});
      if (inside) runs.back().end = j + 1;
      open = inside;
    }
    for (const Range run : runs) found[k].push_back(characters_of(other, run));
  }
  return found;
}

// The widest context in which the memory has the wording decides: "bank" may be "rive" elsewhere.
bool confirms(const Knowledge& knowledge, Text query_text, Range wording, Text source, Range stored,
              Text target) {
  const AlignedPair pair = knowledge.aligned(std::move(source), std::move(target));
  const Segment query(std::move(query_text), 0, knowledge.vocabulary());
  const Range now = tokens_in(query, wording), old = tokens_in(pair.source, stored);
  if (!pair.aligned) return false;
  for (const auto& [left, right] : {std::pair(1, 1), {0, 1}, {1, 0}, {0, 0}}) {
    const Range phrase{now.begin - left, now.end + right}, own{old.begin - left, old.end + right};
    if (std::min(phrase.begin, own.begin) < 0 || phrase.end > query.size() ||
        own.end > pair.source.size())
      continue;
    if (left && query.cells[phrase.begin].word != pair.source.cells[own.begin].word) continue;
    if (right && query.cells[phrase.end - 1].word != pair.source.cells[own.end - 1].word) continue;
    const auto range = translation_of(pair.source.cells, pair.target.cells, own);
    if (!range || !range->size() || !phrase.size()) continue;
    const auto all =
        renderings(knowledge, knowledge.phrases.find(*knowledge.bitext, query.cells, phrase));
    if (!all.empty()) return share_of(all, {pair.target.cells, *range}) >= kLeastShare;
  }
  return false;
}

std::vector<std::pair<Range, Text>> phrases_in(const Knowledge& knowledge, Text whole) {
  const Segment text(std::move(whole), 0, knowledge.vocabulary());
  std::vector<std::pair<Range, Text>> found;
  std::vector<bool> taken(text.size());
  const auto telling = [&](int at) {
    return text.tokens[at].kind == Kind::kWord && knowledge.rarity(text.cells[at].word) > 0.36F;
  };
  for (int size = kMaxPhrase; size >= 2; --size) {
    for (int begin = 0, end = size; end <= std::min(text.size(), kLongestSegment); ++begin, ++end) {
      if (!telling(begin) || !telling(end - 1) || taken[begin] || taken[end - 1]) continue;
      const auto occurrences = knowledge.phrases.find(*knowledge.bitext, text.cells, {begin, end});
      if (occurrences.size() < kFrequent) continue;
      if (std::optional<Text> translation = usual_translation(knowledge, occurrences)) {
        found.emplace_back(characters_of(text, {begin, end}), std::move(*translation));
        std::fill(taken.begin() + begin, taken.begin() + end, true);
      }
    }
  }
  return found;
}

}  // namespace paramatch::learning
