#include "text/tokenizer.h"

#include "text/piece_cache.h"

namespace paramatch {
namespace {

constexpr std::size_t kCacheBytes = 32 << 20, kRunsAtOnce = 2048, kUsualPieces = 64;

bool is_punctuation(char own_shape) {
  return std::ranges::find(shape::kPunctuation, own_shape) != shape::kPunctuation.end();
}

// Finds the numbers, ordinals, dates and times of one text that are made of whole pieces.
class Masker {
 public:
  struct Mask {
    std::size_t pieces = 0;
    Kind kind = Kind::kNumber;
  };

  Masker(const ValueReader& reader, std::string_view text, Text& scratch)
      : reader_(reader), bytes_(text), text_(scratch) {}

  // Precondition: the last of the pieces is the empty one at the end.
  Mask at_front(std::span<const KnownPiece> pieces) {
    const KnownPiece& first = pieces[0];
    const Mask alone{first.shape == shape::kNumber};
    if (first.opens == Opens::kNothing) return alone;
    if (first.opens != Opens::kDigit) {
      const auto near = pieces.first(std::min<std::size_t>(pieces.size(), kPiecesBeforeDigits));
      const auto has_digit = [](const KnownPiece& piece) { return piece.opens == Opens::kDigit; };
      if (std::ranges::none_of(near, has_digit)) return alone;
      if (first.opens == Opens::kSign && pieces[1].chars.begin > first.chars.end) return alone;
    }
    if (!std::exchange(decoded_, true)) decode(bytes_, text_);
    const auto value = reader_.read_numeric(Scanner(text_), static_cast<int>(first.chars.begin));
    if (!value) return alone;
    std::size_t last = 0;
    while (pieces[last].chars.end < narrow(value->end) && last + 2 < pieces.size()) ++last;
    return pieces[last].chars.end == narrow(value->end) ? Mask{last + 1, value->kind} : alone;
  }

 private:
  static constexpr std::size_t kPiecesBeforeDigits = 12;  // a Thai month has a piece a letter

  const ValueReader& reader_;
  std::string_view bytes_;
  Text& text_;
  bool decoded_ = false;
};

// Turns pieces into words, folding whatever is no token into the gap before the next one.
class WordWriter {
 public:
  WordWriter(std::string_view text, std::vector<Word>& words) : text_(text), words_(words) {}

  void tag(const KnownPiece& piece) {
    take_spacing(piece.bytes.begin);
    next_.tags = narrow(combine(next_.tags, piece.raw)) | 1;
    spacing_begin_ = piece.bytes.end;
  }

  void word(const KnownPiece& piece) {
    take_spacing(piece.bytes.begin);
    next_.gap = next_.tags ? narrow(hash_bytes(slice({gap_begin_, piece.bytes.begin}))) : 0;
    next_.gap_chars = static_cast<std::uint16_t>(piece.chars.begin - chars_done_);
    next_.chars = static_cast<std::uint16_t>(piece.chars.size());
    next_.folded = narrow(piece.folded), next_.cased = piece.cased, next_.raw = piece.raw;
    words_.push_back({piece.text ? std::string_view(*piece.text) : "", piece.folded, next_,
                      piece.shape, piece.initial});
    next_ = {};
    gap_begin_ = spacing_begin_ = piece.bytes.end;
    chars_done_ = piece.chars.end;
  }

  void mask(std::span<const KnownPiece> pieces, Kind kind) {
    const std::string_view name = kMaskWords[int(kind) - int(Kind::kNumber)];
    KnownPiece whole = pieces[0];
    for (const KnownPiece& piece : pieces.subspan(1)) {
      whole.bytes.end = piece.bytes.end, whole.chars.end = piece.chars.end;
      whole.folded = combine(whole.folded, piece.folded);
      whole.cased = narrow(combine(whole.cased, piece.cased));
      whole.raw = narrow(hash_bytes(slice(whole.bytes)));
    }
    word(whole);
    Word& masked = words_.back();
    masked = {name, hash_bytes(name), masked.spelling, shape::kNumber, Initial::kUncased};
  }

 private:
  std::string_view slice(Span bytes) const { return text_.substr(bytes.begin, bytes.size()); }

  void take_spacing(std::uint32_t end) {
    for (char c : slice({spacing_begin_, end})) {
      next_.spacing = next_.spacing * 0x01000193 + static_cast<unsigned char>(c) + 1;
    }
  }

  std::string_view text_;
  std::vector<Word>& words_;
  Spelling next_;
  std::uint32_t gap_begin_ = 0, spacing_begin_ = 0, chars_done_ = 0;
};

}  // namespace

Tokenizer::Tokenizer(Splitter splitter, TokenizerOptions options, Conventions conventions)
    : splitter_(std::move(splitter)),
      options_(std::move(options)),
      reader_(std::move(conventions)),
      characters_(character_table),
      dotless_i_(reader_.conventions().has_dotless_i()) {}

void Tokenizer::share_characters() const {
  if (!character_table.load(std::memory_order_acquire)) character_table = characters_;
}

// A full cache is dropped whole; calls under way keep theirs alive.
std::shared_ptr<PieceCache> Tokenizer::current_cache() const {
  std::scoped_lock lock(mutex_);
  if (!cache_ || cache_->bytes() > kCacheBytes) {
    cache_ = std::make_shared<PieceCache>(splitter_, options_.plain_marks, reader_);
  }
  return cache_;
}

void Tokenizer::for_each_text(std::span<const std::string_view> texts,
                              const PieceVisitor& visit) const {
  std::shared_ptr<PieceCache> cache;
  std::vector<Run> runs;
  std::span<const Run> waiting;
  std::vector<KnownPiece> pieces;
  runs.reserve(kUsualPieces), pieces.reserve(kUsualPieces);
  for (std::size_t t = 0; t < texts.size(); ++t) {
    if (waiting.empty()) {
      runs.clear();
      for (std::size_t k = t; k < texts.size() && runs.size() < kRunsAtOnce; ++k) {
        find_runs(texts[k], narrow(k), runs);
      }
      (cache = current_cache())->resolve(texts, runs);
      waiting = runs;
    }
    cache->expand(waiting, pieces);
    visit(t, pieces);
  }
}

void Tokenizer::split(std::span<const std::string_view> texts, const Visitor& visit) const {
  share_characters();
  std::vector<Word> words;
  Text scratch;
  for_each_text(texts, [&](std::size_t t, std::span<const KnownPiece> rest) {
    if (rest.back().chars.end > kMaxSegmentChars) {
      throw std::length_error("the segment is too long");
    }
    words.clear(), words.reserve(rest.size());
    WordWriter writer(texts[t], words);
    Masker masker(reader_, texts[t], scratch);
    while (!rest.empty()) {
      const auto mask = options_.mask_numbers ? masker.at_front(rest) : Masker::Mask();
      const char own_shape = rest[0].shape;
      if (mask.pieces > 0) {
        writer.mask(rest.first(mask.pieces), mask.kind);
      } else if (own_shape == shape::kTag) {
        writer.tag(rest[0]);
      } else if (own_shape != shape::kMnemonic &&
                 (options_.punctuation || !is_punctuation(own_shape))) {
        writer.word(rest[0]);
      }
      rest = rest.subspan(std::max<std::size_t>(mask.pieces, 1));
    }
    visit(words);
  });
}

}  // namespace paramatch
