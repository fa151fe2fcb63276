#include "wording.h"

#include <algorithm>
#include <bit>

#include "spacing.h"

namespace paramatch::learning {
namespace {

// The characters between a token and the one before it.
TextView before(const Segment& text, int at) {
  const int begin = at ? text.tokens[at - 1].end : 0;
  const int end = at < text.size() ? text.tokens[at].start : length(text.text);
  return TextView(text.text).substr(begin, end - begin);
}

// The first token that is not punctuation, or the end.
int first_word(const Segment& text) {
  int at = 0;
  while (at < text.size() && text.tokens[at].kind == Kind::kPunctuation) ++at;
  return at;
}

std::optional<bool> starts_with_capital(const Segment& text) {
  const int at = first_word(text);
  if (at == text.size() || text.tokens[at].kind != Kind::kWord) return std::nullopt;
  const Character initial =
      character(text.spelling(at)[text.tokens[at].accelerator == text.tokens[at].start]);
  if (initial.lower == initial.upper) return std::nullopt;
  return text.tokens[at].casing != Casing::kLower;
}

class Writer {
 public:
  Writer(const Query& query, const Comparison& comparison)
      : query_(query),
        comparison_(comparison),
        vocabulary_(query.knowledge.vocabulary()),
        source_(comparison.pair.source),
        target_(comparison.pair.target) {
    const std::optional<bool> wanted = starts_with_capital(query.segment);
    const std::optional<bool> stored = starts_with_capital(target_);
    follows_query_ = wanted && wanted != starts_with_capital(source_);
    capital_ = follows_query_ || !stored ? wanted.value_or(false) : *stored;
    const size_t own = target_.text.find(U'\u2019');
    const bool straight = target_.text.find(U'\'') != Text::npos;
    apostrophe_ = own != Text::npos ? U'\u2019' : straight ? U'\'' : vocabulary_.usual_apostrophe();
  }

  std::vector<Edit> write(std::vector<const Hunk*> hunks) {
    std::ranges::sort(hunks, {}, [](const Hunk* hunk) { return hunk->target.begin; });
    int done = 0;
    for (const Hunk* hunk : hunks) {
      for (; done < hunk->target.begin; ++done) keep(done, nullptr);
      replace(*hunk);
      done = hunk->target.end;
      if (done < target_.size()) keep(done++, hunk);
    }
    for (; done < target_.size(); ++done) keep(done, nullptr);
    return std::move(edits_);
  }

 private:
  bool is_mark(const Piece& piece) const {
    if (!piece.segment) return vocabulary_.punctuation(piece.word);
    return piece.segment->tokens[piece.at].kind == Kind::kPunctuation;
  }
  TextView spelling(const Piece& piece) const {
    return piece.segment ? piece.segment->spelling(piece.at) : vocabulary_.spelling(piece.word);
  }
  bool elides(const Piece& piece) const {
    return piece.identity & kJoins || (!is_mark(piece) && is_apostrophe(spelling(piece).back()));
  }

  // Notes that a token is written, so that the next knows whether it opens a sentence.
  void pass(const Piece& piece) {
    const TextView text = spelling(piece);
    if (!is_mark(piece)) {
      opening_ = first_ = false;
    } else if (text.size() == 1 && among(text[0], U".!?") && !short_word_) {
      opening_ = true;
    }
    in_compound_ = piece.identity & kJoins;
    short_word_ = !is_mark(piece) && text.size() < 4;  // perhaps an abbreviation
  }

  Gap gap_between(const Piece& left, const Piece& right) const {
    if (elides(left)) return Gap::kNone;
    if (right.gap) return *right.gap;
    const auto is_symbol = [&](const Piece& piece) {
      return piece.segment == &query_.segment && is_mark(piece) &&
             among(spelling(piece)[0], U"+<>=*/|&#@\\^~");
    };
    if (is_symbol(right)) return query_.segment.tokens[right.at].gap;
    if (is_symbol(left) && left.at + 1 < query_.segment.size())
      return query_.segment.tokens[left.at + 1].gap;
    const Gap usual = vocabulary_.usual_gap(left.word, right.word);
    if (left.segment && left.segment == right.segment && left.at + 1 == right.at) {
      const bool has_habit = is_mark(right) && among(spelling(right)[0], U":;!?%\u00BB");
      if (!has_habit || right.word == kUnknown) return right.segment->tokens[right.at].gap;
    }
    if (left.word != kUnknown && right.word != kUnknown) return usual;
    if (is_mark(right) && among(spelling(right)[0], U".,)]")) return Gap::kNone;
    const auto unspaced = [](char32_t code) { return character(code).script >= Script::kUnspaced; };
    return unspaced(spelling(left).back()) || unspaced(spelling(right)[0]) ? Gap::kNone : usual;
  }

  Text written(const Piece& piece) const {
    Text text(spelling(piece));
    if (is_literal(piece.word) || is_mark(piece)) return text;
    if (in_compound_ && piece.casing <= Casing::kTitle) return recased(text, Casing::kLower);
    if (!piece.segment) text = recased(text, piece.casing);
    if (is_apostrophe(text.back()) && !piece.segment) text.back() = apostrophe_;
    const bool capital = first_ ? capital_ : opening_;
    if (capital && piece.casing == Casing::kLower) text[0] = character(text[0]).upper;
    return text;
  }

  void keep(int j, const Hunk* after) {
    const Token& token = target_.tokens[j];
    const Piece piece = comparison_.piece(query_, j);
    const auto carried = std::ranges::find(comparison_.carried, j, &Carried::target);
    if (carried != comparison_.carried.end()) {
      carry(*carried);
    } else if (token.kind == Kind::kWord && token.accelerator != token.start) {
      recase(j, after);
    }
    pass(piece);
  }

  // A word that now opens the segment or ends a compound, or no longer does.
  void recase(int j, const Hunk* after) {
    const Token& token = target_.tokens[j];
    const bool was_first = j == first_word(target_);
    const bool was_head = j > 0 && target_.tokens[j - 1].modifier;
    if ((!first_ && !was_first && was_head == in_compound_) || token.casing > Casing::kTitle)
      return;
    if (first_ && was_first && !follows_query_) return;
    const Word word = target_.cells[j].word;
    const bool known = word != kUnknown || first_;
    const bool usually = known ? vocabulary_.usual_casing(word) != Casing::kLower : true;
    const Character initial = character(target_.text[token.start]);
    const bool capital = !in_compound_ && ((first_ ? capital_ : opening_) || usually);
    const char32_t wanted = capital ? initial.upper : initial.lower;
    if (wanted == target_.text[token.start]) return;
    Edit edit{Edit::kForm, {}, {}, {token.start, token.end}, Text(target_.spelling(j))};
    edit.text[0] = wanted;
    if (after) {
      locate(edit, after->differences);
    } else {
      edit.stored = characters_of(source_, {0, std::min(first_word(source_) + 1, source_.size())});
      edit.query = characters_of(
          query_.segment, {0, std::min(first_word(query_.segment) + 1, query_.segment.size())});
    }
    edits_.push_back(std::move(edit));
  }

  // Whether a number such as 2.5 is an amount, and not a reference as in "Section 2.5".
  bool is_amount(int at, Word left) const {
    const NgramModel& ngrams = query_.knowledge.ngrams;
    if (query_.segment.spelling(at).find_first_of(U".,") == TextView::npos) return false;
    if (query_.knowledge.trained()) {
      const auto local = ngrams.score(kUnknown, left, kLocalised),
                 same = ngrams.score(kUnknown, left, kDecimal);
      if (std::max(local.order, same.order) > 1) return local.log_chance > same.log_chance;
    }
    return at < 1 || query_.segment.tokens[at - 1].casing != Casing::kTitle;
  }

  void carry(const Carried& literal) {
    const Token& token = query_.segment.tokens[literal.query];
    const auto one = [](const Segment& text, int at) { return characters_of(text, {at, at + 1}); };
    const bool alike = token.kind == source_.tokens[literal.stored].kind;
    const Edit::Type type = token.kind == Kind::kDate     ? Edit::kDate
                            : token.kind == Kind::kNumber ? Edit::kNumber
                                                          : Edit::kCode;
    Edit edit{type, one(source_, literal.stored), one(query_.segment, literal.query),
              one(target_, literal.target), Text(query_.segment.spelling(literal.query))};
    const Word left = literal.target ? target_.cells[literal.target - 1].word : Word{kBoundary};
    const bool shown = alike && source_.tokens[literal.stored].separated;
    const bool localised = shown ? target_.cells[literal.target].word == kLocalised
                                 : type == Edit::kNumber && is_amount(literal.query, left);
    edit.literals.push_back({{0, length(edit.text)}, token.kind, localised});
    edits_.push_back(std::move(edit));
  }

  void locate(Edit& edit, DifferenceSet set) const {
    const std::vector<Difference>& all = comparison_.differences;
    const Difference& first = all[std::countr_zero(set)];
    const Difference& last = set >> 63 ? all.back() : all[std::bit_width(set) - 1];
    edit.stored = characters_of(source_, {first.stored.begin, last.stored.end});
    edit.query = characters_of(query_.segment, {first.query.begin, last.query.end});
  }

  // The gap at one edge of a hunk, where `old` stood and `now` stands. `kept` is its neighbour.
  Text edge(TextView between, std::optional<Piece> old, const Piece& now, const Piece& kept,
            bool left) const {
    const auto plain = [&](const Piece& piece) { return !is_mark(piece) && !elides(piece); };
    if (old && plain(*old) && plain(now) && !elides(kept)) {
      const auto script = [&](const Piece& piece) { return character(spelling(piece)[0]).script; };
      if (script(*old) == script(now) && (is_mark(kept) || !between.empty())) return Text(between);
    }
    Piece loose = now;
    loose.gap.reset();
    return respaced(between, left ? gap_between(kept, loose) : gap_between(now, kept));
  }

  void replace(const Hunk& hunk) {
    const auto [begin, end] = hunk.target;
    const auto piece_at = [&](int j) { return comparison_.piece(query_, j); };
    TextView left = before(target_, begin), right = before(target_, end);
    if (begin == end) {
      // New words go on the same side of a tag as in the query.
      const int tags =
          hunk.phrase.size() ? count_tags(before(query_.segment, hunk.phrase.begin)) : 0;
      const int cut = begin == 0 && !count_tags(left) ? length(left) : after_tags(left, tags);
      right = left.substr(cut);
      left = left.substr(0, cut);
    }
    Edit edit{hunk.glossary ? Edit::kGlossary : Edit::kPhrase, {}, {}, {}, {}, {}, hunk.unit};
    locate(edit, hunk.differences);
    const int from = begin ? target_.tokens[begin - 1].end : 0;
    edit.target = {from, end < target_.size() ? target_.tokens[end].start : length(target_.text)};
    Text opening(left), closing(right);
    if (hunk.pieces.empty()) {
      if (begin) opening = respaced(left, Gap::kNone);
      if (end < target_.size()) closing = respaced(right, Gap::kNone);
      if (begin && end < target_.size()) {
        closing = respaced(std::exchange(opening, {}) + closing,
                           gap_between(piece_at(begin - 1), piece_at(end)));
      }
    } else {
      const auto old = [&](int j) {
        return begin < end ? std::optional(piece_at(j)) : std::nullopt;
      };
      if (begin) opening = edge(left, old(begin), hunk.pieces.front(), piece_at(begin - 1), true);
      if (end < target_.size())
        closing = edge(right, old(end - 1), hunk.pieces.back(), piece_at(end), false);
    }
    // The edit leaves out the gaps that stay as they were.
    if (opening == left) edit.target.begin += length(std::exchange(opening, {}));
    if (closing == right) edit.target.end -= length(std::exchange(closing, {}));
    edit.text = opening;
    append_words(hunk, edit);
    edit.text += closing;
    edits_.push_back(std::move(edit));
  }

  void append_words(const Hunk& hunk, Edit& edit) {
    Word left = hunk.target.begin ? target_.cells[hunk.target.begin - 1].word : Word{kBoundary};
    for (size_t k = 0; k < hunk.pieces.size(); ++k) {
      const Piece& piece = hunk.pieces[k];
      const Gap gap = k ? gap_between(hunk.pieces[k - 1], piece) : Gap::kSpace;
      if (k) edit.text += spelled(gap);
      if (gap == Gap::kNone && !first_) opening_ = false;
      const int start = length(edit.text);
      edit.text += written(piece);
      if (piece.segment == &query_.segment && query_.segment.tokens[piece.at].literal()) {
        const Kind kind = query_.segment.tokens[piece.at].kind;
        const bool localised =
            piece.word == kLocalised || (kind == Kind::kNumber && is_amount(piece.at, left));
        edit.literals.push_back({{start, length(edit.text)}, kind, localised});
      }
      left = piece.word;
      pass(piece);
    }
  }

  const Query& query_;
  const Comparison& comparison_;
  const Vocabulary& vocabulary_;
  const Segment &source_, &target_;
  std::vector<Edit> edits_;
  char32_t apostrophe_;
  bool capital_, follows_query_;  // of the first word
  bool first_ = true, opening_ = false, short_word_ = false, in_compound_ = false;
};

}  // namespace

Range characters_of(const Segment& text, Range tokens) {
  if (tokens.size()) return {text.tokens[tokens.begin].start, text.tokens[tokens.end - 1].end};
  const int place =
      tokens.begin < text.size() ? text.tokens[tokens.begin].start : length(text.text);
  return {place, place};
}

std::vector<Edit> edits_of(const Query& query, const Comparison& comparison,
                           const std::vector<Change>& changes) {
  std::vector<const Hunk*> hunks;
  for (const Change& change : changes) {
    if (!change.accepted) continue;
    for (const Hunk& hunk : change.hunks) hunks.push_back(&hunk);
  }
  return Writer(query, comparison).write(std::move(hunks));
}

}  // namespace paramatch::learning
