// A memory's short source phrases, and the independent examples of how each is translated.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

constexpr int kLongestWording = 4;

struct Wording {
  std::array<WordId, kLongestWording> words{};
  int size = 0;
  SuffixArray::Found found;

  std::span<const WordId> view() const { return {words.data(), static_cast<size_t>(size)}; }
};

struct Occurrence {
  uint32_t unit;
  int begin;
  std::array<WordId, 2> neighbours;  // left and right; kBoundary for all that is no word
  Hash translation;                  // 0 if it has none of its own
};

// An article, a preposition or the like.
bool is_small_word(const Statistics& statistics, WordId word);

// Whether some source has `neighbour` just before `word` (edge 0) or just after it (edge 1).
bool is_seen_beside(const Statistics& statistics, WordId word, int edge, WordId neighbour);

class Wordings {
 public:
  explicit Wordings(const Statistics& statistics);

  // Those that occur more than once.
  const std::vector<Wording>& all() const { return all_; }
  Wording of(std::span<const WordId> words) const;
  // A sample. A misaligned unit gives none, and a repeated passage only one.
  std::vector<Occurrence> occurrences(const Wording& wording) const;
  Text spelling(const Wording& wording) const;

  const Statistics& statistics;

 private:
  // `found` is where the word follows the wording.
  void add_from(Wording wording, WordId word, SuffixArray::Found found);
  bool is_well_aligned(uint32_t unit) const;
  bool is_copied(Sentence source, int at, Sentence target) const;
  bool is_sound(Sentence source, Range phrase, Sentence target, Range translation) const;

  const Bitext& bitext_;
  const Vocabulary& vocabulary_;
  std::vector<Wording> all_;
  std::vector<bool> well_aligned_;
};

}  // namespace paramatch::learning
