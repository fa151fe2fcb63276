#include "text/piece_cache.h"

#include "text/plain_runs.h"

namespace paramatch {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool starts_char(char c) { return (c & 0xC0) != 0x80; }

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
    const std::uint32_t begin = at, first_char = chars;
    for (; at < text.size() && !is_space(text[at]); ++at) chars += starts_char(text[at]);
    runs.push_back(
        {hash_bytes(text.substr(begin, at - begin)), {begin, at}, first_char, number, {}});
  }
  runs.push_back({0, {narrow(text.size()), narrow(text.size())}, chars, number, {}});
}

const std::string* PieceCache::keep(const std::string& text, Hash hash) {
  const std::uint32_t id = text_ids_.insert(hash, texts_.size());
  if (id == texts_.size()) texts_.push_back(text), bytes_ += 64 + text.size();
  return &texts_[id];
}

void PieceCache::add(std::string_view run, const std::vector<Piece>& answer) {
  if (runs_.find(hash_bytes(run)) != kAbsent) return;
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
    pieces_.push_back({place, piece.chars, folded, narrow(cased), narrow(hash_bytes(raw)),
                       keep(piece.folded, folded),
                       piece.cased == raw ? nullptr : keep(piece.cased, cased), piece.shape,
                       piece.initial, opens(letters_, reader_),
                       std::ranges::all_of(letters_, is_letter)});
  }
  runs_.insert(hash_bytes(run), run_ends_.size() - 1);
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
