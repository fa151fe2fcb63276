#include "learning/repair/spacer.h"

#include "learning/corpus/spacing.h"

namespace paramatch::learning {
namespace {

bool elides(const OutputWord& output) { return output.is_modifier() || output.is_elided(); }

bool is_dash(const Segment& text, int at) {
  return among(text.spelling(at)[0], U"-–—") && text.parts[at].kind == Kind::kPunctuation &&
         at + 1 < text.size() && text.parts[at].gap != Gap::kNone &&
         text.parts[at + 1].gap != Gap::kNone;
}

// A symbol is spaced as in the query, and so is a copied word before its bracket.
std::optional<Gap> gap_in_query(const Segment& query, const OutputWord& left,
                                const OutputWord& right) {
  const auto is_symbol = [&](const OutputWord& output) {
    return (output.is_mark && among(output.spelling[0], U"+<>=*/|&#@\\^~")) ||
           (output.segment == &query && is_dash(query, output.at));
  };
  if (right.segment == &query && right.at > 0 &&
      (is_symbol(right) || (is_symbol(left) && query.identity(right.at - 1) == left.identity)))
    return query.parts[right.at].gap;
  if (left.segment != &query || left.at + 1 == query.size()) return std::nullopt;
  const bool opens_bracket = right.is_mark && among(right.spelling[0], U"([{") &&
                             query.identity(left.at + 1) == right.identity;
  return is_symbol(left) || opens_bracket ? std::optional(query.parts[left.at + 1].gap)
                                          : std::nullopt;
}

// A placeholder is glued as in the query's "-%c" and "%T::%E", and parted as in its "%s %s". A mark
// before a space is spaced by its language.
std::optional<Gap> gap_at_placeholder(const Segment& query, const OutputWord& left,
                                      const OutputWord& right) {
  const int at = right.segment == &query ? right.at : left.segment == &query ? left.at + 1 : 0;
  if (at == 0 || at == query.size() || query.identity(at - 1) != left.identity ||
      query.identity(at) != right.identity)
    return std::nullopt;
  const auto is_glued = [&](int k) { return k < query.size() && query.parts[k].gap == Gap::kNone; };
  const bool precedes = query.parts[at].kind == Kind::kPlaceholder,
             follows = query.parts[at - 1].kind == Kind::kPlaceholder;
  const bool decides = is_glued(at) ? precedes || (follows && (!right.is_mark || is_glued(at + 1)))
                                    : precedes && follows;
  return decides ? std::optional(query.parts[at].gap) : std::nullopt;
}

// That of ".profile", which ends no sentence.
bool is_leading_dot(const Segment& query, const OutputWord& output) {
  if (output.spelling != U"." || !(output.segment || output.source.size() == 1)) return false;
  const Segment& text = output.segment ? *output.segment : query;
  const int at = output.segment ? output.at : output.source.begin;
  return at + 1 < text.size() && text.spelling(at) == U"." &&
         (at == 0 || text.parts[at].gap != Gap::kNone) && text.parts[at + 1].kind == Kind::kWord &&
         text.parts[at + 1].gap == Gap::kNone;
}

// The memory's "Zeile(n)" says nothing of the query's "Line (charts)". Nor does its closing ” of
// an opening one, which is the same mark in Swedish.
bool opens_apart_in_query(const Segment& query, const OutputWord& left, const OutputWord& right) {
  if (!may_open(right.spelling[0]) || !right.is_mark || left.is_mark ||
      character(left.spelling.back()).script >= Script::kUnspaced)
    return false;
  const int at = right.segment == &query    ? right.at
                 : right.source.size() == 1 ? right.source.begin
                 : left.segment == &query   ? left.at + 1
                                            : 0;
  return at > 0 && at + 1 < query.size() && may_open(query.spelling(at)[0]) &&
         query.parts[at].gap != Gap::kNone &&
         (right.spelling == U"(" || query.parts[at + 1].gap == Gap::kNone);
}

// Likewise of its "2:1" and the query's "2: 1 year".
bool is_parted_in_query(const Segment& query, const OutputWord& left, const OutputWord& right) {
  if (!left.is_mark || right.is_mark || !among(left.spelling.back(), U".,:;=<>≤≥") ||
      character(right.spelling[0]).script >= Script::kUnspaced)
    return false;
  const auto parts_at = [&](int at) {
    return at > 0 && at < query.size() && query.identity(at - 1) == left.identity &&
           query.parts[at].gap != Gap::kNone;
  };
  return (right.segment == &query ? parts_at(right.at)
                                  : right.source.size() && parts_at(right.source.begin)) ||
         (left.segment == &query ? parts_at(left.at + 1)
                                 : left.source.size() && parts_at(left.source.end));
}

bool are_neighbours(const OutputWord& left, const OutputWord& right) {
  return left.segment && left.segment == right.segment && left.at + 1 == right.at;
}

// Glued, "%d" and "%s" or 5 and 3 would read as one value.
bool are_two_values(const OutputWord& left, const OutputWord& right) {
  const auto is_one = [](const OutputWord& word) {
    return word.segment && word.segment->parts[word.at].is_value();
  };
  return is_one(left) && is_one(right) && !are_neighbours(left, right);
}

// Glued, "cache" and "L" would read as one word. Those of a source's compound do.
bool are_two_words(const OutputWord& left, const OutputWord& right) {
  const auto is_letter = [](char32_t code) { return character(code).script == Script::kLetter; };
  return is_letter(left.spelling.back()) && is_letter(right.spelling[0]) && !left.is_modifier() &&
         !is_value(left.word) && !is_value(right.word) && !are_neighbours(left, right);
}

}  // namespace

Gap Spacer::gap_between(const OutputWord& left, const OutputWord& right) const {
  const Gap gap = likeliest_gap(left, right);
  if (gap != Gap::kNone) return gap;
  const bool is_parted = opens_apart_in_query(query_, left, right) ||
                         is_parted_in_query(query_, left, right) || are_two_words(left, right) ||
                         (are_two_values(left, right) && !gap_at_placeholder(query_, left, right));
  return is_parted ? Gap::kSpace : gap;
}

Gap Spacer::likeliest_gap(const OutputWord& left, const OutputWord& right) const {
  if (elides(left) || is_leading_dot(query_, left)) return Gap::kNone;
  if (const std::optional<Gap> asked = gap_at_placeholder(query_, left, right)) return *asked;
  if ((!left.is_mark || among(left.spelling[0], U",;:")) && is_leading_dot(query_, right))
    return Gap::kSpace;
  if (right.gap) return *right.gap;
  if (const std::optional<Gap> asked = gap_in_query(query_, left, right)) return *asked;
  const Gap usual = vocabulary_.usual_gap(left.word, right.word);
  if (are_neighbours(left, right)) {
    const bool has_habit = right.is_mark && among(right.spelling[0], U":;!?%\u00BB");
    if (!has_habit || right.word == kUnknown) return right.segment->parts[right.at].gap;
  }
  if (left.word != kUnknown && right.word != kUnknown) return usual;
  if (right.is_mark && among(right.spelling[0], U".,)]")) return Gap::kNone;
  const auto unspaced = [](char32_t code) { return character(code).script >= Script::kUnspaced; };
  const int sides = unspaced(left.spelling.back()) + unspaced(right.spelling[0]);
  if (sides == 1 && !left.is_mark && !right.is_mark) return vocabulary_.gap_between_scripts();
  return sides ? Gap::kNone : usual;
}

Text Spacer::edge(TextView between, std::optional<OutputWord> old, const OutputWord& now,
                  const OutputWord& kept, bool left) const {
  const auto plain = [&](const OutputWord& output) { return !output.is_mark && !elides(output); };
  if (old && plain(*old) && plain(now) && !elides(kept)) {
    const auto script = [&](const OutputWord& output) {
      return character(output.spelling[0]).script;
    };
    if (script(*old) == script(now) && (kept.is_mark || !between.empty())) return Text(between);
  }
  if (kept.segment == &target_ && is_dash(target_, kept.at) && !between.empty())
    return Text(between);
  OutputWord loose = now;
  loose.gap.reset();
  return respaced(between, left ? gap_between(kept, loose) : gap_between(now, kept));
}

}  // namespace paramatch::learning
