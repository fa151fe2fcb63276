#include "text/piece_cache.h"

#include "text/plain_runs.h"

namespace paramatch {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool starts_char(char c) { return (c & 0xC0) != 0x80; }

struct Measured {
  Hash hash = 0;
  std::uint32_t bytes = 0, chars = 0;
};

// The run at the front. It is read eight bytes at a time, as a loop over them would mispredict its
// end. Each mask has the high bit of the bytes that it picks.
Measured measure_run(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kOnes = 0x0101010101010101, kHigh = 0x80 * kOnes;
  Measured run;
  for (unsigned taken = 8; taken == 8; text.remove_prefix(taken)) {
    std::uint64_t eight = ' ' * kOnes;
    if (text.size() >= 8) {
      std::memcpy(&eight, text.data(), 8);
    } else {
      std::memcpy(&eight, text.data(), text.size());
    }
    const auto from = [&](std::uint64_t code) { return (eight | kHigh) - code * kOnes; };
    const std::uint64_t spaces =
        ((from('\t') ^ from('\r' + 1)) | (from(' ') ^ from(' ' + 1))) & ~eight & kHigh;
    const std::uint64_t own = ((spaces & (0 - spaces)) >> 7) - 1;  // all before the first space
    const std::uint64_t following = eight & ~(eight << 1) & own & kHigh;
    taken = unsigned(std::countr_zero(spaces)) / 8;
    run.hash = combine(run.hash + taken, eight & own);
    run.bytes += taken, run.chars += taken - narrow((following >> 7) * kOnes >> 56);
  }
  return run;
}

Opens opens(TextView piece, const ValueReader& reader) {
  if (piece.empty()) return Opens::kNothing;
  if (character(piece[0]).script == Script::kDigit) return Opens::kDigit;
  if (may_be_sign(piece[0]) || piece[0] == U'.') return Opens::kSign;
  return reader.may_start_date(piece) ? Opens::kDate : Opens::kNothing;
}

}  // namespace

void find_runs(std::string_view text, std::uint32_t number, std::vector<Run>& runs) {
  std::uint32_t chars = 0;
  for (std::uint32_t at = 0; at < text.size();) {
    if (is_space(text[at])) {
      ++at, ++chars;
      continue;
    }
    const Measured run = measure_run(text.substr(at));
    runs.push_back({run.hash, {at, at + run.bytes}, chars, number, {}});
    at += run.bytes, chars += run.chars;
  }
  runs.push_back({0, {narrow(text.size()), narrow(text.size())}, chars, number, {}});
}

const std::string* PieceCache::keep(const std::string& text, Hash hash) {
  const std::uint32_t id = text_ids_.insert(hash, texts_.size());
  if (id == texts_.size()) texts_.push_back(text), bytes_ += 64 + text.size();
  return &texts_[id];
}

void PieceCache::add(std::string_view run, const std::vector<Piece>& answer) {
  const Hash hash = measure_run(run).hash;
  if (runs_.find(hash) != kAbsent) return;
  starts_.clear();
  for (std::size_t at = 0; at <= run.size(); ++at) {
    if (at == run.size() || starts_char(run[at])) starts_.push_back(narrow(at));
  }
  const auto is_letter = [](char32_t code) { return character(code).script == Script::kLetter; };
  for (const Piece& piece : answer) {
    const Span place{starts_.at(piece.chars.begin), starts_.at(piece.chars.end)};
    const std::string_view raw = run.substr(place.begin, place.size());
    const Hash folded = hash_bytes(piece.folded), cased = hash_bytes(piece.cased);
    decode(raw, letters_);
    const bool only_letters = std::ranges::all_of(letters_, is_letter);
    pieces_.push_back({place, piece.chars, folded, narrow(cased), narrow(hash_bytes(raw)),
                       keep(piece.folded, folded),
                       piece.cased == raw ? nullptr : keep(piece.cased, cased), piece.shape,
                       piece.initial, opens(letters_, reader_), only_letters,
                       only_letters ? keys_of(letters_, true, reader_.conventions()) : WordKeys{}});
  }
  runs_.insert(hash, run_ends_.size() - 1);
  run_ends_.push_back(narrow(pieces_.size()));
  bytes_ += 32 + answer.size() * sizeof(KnownPiece);
}

// Says whether the run is known.
bool PieceCache::look_up(Run& run) {
  const std::uint32_t id = runs_.find(run.hash);
  run.pieces = id == kAbsent ? Span{kAbsent, kAbsent} : Span{run_ends_[id], run_ends_[id + 1]};
  if (id != kAbsent) prefetch(pieces_.data() + run.pieces.begin);
  return id != kAbsent;
}

void PieceCache::expand(std::span<const Run>& runs, std::vector<KnownPiece>& found) {
  std::scoped_lock lock(mutex_);
  found.clear();
  for (; runs[0].bytes.size() > 0; runs = runs.subspan(1)) {
    const Run& run = runs[0];
    for (std::uint32_t k = run.pieces.begin; k < run.pieces.end; ++k) {
      KnownPiece piece = pieces_[k];
      piece.bytes.begin += run.bytes.begin, piece.bytes.end += run.bytes.begin;
      piece.chars.begin += run.first_char, piece.chars.end += run.first_char;
      found.push_back(piece);
    }
  }
  KnownPiece end{};
  end.bytes = runs[0].bytes, end.chars = {runs[0].first_char, runs[0].first_char};
  end.shape = shape::kWord;
  found.push_back(end);
  runs = runs.subspan(1);
}

// One call to the splitter for all that need it, and with no lock held: it may wait for the GIL.
void PieceCache::resolve(std::span<const std::string_view> texts, std::span<Run> runs) {
  const bool dotless_i = reader_.conventions().has_dotless_i();
  std::unique_lock lock(mutex_);
  std::vector<std::string> unknown;
  FlatMap asked;
  for (const Run& run : runs) runs_.expect_find(run.hash);
  for (Run& run : runs) {
    if (run.bytes.size() == 0 || look_up(run)) continue;
    const std::string_view text = texts[run.text].substr(run.bytes.begin, run.bytes.size());
    const bool folds_as_ascii = !dotless_i || text.find('I') == text.npos;
    if (folds_as_ascii && split_plain_run(text, plain_marks_, plain_)) {
      add(text, plain_), look_up(run);
    } else if (asked.insert(run.hash, unknown.size()) == unknown.size()) {
      unknown.emplace_back(text);
    }
  }
  if (unknown.empty()) return;
  lock.unlock();
  const auto answers = splitter_(unknown);
  lock.lock();
  for (std::size_t k = 0; k < unknown.size(); ++k) add(unknown[k], answers.at(k));
  for (Run& run : runs) {
    if (run.pieces.begin == kAbsent) look_up(run);
  }
}

}  // namespace paramatch
