#include "learning/checking/values.h"

#include "learning/checking/units.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMostSpelledDigits = 2;
constexpr float kLeastNumberWordShare = 0.01F, kUsualNumberWordShare = 0.15F;
constexpr int kMostComparedLoosely = 20;  // values, as each is held against all the others
constexpr int kShortestName = 3;          // letters
constexpr float kLeastChanceOfOneName = 0.05F;
constexpr float kLogShareOfCounter = -3;  // after the numbers that a source lacks
constexpr int kCounterSamples = 32, kFewestUnpairedOfCounter = 3;

using Positions = std::array<std::vector<int>, 2>;  // by side

bool is_placeholder(const Part& part) { return part.kind == Kind::kPlaceholder; }

bool are_partners(const SegmentPair& pair, int i, int j) {
  const Part &ours = pair.source.parts[i], &theirs = pair.target.parts[j];
  // Turkish reads the placeholder "%1" as a percentage.
  if (is_placeholder(ours) != is_placeholder(theirs))
    return spelling_with_unit(pair.source, i) == spelling_with_unit(pair.target, j);
  if (ours.key == theirs.key) return true;
  // A translation may number its placeholders to reorder them, but not change their numbers.
  const bool are_numbered = is_placeholder(ours) && among(U'$', pair.source.spelling(i)) &&
                            among(U'$', pair.target.spelling(j));
  return same_value(ours, theirs) && !are_numbered;
}

// "Sheet3" or "Sheet 3", as its word and its digits. Both are empty for any other value.
std::array<TextView, 2> as_numbered_name(const Segment& segment, int at) {
  const TextView text = segment.spelling(at);
  const size_t digits = text.find_last_not_of(U"0123456789") + 1;
  if (digits == 0 && at > 0 && segment.parts[at - 1].kind == Kind::kWord)
    return {segment.spelling(at - 1), text};
  const TextView word = text.substr(0, digits - text.substr(0, digits).ends_with(U'_'));
  const auto is_small = [](char32_t code) { return character(code).upper != code; };
  if (digits == text.size() || length(word) < kShortestName ||
      !std::ranges::all_of(word.substr(1), is_small))
    return {};
  return {word, text.substr(digits)};
}

bool are_one_numbered_name(const Statistics& statistics, const SegmentPair& pair, int i, int j) {
  const auto [word, digits] = as_numbered_name(pair.source, i);
  const auto [other, other_digits] = as_numbered_name(pair.target, j);
  if (digits.empty() || digits != other_digits) return false;
  const SegmentPair words(Text(word), Text(other), statistics.vocabulary());
  return words.source.parts.back().key == words.target.parts.back().key ||
         statistics.chances(words.source.tokens.back().word, words.target.tokens.back().word)
                 .either_way() >= kLeastChanceOfOneName;
}

// "9 heures" for "9.00" or "9 a.m.", and "15 Uhr" for "3 p.m.".
bool is_whole_hour_of(const Segment& own, int at, const Segment& other, int k) {
  const TextView digits = own.spelling(at), time = other.spelling(k);
  if (own.parts[at].kind != Kind::kNumber || digits.size() > 2) return false;
  const std::string hour = encode(digits);
  if (other.parts[k].kind == Kind::kTime)
    return other.parts[k].value == hash_bytes((hour.size() < 2 ? "0" : "") + hour + ":00");
  return encode(time) == hour + ".00";
}

// "OKTINBIN(" for "OCT2BIN(": the other side calls a function by other letters, which this lacks.
bool is_translated_function(const Segment& own, int at, const Segment& other) {
  if (own.parts[at].kind != Kind::kCode || !own.is_called(at)) return false;
  const auto letters = [](TextView name) {
    return name.substr(0, name.find_last_not_of(U"0123456789") + 1);
  };
  for (int k = 0; k < other.size(); ++k) {
    if (other.is_called(k) && own.text.find(letters(other.spelling(k))) == Text::npos) return true;
  }
  return false;
}

// Values pair one to one, in order. A numbered name may be translated, as "Tabelle3" is.
Positions unpaired_values(const Statistics& statistics, const SegmentPair& pair) {
  Positions values;
  for (int side = 0; side < 2; ++side) {
    const Segment& segment = side_of(pair, side);
    for (int at = 0; at < segment.size(); ++at) {
      if (segment.parts[at].is_value()) values[side].push_back(at);
    }
  }
  const auto take_pairs = [&](auto are_paired) {
    std::erase_if(values[kSource], [&](int i) {
      const auto j =
          std::ranges::find_if(values[kTarget], [&](int at) { return are_paired(i, at); });
      if (j == values[kTarget].end()) return false;
      values[kTarget].erase(j);
      return true;
    });
  };
  take_pairs([&](int i, int j) { return are_partners(pair, i, j); });
  if (std::max(length(values[kSource]), length(values[kTarget])) > kMostComparedLoosely)
    return values;
  take_pairs([&](int i, int j) {
    return are_one_numbered_name(statistics, pair, i, j) ||
           is_whole_hour_of(pair.source, i, pair.target, j) ||
           is_whole_hour_of(pair.target, j, pair.source, i);
  });
  for (int side = 0; side < 2; ++side) {
    std::erase_if(values[side], [&](int at) {
      return is_translated_function(side_of(pair, side), at, side_of(pair, 1 - side));
    });
  }
  return values;
}

bool is_elsewhere(const SegmentPair& pair, int side, int at) {
  for (int other = 0; other < side_of(pair, 1 - side).size(); ++other) {
    if (side == kSource ? are_partners(pair, at, other) : are_partners(pair, other, at))
      return true;
  }
  return false;
}

// The runs of digits in some values, without leading zeros, sorted.
std::vector<Text> digit_runs(const Segment& segment, const std::vector<int>& values) {
  std::vector<Text> runs;
  for (const int at : values) {
    bool in_run = false;
    for (const char32_t code : segment.spelling(at)) {
      const bool is_digit = character(code).script == Script::kDigit;
      if (is_digit && !in_run) runs.emplace_back();
      in_run = is_digit;
      const char32_t digit = character(code).folded;
      if (is_digit && (digit != U'0' || !runs.back().empty())) runs.back() += digit;
    }
  }
  std::ranges::sort(runs);
  return runs;
}

// "1 and 2 May" may be a number and a date on one side, and two numbers on the other.
bool are_only_read_otherwise(const SegmentPair& pair, const Positions& unpaired) {
  const auto same_kind = [&](int i, int j) {
    return pair.source.parts[i].kind == pair.target.parts[j].kind;
  };
  const std::vector<Text> runs = digit_runs(pair.source, unpaired[kSource]);
  const bool may_differ = !std::ranges::equal(unpaired[kSource], unpaired[kTarget], same_kind);
  const auto is_placeholder_at = [&](int i) { return is_placeholder(pair.source.parts[i]); };
  return may_differ && !runs.empty() && runs == digit_runs(pair.target, unpaired[kTarget]) &&
         std::ranges::none_of(unpaired[kSource], is_placeholder_at);
}

// October is 10月.
bool names_month(const Tokenizer& language, TextView word, TextView digits) {
  return std::ranges::any_of(language.conventions().months, [&](const MonthName& month) {
    return month.name.size() == word.size() && shared_beginning(month.name, word) == length(word) &&
           std::to_string(month.number) == encode(digits);
  });
}

// Japanese and Chinese have no articles, and count one thing where English has "a": "1 つの".
bool may_be_article(const Statistics& statistics, int side, const Segment& text, int at) {
  const WordId counter = word_at(text.tokens, at + 1);
  if (text.spelling(at).size() != 1 || character(text.spelling(at)[0]).folded != U'1' ||
      !statistics.vocabulary().is_letter(counter))
    return false;
  if (side == kTarget)
    return statistics.ngrams.score(kUnknown, kUnpairedValue, counter).log_chance >=
           kLogShareOfCounter;
  const Bitext& bitext = *statistics.bitext;
  std::vector<SuffixArray::Place> uses;
  statistics.phrases.sample(bitext, statistics.phrases.find(bitext, text.tokens, {at, at + 2}),
                            kCounterSamples, uses);
  const auto unpaired = std::ranges::count_if(
      uses, [&](SuffixArray::Place use) { return !bitext.source(use.unit)[use.begin].value_id; });
  return unpaired >= kFewestUnpairedOfCounter && 2 * unpaired >= length(uses);
}

// Whether the other side has the value as a word or words: a code, or a small number spelled out.
bool is_in_words(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                 int side, int at) {
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  const std::vector<Text> runs = digit_runs(own, {at});
  if (own.parts[at].kind == Kind::kCode) {
    const bool may_be_word = runs.empty() && own.spelling(at)[0] == U'-' &&
                             own.spelling(at).size() > 4 && own.spelling(at)[1] != U'-';
    return may_be_word || other.text.find(own.spelling(at)) != Text::npos;
  }
  if (runs.size() != 1 || runs[0].size() > kMostSpelledDigits || is_placeholder(own.parts[at]))
    return false;
  if (may_be_article(statistics, side, own, at)) return true;
  const Tokenizer& language = *statistics.vocabulary().tokenizers[1 - side];
  for (int k = 0; k < other.size(); ++k) {
    if (names_month(language, other.spelling(k), runs[0])) return true;
    const WordId kind = own.tokens[at].word, word = other.tokens[k].word;
    if (k >= length(coverage[1 - side]) || other.parts[k].kind != Kind::kWord) continue;
    const LexicalChances chances =
        side == kSource ? statistics.chances(kind, word) : statistics.chances(word, kind);
    const float share = side == kSource ? chances.backward : chances.forward;
    const bool is_free = is_uncovered_word(coverage, 1 - side, k);
    if (chances.count >= 0.5F && share >= (is_free ? kLeastNumberWordShare : kUsualNumberWordShare))
      return true;
  }
  return false;
}

// "5 million" and "5 000 000": one side has a word of its own for the other's groups of zeros.
bool differ_by_scale_word(const SegmentPair& pair, const Coverage& coverage, int i, int j) {
  for (int side = 0; side < 2; ++side) {
    const int own = side ? j : i, other = side ? i : j;
    const std::vector<Text> ours = digit_runs(side_of(pair, side), {own}),
                            theirs = digit_runs(side_of(pair, 1 - side), {other});
    const bool adds_zeros = ours.size() == 1 && theirs.size() > 2 && theirs.back() == ours[0] &&
                            theirs[theirs.size() - 2].empty();
    if (adds_zeros && is_uncovered_word(coverage, side, own + 1)) return true;
  }
  return false;
}

// The position of the target's only value that equals the source's at `i`, or -1.
int only_partner(const SegmentPair& pair, int i) {
  const auto same = [&](const Part& part) { return same_value(part, pair.source.parts[i]); };
  if (std::ranges::count_if(pair.source.parts, same) != 1) return -1;
  if (std::ranges::count_if(pair.target.parts, same) != 1) return -1;
  return static_cast<int>(std::ranges::find_if(pair.target.parts, same) -
                          pair.target.parts.begin());
}

// How many of the words beside the source's value at `i` are translated beside the target's `j`.
int shared_neighbours(const Coverage& coverage, int i, int j) {
  int shared = 0;
  for (const int own : {i - 1, i + 1}) {
    if (own < 0 || own >= length(coverage[kSource]) || !coverage[kSource][own].is_content) continue;
    for (const int other : {j - 1, j + 1}) {
      if (other < 0 || other >= length(coverage[kTarget])) continue;
      const int partner = coverage[kSource][own].partner;
      shared += partner == other || coverage[kTarget][other].partner == own;
    }
  }
  return shared;
}

}  // namespace

void find_unpaired_values(const Statistics& statistics, const SegmentPair& pair,
                          const Coverage& coverage, std::vector<Fault>& out) {
  find_other_units(statistics, pair, coverage, out);
  Positions unpaired = unpaired_values(statistics, pair);
  if (are_only_read_otherwise(pair, unpaired)) return;
  const auto fault = [&](int side, int at) {
    const Kind kind = side_of(pair, side).parts[at].kind;
    if (kind == Kind::kPlaceholder)
      return fault_at(FaultKind::kPlaceholder, pair, side, {at, at + 1});
    // Codes are sometimes translated, and a repeated value is sometimes named once.
    const float confidence = is_elsewhere(pair, side, at) ? 0.4F : kind == Kind::kCode ? 0.55F : 1;
    return fault_at(FaultKind::kValue, pair, side, {at, at + 1}, confidence);
  };
  // A short number with no counterpart may be in words that the memory has not learned.
  const auto lone_fault = [&](int side, int at) {
    Fault lone = fault(side, at);
    if (lone.kind == FaultKind::kValue && side_of(pair, side).spelling(at).size() <= 2)
      lone.confidence = std::min(lone.confidence, 0.8F);
    return lone;
  };
  for (const int i : unpaired[kSource]) {
    const auto j = std::ranges::find_if(unpaired[kTarget], [&](int other) {
      return is_placeholder(pair.source.parts[i]) == is_placeholder(pair.target.parts[other]);
    });
    if (j != unpaired[kTarget].end()) {
      if (!differ_by_scale_word(pair, coverage, i, *j)) {
        Fault& both = out.emplace_back(fault(kSource, i));
        both.spans[kTarget] = pair.target.characters_of({*j, *j + 1});
        both.confidence = std::max(both.confidence, fault(kTarget, *j).confidence);
      }
      unpaired[kTarget].erase(j);
    } else if (!is_in_words(statistics, pair, coverage, kSource, i)) {
      out.push_back(lone_fault(kSource, i));
    }
  }
  for (const int j : unpaired[kTarget]) {
    const bool is_repeated =
        !is_placeholder(pair.target.parts[j]) && is_elsewhere(pair, kTarget, j);
    if (!is_repeated && !is_in_words(statistics, pair, coverage, kTarget, j))
      out.push_back(lone_fault(kTarget, j));
  }
}

void find_swapped_values(const SegmentPair& pair, const Coverage& coverage,
                         std::vector<Fault>& out) {
  Links values;
  for (int i = 0; i < pair.source.size(); ++i) {
    const int j = pair.source.parts[i].is_value() ? only_partner(pair, i) : -1;
    if (j >= 0 && shared_neighbours(coverage, i, j) == 0) values.emplace_back(i, j);
  }
  for (const auto& [i, j] : values) {
    for (const auto& [other_i, other_j] : values) {
      if (i >= other_i || pair.source.parts[i].kind != pair.source.parts[other_i].kind) continue;
      if (shared_neighbours(coverage, i, other_j) && shared_neighbours(coverage, other_i, j)) {
        out.push_back({FaultKind::kSwappedValue,
                       {pair.source.characters_of({i, i + 1}),
                        pair.target.characters_of({other_j, other_j + 1})}});
      }
    }
  }
}

}  // namespace paramatch::learning
