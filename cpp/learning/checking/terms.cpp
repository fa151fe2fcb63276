#include "learning/checking/terms.h"

namespace paramatch::learning {
namespace {

constexpr int kLongestTerm = 3;
constexpr uint32_t kTermSamples = 24;
constexpr int kFewestTermExamples = 8;
constexpr int kFewestJobExamples = 2, kFewestJobExamplesOfWord = 4;
constexpr float kLeastTermShare = 0.95F;
constexpr float kLeastCohesion = 0.2F;  // of the uses of a term's rarer end

struct UsualWording {
  Text text;
  int examples = 0;
};

bool is_content_in(const Example& example, int j) {
  const WordId word = example.target[j].word;
  if (example.recent && word == kUnknown)
    return example.recent->target.parts[j].kind == Kind::kWord;
  return example.statistics->vocabulary().is_word(word) &&
         !example.statistics->is_omissible(kTarget, word) &&
         !example.statistics->is_small_word(word);
}

Text wording_of(const Evidence& evidence, const Example& example, Range range) {
  while (!is_content_in(example, range.begin)) ++range.begin;
  while (!is_content_in(example, range.end - 1)) --range.end;
  Text text;
  for (int j = range.begin; j < range.end; ++j) {
    if (j > range.begin && static_cast<Gap>(example.target[j].gap) != Gap::kNone) text += U' ';
    const size_t start = text.size();
    text += evidence.word_of(example, j).spelling;
    if (j > range.begin && evidence.word_of(example, j - 1).is_modifier() && start < text.size())
      text[start] = character(text[start]).lower;
  }
  return text;
}

// The commonest translation, if nearly all examples share a word with it that the target lacks.
std::optional<UsualWording> missing_wording(Evidence& evidence, Range phrase, int job,
                                            bool job_only) {
  std::vector<Example> examples = evidence.examples(phrase, kTermSamples);
  const auto in_job = [&](const Example& example) { return example.memory == job; };
  const bool job_decides =
      std::ranges::count_if(examples, in_job) >=
      (job_only && phrase.size() == 1 ? kFewestJobExamplesOfWord : kFewestJobExamples);
  if (job_only && !job_decides) return std::nullopt;
  if (job_decides) std::erase_if(examples, std::not_fn(in_job));
  if (length(examples) < (job_decides ? kFewestJobExamples : kFewestTermExamples))
    return std::nullopt;
  std::vector<UsualWording> wordings;
  std::vector<TextView> lacked;
  for (const Example& example : examples) {
    const auto range = translation_of(example.source, example.target, example.phrase);
    const size_t before = lacked.size();
    bool has_content = false;
    for (int j = range ? range->begin : 0; range && j < range->end; ++j) {
      if (!is_content_in(example, j)) continue;
      has_content = true;
      if (!evidence.find_in_target(example, j).size())
        lacked.push_back(evidence.word_of(example, j).spelling);
    }
    if (!has_content) continue;
    if (lacked.size() == before) return std::nullopt;  // the memories know this wording too
    Text text = wording_of(evidence, example, *range);
    auto known = std::ranges::find(wordings, text, &UsualWording::text);
    if (known == wordings.end()) known = wordings.insert(known, {std::move(text)});
    ++known->examples;
  }
  // A single word that has once been put otherwise is one that translators vary.
  const float least_share = phrase.size() > 1 || job_decides ? kLeastTermShare : 1;
  const auto is_usual = [&](TextView word) {
    const auto is_form = [&](TextView other) { return other == word || same_lemma(word, other); };
    return std::ranges::count_if(lacked, is_form) >= least_share * length(examples);
  };
  if (std::ranges::none_of(lacked, is_usual)) return std::nullopt;
  return UsualWording{std::ranges::max(wordings, {}, &UsualWording::examples).text,
                      length(examples)};
}

// Whether some unit translates the phrase with a neighbour as the target does: "United States".
bool is_part_of_other_term(Evidence& evidence, Range phrase, int size) {
  for (const Range wider : {Range{phrase.begin - 1, phrase.end}, {phrase.begin, phrase.end + 1}}) {
    if (wider.begin < 0 || wider.end > size) continue;
    for (const Example& example : evidence.examples(wider, kTermSamples)) {
      const auto range = translation_of(example.source, example.target, example.phrase);
      bool has_all = range && range->size() > 0;
      for (int j = has_all ? range->begin : 0; has_all && j < range->end; ++j)
        has_all = !is_content_in(example, j) || evidence.find_in_target(example, j).size() > 0;
      if (has_all) return true;
    }
  }
  return false;
}

// Translators vary single words freely, and words that merely meet, as in "remain available". So
// any known translation of each will do.
bool is_free_wording(Evidence& evidence, const std::vector<CoveredWord>& words, Range phrase) {
  uint32_t rarest = UINT32_MAX;
  for (const int at : {phrase.begin, phrase.end - 1}) {
    if (!words[at].is_covered) return false;
    rarest = std::min(rarest, evidence.count({at, at + 1}));
  }
  return phrase.size() == 1 || evidence.count(phrase) < kLeastCohesion * rarest;
}

}  // namespace

void find_other_terms(const Statistics& statistics, const SegmentPair& pair,
                      const Coverage& coverage, Evidence& evidence, int job,
                      std::vector<Fault>& out) {
  const std::vector<CoveredWord>& words = coverage[kSource];
  // "Departure and" and "this provision" are no terms, and nor is a lone letter.
  std::vector<bool> is_edge(words.size());
  for (int at = 0; at < length(words); ++at) {
    const TextView spelling = pair.source.spelling(at);
    const bool is_small =
        spelling.size() == 1 || (pair.source.parts[at].casing <= Casing::kTitle &&
                                 !statistics.may_be_term(kSource, pair.source.tokens[at].word));
    is_edge[at] = words[at].is_content && !words[at].is_negation &&
                  !(is_small && character(spelling[0]).script == Script::kLetter);
  }
  for (int begin = 0; begin < length(words); ++begin) {
    for (int end = std::min(begin + kLongestTerm, length(words)); end > begin; --end) {
      if (!is_edge[begin] || !is_edge[end - 1] || evidence.count({begin, end}) < 2) continue;
      const bool is_free = is_free_wording(evidence, words, {begin, end});
      if (is_free && job < 0) continue;
      std::optional<UsualWording> usual = missing_wording(evidence, {begin, end}, job, is_free);
      if (!usual || (job < 0 && is_part_of_other_term(evidence, {begin, end}, length(words))))
        continue;
      Fault& fault = out.emplace_back(fault_at(FaultKind::kTerm, pair, kSource, {begin, end}));
      fault.confidence = 1 - 1 / std::sqrt(static_cast<float>(usual->examples) + 2);
      fault.usual = std::move(usual->text);
      fault.examples = usual->examples;
      begin = end - 1;
    }
  }
}

}  // namespace paramatch::learning
