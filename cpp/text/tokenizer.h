// The one tokenizer. Unicode is the business of a `Splitter`, which is asked once for each distinct
// run of characters between spaces. Its pieces and the values read among them give two views of a
// text: the tokens that search counts, and the parts that are aligned and repaired.
#pragma once

#include <memory>
#include <mutex>

#include "text/parts.h"
#include "text/pieces.h"

namespace paramatch {

struct KnownPiece;
class PieceCache;

// The parts do not depend on the first two.
struct TokenizerOptions {
  bool mask_numbers = true;
  bool punctuation = true;
  PlainMarks plain_marks;
};

// What masked values are called, by Kind from kNumber on.
inline constexpr std::array<std::string_view, 4> kMaskWords{"<number>", "<ordinal>", "<date>",
                                                            "<time>"};

struct Word {
  std::string_view folded;  // valid during the visit; empty for the end of the segment
  Hash hash;
  Spelling spelling;
  char shape;
  Initial initial;
};

// Thread-safe. A call may wait for the splitter, and so for Python's lock: release that before
// waiting for a thread that tokenises.
class Tokenizer {
 public:
  // The words of one text, then one more for the gap at its end.
  using Visitor = std::function<void(std::span<const Word>)>;

  Tokenizer(Splitter splitter, TokenizerOptions options, Conventions conventions = {});

  const Conventions& conventions() const { return reader_.conventions(); }

  // Visits each UTF-8 text in order.
  void split(std::span<const std::string_view> texts, const Visitor& visit) const;

  // Appends to `values` one for each part that is a value.
  std::vector<Part> parts(TextView text, std::vector<Value>* values = nullptr) const;
  // Asks the splitter once for many texts.
  std::vector<std::vector<Part>> parts_of_each(std::span<const TextView> texts) const;

  // Some letters of a text as a word of their own.
  Part word_part(TextView text, int start, int end) const;
  Hash key_of(TextView word) const;
  Text recased(TextView word, Casing casing) const;

  // Makes character() work in a shared library other than the one that made this tokenizer. Each
  // call above does so too.
  void share_characters() const;

 private:
  class PartReader;
  using PieceVisitor = std::function<void(std::size_t, std::span<const KnownPiece>)>;

  std::shared_ptr<PieceCache> current_cache() const;
  // Visits each text's number and its pieces, with an empty one at its end.
  void for_each_text(std::span<const std::string_view> texts, const PieceVisitor& visit) const;
  std::vector<std::vector<Part>> read_parts(std::span<const TextView> texts,
                                            std::vector<Value>* values) const;
  void describe(TextView text, Part& part) const;
  Text normalised(TextView word) const;

  Splitter splitter_;
  TokenizerOptions options_;
  ValueReader reader_;
  const Character* characters_;
  bool dotless_i_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<PieceCache> cache_;
};

}  // namespace paramatch
