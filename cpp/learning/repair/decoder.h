// Beam search for the best series of options, as in phrase-based translation (Koehn, Och and Marcu
// 2003), but in the order of the stored target.
#pragma once

#include "learning/repair/options.h"

namespace paramatch::learning {

using Path = std::vector<const Option*>;

class Decoder {
 public:
  Decoder(Query& query, const Options& options);

  // False if the options that the beam kept cannot fill every slot.
  bool finished() const { return !stacks_.back().empty(); }
  Path best() const { return sample(0, 0); }
  // A good path, drawn at random. The higher the temperature, the further it strays.
  Path sample(float temperature, Hash seed) const;
  // The features of each step, and last those of the segment's end.
  std::vector<Features> steps(const Path& path) const;
  Features total(const Path& path) const;

 private:
  struct State {
    int first = 0;        // slot that is not filled
    uint64_t filled = 0;  // counted from `first`
    WordId before = kBoundary, last = kBoundary;
    WordId verb = kBoundary;  // the word of this clause that calls for a particle
    Agreement::Scope scope{};

    bool operator==(const State&) const = default;
    bool has(int slot) const {
      return slot < first || (slot - first < 64 && (filled >> (slot - first) & 1));
    }
    void fill(const Option& option);
    // Moves on by a word, and reports to score(feature, value) what that does to the clause.
    template <class Score>
    void write(WordId word, Query& query, const Options& options, Score score);
  };
  struct Node {
    State state;
    float score;
    int arc;  // the latest that leads here
  };
  struct Arc {
    int from, next;
    const Option* option;
    float score;
  };
  struct Weighed {
    const Option* option;
    float gain;  // all that does not depend on the context, less what its slots should score
  };
  // A node's are all listed before any is scored, so that their cache misses overlap.
  struct Move {
    const Option* option;
    float score;  // without the context
    size_t filled;
  };

  void weigh_options();
  void expand(int node, size_t filled);
  void add(int node, const Move& move);

  Query& query_;
  const Options& options_;
  std::vector<Weighed> weighed_;  // by first slot, best first
  std::vector<int> starts_;
  std::vector<Move> moves_;
  std::vector<Node> nodes_;
  std::vector<Arc> arcs_;
  std::vector<std::vector<int>> stacks_;  // nodes, by the number of slots filled
  std::vector<float> tops_;
};

Sequence identities(const Path& path);

}  // namespace paramatch::learning
