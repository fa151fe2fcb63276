#include "learning/repair/hypothesis.h"

#include <algorithm>
#include <utility>

#include "learning/repair/accounting.h"

namespace paramatch::learning {
namespace {

constexpr int kOtherSamples = 4;
constexpr int kShortestSentence = 9;  // tokens
constexpr float kSamplingTemperature = 0.7F;

// Cuts a path into changes at the words that it keeps.
class ChangeFinder {
 public:
  ChangeFinder(const Query& query, const Comparison& comparison, const Options& options)
      : query_(query), comparison_(comparison), options_(options) {
    for (int d = 0; d < length(comparison.differences) && d < 64; ++d)
      changes_.push_back({only(d)});
  }

  std::vector<Change> cut(const Path& path, const std::vector<Features>& steps) {
    int next_word = 0;
    size_t first = 0;
    for (size_t k = 0; k <= path.size(); ++k) {
      if (k < path.size() && path[k]->action != Option::kKeep) continue;
      const int kept = k < path.size() ? path[k]->target : comparison_.pair.target.size();
      if (first < k || next_word < kept) {
        add_stretch({next_word, kept}, std::span(path).subspan(first, k - first), &steps[first]);
      }
      next_word = kept + 1;
      first = k + 1;
    }
    for (Change& change : changes_) describe(change);
    return std::move(changes_);
  }

 private:
  // The one change that holds all these differences.
  Change& joined(DifferenceSet differences) {
    const auto involved = [&](const Change& change) { return change.differences & differences; };
    const auto kept = std::ranges::find_if(changes_, involved) - changes_.begin();
    for (auto k = std::ssize(changes_) - 1; k > kept; --k) {
      if (!involved(changes_[k])) continue;
      Change &into = changes_[kept], &from = changes_[k];
      into.differences |= from.differences;
      into.hunks.insert(into.hunks.end(), from.hunks.begin(), from.hunks.end());
      into.features += from.features;
      changes_.erase(changes_.begin() + k);
    }
    return changes_[kept];
  }

  bool same(const OutputWord& output, int j) const {
    const Segment& target = comparison_.pair.target;
    const int carried = comparison_.words[j].carried;
    if (carried >= 0) return output.segment == &query_.segment && output.at == carried;
    if (output.identity != target.identity(j)) return false;
    if (!output.segment || !target.parts[j].is_value()) return true;
    // 1.5 and 15 have one identity.
    const uint64_t key = output.segment->parts[output.at].key;
    const int link = target.tokens[j].linked() ? target.tokens[j].first : -1;
    return key == target.parts[j].key ||
           (link >= 0 && key == comparison_.pair.source.parts[link].key);
  }

  void add_stretch(Range old, std::span<const Option* const> path, const Features* steps) {
    DifferenceSet differences = 0;
    std::vector<std::pair<OutputWord, const Option*>> words;
    for (const Option* option : path) {
      differences |= option->differences;
      for (const OutputWord& output : option->words()) words.emplace_back(output, option);
      if (option->action == Option::kTranslate) translations_.push_back(option);
    }
    for (int j = old.begin; j < old.end; ++j) differences |= only(options_.nearest[j]);
    Change& change = joined(differences);
    for (size_t k = 0; k < path.size(); ++k) change.features += steps[k];

    const std::vector<int> partners = pair_up(length(words), old.size(), [&](int k, int j) {
      return same(words[k].first, old.begin + j) ? 2 : 0;
    });
    Hunk hunk{{old.begin, old.begin}, {}, differences};
    for (int k = 0; k <= length(words); ++k) {
      if (k < length(words) && partners[k] < 0) {
        add_word(hunk, words[k].first, *words[k].second);
        continue;
      }
      hunk.target.end = k < length(words) ? old.begin + partners[k] : old.end;
      const int next = hunk.target.end + 1;
      if (hunk.target.size() || !hunk.words.empty()) change.hunks.push_back(std::move(hunk));
      hunk = {{next, next}, {}, differences};
    }
  }

  static void add_word(Hunk& hunk, const OutputWord& output, const Option& option) {
    hunk.words.push_back(output);
    if (option.action != Option::kTranslate) return;
    if (!hunk.phrase.size()) hunk.phrase = option.phrase;
    hunk.phrase = {std::min(hunk.phrase.begin, option.phrase.begin),
                   std::max(hunk.phrase.end, option.phrase.end)};
    if (hunk.unit.memory < 0) hunk.unit = option.translation->unit;
  }

  void describe(Change& change) const {
    const Statistics& statistics = query_.statistics;
    const Segment& source = comparison_.pair.source;
    change.only_terms = true;
    std::vector<const Option*> used;
    for (const Option* option : translations_) {
      if (!(option->differences & change.differences)) continue;
      used.push_back(option);
      const Features& features = option->features;
      change.has_term |= features[kGlossary] > 0;
      change.only_terms &= features[kGlossary] > 0;
      if (features[kPhrase] > 0) {
        change.least_forward = std::min(change.least_forward, features[kForward]);
        change.least_count = std::min(change.least_count, features[kLogCount]);
      }
    }
    for (int d = 0; d < length(comparison_.differences); ++d) {
      if (!(only(d) & change.differences)) continue;
      const auto [stored, query] = comparison_.differences[d];
      change.stored_words += stored.size();
      change.query_words += query.size();
      for (int i = stored.begin; i < stored.end; ++i) {
        const float rarity = statistics.rarity(source.tokens[i].word);
        change.stored_rarity += rarity;
        change.unlinked_rarity += source.tokens[i].linked() ? 0 : rarity;
        change.only_terms &= comparison_.is_term[i];
      }
      for (int at = query.begin; at < query.end; ++at) {
        change.query_rarity += statistics.rarity(query_.segment.tokens[at].word);
        change.values += query_.segment.parts[at].is_value();
      }
    }
    const auto is_pair = [](const Option* option) { return option->features[kPhrase] > 0; };
    change.in_job = query_.memories.memories.size() > 1 && std::ranges::any_of(used, is_pair) &&
                    std::ranges::all_of(used, [&](const Option* option) {
                      return !is_pair(option) || option->translation->in_job;
                    });
    change.only_terms &= change.has_term && change.stored_words > 0;
    for (const Hunk& hunk : change.hunks) describe(hunk, change);
    account_for(change, used, query_, comparison_);
  }

  void describe(const Hunk& hunk, Change& change) const {
    change.blocked |= query_.is_blocked(hunk.phrase, hunk.words);
    change.old_words += hunk.target.size();
    change.new_words += length(hunk.words);
    std::vector<WordId> old, now;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      change.changed += comparison_.words[j].changed;
      change.unchanged += comparison_.words[j].unchanged;
      old.push_back(comparison_.pair.target.tokens[j].word);
    }
    for (const OutputWord& output : hunk.words) now.push_back(output.word);
    change.old_fluency += fluency(hunk.target, std::move(old)).log_chance;
    const Fluency ours = fluency(hunk.target, std::move(now));
    change.new_fluency += ours.log_chance;
    change.unseen_pairs += ours.unseen_pairs;
    change.may_disagree |= ours.may_disagree;
  }

  struct Fluency {
    float log_chance = 0;
    int unseen_pairs = 0;
    bool may_disagree = false;
  };

  // What the language model says of `words` in this place, and for the word after them.
  Fluency fluency(Range place, std::vector<WordId> words) const {
    const Segment& target = comparison_.pair.target;
    const auto word_at = [&](int j) -> WordId {
      return j >= 0 && j < target.size() ? WordId{target.tokens[j].word} : WordId{kBoundary};
    };
    words.push_back(word_at(place.end));
    WordId first = word_at(place.begin - 2), second = word_at(place.begin - 1);
    Fluency sum;
    const Statistics& statistics = query_.statistics;
    sum.may_disagree = statistics.inflections[second][0] != kBoundary &&
                       statistics.ngrams.score(first, second, words[0]).order < 3;
    for (const WordId word : words) {
      const NgramModel::Score score = statistics.ngrams.score(first, second, word);
      sum.log_chance += score.log_chance;
      sum.unseen_pairs += score.order == 1;
      first = std::exchange(second, word);
    }
    return sum;
  }

  const Query& query_;
  const Comparison& comparison_;
  const Options& options_;
  std::vector<Change> changes_;
  std::vector<const Option*> translations_;
};

}  // namespace

Hypothesis::Hypothesis(Query& query, const Comparison& comparison, float similar, bool decode)
    : similarity(similar),
      query_size(query.segment.size()),
      source_size(comparison.pair.source.size()),
      parts_(comparison.pair.target.identities()) {
  stored = whole_words(parts_);
  for (const Carried& value : comparison.carried) {
    parts_[value.target] = query.segment.identity(value.query);
  }
  carried = whole_words(parts_);
  samples = {carried};
  score = -1e4F;
  if (!decode || !comparison.pair.aligned || query_size > kMaxAlignedTokens) return;
  if (!query.statistics.trained() && query.terms.empty()) return;
  const Options options(query, comparison);
  const Decoder decoder(query, options);
  if (!decoder.finished()) return;
  const Path best = decoder.best();
  const std::vector<Features> steps = decoder.steps(best);
  features = options.fixed;
  for (const Features& step : steps) features += step;
  score = features.dot(query.weights);
  if (comparison.differences.empty()) return;
  samples = {identities(best)};
  for (int k = 0; k < kOtherSamples; ++k)
    samples.push_back(identities(decoder.sample(kSamplingTemperature, k)));
  changes = ChangeFinder(query, comparison, options).cut(best, steps);
  if (changes.size() == 1) changes[0].is_alone = query_size >= kShortestSentence;
}

Sequence Hypothesis::patched(std::vector<const Hunk*> hunks) const {
  std::ranges::sort(hunks, {}, [](const Hunk* hunk) { return hunk->target.begin; });
  Sequence result;
  result.reserve(parts_.size() + 16);
  int done = 0;
  for (const Hunk* hunk : hunks) {
    result.insert(result.end(), parts_.begin() + done, parts_.begin() + hunk->target.begin);
    for (const OutputWord& output : hunk->words) result.push_back(output.identity);
    done = hunk->target.end;
  }
  result.insert(result.end(), parts_.begin() + done, parts_.end());
  return whole_words(std::move(result));
}

}  // namespace paramatch::learning
