#include "learning/repair/decoder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace paramatch::learning {
namespace {

constexpr float kCareForParticles = 10;
constexpr int kLongestJump = 5;
constexpr int kWindow = 24;
constexpr OutputWord kSegmentEnd{kBoundary};
constexpr float kHopeless = -1e9F;

}  // namespace

void Decoder::State::fill(const Option& option) {
  filled |= option.filled << (option.slot - first);
  const int done = std::countr_one(filled);
  filled >>= done;
  first += done;
}

template <class Score>
void Decoder::State::write(WordId word, Query& query, const Options& options, Score score) {
  const float agreement = query.fluency.agreement(scope, word);
  score(kAgreement, agreement);
  if (options.is_close) score(kCloseAgreement, agreement);
  const std::vector<ParticleUse>& particles = query.statistics.particles;
  if (!particles[word].ends_clause) {
    if (verb == kBoundary && particles[word].demand > 0) verb = word;
  } else if (const ParticleUse& open = particles[std::exchange(verb, kBoundary)];
             open.takes(last)) {
    score(kParticlePresent, open.demand);
  } else {
    score(kParticleMissing,
          open.demand * (options.is_careful && open.is_separable ? kCareForParticles : 1));
    score(kParticleWithoutVerb, particles[last].dependence);
  }
  before = std::exchange(last, word);
}

Decoder::Decoder(Query& query, const Options& options)
    : query_(query),
      options_(options),
      stacks_(options.slots.size() + 1),
      tops_(stacks_.size(), kHopeless) {
  weigh_options();
  nodes_.reserve(512);
  arcs_.reserve(1024);
  nodes_.push_back({State{}, 0, -1});
  stacks_[0].push_back(0);
  for (size_t filled = 0; filled < stacks_.size(); ++filled) {
    std::vector<int>& stack = stacks_[filled];
    std::sort(stack.begin(), stack.end(), [&](int a, int b) {
      return std::pair(nodes_[b].score, a) < std::pair(nodes_[a].score, b);
    });
    for (size_t k = 0; k < std::min(query.width.beam, stack.size()) && filled + 1 < stacks_.size();
         ++k) {
      if (nodes_[stack[k]].score >= tops_[filled] - query_.width.beam_range)
        expand(stack[k], filled);
    }
  }
}

// Scores are counted from what each slot should bring, so that different slots compare fairly.
void Decoder::weigh_options() {
  const std::vector<Slot>& slots = options_.slots;
  std::vector<float> expected(slots.size(), kHopeless);
  WordId before = kBoundary, last = kBoundary;
  weighed_.reserve(options_.all.size());
  for (const Option& option : options_.all) {
    float gain = option.features.dot(query_.weights), opening = 0;
    const std::span<const OutputWord> words = option.words();
    for (size_t k = 2; k < words.size(); ++k) {
      gain += query_.fluency.score(words[k - 2].word, words[k - 1].word, words[k]);
    }
    weighed_.push_back({&option, gain});
    if (option.action == Option::kKeep) {
      opening = query_.fluency.score(before, last, option.output);
      before = std::exchange(last, option.output.word);
    } else if (option.action == Option::kInflect || option.action == Option::kAddParticle) {
      continue;
    } else if (!words.empty()) {
      opening = query_.fluency.score(kUnknown, kUnknown, words[0]) + 1;
      if (words.size() > 1) opening += query_.fluency.score(kUnknown, words[0].word, words[1]);
    }
    // The target's words come first among the options, so their slots are known by now.
    float share = gain + opening;
    int sharers = 0;
    const auto shares = [&](int slot) { return option.target >= 0 || slots[slot].in_query; };
    for (uint64_t rest = option.filled; rest; rest &= rest - 1) {
      const int slot = option.slot + std::countr_zero(rest);
      sharers += shares(slot);
      if (!shares(slot)) share -= expected[slot];
    }
    for (uint64_t rest = option.filled; rest; rest &= rest - 1) {
      const int slot = option.slot + std::countr_zero(rest);
      if (shares(slot))
        expected[slot] = std::max(expected[slot], share / static_cast<float>(sharers));
    }
  }
  starts_.assign(slots.size() + 1, 0);
  for (auto& [option, gain] : weighed_) {
    for (uint64_t rest = option->filled; rest; rest &= rest - 1) {
      gain -= expected[option->slot + std::countr_zero(rest)];
    }
    ++starts_[option->slot + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::sort(weighed_.begin(), weighed_.end(), [](const Weighed& a, const Weighed& b) {
    return std::tuple(a.option->slot, b.gain, a.option) <
           std::tuple(b.option->slot, a.gain, b.option);
  });
}

void Decoder::expand(int node, size_t filled) {
  const State state = nodes_[node].state;
  const Features& weights = query_.weights;
  const int end = std::min(length(options_.slots), state.first + kWindow);
  float jump_cost = 0;
  bool passed_target = false;
  moves_.clear();
  for (int slot = state.first, jumped = 0; slot < end && jumped <= kLongestJump; ++slot) {
    if (state.has(slot)) continue;
    for (int k = starts_[slot]; k < starts_[slot + 1]; ++k) {
      const Option& option = *weighed_[k].option;
      if (option.filled << (slot - state.first) & state.filled) continue;
      // The target's words keep their order, and leaving words out needs no jump.
      if (option.target >= 0 || option.features[kRetranslated] > 0
              ? passed_target
              : jumped && option.words().empty())
        continue;
      if (option.needs >= 0 && !state.has(option.needs)) continue;
      const Move move{&option, nodes_[node].score + weighed_[k].gain + jump_cost,
                      filled + std::popcount(option.filled)};
      if (options_.has_final_mark && move.filled < options_.slots.size() &&
          slot + static_cast<int>(std::bit_width(option.filled)) == length(options_.slots))
        continue;
      if (move.score < tops_[move.filled] - query_.width.beam_range) continue;
      const std::span<const OutputWord> words = option.words();
      query_.fluency.expect_scores(state.before, state.last,
                                   words.first(std::min<size_t>(2, words.size())));
      moves_.push_back(move);
    }
    const bool in_query = options_.slots[slot].in_query;
    passed_target |= !in_query;
    jump_cost += weights[in_query ? kQueryWordsJumped : kTargetWordsJumped];
    if (jumped++ == 0) jump_cost += weights[kJumps];
  }
  for (const Move& move : moves_) add(node, move);
}

void Decoder::add(int node, const Move& move) {
  const Option& option = *move.option;
  const size_t filled = move.filled;
  float score = move.score;
  const float least = tops_[filled] - query_.width.beam_range;
  if (score < least) return;
  State state = nodes_[node].state;
  state.fill(option);
  for (const auto& [slot, log_chance] : option.neighbours) {
    if (!state.has(slot)) score += query_.weights[kInversion] * log_chance;
  }
  const auto weigh = [&](Feature feature, float value) {
    score += query_.weights[feature] * value;
  };
  int at = 0;
  for (const OutputWord& output : option.words()) {
    if (at++ < 2) score += query_.fluency.score(state.before, state.last, output);
    state.write(output.word, query_, options_, weigh);
    if (score < least) return;
  }
  if (filled + 1 == stacks_.size()) {
    score += query_.fluency.score(state.before, state.last, kSegmentEnd);
    state.write(kBoundary, query_, options_, weigh);
    state.before = kBoundary;
  }
  std::vector<int>& stack = stacks_[filled];
  auto same =
      std::find_if(stack.begin(), stack.end(), [&](int n) { return nodes_[n].state == state; });
  if (same == stack.end()) {
    if (stack.empty()) stack.reserve(32);
    same = stack.insert(stack.end(), length(nodes_));
    nodes_.push_back({state, score, -1});
  }
  Node& reached = nodes_[*same];
  arcs_.push_back({node, reached.arc, &option, score});
  reached.arc = length(arcs_) - 1;
  reached.score = std::max(reached.score, score);
  tops_[filled] = std::max(tops_[filled], score);
}

Path Decoder::sample(float temperature, Hash seed) const {
  Path path;
  path.reserve(stacks_.size());
  for (int node = stacks_.back()[0]; node != 0;) {
    const Arc* chosen = &arcs_[nodes_[node].arc];
    float top = kHopeless;
    for (int arc = chosen->next < 0 ? -1 : nodes_[node].arc; arc >= 0; arc = arcs_[arc].next) {
      float score = arcs_[arc].score;
      if (temperature > 0) {  // Gumbel noise
        const float uniform = (static_cast<float>(combine(seed, arc) >> 41) + 0.5F) / (1 << 23);
        score -= temperature * std::log(-std::log(uniform));
      }
      if (score >= top) top = score, chosen = &arcs_[arc];
    }
    path.push_back(chosen->option);
    node = chosen->from;
  }
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Features> Decoder::steps(const Path& path) const {
  std::vector<Features> steps;
  steps.reserve(path.size() + 1);
  State state;
  const auto write = [&](const OutputWord& output, Features& features) {
    query_.fluency.add_features(state.before, state.last, output, features);
    state.write(output.word, query_, options_,
                [&](Feature feature, float value) { features[feature] += value; });
  };
  for (const Option* option : path) {
    Features& features = steps.emplace_back(option->features);
    features[kJumps] = option->slot > state.first;
    for (int slot = state.first; slot < option->slot; ++slot) {
      if (state.has(slot)) continue;
      ++features[options_.slots[slot].in_query ? kQueryWordsJumped : kTargetWordsJumped];
    }
    state.fill(*option);
    for (const auto& [slot, log_chance] : option->neighbours) {
      if (!state.has(slot)) features[kInversion] += log_chance;
    }
    for (const OutputWord& output : option->words()) write(output, features);
  }
  write(kSegmentEnd, steps.emplace_back());
  return steps;
}

Features Decoder::total(const Path& path) const {
  Features sum = options_.fixed;
  for (const Features& step : steps(path)) sum += step;
  return sum;
}

Sequence identities(const Path& path) {
  Sequence result;
  result.reserve(path.size() + 8);
  for (const Option* option : path) {
    for (const OutputWord& output : option->words()) result.push_back(output.identity);
  }
  return whole_words(std::move(result));
}

}  // namespace paramatch::learning
