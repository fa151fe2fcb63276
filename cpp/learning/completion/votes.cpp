#include "learning/completion/votes.h"

#include "support/prefetch.h"

namespace paramatch::learning::completion {
namespace {

constexpr int kLongestMatch = 8;
constexpr size_t kSamples = 32, kEnoughPlaces = 12;
constexpr float kSuggestionSharpness = 3;

void vote_on_writing(Votes& votes, const VoterToken& token, float weight) {
  votes.gaps[static_cast<int>(token.gap)] += weight;
  if (token.shows_casing) votes.casings[static_cast<int>(token.casing)] += weight;
}

// How many of the symbols up to `place` are the prefix's last, the start of both included.
int shared_context(const std::vector<VoterToken>& tokens, int place, const int* context, int most) {
  int size = 0;
  while (size < most && (place < size ? int{kEnd} : tokens[place - size].symbol) == context[size]) {
    if (context[size++] == kEnd) break;
  }
  return size;
}

std::array<int, kLongestMatch + 1> last_symbols(const Prefix& prefix, const Evidence& evidence) {
  std::array<int, kLongestMatch + 1> symbols;
  for (int k = 0; k <= kLongestMatch; ++k) symbols[k] = evidence.words.symbol(prefix.back(k));
  return symbols;
}

}  // namespace

Ballot::Ballot(const Prefix& prefix, Evidence& evidence) {
  all.reserve(256);
  of(kEnd);
  poll_voters(prefix, evidence);
  poll_suggestion(prefix, evidence);
  poll_prefix(prefix, evidence);
  poll_targets(prefix, evidence);
  for (int at = 0; at < evidence.source.size(); ++at) {
    const float attention = prefix.attention[at].near;
    const SourceWord& source = evidence.source_words[at];
    if (attention < 0.004F) continue;
    for (const int word : source.words) {
      const Link& link = evidence.words[word].link_to(at);
      of(word).translation += attention * (link.translates + link.in_job + 0.5F * link.precedes +
                                           link.resembles * source.rarity * source.rarity * 0.3F);
    }
  }
  for (Votes& votes : all) {
    for (int poll = 0; poll < kPolls; ++poll) votes.shares[poll] /= totals[poll] + 1e-9F;
  }
}

Votes& Ballot::of(int word) {
  if (word >= length(places_)) places_.resize(2 * word + 64);
  if (!places_[word]) all.push_back({word}), places_[word] = length(all);
  return all[places_[word] - 1];
}

void Ballot::add(Votes& votes, Poll poll, float weight) {
  votes.shares[poll] += weight;
  totals[poll] += weight;
}

Votes Ballot::votes_for(int word, const Evidence& evidence) const {
  const auto find = [&](int number) {
    return number < length(places_) && places_[number] ? all[places_[number] - 1] : Votes{number};
  };
  Votes own = find(word);
  if (!evidence.words[word].is_value || evidence.words[word].links.empty()) return own;
  Votes any = find(kAnyValue);
  any.word = word, any.translation = own.translation;
  any.suggestion_context = own.suggestion_context;
  for (const Poll poll : {kInSuggestion, kInPrefix}) any.shares[poll] = own.shares[poll];
  for (size_t gap = 0; gap < any.gaps.size(); ++gap) any.gaps[gap] += own.gaps[gap];
  return any;
}

void Ballot::poll_voters(const Prefix& prefix, const Evidence& evidence) {
  const auto symbols = last_symbols(prefix, evidence);
  // A precedent's word is placed at one of the source's words that are alike, maybe the wrong one.
  std::vector<float> alike(evidence.source.size()), last_alike(alike);
  for (int at = 0; at < length(alike); ++at) {
    alike[evidence.source_words[at].first_alike] += prefix.attention[at].near;
    last_alike[evidence.source_words[at].first_alike] += prefix.attention[at].staying;
  }
  const auto attention_on = [&](const VoterToken& token) {
    if (token.heading == VoterToken::kAbsent) return 0.002F;
    if (token.heading == VoterToken::kUnlinked)
      return 1 / (1 + 4 * prefix.remaining * prefix.remaining);
    return static_cast<float>(token.run) *
           (prefix.attention[token.heading].near +
            alike[evidence.source_words[token.heading].first_alike]);
  };
  for (const int place : evidence.places.get(symbols[0])) {
    const VoterToken &last = evidence.tokens[place], &next = evidence.tokens[place + 1];
    const Voter& voter = evidence.voters[next.voter];
    const int size = shared_context(evidence.tokens, place, symbols.data(), kLongestMatch);
    const auto strength = static_cast<float>(size * size);
    const float root = std::sqrt(voter.weight), attended = root * strength * attention_on(next);
    Votes& votes = of(next.word);
    add(votes, kAfterOne, voter.weight);
    if (size >= 2) add(votes, kAfterTwo, voter.weight);
    if (size >= 4) add(votes, kAfterFour, voter.weight * strength / 16);
    add(votes, kAttended, attended);
    if (last.at >= 0) {
      add(votes, kAnchored,
          root * strength * static_cast<float>(last.run * last.run) *
              last_alike[evidence.source_words[last.at].first_alike] *
              (next.heading == VoterToken::kAbsent ? 0.1F : 1));
    }
    if (voter.in_job)
      add(votes, kInJob, voter.weight * strength), add(votes, kAttendedInJob, attended);
    votes.context = std::max(votes.context, size);
    context = std::max(context, size);
    if (size >= 2) {
      votes.similarity = std::max(votes.similarity, voter.similarity);
      votes.contained = std::max(votes.contained, voter.contained);
    }
    vote_on_writing(votes, next, strength * root * (voter.in_job ? 1 : 0.2F));
  }
  if (!prefix.size()) return;
  for (const int place : evidence.places.get(symbols[1])) {
    const int between = evidence.tokens[place + 1].symbol;
    if (between == kEnd || between == symbols[0]) continue;
    const VoterToken& next = evidence.tokens[place + 2];
    const int size = shared_context(evidence.tokens, place, &symbols[1], kLongestMatch);
    const float weight = std::sqrt(evidence.voters[next.voter].weight) * attention_on(next);
    if (weight > 0.05F) add(of(next.word), kAfterSkip, weight * static_cast<float>(size * size));
  }
}

void Ballot::poll_suggestion(const Prefix& prefix, const Evidence& evidence) {
  if (evidence.suggestion.empty()) return;
  const auto symbols = last_symbols(prefix, evidence);
  const float least = std::ranges::min(prefix.distances);
  for (int j = 0; j < length(evidence.suggestion); ++j) {
    const int size = shared_context(evidence.suggestion, j - 1, symbols.data(), kLongestMatch);
    const float excess = prefix.distances[j] - least;
    if (excess > 3 && !size) continue;
    const float weight =
        std::exp(-kSuggestionSharpness * excess) + 1e-3F * static_cast<float>(size * size);
    Votes& votes = of(evidence.suggestion[j].word);
    add(votes, kInSuggestion, weight);
    votes.suggestion_context = std::max(votes.suggestion_context, size);
    if (size)
      vote_on_writing(votes, evidence.suggestion[j], weight * std::exp(10 * evidence.similarity));
  }
}

void Ballot::poll_prefix(const Prefix& prefix, const Evidence& evidence) {
  const auto symbol = [&](int steps) { return evidence.words.symbol(prefix.back(steps)); };
  for (int steps = 1; steps < prefix.size(); ++steps) {
    int size = 0;
    while (size < 4 && symbol(steps + size) == symbol(size)) ++size;
    if (size) add(of(prefix.back(steps - 1)), kInPrefix, static_cast<float>(size * size * size));
  }
}

void Ballot::poll_targets(const Prefix& prefix, Evidence& evidence) {
  const Bitext& bitext = *evidence.statistics.bitext;
  std::array<WordId, kLongestContext> backwards;
  for (int k = 0; k < kLongestContext; ++k) backwards[k] = evidence.words[prefix.back(k)].id;
  const std::vector<TargetIndex::Places> contexts =
      evidence.model.index.places_after(bitext, backwards);
  sampled_context = length(contexts);
  if (contexts.empty()) return;
  int shorter = std::max(sampled_context - 1, 1);
  const size_t fewest = std::max<size_t>(kEnoughPlaces, 2 * contexts.back().size());
  while (shorter > 1 && contexts[shorter - 1].size() < fewest) --shorter;
  const MemoryState& base = evidence.memories.memories[evidence.memories.base];
  const std::vector<uint32_t>& starts = bitext.starts[kTarget];
  for (const auto& [poll, size] :
       {std::pair(kLongContext, sampled_context), {kShortContext, shorter}}) {
    const TargetIndex::Places places = contexts[size - 1];
    const size_t count = std::min<size_t>(kSamples, places.size());
    std::array<uint32_t, kSamples> sampled;
    for (size_t k = 0; k < count; ++k) {
      sampled[k] = evidence.model.index.place(places, (2 * k + 1) * places.size() / (2 * count));
      prefetch(&bitext.tokens[kTarget][sampled[k]]);
    }
    for (const uint32_t place : std::span(sampled).first(count)) {
      const uint32_t unit = narrow(std::ranges::upper_bound(starts, place) - starts.begin() - 1);
      if (base.is_removed(unit)) continue;
      const Sentence target = bitext.target(unit);
      int j = static_cast<int>(place - starts[unit]);
      const CorpusToken& next = target[j];
      Votes& votes = of(next.word == kBoundary   ? int{kEnd}
                        : next.word < kFirstWord ? int{kAnyValue}
                                                 : evidence.words.add(next.word));
      add(votes, poll, 1);
      const auto strength = 0.05F * static_cast<float>(size * size);
      votes.gaps[next.gap] += strength;
      if (static_cast<Casing>(next.casing) != Casing::kUpper && j)
        votes.casings[next.casing] += strength;
      while (j < target.size && !target[j].linked()) ++j;
      float grounding = 0.003F;
      if (j < target.size) {
        const WordId origin = bitext.source(unit)[target[j].first].word;
        for (int at = 0; at < evidence.source.size(); ++at) {
          if (evidence.source.tokens[at].word == origin) grounding += prefix.attention[at].near;
        }
      }
      add(votes, kGrounded, grounding * static_cast<float>(size));
    }
  }
}

}  // namespace paramatch::learning::completion
