#include "learning/repair/comparison.h"

#include <algorithm>
#include <utility>

namespace paramatch::learning {
namespace {

// A link with less was made for a reason that the HMM does not know, and is trusted alone.
constexpr float kLeastPosterior = 0.1F;
constexpr float kPerhapsChanged = 0.3F;
constexpr float kLeastChanceIfCalledFor = 0.12F, kLeastShareIfCalledFor = 0.3F;
constexpr int kMostDifferencesIfClose = 2;
constexpr int kWidestExpression = 4;
constexpr int kWidestCompound = 3;  // source words that one target word may translate

std::vector<int> status_of(const Segment& text, const StoredMatch& match,
                           Range Difference::* side) {
  std::vector<int> status(text.size(), kSameToken);
  const auto mark = [&](const Difference& span, int value) {
    const Range tokens = text.tokens_in(span.*side);
    std::fill(status.begin() + tokens.begin, status.begin() + tokens.end, value);
  };
  for (const Difference& span : match.paraphrases) mark(span, kParaphrasedToken);
  for (int d = 0; d < length(match.differences); ++d) mark(match.differences[d], d);
  return status;
}

bool are_only_particles(const std::vector<Difference>& differences, const Segment& source,
                        const Query& query) {
  const auto are_particles = [&](const Segment& text, Range words) {
    return std::all_of(text.tokens.begin() + words.begin, text.tokens.begin() + words.end,
                       [&](const CorpusToken& token) {
                         return query.statistics.is_function_word(kSource, token.word) &&
                                !query.statistics.is_omissible(kSource, token.word);
                       });
  };
  return std::ranges::all_of(differences, [&](const Difference& span) {
    return span.stored.size() + span.query.size() == 1 && are_particles(source, span.stored) &&
           are_particles(query.segment, span.query);
  });
}

}  // namespace

Comparison::Comparison(Query& query, SegmentPair stored, const StoredMatch& match,
                       PairAligner& aligner)
    : pair(std::move(stored)),
      stored_status(status_of(pair.source, match, &Difference::stored)),
      query_status(status_of(query.segment, match, &Difference::query)),
      words(pair.target.size()),
      is_term(pair.source.size()) {
  query.statistics.align(pair, aligner);
  pair_tokens(query.segment);
  if (pair.aligned) link_terms(query);
  carry_units(query.segment);
  if (pair.aligned) {
    reclaim_translations(query.statistics);
    cut_shared_links(query.statistics);
    cut_weak_links(query.statistics);
    if (query.statistics.trained()) tie_particles(query.statistics), link_negations(query);
  }
  reopen_shared_words();
  carry_values(query);
  find_differences(query.segment);
  is_close = length(differences) <= kMostDifferencesIfClose &&
             query.segment.size() >= length(differences) * kShortestSentence;
  if (pair.aligned && query.statistics.trained()) {
    link_second_parts(query);
    link_term_parts(query);
    reopen_neighbours(query);
  }
  changes_only_particles = are_only_particles(differences, pair.source, query);
  weigh_target_words(query.statistics, aligner);
  explain_target_words(query);
  find_words_that_stay(query.statistics);
}

// What the search found alike stays paired. Within its differences, more may pair: the article of
// "l'annexe" and "l'acte", or a value with the one that replaces it.
void Comparison::pair_tokens(const Segment& query) {
  enum Weight { kUnpaired, kOtherKind, kMark = 3, kWord, kAlike = 16 };
  const Segment& source = pair.source;
  in_query = pair_up(source.size(), query.size(), [&](int i, int k) {
    const Subword &old = source.parts[i], &now = query.parts[k];
    if (std::min(stored_status[i], 0) != std::min(query_status[k], 0)) return kUnpaired;
    if (stored_status[i] == kParaphrasedToken) return kUnpaired;
    if (old.key == now.key) {
      return stored_status[i] == kSameToken   ? kAlike
             : old.kind == Kind::kPunctuation ? kMark
                                              : kWord;
    }
    if (!source.tokens[i].value_id || !now.is_value()) return kUnpaired;
    if (old.kind == now.kind) return kMark;
    const auto is_moment = [](const Subword& part) {
      return part.kind == Kind::kDate || part.kind == Kind::kTime;
    };
    return is_moment(old) || is_moment(now) ? kUnpaired : kOtherKind;
  });
  in_source.assign(query.size(), -1);
  for (int i = 0; i < source.size(); ++i) {
    if (in_query[i] >= 0) in_source[in_query[i]] = i;
  }
}

void Comparison::unpair(int stored) {
  if (in_query[stored] >= 0) in_source[std::exchange(in_query[stored], -1)] = -1;
}

void Comparison::unlink(int target) {
  CorpusToken& token = pair.target.tokens[target];
  for (int i = token.first; i <= token.last; ++i) {
    CorpusToken& old = pair.source.tokens[i];
    if (old.first == target && old.last == target) old.unlink();
    if (old.linked()) old.first += old.first == target, old.last -= old.last == target;
  }
  token.unlink();
}

void Comparison::relink(int target, int stored) {
  unlink(target);
  pair.target.tokens[target].link(stored);
  pair.source.tokens[stored].link(target);
}

// A compound that translates a changed word and an unchanged one must be made again from both.
void Comparison::reopen_shared_words() {
  std::vector<int> reopened;
  for (int j = 0; j < pair.target.size(); ++j) {
    const CorpusToken& token = pair.target.tokens[j];
    if (!token.linked() || token.value_id ||
        (token.last - token.first >= kWidestCompound && !is_term[token.first]))
      continue;
    bool changes = false;
    for (int i = token.first; i <= token.last; ++i) {
      const CorpusToken& from = pair.source.tokens[i];
      const bool is_elsewhere = from.linked() && (j < from.first || j > from.last);
      changes |= in_query[i] < 0 && stored_status[i] != kParaphrasedToken && !is_elsewhere;
    }
    for (int i = token.first; changes && i <= token.last; ++i) reopened.push_back(i);
  }
  for (const int i : reopened) {
    if (!pair.source.tokens[i].value_id && !std::ranges::count(carried, i, &Carried::stored))
      unpair(i);
  }
}

void Comparison::find_differences(const Segment& query) {
  differences.clear();
  const int stored_size = pair.source.size();
  for (int i = 0, k = 0; i < stored_size || k < query.size();) {
    Difference found{{i, i}, {k, k}};
    while (i < stored_size && in_query[i] < 0 && stored_status[i] != kParaphrasedToken)
      found.stored.end = ++i;
    while (k < query.size() && in_source[k] < 0 && query_status[k] != kParaphrasedToken)
      found.query.end = ++k;
    if (found.stored.size() || found.query.size()) differences.push_back(found);
    const int stored_end = i, query_end = k;
    while (i < stored_size && stored_status[i] == kParaphrasedToken) ++i;
    while (k < query.size() && query_status[k] == kParaphrasedToken) ++k;
    if (i == stored_end && k == query_end) ++i, ++k;
  }
}

void Comparison::weigh_target_words(const Statistics& statistics, const PairAligner& aligner) {
  const bool has_posteriors = pair.aligned && statistics.trained();
  const Vocabulary& vocabulary = statistics.vocabulary();
  std::vector<int> difference_of(pair.source.size(), -1);
  for (int d = 0; d < length(differences); ++d) {
    for (int i = differences[d].stored.begin; i < differences[d].stored.end; ++i)
      difference_of[i] = d;
  }
  for (int j = 0; j < pair.target.size(); ++j) {
    const CorpusToken& token = pair.target.tokens[j];
    TargetWord& word = words[j];
    if (token.linked()) {
      word.difference = std::max(difference_of[token.first], difference_of[token.last]);
      const int changed_ends = (difference_of[token.first] >= 0) + (difference_of[token.last] >= 0);
      word.changed = 0.5F * static_cast<float>(changed_ends);
      word.unchanged = 1 - word.changed;
    }
    if (word.carried >= 0) word = {0, 1, -1, word.carried};
    if (!has_posteriors || token.value_id || word.carried >= 0 || word.is_second_part ||
        word.is_particle || word.negates >= 0 || (token.linked() && is_term[token.first]))
      continue;
    float on_links = 0;
    for (int i = token.first; i <= token.last; ++i) on_links += aligner.posterior(kTarget, j, i);
    if (token.linked() && on_links < kLeastPosterior) continue;
    if (token.linked() &&
        statistics.lexicon.associations.is_cause(
            vocabulary.stem(pair.source.tokens[token.first].word), vocabulary.stem(token.word)))
      continue;
    // The HMM would give a content word without a link to the function word beside it.
    if (!token.linked() && !statistics.is_function_word(kTarget, token.word)) {
      for (int i = 0; i < pair.source.size(); ++i) {
        if (statistics.is_omissible(kSource, pair.source.tokens[i].word)) continue;
        (difference_of[i] >= 0 ? word.changed : word.unchanged) +=
            0.5F * aligner.posterior(kTarget, j, i);
      }
      continue;
    }
    word.changed *= 0.5F;
    word.unchanged *= 0.5F;
    for (int i = 0; i < pair.source.size(); ++i) {
      (difference_of[i] >= 0 ? word.changed : word.unchanged) += 0.5F * aligner.posterior(1, j, i);
    }
  }
}

void Comparison::explain_target_words(Query& query) {
  const Statistics& statistics = query.statistics;
  const Vocabulary& vocabulary = statistics.vocabulary();
  for (int j = 0; j < pair.target.size(); ++j) {
    TargetWord& word = words[j];
    const CorpusToken& token = pair.target.tokens[j];
    if (token.linked() && word.changed < kLeastPosterior) continue;
    // The lexicon may not know a term's link, or one in a unit that it has not counted.
    word.is_explained = word.is_second_part || word.negates >= 0 ||
                        (word.difference >= 0 && statistics.may_be_term(kTarget, token.word));
    for (const Difference& span : differences) {
      for (int i = span.stored.begin; i < span.stored.end && !word.is_explained; ++i) {
        const LexicalChances chances = statistics.chances(pair.source.tokens[i].word, token.word);
        word.is_explained = chances.either_way() >= kLeastChanceOfTranslation;
      }
    }
    if (word.difference < 0 || !vocabulary.is_word(token.word)) continue;
    const Range now = differences[word.difference].query;
    // "Can" is often linked to the "ne" of "can't".
    for (int at = now.begin; at < now.end; ++at)
      word.is_called_for |=
          calls_for(query, at, token) && (word.negates < 0 || query.may_negate(query.segment, at));
  }
}

bool Comparison::calls_for(Query& query, int at, const CorpusToken& token) const {
  const Statistics& statistics = query.statistics;
  const Vocabulary& vocabulary = statistics.vocabulary();
  const WordId from = query.segment.tokens[at].word;
  if (statistics.is_omissible(kSource, from)) return false;
  for (const int i : {token.first, token.last}) {
    if (vocabulary.stem(from) == vocabulary.stem(pair.source.tokens[i].word)) return false;
  }
  if (statistics.chances(from, token.word).forward >= kLeastChanceIfCalledFor) return true;
  if (!is_close || statistics.is_very_common(token.word)) return false;
  // The links of an auxiliary are too loose to tell. "Cannot" has "can" in it, so less will do.
  const TextView old = pair.source.spelling(token.first);
  if (shared_beginning(query.segment.spelling(at), old) == length(old))
    return query.share_beside(at, token.word) >= kLeastShareIfCalledFor / 2;
  return statistics.is_function_word(kTarget, token.word) &&
         query.share_beside(at, token.word) >= kLeastShareIfCalledFor;
}

// Articles and the like are free, as they must agree with their neighbours.
void Comparison::find_words_that_stay(const Statistics& statistics) {
  const Segment &source = pair.source, &target = pair.target;
  const auto chance_from_changed = [&](WordId word) {
    float chance = 0;
    for (const Difference& span : differences) {
      for (int i = span.stored.begin; i < span.stored.end; ++i)
        chance = std::max(chance, statistics.chances(source.tokens[i].word, word).forward);
    }
    return chance;
  };
  // Beside a word that goes, one with a doubtful link may be part of the same translation.
  const auto is_near_change = [&](int j) {
    for (int k = std::max(0, j - kWidestExpression);
         k <= j + kWidestExpression && k < target.size(); ++k) {
      const CorpusToken& token = target.tokens[k];
      if (words[k].difference < 0 || target.parts[k].kind != Kind::kWord) continue;
      if (!statistics.may_go_untranslated(source, token.first) ||
          !statistics.may_go_untranslated(source, token.last))
        return true;
    }
    return false;
  };
  for (int j = 0; j < target.size(); ++j) {
    const CorpusToken& token = target.tokens[j];
    words[j].stays = (words[j].negates >= 0 || words[j].is_particle) && words[j].difference < 0;
    if (words[j].stays || target.parts[j].kind != Kind::kWord ||
        statistics.is_omissible(kTarget, token.word))
      continue;
    if (words[j].difference >= 0 || words[j].changed >= kPerhapsChanged) continue;
    float chance = 0;
    bool is_free = token.linked() && statistics.is_function_word(kTarget, token.word);
    for (int i = token.first; i <= token.last; ++i) {
      const LexicalChances chances = statistics.chances(source.tokens[i].word, token.word);
      if (source.parts[i].kind != Kind::kPunctuation)
        chance = std::max(chance, chances.count > 0 ? chances.forward : 1);
      is_free &= statistics.is_omissible(kSource, source.tokens[i].word);
    }
    words[j].stays = !is_free && (!is_near_change(j) ||
                                  (chance >= kLeastChanceOfFirmLink &&
                                   chance > kFirmLinkLead * chance_from_changed(token.word)));
  }
}

bool Comparison::keeps_final_mark(const Segment& query) const {
  const auto ends_with_mark = [](const Segment& text) {
    return text.size() && text.parts.back().kind == Kind::kPunctuation &&
           among(text.spelling(text.size() - 1)[0], U".!?:;\u3002\uFF01\uFF1A\uFF1B\uFF1F");
  };
  return ends_with_mark(query) && ends_with_mark(pair.target) && in_source.back() >= 0 &&
         in_source.back() == pair.source.size() - 1 && words.back().difference < 0;
}

OutputWord Comparison::kept_word(int j) const {
  OutputWord word = OutputWord::of(pair.target, j);
  const CorpusToken& token = pair.target.tokens[j];
  if (!token.linked()) return word;
  const int first = in_query[token.first], last = in_query[token.last];
  if (first >= 0 && last >= first) word.source = {first, last + 1};
  return word;
}

OutputWord Comparison::output(const Query& query, int at) const {
  if (words[at].carried < 0) return OutputWord::of(pair.target, at);
  OutputWord output = OutputWord::of(query.segment, words[at].carried);
  if (output.word == kDecimal && pair.target.tokens[at].word == kLocalised)
    output.word = kLocalised;
  return output;
}

}  // namespace paramatch::learning
