#include "learning/repair/keywords.h"

#include "learning/repair/capitals.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestKeyword = 3;  // "US" may well become an adjective
constexpr int kLongestAcronym = 4;
constexpr float kChanceIfLeftAlone = 0.1F, kChanceIfNeverTranslated = 0.8F;
constexpr uint32_t kFewestOfCommonWord = 20, kUsesPerCopy = 4;

bool may_be_keyword(const Segment& text, int at) {
  if (text.parts[at].kind != Kind::kWord) return false;
  const bool is_command =
      at > 0 && text.parts[at].gap == Gap::kNone && text.spelling(at - 1) == U"\\";
  return is_command ||
         (text.parts[at].casing == Casing::kUpper && length(text.spelling(at)) >= kShortestKeyword);
}

bool may_be_name(const Segment& text, int at) {
  const auto is_letter = [](char32_t code) {
    return character(code).lower != character(code).upper;
  };
  return may_be_keyword(text, at) ||
         (text.parts[at].kind == Kind::kCode &&
          std::ranges::count_if(text.spelling(at), is_letter) >= kShortestKeyword);
}

bool is_left_alone(int i, const SegmentPair& pair) {
  for (int j = 0; j < pair.target.size(); ++j) {
    if (pair.target.spelling(j) == pair.source.spelling(i)) return true;
  }
  return false;
}

// Whether a word of the query stands in the place of a stored one that passes a test.
template <class Test>
bool replaces_one(int at, const Comparison& comparison, Test test) {
  for (const Difference& difference : comparison.differences) {
    if (!difference.query.contains(at)) continue;
    for (int i = difference.stored.begin; i < difference.stored.end; ++i) {
      if (test(i)) return true;
    }
  }
  return false;
}

bool replaces_keyword(int at, const Comparison& comparison) {
  return replaces_one(at, comparison, [&](int i) {
    return may_be_keyword(comparison.pair.source, i) && is_left_alone(i, comparison.pair);
  });
}

// "LIMIT" was left as it is, though a "limit" is mostly translated. "URL" would show nothing.
bool replaces_reserved_word(int at, const Comparison& comparison, const Statistics& statistics) {
  const Segment& source = comparison.pair.source;
  return replaces_one(at, comparison, [&](int i) {
    const WordId word = source.tokens[i].word;
    return may_be_keyword(source, i) && is_left_alone(i, comparison.pair) && !source.is_called(i) &&
           statistics.count(kSource, word) > kUsesPerCopy * statistics.count(kTarget, word);
  });
}

bool is_common_word(const OutputWord& word, const Statistics& statistics) {
  return statistics.casings[word.word] != Casing::kUpper &&
         statistics.target_counts[word.word] >= kFewestOfCommonWord;
}

// "ZÄHLENWENN" is the target's own, and "DÉCALAGE" a common word.
bool is_own_keyword(const OutputWord& word, const Query& query) {
  return word.casing == Casing::kUpper &&
         (word.word == query.segment.tokens[word.source.begin].word ||
          !is_common_word(word, query.statistics));
}

}  // namespace

void keep_keywords(Hunk& hunk, const Query& query, const Comparison& comparison) {
  for (OutputWord& word : hunk.words) {
    const Range source = word.source;
    if (source.size() != 1 || word.is_term || word.is_mark ||
        !may_be_keyword(query.segment, source.begin) || !replaces_keyword(source.begin, comparison))
      continue;
    if (query.statistics.is_omissible(kTarget, word.word) || is_own_keyword(word, query)) continue;
    hunk.sure = false;
    const WordId keyword = query.segment.tokens[source.begin].word;
    if (word.casing == Casing::kUpper &&
        query.statistics.chances(keyword, keyword).forward < kChanceIfLeftAlone &&
        !replaces_reserved_word(source.begin, comparison, query.statistics))
      continue;
    if (std::ranges::count(hunk.words, source, &OutputWord::source) > 1) continue;
    word = OutputWord::of(query.segment, source.begin);
    word.source = source;
  }
}

bool copies_translated_name(const Hunk& hunk, const Query& query, const Comparison& comparison) {
  const auto was_translated = [&](int i) {
    return may_be_name(comparison.pair.source, i) && !is_left_alone(i, comparison.pair);
  };
  return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
    const int at = word.source.begin;
    if (word.source.size() != 1 || word.is_term || !may_be_name(query.segment, at)) return false;
    const WordId source = query.segment.tokens[at].word;
    return word.identity == query.segment.identity(at) &&
           (is_value(source) ||
            query.statistics.chances(source, source).forward < kChanceIfNeverTranslated) &&
           replaces_one(at, comparison, was_translated);
  });
}

bool gives_a_word_for_a_name(const Hunk& hunk, const Query& query, const Comparison& comparison) {
  const Segment& target = comparison.pair.target;
  if (!hunk.target.size() || hunk.words.empty() || is_in_capitals(query.segment)) return false;
  // A function's name may be short, or have parts: "NB(", "DUREE.MODIFIEE(".
  const int end = hunk.target.end;
  const bool is_lone_keyword =
      hunk.target.size() == 1 && hunk.words.size() == 1 && may_be_keyword(target, end - 1);
  const OutputWord& word = hunk.words.back();
  return (target.is_called(end - 1) || is_lone_keyword) && word.casing != Casing::kUpper &&
         word.source.size() == 1 && may_be_keyword(query.segment, word.source.begin) &&
         word.spelling != query.segment.spelling(word.source.begin);
}

bool brings_a_keyword(const Hunk& hunk, const Query& query, const Comparison& comparison) {
  for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
    if (may_be_keyword(comparison.pair.target, j)) return false;
  }
  return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
    return word.casing == Casing::kUpper && length(word.spelling) > kLongestAcronym &&
           !word.segment && word.source.size() == 1 &&
           query.segment.parts[word.source.begin].casing == Casing::kLower;
  });
}

}  // namespace paramatch::learning
