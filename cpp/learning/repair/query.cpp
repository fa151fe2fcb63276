#include "learning/repair/query.h"

#include <algorithm>
#include <utility>

#include "learning/repair/capitals.h"

namespace paramatch::learning {
namespace {

constexpr SearchWidth kWideSearch{100, 50, 12, 6, 20, 8, 10, 4, 5};
// For a large memory, each with the least work that it is for. The narrowest comes first.
constexpr std::pair<int, SearchWidth> kNarrowerSearches[] = {
    {80, {16, 8, 4, 2, 6, 3.5F, 6, 2, 2}},
    {40, {32, 16, 7, 3, 14, 5, 8, 2, 3}},
    {12, {56, 28, 9, 4, 16, 6.5F, 9, 3, 4}}};
constexpr uint32_t kNegationSamples = 200;  // it has many translations, and each may be needed
constexpr size_t kTranslationsInflected = 2;
constexpr float kRarityOfNames = 0.8F;
constexpr float kLeastJobLinkChance = 0.1F, kChanceOfTerm = 0.7F;
constexpr float kLeastShareInTwoParts = 0.25F;
constexpr uint32_t kFewestToRuleOutNegation = 20;

// Where much differs the suggestion is a rough draft, which a wider search hardly improves.
const SearchWidth& width_for(const Request& request, const Segment& query, bool is_large) {
  // However few the matches are, the nearest shows how rough it will be.
  const std::span<const StoredMatch> all = request.matches;
  const int work = std::max(work_of(all, query), 3 * work_of(all.first(!all.empty()), query) / 2);
  for (const auto& [least_work, width] : kNarrowerSearches) {
    if (is_large && work >= least_work) return width;
  }
  return kWideSearch;
}

std::vector<Term> terms_of(const std::vector<TermText>& texts, const Vocabulary& vocabulary) {
  std::vector<Term> terms;
  for (const TermText& text : texts) {
    terms.push_back({{text.source, kSource, vocabulary}, {text.target, kTarget, vocabulary}});
  }
  return terms;
}

Features features_of(const PhrasePair& pair, int size) {
  Features features;
  features[kPhrase] = 1;
  features[kForward] = std::log(pair.chance);
  features[kForwardByRelevance] = std::log(pair.chance_by_relevance);
  features[kLexicalForward] = pair.lexical_forward;
  features[kLexicalBackward] = pair.lexical_backward;
  features[kLogCount] = std::log(pair.count);
  features[kSeenOnce] = pair.count == 1;
  features[kRelevance] = pair.relevance * static_cast<float>(size);
  features[kUnlinkedEdge] = pair.unlinked_edge;
  features[kNoWords] = pair.words.empty();
  features[kWordsCovered] = static_cast<float>(size);
  features[kNewest] = pair.is_newest;
  return features;
}

}  // namespace

int work_of(std::span<const StoredMatch> matches, const Segment& query) {
  int work = 0;
  for (const StoredMatch& match : matches) {
    for (const Difference& span : match.differences) {
      const Range tokens = query.tokens_in(span.query);
      if (tokens.size() != 1 || !query.parts[tokens.begin].is_value()) work += tokens.size() + 2;
    }
  }
  return work;
}

struct Query::Shared {
  // Neither thread waits for the other. At worst both make an entry, and those are equal.
  struct Cell {
    std::atomic<bool> is_begun{false};
    std::atomic<const Entry*> entry{nullptr};
  };

  Shared(const Request& request, const Statistics& statistics)
      : segment(request.query, kSource, statistics.vocabulary()),
        width(width_for(request, segment, statistics.is_large())),
        terms(terms_of(request.glossary, statistics.vocabulary())),
        blocked(terms_of(request.blocked, statistics.vocabulary())),
        nearest(request.matches.empty() ? UnitRef{} : request.matches[0].unit),
        cells(std::min(segment.size(), kMaxAlignedTokens) * kMaxPhrase) {}

  const Segment segment;
  const SearchWidth& width;
  const std::vector<Term> terms, blocked;
  const UnitRef nearest;
  std::vector<Cell> cells;
};

Query::Query(std::shared_ptr<Shared> shared, const MemorySet& all, const Features& tuned)
    : shared_(std::move(shared)),
      memories(all),
      statistics(all.statistics()),
      weights(tuned),
      lexical(statistics),
      segment(shared_->segment),
      width(shared_->width),
      terms(shared_->terms),
      fluency(statistics, weights, segment.size()),
      table_(all, segment),
      entries_(shared_->cells.size()) {
  table_.prefer_units_near(shared_->nearest);
}

Query::Query(const Request& request, const MemorySet& all, const Features& tuned)
    : Query(std::make_shared<Shared>(request, all.statistics()), all, tuned) {}

Query::Query(const Query* first) : Query(first->shared_, first->memories, first->weights) {
  fluency.add_matches_of(first->fluency);
}

const Query::Entry& Query::entry(Range phrase) {
  Shared::Cell& cell = shared_->cells[number_of(phrase)];
  const Entry*& known = entries_[number_of(phrase)];
  if (!known) known = cell.entry;
  if (known) return *known;
  cell.is_begun = true;
  Entry& made = own_entries_.emplace_back();
  known = &made;  // already, since a word's translations are weighed by its wording
  look_up(phrase, made);
  cell.entry = &made;
  return made;
}

void Query::expect_translations(Range phrase) {
  if (!entries_[number_of(phrase)] && !shared_->cells[number_of(phrase)].is_begun) entry(phrase);
}

const Query::WordWording& Query::wording_of(int at) {
  static const WordWording kNone;
  const WordId word = segment.tokens[at].word;
  // Only these need their own translations looked up for it.
  const bool has_one = (memories.job >= 0 || statistics.is_function_word(kSource, word)) &&
                       !statistics.is_omissible(kSource, word);
  return has_one ? entry({at, at + 1}).wording : kNone;
}

Query::WordWording Query::wording_in(int at, const std::vector<PhrasePair>& pairs) const {
  WordWording wording;
  const bool is_function_word = statistics.is_function_word(kSource, segment.tokens[at].word);
  float in_two_parts = 0;
  for (const PhrasePair& pair : pairs) in_two_parts += pair.gap_at ? pair.chance : 0;
  // "With" is always translated too, but in many ways.
  const bool is_term =
      !is_function_word ||
      (statistics.may_be_term(kSource, segment.tokens[at].word) &&
       std::ranges::any_of(pairs, [](const auto& pair) { return pair.chance > kChanceOfTerm; }));
  for (const PhrasePair& pair : pairs) {
    if (is_function_word && pair.gap_at && in_two_parts >= kLeastShareInTwoParts) {
      wording.first_parts.push_back(pair.words[0].identity);
    }
    if (!is_term || memories.memories.size() == 1) continue;
    if (!pair.in_job || pair.link_chances[0] < kLeastJobLinkChance) continue;
    for (const OutputWord& output : pair.words) {
      if (!output.source.size() || output.is_mark || is_value(output.word)) continue;
      if (!statistics.is_omissible(kTarget, output.word)) wording.in_job.push_back(output.spelling);
    }
  }
  return wording;
}

// A word that is seldom left out must not translate to nothing, nor to half of its translation. In
// a longer phrase its neighbours may carry it.
bool Query::is_whole(Range phrase, const PhrasePair& pair) {
  for (int at = phrase.begin; at < phrase.end; ++at) {
    if (statistics.may_go_untranslated(segment, at)) continue;
    const std::vector<uint32_t>& first_parts = wording_of(at).first_parts;
    if (pair.link_chances[at - phrase.begin] == 0) {
      if (phrase.size() == 1 || pair.words.empty() ||
          (!first_parts.empty() && !segment.ends_compound_in(phrase, at)))
        return false;
      continue;
    }
    const auto is_own = [&](const OutputWord& word) { return word.source.contains(at); };
    if (first_parts.empty() || std::ranges::count_if(pair.words, is_own) != 1) continue;
    if (std::ranges::count(first_parts, std::ranges::find_if(pair.words, is_own)->identity))
      return false;
  }
  return true;
}

void Query::add_pairs(Range phrase, std::vector<PhrasePair> pairs, std::vector<Translation>& out) {
  out.reserve(out.size() + pairs.size());
  for (PhrasePair& pair : pairs) {
    if (!is_whole(phrase, pair)) continue;
    Features features = features_of(pair, phrase.size());
    for (int at = phrase.begin; at < phrase.end; ++at) {
      features[kWordsLeftOut] +=
          pair.link_chances[at - phrase.begin] == 0 && !statistics.may_go_untranslated(segment, at);
    }
    out.push_back({std::move(pair.words), features, pair.unit, pair.gap_at, pair.link_chances,
                   pair.in_job, pair.companion});
  }
}

// The memory may never have had a word in the case or number that this context wants.
void Query::add_inflections(std::vector<Translation>& all) const {
  const Vocabulary& vocabulary = statistics.vocabulary();
  for (size_t k = 0, seen = std::min(all.size(), kTranslationsInflected); k < seen; ++k) {
    if (all[k].words.empty() || all[k].words.back().segment) continue;
    for (const WordId form : statistics.inflections[all[k].words.back().word]) {
      const auto has_it = [&](const Translation& other) {
        return other.words.size() == all[k].words.size() && other.words.back().word == form;
      };
      if (form == kBoundary || !memories.has_target_word(form) || std::ranges::any_of(all, has_it))
        continue;
      Translation other = all[k];
      OutputWord& last = other.words.back();
      last.word = form;
      last.identity = vocabulary.identity(form);
      last.spelling = vocabulary.spelling(form);
      other.features[kOtherForm] = 1;
      all.push_back(std::move(other));
    }
  }
}

// A word may stay as it is, and some may be left out. A value must stay.
void Query::add_verbatim(int at, std::vector<Translation>& out) const {
  const Subword& part = segment.parts[at];
  const float rarity = statistics.rarity(segment.tokens[at].word);
  Translation copy{{OutputWord::of(segment, at)}};
  copy.words[0].source = {at, at + 1};
  copy.link_chances[0] = 1;
  if (part.is_value()) {
    if (out.empty()) out.push_back(copy);
    return;
  }
  const bool name = part.casing > Casing::kTitle ? !is_in_capitals(segment)
                                                 : part.casing == Casing::kTitle && at > 0;
  const Feature kind = part.kind == Kind::kPunctuation ? kCopiedMark
                       : name                          ? kCopiedName
                                                       : kCopiedWord;
  copy.features[kind] = 1;
  if (out.empty() || (kind != kCopiedWord && rarity > kRarityOfNames)) out.push_back(copy);
  if (part.kind == Kind::kWord && !statistics.may_go_untranslated(segment, at)) return;
  Translation& skip = out.emplace_back();
  skip.features[kSkipped] = 1;
  skip.features[kSkippedRarity] = rarity;
}

void Query::add_terms(Range phrase, std::vector<Translation>& out) const {
  for (const Term& term : terms) {
    if (term.source.size() != phrase.size() || !term.target.size()) continue;
    if (term.source.parts[0].key != segment.parts[phrase.begin].key) continue;
    if (!segment.has_whole_words(phrase) ||
        !std::ranges::count(segment.occurrences(term.source), phrase))
      continue;
    Translation& translation = out.emplace_back();
    translation.features[kGlossary] = static_cast<float>(phrase.size() * phrase.size());
    translation.link_chances.fill(1);
    for (int at = 0; at < term.target.size(); ++at) {
      OutputWord& word = translation.words.emplace_back(OutputWord::of(term.target, at));
      word.source = phrase;
      word.is_term = true;
      if (at) word.gap = term.target.parts[at].gap;
    }
  }
}

bool Query::explains(const OutputWord& output) const {
  if (is_value(output.word) || output.is_term) return true;
  if (output.source.size() && !statistics.is_function_word(kTarget, output.word)) return true;
  for (int at = output.source.begin; at < output.source.end; ++at) {
    const LexicalChances chances = statistics.chances(segment.tokens[at].word, output.word);
    if (chances.either_way() >= kLeastChanceOfTranslation) return true;
  }
  return false;
}

bool Query::may_negate(const Segment& source, int at) const {
  if (lexical.negates(kSource, source, at)) return true;
  if (source.parts[at].kind != Kind::kWord) return false;
  const WordId word = source.tokens[at].word;
  return statistics.phrases.frequency(word) < kFewestToRuleOutNegation ||
         lexical.may_cause_negation(word);
}

float Query::share_beside(int at, WordId word) {
  constexpr int kNear = 4;
  constexpr float kPriorExamples = 4;
  float beside = 0, all = kPriorExamples;
  for (const Example& example : table_.examples({at, at + 1}, width.word_samples)) {
    const CorpusToken& token = example.source[example.phrase.begin];
    if (!token.linked() || example.statistics != &statistics) continue;
    ++all;
    beside +=
        std::any_of(&example.target[std::max(0, token.first - kNear)],
                    &example.target[std::min(example.target.size - 1, token.last + kNear)] + 1,
                    [&](const CorpusToken& other) { return other.word == word; });
  }
  return beside / all;
}

bool Query::is_blocked(Range phrase, const std::vector<OutputWord>& words) const {
  return std::ranges::any_of(shared_->blocked, [&](const Term& term) {
    const auto overlaps = [&](Range place) { return place.overlaps(phrase); };
    if (!std::ranges::any_of(segment.occurrences(term.source), overlaps)) return false;
    // Its articles and marks depend on the place, so its other words decide, if it has any.
    const auto tells = [&](int j) {
      return term.target.parts[j].kind == Kind::kWord &&
             length(term.target.spelling(j)) >= kShortestContentWord &&
             !statistics.is_omissible(kTarget, term.target.tokens[j].word);
    };
    bool has_telling = false, has_all = term.target.size() > 0;
    for (int j = 0; j < term.target.size(); ++j) has_telling |= tells(j);
    for (int j = 0; j < term.target.size(); ++j) {
      if (has_telling && !tells(j)) continue;
      has_all &= std::ranges::any_of(words, [&](const OutputWord& word) {
        return same_lemma(word.spelling, term.target.spelling(j));
      });
    }
    return has_all;
  });
}

void Query::weigh(Range phrase, Translation& translation) {
  for (int at = phrase.begin; at < phrase.end && memories.job >= 0 && !translation.in_job; ++at) {
    const std::vector<TextView>& in_job = wording_of(at).in_job;
    const auto is_used = [&](TextView wording) {
      return std::ranges::any_of(translation.words, [&](const OutputWord& word) {
        return word.is_term || same_lemma(word.spelling, wording);
      });
    };
    translation.features[kAgainstJob] += !in_job.empty() && std::ranges::none_of(in_job, is_used);
  }
  WordId first = kUnknown, second = kUnknown;
  for (const OutputWord& output : translation.words) {
    ++translation.features[kNewWords];
    translation.features[kWordsInMatches] += std::sqrt(fluency.share_with(output.word));
    translation.score += fluency.score(first, second, output);
    first = std::exchange(second, output.word);
  }
  translation.score += translation.features.dot(weights);
}

void Query::look_up(Range phrase, Entry& entry) {
  std::vector<Translation>& all = entry.translations;
  const bool is_word = phrase.size() == 1;
  const uint32_t samples = !is_word                                          ? width.phrase_samples
                           : lexical.negates(kSource, segment, phrase.begin) ? kNegationSamples
                                                                             : width.word_samples;
  std::vector<PhrasePair> pairs =
      table_.translations(phrase, samples, 2 * most_translations(phrase));
  if (is_word) entry.wording = wording_in(phrase.begin, pairs);
  add_pairs(phrase, std::move(pairs), all);
  if (is_word) {
    // "SUMIFS" is no form of "SUMIF".
    const bool is_name =
        segment.parts[phrase.begin].casing > Casing::kTitle && !is_in_capitals(segment);
    if (segment.parts[phrase.begin].kind == Kind::kWord && !is_name && table_.count(phrase) < 2) {
      const size_t first = all.size();
      add_pairs(phrase, table_.translations_of_relative(phrase.begin, width.word_samples), all);
      for (size_t k = first; k < all.size(); ++k) all[k].features[kGuessedFromStem] = 1;
    }
    add_inflections(all);
  }
  keep_best(phrase, all);
}

std::vector<Translation> Query::translations_within(Range phrase, int at) {
  std::vector<Translation> all;
  std::vector<PhrasePair> pairs = table_.translations_within(phrase, at, width.word_samples);
  // The lexicon knows only how the word is translated anywhere.
  for (PhrasePair& pair : pairs) {
    if (pair.link_chances[0] > 0)
      pair.link_chances[0] = std::max(pair.link_chances[0], pair.chance);
  }
  add_pairs({at, at + 1}, std::move(pairs), all);
  keep_best({at, at + 1}, all);
  return all;
}

// Of these from the memories, and of the query's own word and the user's terms.
void Query::keep_best(Range phrase, std::vector<Translation>& all) {
  const bool is_word = phrase.size() == 1;
  if (!shared_->blocked.empty()) {
    std::erase_if(all, [&](const Translation& one) { return is_blocked(phrase, one.words); });
  }
  if (is_word) add_verbatim(phrase.begin, all);
  add_terms(phrase, all);
  for (const Translation& translation : all)
    fluency.expect_scores(kUnknown, kUnknown, translation.words);
  for (Translation& translation : all) weigh(phrase, translation);
  std::vector<Translation*> order;
  order.reserve(all.size());
  for (Translation& one : all) order.push_back(&one);
  std::ranges::sort(order, {}, [](Translation* one) { return std::pair(-one->score, one); });
  // A translation in two parts was scored as if they stood together, so it is not judged yet.
  size_t kept = 0;
  const float least = all.empty() ? 0 : order[0]->score - width.score_range;
  const size_t most = most_translations(phrase);
  std::erase_if(order, [&](const Translation* one) {
    return one->gap_at ? one->features[kSeenOnce] > 0 && kept > 0
                       : one->score < least || ++kept > most;
  });
  std::vector<Translation> best;
  best.reserve(order.size());
  for (Translation* one : order) best.push_back(std::move(*one));
  all = std::move(best);
}

}  // namespace paramatch::learning
