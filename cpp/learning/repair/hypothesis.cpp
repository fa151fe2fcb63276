#include "learning/repair/hypothesis.h"

#include <algorithm>
#include <utility>

#include "learning/repair/accounting.h"

namespace paramatch::learning {
namespace {

constexpr int kOtherSamples = 4;
constexpr float kSamplingTemperature = 0.7F;

// Cuts a path into changes at the words that it keeps.
class ChangeFinder {
 public:
  ChangeFinder(Query& query, const Comparison& comparison, const Options& options)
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
      if (k < path.size()) written_.push_back(path[k]->output);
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
    const Option* last = nullptr;
    const int written = length(written_);
    for (const auto& [output, option] : words) written_.push_back(output);
    for (int k = 0; k <= length(words); ++k) {
      if (k < length(words) && partners[k] < 0) {
        hunk.words.push_back(words[k].first);
        if (std::exchange(last, words[k].second) != words[k].second) add_option(hunk, *last);
        continue;
      }
      hunk.target.end = k < length(words) ? old.begin + partners[k] : old.end;
      hunk.written = written + k - length(hunk.words);
      const int next = hunk.target.end + 1;
      if (hunk.target.size() || !hunk.words.empty()) change.hunks.push_back(std::move(hunk));
      hunk = {{next, next}, {}, differences};
      last = nullptr;
    }
  }

  static void add_option(Hunk& hunk, const Option& option) {
    if (option.action != Option::kTranslate) return;
    if (!hunk.phrase.size()) hunk.phrase = option.phrase;
    hunk.phrase = {std::min(hunk.phrase.begin, option.phrase.begin),
                   std::max(hunk.phrase.end, option.phrase.end)};
    if (hunk.unit.memory < 0) hunk.unit = option.translation->unit;
    hunk.evidence.add_phrase(option);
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
        change.is_usual &= option->translation->is_usual();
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
        change.negations += query_.lexical.negates(kSource, source, i);
      }
      for (int at = query.begin; at < query.end; ++at) {
        change.query_rarity += statistics.rarity(query_.segment.tokens[at].word);
        change.negations += query_.lexical.negates(kSource, query_.segment, at);
        change.values += query_.segment.parts[at].is_value();
      }
    }
    const auto is_pair = [](const Option* option) { return option->features[kPhrase] > 0; };
    change.in_job = query_.memories.memories.size() > 1 && std::ranges::any_of(used, is_pair) &&
                    std::ranges::all_of(used, [&](const Option* option) {
                      return !is_pair(option) || option->translation->in_job;
                    });
    change.only_terms &= change.has_term && change.stored_words > 0;
    for (Hunk& hunk : change.hunks) describe(hunk, change);
    account_for(change, used, query_, comparison_);
  }

  void describe(Hunk& hunk, Change& change) const {
    hunk.evidence.add_words(query_, comparison_, hunk.target, written_,
                            {hunk.written, hunk.written + length(hunk.words)});
    const HunkEvidence& evidence = hunk.evidence;
    change.blocked |= query_.is_blocked(hunk.phrase, hunk.words);
    change.old_words += hunk.target.size();
    change.new_words += length(hunk.words);
    change.changed += evidence.changed;
    change.unchanged += evidence.unchanged;
    change.old_fluency += evidence.old_fluency;
    change.new_fluency += evidence.fluency[kLanguage];
    change.unseen_pairs += static_cast<int>(evidence.fluency[kUnseenPair]);
  }

  Query& query_;
  const Comparison& comparison_;
  const Options& options_;
  std::vector<Change> changes_;
  std::vector<const Option*> translations_;
  std::vector<OutputWord> written_;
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
  if (!decode || !can_be_decoded(comparison, query)) return;
  if (!decode_as(Options::kFree, query, comparison)) return;
  // In a close match, a change that accounts for a difference is worth more than a likelier one.
  if (!comparison.is_close || is_accounted_for()) return;
  Hypothesis careful = *this;
  if (careful.decode_as(Options::kCareful, query, comparison) && careful.is_accounted_for())
    *this = std::move(careful);
}

bool Hypothesis::decode_as(Options::Manner manner, Query& query, const Comparison& comparison) {
  const Options options(query, comparison, manner);
  const Decoder decoder(query, options);
  if (!decoder.finished()) return false;
  const Path best = decoder.best();
  const std::vector<Features> steps = decoder.steps(best);
  features = options.fixed;
  for (const Features& step : steps) features += step;
  score = features.dot(query.weights);
  if (comparison.differences.empty()) return true;
  samples = {identities(best)};
  for (int k = 0; k < kOtherSamples; ++k)
    samples.push_back(identities(decoder.sample(kSamplingTemperature, k)));
  changes = ChangeFinder(query, comparison, options).cut(best, steps);
  for (Change& change : changes)
    change.is_alone =
        comparison.is_close || (changes.size() == 1 && query_size >= kShortestSentence);
  return true;
}

Sequence Hypothesis::patched(std::vector<const Hunk*> hunks) const {
  std::ranges::sort(hunks, {}, &Hunk::target);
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
