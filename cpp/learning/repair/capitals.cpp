#include "learning/repair/capitals.h"

namespace paramatch::learning {
namespace {

constexpr int kLongestAbbreviation = 5, kFewestWordsOfHeading = 3;

// Whether a word that both texts have is in capitals in the first alone.
bool raises_a_word(const Segment& text, const Segment& other) {
  return std::ranges::any_of(text.parts, [&](const Subword& part) {
    return part.kind == Kind::kWord && part.casing == Casing::kUpper &&
           std::ranges::any_of(other.parts, [&](const Subword& one) {
             return one.key == part.key && one.casing != Casing::kUpper;
           });
  });
}

// As "\n" and "&nbsp;" are.
bool is_escape(const Segment& text, int at) {
  const Subword& part = text.parts[at];
  const char32_t before = part.start ? text.text[part.start - 1] : U' ';
  return before == U'\\' || ((before == U'&' || text.spelling(at).find(U'&') != TextView::npos) &&
                             text.text[part.end] == U';');
}

}  // namespace

bool is_in_capitals(const Segment& text) {
  bool has_long_word = false;
  for (int at = 0; at < text.size(); ++at) {
    const int letters = length(text.spelling(at));
    if (text.parts[at].kind != Kind::kWord) continue;
    if (character(text.spelling(at)[0]).script >= Script::kUnspaced) return false;
    if (letters <= 2) continue;
    if (text.parts[at].casing != Casing::kUpper) return false;
    has_long_word |= letters > kLongestAbbreviation;
  }
  return has_long_word;
}

Capitals::Capitals(const Query& query, const Comparison& comparison)
    : query_(query),
      comparison_(comparison),
      language_(*query.statistics.vocabulary().tokenizers[kTarget]) {
  const Segment &text = query.segment, &source = comparison.pair.source;
  const bool is_asked = is_in_capitals(text), is_stored = is_in_capitals(comparison.pair.target);
  const bool rise =
      is_asked && !is_stored && !is_in_capitals(source) && raises_a_word(text, source);
  const bool fall = !is_asked && is_stored && is_in_capitals(source) &&
                    raises_a_word(source, text) && query.statistics.trained();
  are_wanted_ = rise || (is_asked && is_stored);
  change_ = rise || fall;
  const auto count = [&](Kind kind) {
    return std::ranges::count(text.parts, kind, &Subword::kind);
  };
  are_sure_ = rise && count(Kind::kWord) >= kFewestWordsOfHeading && !count(Kind::kDate);
}

int Capitals::copy_in_query(uint32_t identity) const {
  const Segment& text = query_.segment;
  for (int at = 0; at < text.size(); ++at) {
    if (text.identity(at) == identity) return at;
  }
  return -1;
}

// "mW" is not "MW".
Text Capitals::raised(const OutputWord& word) const {
  const Segment& text = query_.segment;
  const int at = copy_in_query(word.identity);
  if (at >= 0 && text.parts[at].casing != Casing::kUpper) return Text(text.spelling(at));
  if (at < 0 && word.casing == Casing::kMixed) return Text(word.spelling);
  return language_.recased(word.spelling, Casing::kUpper);
}

Text Capitals::spelling(int j) const {
  const Segment &text = query_.segment, &target = comparison_.pair.target;
  const Vocabulary& vocabulary = query_.statistics.vocabulary();
  const CorpusToken& token = target.tokens[j];
  const TextView own = target.spelling(j);
  const auto recased = [&](Casing casing) { return language_.recased(own, casing); };
  if (is_escape(target, j)) return Text(own);
  if (target.parts[j].kind == Kind::kOrdinal)
    return are_wanted_ ? Text(own) : recased(Casing::kLower);
  if (are_wanted_) return raised(OutputWord::of(target, j));
  const int copy = copy_in_query(target.identity(j));
  if (copy >= 0 && text.parts[copy].casing > Casing::kTitle) return Text(text.spelling(copy));
  const int at = token.linked() ? comparison_.in_query[token.first] : -1;
  const Casing asked = at >= 0 ? text.parts[at].casing : Casing::kLower;
  if (asked > Casing::kTitle) return Text(own);
  if (token.word == kUnknown) return recased(copy >= 0 ? text.parts[copy].casing : Casing::kLower);
  const Casing usual = asked == Casing::kLower ? query_.statistics.casings[token.word]
                                               : vocabulary.usual_casing(token.word);
  if (usual == Casing::kMixed) return Text(vocabulary.spelling(token.word));
  // The memory may have a word in headings alone.
  return recased(usual == Casing::kUpper && length(own) > kLongestAbbreviation ? Casing::kLower
                                                                               : usual);
}

}  // namespace paramatch::learning
