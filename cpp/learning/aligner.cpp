#include "aligner.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace paramatch::learning {
namespace {

constexpr float kNullChance = 0.15F;
constexpr float kImpossible = 1e-9F;

Jumps initial_jumps() {
  Jumps jumps{};
  for (int jump = -kNearJump; jump <= kNearJump; ++jump) {
    jumps[jump + kNearJump] = 0.3F * std::pow(0.45F, static_cast<float>(std::abs(jump - 1)));
  }
  jumps.back() = 0.2F;
  return jumps;
}

// out[i] = the mass that one jump brings to i. `padded` has kNearJump zeros at each end.
void spread(const float* padded, int size, const Jumps& jumps, int direction, float* out) {
  float near[2 * kNearJump + 1];
  for (int k = 0; k <= 2 * kNearJump; ++k) near[k] = jumps[kNearJump - direction * (k - kNearJump)];
  const float mass = std::accumulate(padded + kNearJump, padded + kNearJump + size, 0.0F);
  const float far = mass * jumps.back() / static_cast<float>(size + kNearJump);
  for (int i = 0; i < size; ++i) {
    float sum = far;
    for (int k = 0; k <= 2 * kNearJump; ++k) sum += near[k] * padded[i + k];
    out[i] = sum;
  }
}

// The links chosen so far, and the words that they use.
class Chosen {
 public:
  Chosen(int rows, int columns) : columns_(columns), grid_((rows + 2) * (columns + 2)) {}

  void add(int i, int j) {
    links.emplace_back(i, j);
    grid_[cell(i, j)] = used[0][i] = used[1][j] = true;
  }
  bool touches(int i, int j) const {
    for (int row = i - 1; row <= i + 1; ++row) {
      if (grid_[cell(row, j - 1)] || grid_[cell(row, j)] || grid_[cell(row, j + 1)]) return true;
    }
    return false;
  }

  Links links;
  bool used[2][kMaxTokens] = {};

 private:
  int cell(int i, int j) const { return (i + 1) * (columns_ + 2) + j + 1; }

  int columns_;
  std::vector<char> grid_;
};

}  // namespace

Lexicon::Lexicon(size_t stems) : jumps{initial_jumps(), initial_jumps()} {
  for (int side = 0; side < 2; ++side) {
    linked[side].resize(stems);
    unlinked[side].resize(stems);
  }
}

Lexicon::Lexicon(const Bitext& bitext, const std::vector<uint32_t>& units)
    : Lexicon(bitext.vocabulary.stems()) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  for (int side = 0; side < 2; ++side) {
    std::array<double, std::tuple_size_v<Jumps>> seen{};
    for (size_t k = 0; k < seen.size(); ++k) seen[k] = 200 * jumps[side][k];
    for (const uint32_t unit : units) {
      const Cells other = bitext.side(1 - side, unit);
      int previous = -1;
      for (const Cell& cell : bitext.side(side, unit)) {
        const Word stem = vocabulary.stem(cell.word);
        if (!cell.linked()) {
          ++unlinked[side][stem];
          ++all_unlinked[side];
          continue;
        }
        const int jump = cell.first - previous;
        ++seen[std::abs(jump) > kNearJump ? seen.size() - 1 : jump + kNearJump];
        previous = cell.last;
        for (const int end : {cell.first, cell.last}) {
          const Word partner = vocabulary.stem(other[end].word);
          add(side ? partner : stem, side ? stem : partner, 0.25F);
        }
      }
    }
    const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
    for (size_t k = 0; k < seen.size(); ++k) jumps[side][k] = static_cast<float>(seen[k] / total);
  }
}

void Lexicon::add(Word source, Word target, float count) {
  joint[pair_key(source, target)] += count;
  linked[0][source] += count;
  linked[1][target] += count;
}

void PairAligner::infer(const Lexicon& lexicon, const Vocabulary& vocabulary, Cells source,
                        Cells target) {
  sizes_ = {source.size, target.size};
  for (int side = 0; side < 2; ++side) {
    stems_[side].clear();
    null_emissions_[side].clear();
    for (const Cell& cell : side ? target : source) {
      stems_[side].push_back(vocabulary.stem(cell.word));
      null_emissions_[side].push_back(
          cell.twin ? 1e-5F : kNullChance * lexicon.chance_unlinked(side, stems_[side].back()));
    }
    emissions_[side].resize(source.size * target.size);
  }
  float given_target[kMaxTokens];
  for (int j = 0; j < target.size; ++j) given_target[j] = 1 / (lexicon.linked[1][stem(1, j)] + 1);
  for (int i = 0; i < source.size; ++i) {
    const float given_source = 1 / (lexicon.linked[0][stem(0, i)] + 1);
    for (int j = 0; j < target.size; ++j) {
      float& backward = emissions_[0][i * target.size + j];
      float& forward = emissions_[1][j * source.size + i];
      if (source[i].twin || target[j].twin) {
        forward = backward = source[i].twin == target[j].twin ? 1 : kImpossible;
      } else {
        const float count = lexicon.count(stem(0, i), stem(1, j)) + 1e-4F;
        forward = count * given_source;
        backward = count * given_target[j];
      }
    }
  }
  for (int side = 0; side < 2; ++side) forward_backward(side, lexicon.jumps[side]);
}

// The states are the other side's positions. A word without a link leaves the state as it is.
void PairAligner::forward_backward(int side, const Jumps& jumps) {
  const int steps = sizes_[side], states = sizes_[1 - side];
  std::vector<float>& posterior = posteriors_[side];
  posterior.resize(steps * states);
  totals_.resize(steps * states);
  unlinked_[side].resize(steps);
  spread_.resize(states);
  padded_.assign(states + 2 * kNearJump, 0);
  float* const state = padded_.data() + kNearJump;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float far = jumps.back() / static_cast<float>(states + kNearJump);
    return far + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  for (int i = 0; i < states; ++i) spread_[i] = state[i] = edge(i);
  for (int step = 0; step < steps; ++step) {
    if (step > 0) spread(padded_.data(), states, jumps, 1, spread_.data());
    const float* emission = &emissions_[side][step * states];
    const float null = null_emissions_[side][step];
    float* linked = &posterior[step * states];
    for (int i = 0; i < states; ++i) {
      linked[i] = spread_[i] * emission[i];
      state[i] = linked[i] + state[i] * null;
    }
    const float scale = 1 / std::accumulate(state, state + states, 0.0F);
    for (int i = 0; i < states; ++i) {
      linked[i] *= scale;
      totals_[step * states + i] = state[i] *= scale;
    }
  }

  backward_.resize(states);
  for (int i = 0; i < states; ++i) backward_[i] = edge(states - 1 - i);
  for (int step = steps - 1; step >= 0; --step) {
    const float* total = &totals_[step * states];
    const float scale = 1 / std::inner_product(total, total + states, backward_.begin(), 0.0F);
    const float* emission = &emissions_[side][step * states];
    float* linked = &posterior[step * states];
    for (int i = 0; i < states; ++i) {
      backward_[i] *= scale;
      linked[i] *= backward_[i];
      state[i] = backward_[i] * emission[i];
    }
    unlinked_[side][step] = std::max(0.0F, 1 - std::accumulate(linked, linked + states, 0.0F));
    spread(padded_.data(), states, jumps, -1, spread_.data());
    const float null = null_emissions_[side][step];
    for (int i = 0; i < states; ++i) backward_[i] = spread_[i] + backward_[i] * null;
  }
}

int PairAligner::best(int side, int at) const {
  const float* row = &posteriors_[side][at * sizes_[1 - side]];
  const float* top = std::max_element(row, row + sizes_[1 - side]);
  return *top > std::max(0.3F, unlinked(side, at)) ? static_cast<int>(top - row) : -1;
}

Links PairAligner::links(Cells source, Cells target) const {
  Chosen chosen(source.size, target.size);
  const auto agreement = [&](const std::pair<int, int>& link) {
    return posterior(0, link.first, link.second) + posterior(1, link.second, link.first);
  };
  const auto strongest_first = [&](Links& links) {
    std::stable_sort(links.begin(), links.end(),
                     [&](const auto& a, const auto& b) { return agreement(a) > agreement(b); });
  };
  const auto add_if_free = [&](const Links& links) {
    for (const auto& [i, j] : links) {
      if (!chosen.used[0][i] && !chosen.used[1][j]) chosen.add(i, j);
    }
  };

  Links twins, proposed;
  int forward[kMaxTokens];
  for (int j = 0; j < target.size; ++j) forward[j] = target[j].twin ? -1 : best(1, j);
  for (int i = 0; i < source.size; ++i) {
    if (source[i].twin) {
      for (int j = 0; j < target.size; ++j) {
        if (target[j].twin == source[i].twin) twins.emplace_back(i, j);
      }
    } else if (const int j = best(0, i); j >= 0 && forward[j] == i) {
      chosen.add(i, j);
    } else if (j >= 0 && !target[j].twin) {
      proposed.emplace_back(i, j);
    }
  }
  strongest_first(twins);
  add_if_free(twins);
  for (const auto& [i, j] : twins) {
    if (!chosen.used[1][j]) chosen.add(i, j);
  }
  for (int j = 0; j < target.size; ++j) {
    if (forward[j] >= 0 && !source[forward[j]].twin) proposed.emplace_back(forward[j], j);
  }
  strongest_first(proposed);
  for (size_t before = 0; before != chosen.links.size();) {
    before = chosen.links.size();
    for (const auto& [i, j] : proposed) {
      if (!(chosen.used[0][i] && chosen.used[1][j]) && chosen.touches(i, j)) chosen.add(i, j);
    }
  }
  add_if_free(proposed);
  return chosen.links;
}

}  // namespace paramatch::learning
