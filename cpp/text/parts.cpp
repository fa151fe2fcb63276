#include <algorithm>

#include "text/piece_cache.h"
#include "text/tokenizer.h"
#include "text/word_keys.h"

namespace paramatch {
namespace {

// Finds where the words and marks of one piece end.
class Cutter {
 public:
  Cutter(const Scanner& in, int piece_end) : in_(in), last_(piece_end) {}

  int word_end(int at) const {
    const Script first = script(at);
    if (first == Script::kUnspaced) return skip(at + 1, Script::kMark);
    if (first == Script::kKatakana) return skip(at, Script::kKatakana);
    if (is_apostrophe(in_.code(at)) && in_.letter(at - 1) && is_clitic(at + 1)) {
      return skip(at + 1, Script::kLetter);
    }
    int end = first == Script::kLetter ? skip(at, Script::kLetter) : at;
    if (is_mnemonic(in_.code(end)) && letter(end + 1)) end = skip(end + 1, Script::kLetter);
    return end > at ? with_elision(end) : at;
  }

  // A word's end, past the apostrophe of "l'annexe". In "l'<g0>annexe</g0>" that is another piece.
  int with_elision(int end) const {
    if (!is_apostrophe(in_.code(end))) return end;
    int next = end + 1;
    for (int after; (after = skip_tag(in_.slice(0, in_.size()), next)) > next;) next = after;
    if (next > end + 1) return end + in_.letter(next);
    const bool goes_on = letter(next) || (is_mnemonic(in_.code(next)) && letter(next + 1));
    return end + (goes_on && !is_clitic(next));
  }

  int punctuation_end(int at) const {
    if (in_.has(at, U"...")) return at + 3;
    if (in_.code(at) == U'%' && among(in_.code(at + 1), U"<>%") && !in_.digit(at - 1) &&
        skip_tag(in_.slice(0, in_.size()), at + 1) == at + 1) {
      return at + 2;
    }
    return skip(at + 1, Script::kMark);
  }

 private:
  Script script(int at) const { return at < last_ ? in_.script(at) : Script::kSpace; }
  bool letter(int at) const { return script(at) == Script::kLetter; }

  int skip(int at, Script wanted) const {
    for (Script next; (next = script(at)) == wanted || next == Script::kMark;) ++at;
    return at;
  }

  bool is_clitic(int at) const {
    const TextView rest = in_.slice(at, skip(at, Script::kLetter));
    return rest == U"s" || rest == U"t" || rest == U"ll" || rest == U"re" || rest == U"ve";
  }

  const Scanner& in_;
  int last_;
};

// Tells apart parts that look alike and are spaced differently.
int role(const Scanner& in, const Part& part) {
  const int at = part.start;
  if (part.kind == Kind::kWord) return !part.unit && in.digit(at - 1) && in.letter(at);
  if (is_apostrophe(in.code(at)) || in.code(at) == U'"') {
    return (in.space(at - 1) || in.opens(at - 1) || in.code(at - 1) == U'=') && !in.space(at + 1);
  }
  return in.code(at) == U'-' && in.space(at - 1);
}

void set_keys(const Scanner& in, const WordKeys& keys, Part& part) {
  part.key = keys.key + role(in, part), part.stem = keys.stem, part.casing = keys.casing;
}

Part part_of(const Scanner& in, const Value& value) {
  Part part{value.start, value.end, value.kind};
  const TextView spelling = in.slice(value.start, value.end);
  for (const char32_t code : spelling) part.key = combine(part.key, code);
  part.casing = casing_of(spelling);
  part.separated = value.kind == Kind::kNumber &&
                   in.skip_digits(value.start + may_be_sign(spelling[0])) < value.end;
  part.stem = part.value = hash_bytes(value.reading);
  part.other_value = value.other_reading.empty() ? part.value : hash_bytes(value.other_reading);
  return part;
}

Gap gap_of(TextView between) {
  const auto is_space = [](char32_t code) { return character(code).script == Script::kSpace; };
  const auto last = std::find_if(between.rbegin(), between.rend(), is_space);
  if (last == between.rend()) return Gap::kNone;
  return *last == U'\u00A0' ? Gap::kNoBreak : *last == U'\u202F' ? Gap::kNarrow : Gap::kSpace;
}

}  // namespace

// Walks through one text's pieces. A value may run over several, and end inside one.
class Tokenizer::PartReader {
 public:
  PartReader(const Tokenizer& tokenizer, TextView text, std::vector<Value>* values)
      : tokenizer_(tokenizer),
        reader_(tokenizer.reader_),
        text_(text),
        in_(text),
        values_(values) {}

  std::vector<Part> read(std::span<const KnownPiece> pieces) {
    parts_.reserve(pieces.size() + 2);
    for (const KnownPiece& piece : pieces) {
      if (piece.shape == shape::kTag) continue;
      const int end = static_cast<int>(piece.chars.end);
      for (int at = std::max(done_, static_cast<int>(piece.chars.begin)); at < end;) {
        if (in_.space(at)) {
          ++at;
          continue;
        }
        // The escape that starts a control sequence is in no piece.
        if (at > done_ && in_.code(at - 1) == U'\x1B' && reader_.read(in_, at - 1)) --at;
        parts_.push_back(next(at, piece));
        parts_.back().gap = gap_of(in_.slice(done_, at));
        at = done_ = parts_.back().end;
      }
    }
    return std::move(parts_);
  }

 private:
  Part next(int at, const KnownPiece& piece) {
    // In EUR 5 USD 6, each currency has its own number.
    if (!parts_.empty() && parts_.back().kind == Kind::kNumber && !number_has_unit_) {
      const bool placeholder = among(in_.code(at), U"%$") && reader_.read(in_, at);
      if (const auto found = reader_.unit_after(in_, done_, at); found && !placeholder) {
        if (values_) attach(found.entry, at, found.end, values_->back());
        return unit(at, found);
      }
    }
    const int end = static_cast<int>(piece.chars.end);
    const bool plain = piece.only_letters && piece.opens != Opens::kDate &&
                       (in_.space(end) || in_.code(end) == U',');
    if (auto value = plain ? std::nullopt : reader_.read(in_, at)) {
      number_has_unit_ = leading_unit_ >= 0 && value->kind == Kind::kNumber;
      if (number_has_unit_) attach(leading_unit_, parts_.back().start, done_, *value);
      leading_unit_ = -1;
      if (values_) values_->push_back(*value);
      return part_of(in_, *value);
    }
    leading_unit_ = -1;
    if (const auto found = reader_.unit_before(in_, at)) {
      leading_unit_ = found.entry;
      return unit(at, found);
    }
    const Cutter cutter(in_, end);
    Part part{at, piece.only_letters ? cutter.with_elision(end) : cutter.word_end(at)};
    if (part.end == at) part.end = cutter.punctuation_end(at), part.kind = Kind::kPunctuation;
    if (piece.only_letters && part.end == end && at == static_cast<int>(piece.chars.begin) &&
        !piece.keys.is_variant) {
      set_keys(in_, piece.keys, part);
    } else {
      tokenizer_.describe(text_, part);
    }
    return part;
  }

  static void attach(int unit, int start, int end, Value& value) {
    value.unit = unit, value.unit_start = start, value.unit_end = end;
  }

  Part unit(int at, Trie::Found found) const {
    const bool letters = in_.letter(at) || in_.letter(found.end - 1);
    Part part{at, found.end, letters ? Kind::kWord : Kind::kPunctuation};
    part.unit = true;
    tokenizer_.describe(text_, part);
    part.value = hash_bytes(reader_.conventions().units[found.entry].name);
    part.other_value = hash_bytes(encode(part.in(text_)));  // $ is another dollar in each country
    return part;
  }

  const Tokenizer& tokenizer_;
  const ValueReader& reader_;
  TextView text_;
  Scanner in_;
  std::vector<Value>* values_;
  std::vector<Part> parts_;
  int done_ = 0, leading_unit_ = -1;
  bool number_has_unit_ = false;
};

std::vector<std::vector<Part>> Tokenizer::read_parts(std::span<const TextView> texts,
                                                     std::vector<Value>* values) const {
  share_characters();
  std::vector<std::string> encoded;
  for (const TextView text : texts) encoded.push_back(encode(text));
  std::vector<std::vector<Part>> parts;
  for_each_text(std::vector<std::string_view>(encoded.begin(), encoded.end()),
                [&](std::size_t k, std::span<const KnownPiece> pieces) {
                  parts.push_back(PartReader(*this, texts[k], values).read(pieces));
                });
  return parts;
}

std::vector<Part> Tokenizer::parts(TextView text, std::vector<Value>* values) const {
  return std::move(read_parts({&text, 1}, values)[0]);
}

std::vector<std::vector<Part>> Tokenizer::parts_of_each(std::span<const TextView> texts) const {
  return read_parts(texts, nullptr);
}

Part Tokenizer::word_part(TextView text, int start, int end) const {
  share_characters();
  Part part{start, end};
  describe(text, part);
  return part;
}

Hash Tokenizer::key_of(TextView word) const {
  return word_part(word, 0, static_cast<int>(word.size())).key;
}

Text Tokenizer::normalised(TextView word) const {
  const std::string bytes = encode(word);
  std::string normal;
  for_each_text(std::array<std::string_view, 1>{bytes}, [&](auto, auto pieces) {
    for (const KnownPiece& piece : pieces) {
      normal += piece.normal ? *piece.normal : bytes.substr(piece.bytes.begin, piece.bytes.size());
    }
  });
  Text text;
  decode(normal, text);
  return text;
}

void Tokenizer::describe(TextView text, Part& part) const {
  const bool word = part.kind == Kind::kWord;
  for (int at = part.start; at < part.end && word; ++at) {
    if (is_mnemonic(text[at])) part.accelerator = at;
  }
  WordKeys keys = keys_of(part.in(text), word, conventions());
  if (keys.is_variant) keys = keys_of(normalised(part.in(text)), word, conventions());
  set_keys(Scanner(text), keys, part);
}

}  // namespace paramatch
