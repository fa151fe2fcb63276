// The pieces of each run of characters between spaces that has been seen.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "support/flat_map.h"
#include "text/pieces.h"
#include "text/values.h"
#include "text/word_keys.h"

namespace paramatch {

// Why a number, date or time might start at a piece.
enum class Opens : std::uint8_t { kNothing, kDigit, kSign, kDate };

struct KnownPiece {
  Span bytes, chars;
  Hash folded;
  std::uint32_t cased, raw;
  const std::string* text;    // folded
  const std::string* normal;  // with its capitals; null where that is as it was written
  char shape;
  Initial initial;
  Opens opens;
  bool only_letters;
  WordKeys keys;  // as a word
};

// Characters between spaces.
struct Run {
  Hash hash;
  Span bytes;
  std::uint32_t first_char, text;
  Span pieces;  // in the cache; not known yet while it begins at kAbsent
};

// Appends the text's runs, then an empty one at its end.
void find_runs(std::string_view text, std::uint32_t number, std::vector<Run>& runs);

// Thread-safe.
class PieceCache {
 public:
  PieceCache(const Splitter& splitter, const PlainMarks& plain_marks, const ValueReader& reader)
      : splitter_(splitter), plain_marks_(plain_marks), reader_(reader) {}

  std::size_t bytes() const { return bytes_; }

  // Finds the pieces of the runs, which lie in `texts`.
  void resolve(std::span<const std::string_view> texts, std::span<Run> runs);
  // Takes one text's runs from the front, and gives its pieces and an empty one at its end.
  void expand(std::span<const Run>& runs, std::vector<KnownPiece>& found);

 private:
  void add(std::string_view run, const std::vector<Piece>& answer);
  const std::string* keep(const std::string& text, Hash hash);
  bool look_up(Run& run);

  const Splitter& splitter_;
  const PlainMarks& plain_marks_;
  const ValueReader& reader_;
  std::mutex mutex_;
  FlatMap runs_;
  std::vector<std::uint32_t> run_ends_{0};
  std::vector<KnownPiece> pieces_;
  FlatMap text_ids_;
  std::deque<std::string> texts_;
  std::atomic<std::size_t> bytes_ = 0;
  // Room for one new run.
  std::vector<Piece> plain_;
  std::vector<std::uint32_t> starts_;
  Text letters_;
};

}  // namespace paramatch
