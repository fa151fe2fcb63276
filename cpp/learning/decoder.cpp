#include "decoder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace paramatch::learning {
namespace {

constexpr int kLongestJump = 5;
constexpr int kWindow = 24;
constexpr float kHopeless = -1e9F;

}  // namespace

void Decoder::State::fill(const Choice& choice) {
  filled |= choice.filled << (choice.slot - first);
  const int done = std::countr_one(filled);
  filled >>= done;
  first += done;
}

template <class Score>
void Decoder::State::write(Word word, const std::vector<Bracket>& brackets, Score score) {
  if (!brackets[word].ends_clause) {
    if (opener == kBoundary && brackets[word].demand > 0) opener = word;
  } else if (const Bracket& open = brackets[std::exchange(opener, kBoundary)];
             open.closed_by(last)) {
    score(kClosed, open.demand);
  } else {
    score(kUnclosed, open.demand);
    score(kOrphan, brackets[last].dependence);
  }
  before = std::exchange(last, word);
}

Decoder::Decoder(Query& query, const Choices& choices)
    : query_(query),
      choices_(choices),
      stacks_(choices.slots.size() + 1),
      tops_(stacks_.size(), kHopeless) {
  weigh_choices();
  nodes_.reserve(512);
  arcs_.reserve(1024);
  nodes_.push_back({State{}, 0, -1});
  stacks_[0].push_back(0);
  for (size_t filled = 0; filled < stacks_.size(); ++filled) {
    std::vector<int>& stack = stacks_[filled];
    std::sort(stack.begin(), stack.end(), [&](int a, int b) {
      return std::pair(nodes_[b].score, a) < std::pair(nodes_[a].score, b);
    });
    for (size_t k = 0; k < std::min(query.effort.beam, stack.size()) && filled + 1 < stacks_.size();
         ++k) {
      if (nodes_[stack[k]].score >= tops_[filled] - query_.effort.beam_range)
        expand(stack[k], filled);
    }
  }
}

// Scores are counted from what each slot should bring, so that different slots compare fairly.
void Decoder::weigh_choices() {
  const std::vector<Slot>& slots = choices_.slots;
  std::vector<float> expected(slots.size(), kHopeless);
  Word before = kBoundary, last = kBoundary;
  weighed_.reserve(choices_.all.size());
  for (const Choice& choice : choices_.all) {
    float gain = choice.scores.dot(query_.weights), opening = 0;
    const std::span<const Piece> pieces = choice.pieces();
    for (size_t k = 2; k < pieces.size(); ++k) {
      gain += query_.fluency(pieces[k - 2].word, pieces[k - 1].word, pieces[k].word);
    }
    weighed_.push_back({&choice, gain});
    if (choice.action == Choice::kKeep) {
      opening = query_.fluency(before, last, choice.piece.word);
      before = std::exchange(last, choice.piece.word);
    } else if (choice.action == Choice::kInflect || choice.action == Choice::kClose) {
      continue;
    } else if (!pieces.empty()) {
      opening = query_.fluency(kUnknown, kUnknown, pieces[0].word) + 1;
      if (pieces.size() > 1) opening += query_.fluency(kUnknown, pieces[0].word, pieces[1].word);
    }
    // The target's words come first among the choices, so their slots are known by now.
    float share = gain + opening;
    int sharers = 0;
    const auto shares = [&](int slot) { return choice.target >= 0 || slots[slot].in_query; };
    for (uint64_t rest = choice.filled; rest; rest &= rest - 1) {
      const int slot = choice.slot + std::countr_zero(rest);
      sharers += shares(slot);
      if (!shares(slot)) share -= expected[slot];
    }
    for (uint64_t rest = choice.filled; rest; rest &= rest - 1) {
      const int slot = choice.slot + std::countr_zero(rest);
      if (shares(slot))
        expected[slot] = std::max(expected[slot], share / static_cast<float>(sharers));
    }
  }
  starts_.assign(slots.size() + 1, 0);
  for (auto& [choice, gain] : weighed_) {
    for (uint64_t rest = choice->filled; rest; rest &= rest - 1) {
      gain -= expected[choice->slot + std::countr_zero(rest)];
    }
    ++starts_[choice->slot + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::sort(weighed_.begin(), weighed_.end(), [](const Weighed& a, const Weighed& b) {
    return std::tuple(a.choice->slot, b.gain, a.choice) <
           std::tuple(b.choice->slot, a.gain, b.choice);
  });
}

void Decoder::expand(int node, size_t filled) {
  const State state = nodes_[node].state;
  const Scores& weights = query_.weights;
  const int end = std::min(length(choices_.slots), state.first + kWindow);
  float jump_cost = 0;
  bool passed_target = false;
  for (int slot = state.first, jumped = 0; slot < end && jumped <= kLongestJump; ++slot) {
    if (state.has(slot)) continue;
    for (int k = starts_[slot]; k < starts_[slot + 1]; ++k) {
      const Choice& choice = *weighed_[k].choice;
      if (choice.filled << (slot - state.first) & state.filled) continue;
      // The target's words keep their order, and leaving words out needs no jump.
      if (choice.target >= 0 ? passed_target : jumped && choice.pieces().empty()) continue;
      if (choice.needs >= 0 && !state.has(choice.needs)) continue;
      add(node, weighed_[k], jump_cost, filled + std::popcount(choice.filled));
    }
    const bool in_query = choices_.slots[slot].in_query;
    passed_target |= !in_query;
    jump_cost += weights[in_query ? kQueryWordsJumped : kTargetWordsJumped];
    if (jumped++ == 0) jump_cost += weights[kJumps];
  }
}

void Decoder::add(int node, const Weighed& weighed, float jump_cost, size_t filled) {
  const Choice& choice = *weighed.choice;
  float score = nodes_[node].score + weighed.gain + jump_cost;
  const float least = tops_[filled] - query_.effort.beam_range;
  if (score < least) return;
  State state = nodes_[node].state;
  state.fill(choice);
  for (const auto& [slot, log_chance] : choice.neighbours) {
    if (!state.has(slot)) score += query_.weights[kInversion] * log_chance;
  }
  const std::vector<Bracket>& brackets = query_.knowledge.brackets;
  const auto weigh = [&](Feature feature, float value) {
    score += query_.weights[feature] * value;
  };
  int at = 0;
  for (const Piece& piece : choice.pieces()) {
    if (at++ < 2) score += query_.fluency(state.before, state.last, piece.word);
    state.write(piece.word, brackets, weigh);
    if (score < least) return;
  }
  if (filled + 1 == stacks_.size()) {
    score += query_.fluency(state.before, state.last, kBoundary);
    state.write(kBoundary, brackets, weigh);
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
  arcs_.push_back({node, reached.arc, &choice, score});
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
    path.push_back(chosen->choice);
    node = chosen->from;
  }
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Scores> Decoder::steps(const Path& path) const {
  std::vector<Scores> steps;
  steps.reserve(path.size() + 1);
  State state;
  const auto write = [&](Word word, Scores& scores) {
    query_.add_fluency(state.before, state.last, word, scores);
    state.write(word, query_.knowledge.brackets,
                [&](Feature feature, float value) { scores[feature] += value; });
  };
  for (const Choice* choice : path) {
    Scores& scores = steps.emplace_back(choice->scores);
    scores[kJumps] = choice->slot > state.first;
    for (int slot = state.first; slot < choice->slot; ++slot) {
      if (state.has(slot)) continue;
      ++scores[choices_.slots[slot].in_query ? kQueryWordsJumped : kTargetWordsJumped];
    }
    state.fill(*choice);
    for (const auto& [slot, log_chance] : choice->neighbours) {
      if (!state.has(slot)) scores[kInversion] += log_chance;
    }
    for (const Piece& piece : choice->pieces()) write(piece.word, scores);
  }
  write(kBoundary, steps.emplace_back());
  return steps;
}

Scores Decoder::total(const Path& path) const {
  Scores sum = choices_.fixed;
  for (const Scores& step : steps(path)) sum += step;
  return sum;
}

Sequence identities(const Path& path) {
  Sequence result;
  result.reserve(path.size() + 8);
  for (const Choice* choice : path) {
    for (const Piece& piece : choice->pieces()) result.push_back(piece.identity);
  }
  return whole_words(std::move(result));
}

}  // namespace paramatch::learning
