#include "text/tokenizer.h"

#include <atomic>
#include <deque>

#include "support/flat_map.h"
#include "text/plain_runs.h"

namespace paramatch {
namespace {

constexpr std::size_t kCacheBytes = 32 << 20, kRunsAtOnce = 2048;

struct KnownPiece {
  Span bytes, chars;
  Hash folded;
  std::uint32_t cased, raw;
  const std::string* text;
  char shape;
  Initial initial;
};

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool starts_char(char c) { return (c & 0xC0) != 0x80; }
bool is_one_of(char c, std::string_view set) {
  return std::find(set.begin(), set.end(), c) != set.end();
}

// Characters between spaces.
struct Run {
  Hash hash;
  Span bytes;
  std::uint32_t first_char, text;
  Span pieces;  // in the cache; not known yet while it begins at kAbsent
};

// Appends the text's runs, then an empty one at its end.
void find_runs(std::string_view text, std::uint32_t number, std::vector<Run>& runs) {
  std::uint32_t chars = 0;
  for (std::uint32_t at = 0; at < text.size();) {
    if (is_space(text[at])) {
      ++at, ++chars;
      continue;
    }
    const std::uint32_t begin = at, first_char = chars;
    for (; at < text.size() && !is_space(text[at]); ++at) chars += starts_char(text[at]);
    runs.push_back(
        {hash_bytes(text.substr(begin, at - begin)), {begin, at}, first_char, number, {}});
  }
  if (chars > kMaxSegmentChars) throw std::length_error("the segment is too long");
  runs.push_back({0, {narrow(text.size()), narrow(text.size())}, chars, number, {}});
}

// How many pieces at the front are one number or date; 0 if none are.
std::size_t number_length(std::span<const KnownPiece> pieces,
                          const std::vector<std::string>& patterns) {
  // No pattern starts with a plain word or a mark, or holds a plain word.
  if (pieces[0].shape == 'w' || is_one_of(pieces[0].shape, shape::kPunctuation)) return 0;
  if (pieces.size() > 1 && pieces[1].shape != 'w' && pieces[1].shape != 'p') {
    for (const std::string& pattern : patterns) {
      std::size_t k = 0;
      while (k < pattern.size() && k < pieces.size() && pattern[k] == pieces[k].shape &&
             (k == 0 || pieces[k].chars.begin <= pieces[k - 1].chars.end + 1)) {
        ++k;
      }
      if (k == pattern.size()) return k;
    }
  }
  return is_one_of(pieces[0].shape, shape::kNumbers) ? 1 : 0;
}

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

  void number(std::span<const KnownPiece> parts) {
    static const Hash kNumberHash = hash_bytes(kNumberWord);
    KnownPiece whole = parts[0];
    for (const KnownPiece& part : parts.subspan(1)) {
      whole.bytes.end = part.bytes.end, whole.chars.end = part.chars.end;
      whole.folded = combine(whole.folded, part.folded);
      whole.cased = narrow(combine(whole.cased, part.cased));
      whole.raw = narrow(hash_bytes(slice(whole.bytes)));
    }
    word(whole);
    Word& masked = words_.back();
    masked = {kNumberWord, kNumberHash, masked.spelling, 'n', Initial::kUncased};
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

struct Tokenizer::Cache {
  std::mutex mutex;
  FlatMap runs;
  std::vector<std::uint32_t> run_ends{0};
  std::vector<KnownPiece> pieces;
  FlatMap text_ids;
  std::deque<std::string> texts;
  std::atomic<std::size_t> bytes = 0;

  void add(std::string_view run, const std::vector<Piece>& answer) {
    if (runs.find(hash_bytes(run)) != kAbsent) return;
    std::vector<std::uint32_t> starts;
    for (std::size_t at = 0; at <= run.size(); ++at) {
      if (at == run.size() || starts_char(run[at])) starts.push_back(narrow(at));
    }
    for (const Piece& piece : answer) {
      Span place{starts.at(piece.chars.begin), starts.at(piece.chars.end)};
      Hash folded = hash_bytes(piece.folded);
      std::uint32_t text = text_ids.insert(folded, texts.size());
      if (text == texts.size()) texts.push_back(piece.folded), bytes += 64 + piece.folded.size();
      pieces.push_back({place, piece.chars, folded, narrow(hash_bytes(piece.cased)),
                        narrow(hash_bytes(run.substr(place.begin, place.size()))), &texts[text],
                        piece.shape, piece.initial});
    }
    runs.insert(hash_bytes(run), run_ends.size() - 1);
    run_ends.push_back(narrow(pieces.size()));
    bytes += 32 + answer.size() * sizeof(KnownPiece);
  }

  // Says whether the run is known.
  bool look_up(Run& run) {
    const std::uint32_t id = runs.find(run.hash);
    run.pieces = id == kAbsent ? Span{kAbsent, kAbsent} : Span{run_ends[id], run_ends[id + 1]};
    if (id != kAbsent) prefetch(pieces.data() + run.pieces.begin);
    return id != kAbsent;
  }

  // Takes one text's runs, and gives its pieces and an empty one at its end.
  void expand(std::span<const Run>& wanted, std::vector<KnownPiece>& found) {
    std::scoped_lock lock(mutex);
    found.clear();
    for (; wanted[0].bytes.size() > 0; wanted = wanted.subspan(1)) {
      const Run& run = wanted[0];
      for (std::uint32_t k = run.pieces.begin; k < run.pieces.end; ++k) {
        KnownPiece piece = pieces[k];
        piece.bytes.begin += run.bytes.begin, piece.bytes.end += run.bytes.begin;
        piece.chars.begin += run.first_char, piece.chars.end += run.first_char;
        found.push_back(piece);
      }
    }
    const Run& end = wanted[0];
    found.push_back({end.bytes, {end.first_char, end.first_char}, 0, 0, 0, nullptr, 'w', {}});
    wanted = wanted.subspan(1);
  }

  // One call to the splitter for all that need it, and with no lock held: it may wait for the GIL.
  void resolve(std::span<const std::string_view> from, std::span<Run> wanted,
               const Splitter& splitter, const PlainShapes& plain_shapes) {
    std::unique_lock lock(mutex);
    std::vector<std::string> unknown;
    FlatMap asked;
    for (const Run& run : wanted) runs.expect_find(run.hash);
    for (Run& run : wanted) {
      if (run.bytes.size() == 0 || look_up(run)) continue;
      const std::string_view text = from[run.text].substr(run.bytes.begin, run.bytes.size());
      if (auto plain = split_plain_run(text, plain_shapes)) {
        add(text, *plain), look_up(run);
      } else if (asked.insert(run.hash, unknown.size()) == unknown.size()) {
        unknown.emplace_back(text);
      }
    }
    if (unknown.empty()) return;
    lock.unlock();
    const auto answers = splitter(unknown);
    lock.lock();
    for (std::size_t k = 0; k < unknown.size(); ++k) add(unknown[k], answers.at(k));
    for (Run& run : wanted) {
      if (run.pieces.begin == kAbsent) look_up(run);
    }
  }
};

Tokenizer::Tokenizer(Splitter splitter, TokenizerOptions options)
    : splitter_(std::move(splitter)), options_(std::move(options)) {}

// A full cache is dropped whole; calls under way keep theirs alive.
std::shared_ptr<Tokenizer::Cache> Tokenizer::current_cache() const {
  std::scoped_lock lock(mutex_);
  if (!cache_ || cache_->bytes > kCacheBytes) cache_ = std::make_shared<Cache>();
  return cache_;
}

void Tokenizer::split(std::span<const std::string_view> texts, const Visitor& visit) const {
  std::shared_ptr<Cache> cache;
  std::vector<Run> runs;
  std::span<const Run> waiting;
  std::vector<KnownPiece> pieces;
  std::vector<Word> words;
  for (std::size_t t = 0; t < texts.size(); ++t) {
    if (waiting.empty()) {
      runs.clear();
      for (std::size_t k = t; k < texts.size() && runs.size() < kRunsAtOnce; ++k) {
        find_runs(texts[k], narrow(k), runs);
      }
      (cache = current_cache())->resolve(texts, runs, splitter_, options_.plain_shapes);
      waiting = runs;
    }
    cache->expand(waiting, pieces);
    words.clear();
    WordWriter writer(texts[t], words);
    for (std::span<const KnownPiece> rest = pieces; !rest.empty();) {
      std::size_t parts = options_.mask_numbers ? number_length(rest, options_.patterns) : 0;
      if (parts > 0) {
        writer.number(rest.first(parts));
      } else if (rest[0].shape == shape::kTag) {
        writer.tag(rest[0]);
      } else if (options_.punctuation || !is_one_of(rest[0].shape, shape::kPunctuation)) {
        writer.word(rest[0]);
      }
      rest = rest.subspan(std::max<std::size_t>(parts, 1));
    }
    visit(words);
  }
}

}  // namespace paramatch
