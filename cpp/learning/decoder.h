// Beam search for the best series of choices, as in phrase-based translation (Koehn, Och and Marcu
// 2003), but in the order of the stored target.
#pragma once

#include "choices.h"

namespace paramatch::learning {

using Path = std::vector<const Choice*>;

class Decoder {
 public:
  Decoder(Query& query, const Choices& choices);

  // False if the choices that the beam kept cannot fill every slot.
  bool finished() const { return !stacks_.back().empty(); }
  Path best() const { return sample(0, 0); }
  // A good path, drawn at random. The higher the temperature, the further it strays.
  Path sample(float temperature, Hash seed) const;
  // The scores of each step, and last those of the segment's end.
  std::vector<Scores> steps(const Path& path) const;
  Scores total(const Path& path) const;

 private:
  struct State {
    int first = 0;        // slot that is not filled
    uint64_t filled = 0;  // counted from `first`
    Word before = kBoundary, last = kBoundary;
    Word opener = kBoundary;  // the word of this clause that calls for a particle

    bool operator==(const State&) const = default;
    bool has(int slot) const {
      return slot < first || (slot - first < 64 && (filled >> (slot - first) & 1));
    }
    void fill(const Choice& choice);
    // Moves on by a word, and reports to score(feature, value) what that does to the clause.
    template <class Score>
    void write(Word word, const std::vector<Bracket>& brackets, Score score);
  };
  struct Node {
    State state;
    float score;
    int arc;  // the latest that leads here
  };
  struct Arc {
    int from, next;
    const Choice* choice;
    float score;
  };
  struct Weighed {
    const Choice* choice;
    float gain;  // all that does not depend on the context, less what its slots should score
  };

  void weigh_choices();
  void expand(int node, size_t filled);
  void add(int node, const Weighed& weighed, float jump_cost, size_t filled);

  Query& query_;
  const Choices& choices_;
  std::vector<Weighed> weighed_;  // by first slot, best first
  std::vector<int> starts_;
  std::vector<Node> nodes_;
  std::vector<Arc> arcs_;
  std::vector<std::vector<int>> stacks_;  // nodes, by the number of slots filled
  std::vector<float> tops_;
};

Sequence identities(const Path& path);

}  // namespace paramatch::learning
