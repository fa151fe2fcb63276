// Finds the words that a difference takes with it, though they are linked to no part of it.
#include <set>

#include "learning/repair/comparison.h"
#include "learning/repair/lost_words.h"

namespace paramatch::learning {
namespace {

// The place nearest to `first` where the target has a word for no reason but source token `i`.
int nearest_free(WordId word, int first, int i, const SegmentPair& pair,
                 const Statistics& statistics) {
  for (int distance = 1; distance <= 2 * kFarthestSecondPart; ++distance) {
    for (const int j : {first + distance, first - distance}) {
      if (j >= 0 && j < pair.target.size() &&
          statistics.is_form(pair.target.tokens[j].word, word) &&
          !has_other_reason(pair.target.tokens[j], pair.source.tokens, i, statistics))
        return j;
    }
  }
  return -1;
}

}  // namespace

// The aligner often finds only one part of "ne ... que". The other, left alone, would deny it all.
void Comparison::link_second_parts(Query& query) {
  const Statistics& statistics = query.statistics;
  std::vector<CorpusToken>& target = pair.target.tokens;
  for (int i = 0; i < pair.source.size(); ++i) {
    CorpusToken& gone = pair.source.tokens[i];
    if (in_query[i] >= 0 || stored_status[i] < 0 || is_term[i] || !gone.linked() ||
        !is_weighty(pair.source, i, statistics))
      continue;
    for (const int first : std::set<int>{gone.first, gone.last}) {
      const std::optional<WordId> second = second_part_of(gone, target[first].word, statistics);
      const int j = second ? nearest_free(*second, first, i, pair, statistics) : -1;
      if (j < 0) continue;
      words[j].is_second_part = true;
      target[j].first = target[j].last = static_cast<uint8_t>(i);
      gone.link(j);
    }
  }
}

// Often only a part of "chaîne de caractères" is linked. The rest would turn a "number" into a
// "nombre de caractères".
void Comparison::link_term_parts(const Query& query) {
  const Statistics& statistics = query.statistics;
  std::vector<CorpusToken>& target = pair.target.tokens;
  const auto is_term_word = [&](int j) {
    const WordId word = word_at(target, j);
    return statistics.is_content_word(kTarget, word) && !statistics.vocabulary().is_letter(word);
  };
  const auto is_free = [&](int j) {
    const auto is_its_source = [&](const CorpusToken& token) {
      return statistics.chances(token.word, target[j].word).either_way() >= kLeastChanceOfOwnSource;
    };
    return !(target[j].linked() && (in_query[target[j].first] < 0 || is_term[target[j].first])) &&
           std::ranges::none_of(query.segment.tokens, is_its_source);
  };
  for (int i = 0; i < pair.source.size(); ++i) {
    CorpusToken& gone = pair.source.tokens[i];
    if (in_query[i] >= 0 || stored_status[i] < 0 || is_term[i] || !gone.linked() ||
        !statistics.vocabulary().is_word(gone.word))
      continue;
    for (const auto& [own, step] : {std::pair<int, int>{gone.first, -1}, {gone.last, 1}}) {
      const bool is_joined = statistics.is_very_common(word_at(target, own + step)) ||
                             pair.target.joins_words(own + step);
      const int j = own + step * (1 + is_joined);
      if (!is_term_word(own) || !is_term_word(j) || !is_free(j) ||
          !is_term_part(gone, pair.target, own, j, statistics))
        continue;
      for (int k = own + step; k != j + step; k += step)
        relink(k, i), words[k].is_second_part = true;
    }
  }
}

void Comparison::reopen_neighbours(Query& query) {
  for (const auto& [stored, now] : differences) {
    // A hyphen says nothing, but the word beyond it may: "double-click".
    const auto reach = [](const Segment& text, Range span, int edge) {
      return std::min(span.size(), text.joins_words(edge) ? 2 : 1);
    };
    const Segment& text = query.segment;
    reopen_if_rebound(query, stored.begin - 1,
                      {stored.begin - 1, stored.begin + reach(pair.source, stored, stored.begin)},
                      {now.begin - 1, now.begin + reach(text, now, now.begin)});
    reopen_if_rebound(query, stored.end,
                      {stored.end - reach(pair.source, stored, stored.end - 1), stored.end + 1},
                      {now.end - reach(text, now, now.end - 1), now.end + 1});
  }
  for (const auto& [stored, now] : differences) {
    for (int at = now.begin; at < now.end; ++at) {
      if (now.size() == 1 ||
          (at + 1 < query.segment.size() && query.lexical.negates(kSource, query.segment, at + 1)))
        bind_to_next(query, at);
    }
  }
  if (!rebound.empty()) find_differences(query.segment);
}

void Comparison::reopen_if_rebound(Query& query, int i, Range was, Range is) {
  const Statistics& statistics = query.statistics;
  if (i < 0 || i == pair.source.size() || in_query[i] < 0 || !is.contains(in_query[i]) ||
      is_term[i])
    return;
  const CorpusToken& token = pair.source.tokens[i];
  if (!token.linked() || !is_weighty(pair.source, i, statistics)) return;
  Rebound word{
      in_query[i], {statistics, pair.source.tokens, was}, {statistics, query.segment.tokens, is}};
  for (int j = token.first; j <= token.last; ++j) {
    const CorpusToken& translation = pair.target.tokens[j];
    if (i < translation.first || i > translation.last ||
        !statistics.vocabulary().is_word(translation.word) ||
        statistics.is_very_common(translation.word) ||
        !word.is.rules_out(translation.word, word.was))
      continue;
    word.translations = query.translations_within(is, word.at);
    rebound.push_back(std::move(word));
    return unpair(i);
  }
}

// "Must" is new, and has "not" after it.
void Comparison::bind_to_next(Query& query, int at) {
  const Statistics& statistics = query.statistics;
  const Segment& text = query.segment;
  if (at + 1 == text.size() || !is_weighty(text, at, statistics) ||
      !is_weighty(text, at + 1, statistics) ||
      !statistics.is_function_word(kSource, text.tokens[at + 1].word))
    return;
  const Range alone{at, at + 1}, both{at, at + 2};
  Rebound word{at, {statistics, text.tokens, alone}, {statistics, text.tokens, both}};
  const auto is_ruled_out = [&](const Translation& one) {
    return one.words.size() == 1 && word.is.rules_out(one.words[0].word, word.was);
  };
  if (std::ranges::none_of(query.translations(alone), is_ruled_out)) return;
  word.translations = query.translations_within(both, at);
  rebound.push_back(std::move(word));
}

bool Comparison::is_weighty(const Segment& text, int at, const Statistics& statistics) const {
  const WordId word = text.tokens[at].word;
  return statistics.vocabulary().is_word(word) && statistics.is_decisive(text, at) &&
         (is_close || statistics.is_function_word(kSource, word));
}

bool Comparison::rules_out(Range query, WordId word) const {
  return std::ranges::any_of(rebound, [&](const Rebound& one) {
    return query.contains(one.at) && one.is.rules_out(word, one.was);
  });
}

}  // namespace paramatch::learning
