// A small set of strings, each with a number, for finding the longest at a place in a text.
#pragma once

#include <bitset>
#include <utility>
#include <vector>

#include "text/scanner.h"

namespace paramatch {

class Trie {
  static constexpr std::size_t kLabelKinds = 128;

 public:
  struct Node {
    std::vector<std::pair<char32_t, int>> edges;
    int entry = -1;
    std::bitset<kLabelKinds> labels{};  // of the edges, so that most misses need no search
  };
  struct Found {
    int end, entry;
    explicit operator bool() const { return entry >= 0; }
  };

  explicit Trie(bool ignore_case) : ignore_case_(ignore_case) {}

  // A string that is there already keeps its entry.
  void add(TextView text, int entry) {
    int node = 0;
    for (const char32_t code : text) {
      int next = child(node, code);
      if (next == 0) {
        next = static_cast<int>(nodes_.size());
        nodes_[node].edges.emplace_back(label(code), next);
        nodes_[node].labels[label(code) % kLabelKinds] = true;
        nodes_.emplace_back();
      }
      node = next;
    }
    if (node > 0 && nodes_[node].entry < 0) nodes_[node].entry = entry;
  }

  const Node& operator[](int node) const { return nodes_[node]; }

  // 0, the root, if there is none.
  int child(int node, char32_t code) const {
    const char32_t wanted = label(code);
    if (!nodes_[node].labels[wanted % kLabelKinds]) return 0;
    for (const auto& [own, next] : nodes_[node].edges) {
      if (own == wanted) return next;
    }
    return 0;
  }

  // The longest string at `at` whose end `accept` takes.
  template <class Accept>
  Found longest(const Scanner& in, int at, Accept accept) const {
    Found found{at, -1};
    for (int node = 0; at < in.size() && (node = child(node, in.code(at))) > 0;) {
      if (++at; nodes_[node].entry >= 0 && accept(at)) found = {at, nodes_[node].entry};
    }
    return found;
  }

  Found longest_word(const Scanner& in, int at) const {
    return longest(in, at, [&](int end) { return !in.goes_on(end) || !in.goes_on(end - 1); });
  }

  char32_t label(char32_t code) const {
    const Character c = character(code);
    if (c.script == Script::kSpace && code >= U' ') return U' ';
    return !ignore_case_ ? code : c.folded == U'ı' ? U'i' : c.folded;
  }

 private:
  bool ignore_case_;
  std::vector<Node> nodes_{1};
};

}  // namespace paramatch
