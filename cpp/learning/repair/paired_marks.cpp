#include "learning/repair/paired_marks.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr TextView kOpeners = U"(（[{「『《", kClosers = U")）]}」』》";
constexpr TextView kGuillemets = U"«»", kQuotes = U"\"“”„";  // languages turn these either way
constexpr size_t kLongestLabel = 4;                          // of an item, as in "iii)"
constexpr int kLongestCitation = 5;                          // tokens

struct Written {
  TextView spelling;
  bool closed_a_pair = false;  // so "13)" of "(page 13)" is no label, whatever has gone since
};

bool has_mate(TextView spelling) {
  return spelling.size() == 1 &&
         std::ranges::any_of(std::array{kOpeners, kClosers, kGuillemets, kQuotes},
                             [&](TextView marks) { return among(spelling[0], marks); });
}

bool is_single_quote(TextView spelling) {
  return spelling.size() == 1 && among(spelling[0], U"'‘’");
}
bool is_any_half(TextView spelling) { return has_mate(spelling) || is_single_quote(spelling); }

// Also notes which marks close a pair.
int lone_marks(std::vector<Written>& text) {
  int open[kOpeners.size()] = {}, lone = 0, guillemets = 0, quotes = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    auto& [spelling, closed_a_pair] = text[at];
    if (!has_mate(spelling)) continue;
    const char32_t mark = spelling[0] == U'（' ? U'(' : spelling[0] == U'）' ? U')' : spelling[0];
    guillemets += among(mark, kGuillemets), quotes += among(mark, kQuotes);
    if (among(mark, kOpeners)) ++open[kOpeners.find(mark)], ++lone;
    if (!among(mark, kClosers)) continue;
    if (int& count = open[kClosers.find(mark)]; count > 0) {
      --count, --lone, closed_a_pair = true;
    } else {
      lone +=
          mark != U')' || closed_a_pair || at == 0 || text[at - 1].spelling.size() > kLongestLabel;
    }
  }
  return lone + guillemets % 2 + quotes % 2;
}

int lone_marks(const Segment& text, const std::vector<Hunk>& hunks = {}) {
  std::vector<Written> stored, repaired;
  for (int at = 0; at < text.size(); ++at) stored.push_back({text.spelling(at)});
  const int lone = lone_marks(stored);
  if (hunks.empty()) return lone;
  int done = 0;
  for (const Hunk& hunk : hunks) {
    while (done < hunk.target.begin) repaired.push_back(stored[done++]);
    for (const OutputWord& word : hunk.words) repaired.push_back({word.spelling});
    done = hunk.target.end;
  }
  while (done < text.size()) repaired.push_back(stored[done++]);
  return lone_marks(repaired);
}

// A quotation may span many segments. These may be apostrophes, so they only excuse a lone mark.
int single_quotes(const Segment& text) {
  int count = 0;
  for (int at = 0; at < text.size(); ++at) count += is_single_quote(text.spelling(at));
  return count;
}

bool moves_a_mark(const Hunk& hunk, const Segment& target) {
  for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
    if (has_mate(target.spelling(j))) return true;
  }
  return std::ranges::any_of(hunk.words, has_mate, &OutputWord::spelling);
}

// "Son fournisseur (avant le changement de fournisseur)" must not leave "de fournisseur" behind.
bool deletes_half_an_aside(const Hunk& hunk, const Segment& target) {
  int open = -1;
  for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
    if (target.spelling(j) == U"(") open = j;
    if (target.spelling(j) == U")") open = -1;
  }
  return hunk.words.empty() && open >= 0 && open + 1 < hunk.target.end;
}

// "L'article 449, points a) à f), du règlement" must not keep the comma that opened the aside.
bool leaves_opening_comma(const Hunk& hunk, const Segment& query, const Comparison& comparison) {
  const auto& [source, target, aligned] = comparison.pair;
  const int opening = hunk.target.begin - 1;
  if (opening < 0 || hunk.target.size() < 2 || !hunk.words.empty() ||
      target.spelling(opening) != U"," || target.spelling(hunk.target.end - 1) != U",")
    return false;
  // It may also close one: "l'article 29, paragraphe 3, point b), de".
  for (int j = std::max(0, opening - kLongestCitation); j < opening; ++j) {
    if (target.spelling(j) == U",") return false;
  }
  for (int d = 0; d < length(comparison.differences); ++d) {
    const Range place = comparison.differences[d].query;
    for (int at = std::max(0, place.begin - 1); at < std::min(query.size(), place.end + 1); ++at) {
      if ((only(d) & hunk.differences) && query.spelling(at) == U",") return false;
    }
  }
  return comparison.words[opening].difference >= 0 || !target.tokens[opening].linked();
}

// The same hunk, with one more or less of the marks that translate none. It may grow up to `limit`.
std::vector<Hunk> variants_of(const Hunk& hunk, int limit, const Segment& query,
                              const SegmentPair& stored) {
  const auto is_own = [&](int j) {
    const CorpusToken& token = stored.target.tokens[j];
    return has_mate(stored.target.spelling(j)) &&
           !(token.linked() && is_any_half(stored.source.spelling(token.first)));
  };
  std::vector<Hunk> variants;
  if (hunk.target.size() && is_own(hunk.target.end - 1)) --variants.emplace_back(hunk).target.end;
  if (hunk.target.size() && is_own(hunk.target.begin)) {
    Range& rest = variants.emplace_back(hunk).target;
    const bool opens = among(stored.target.spelling(rest.begin++)[0], kOpeners);
    // No comma follows a bracket that opens.
    rest.end +=
        opens && hunk.words.empty() && rest.end < limit && stored.target.spelling(rest.end) == U",";
  }
  for (int k = 0; k < length(hunk.words); ++k) {
    const OutputWord& word = hunk.words[k];
    if (!has_mate(word.spelling) || word.segment || word.is_term ||
        (word.source.size() && is_any_half(query.spelling(word.source.begin))))
      continue;
    std::vector<OutputWord>& words = variants.emplace_back(hunk).words;
    words.erase(words.begin() + k);
  }
  return variants;
}

}  // namespace

void keep_marks_paired(std::vector<Hunk>& hunks, const Query& query, const Comparison& comparison) {
  const Segment& target = comparison.pair.target;
  for (int limit = 0; Hunk& hunk : hunks) {
    hunk.target.begin -=
        hunk.target.begin > limit && leaves_opening_comma(hunk, query.segment, comparison);
    limit = hunk.target.end;
  }
  const auto is_concerned = [&](const Hunk& hunk) { return moves_a_mark(hunk, target); };
  if (std::ranges::none_of(hunks, is_concerned)) return;
  const int allowed =
      lone_marks(target) + lone_marks(query.segment) + single_quotes(query.segment) % 2;
  int lone = lone_marks(target, hunks);
  for (int k = 0; k < length(hunks) && lone > allowed; ++k) {
    Hunk& hunk = hunks[k];
    const int limit = k + 1 < length(hunks) ? hunks[k + 1].target.begin : target.size();
    for (Hunk& variant : variants_of(hunk, limit, query.segment, comparison.pair)) {
      std::swap(hunk, variant);
      if (const int now = lone_marks(target, hunks); now < lone) {
        lone = now;
        break;
      }
      std::swap(hunk, variant);
    }
  }
  std::erase_if(hunks, [](const Hunk& hunk) { return !hunk.target.size() && hunk.words.empty(); });
  for (Hunk& hunk : hunks)
    hunk.sure &= (lone <= allowed || !is_concerned(hunk)) && !deletes_half_an_aside(hunk, target);
}

}  // namespace paramatch::learning
