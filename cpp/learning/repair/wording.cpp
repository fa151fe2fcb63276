#include "learning/repair/wording.h"

#include <algorithm>
#include <bit>

#include "learning/corpus/spacing.h"
#include "learning/repair/capitals.h"
#include "learning/repair/joints.h"
#include "learning/repair/mnemonics.h"
#include "learning/repair/spacer.h"
#include "learning/repair/titles.h"

namespace paramatch::learning {
namespace {

// The characters between a token and the one before it.
TextView before(const Segment& text, int at) {
  const int begin = at ? text.parts[at - 1].end : 0;
  const int end = at < text.size() ? text.parts[at].start : length(text.text);
  return TextView(text.text).substr(begin, end - begin);
}

// The first token that is not punctuation, or the end.
int first_word(const Segment& text) {
  int at = 0;
  while (at < text.size() && text.parts[at].kind == Kind::kPunctuation) ++at;
  return at;
}

std::optional<bool> starts_with_capital(const Segment& text) {
  const int at = first_word(text);
  if (at == text.size() || text.parts[at].kind != Kind::kWord) return std::nullopt;
  const Character initial =
      character(text.spelling(at)[text.parts[at].accelerator == text.parts[at].start]);
  if (initial.lower == initial.upper) return std::nullopt;
  return text.parts[at].casing != Casing::kLower;
}

bool opens_sentence(const Segment& text, int at) {
  return text.parts[at].casing == Casing::kTitle && text.may_open_sentence(at);
}

// How many tokens stand between some others and the "ne" of a "pas" among them.
int enclosed_before(const Segment& text, Range tokens) {
  const int start = text.with_first_parts(tokens).begin;
  return tokens.begin - text.tokens_in({start, start}).begin;
}

class EditWriter {
 public:
  EditWriter(const Query& query, const Comparison& comparison)
      : query_(query),
        comparison_(comparison),
        vocabulary_(query.statistics.vocabulary()),
        language_(*vocabulary_.tokenizers[kTarget]),
        source_(comparison.pair.source),
        target_(comparison.pair.target),
        spacer_(query, target_),
        capitals_(query, comparison) {
    const std::optional<bool> wanted = starts_with_capital(query.segment);
    const std::optional<bool> stored = starts_with_capital(target_);
    follows_query_ = wanted && wanted != starts_with_capital(source_);
    capital_ = follows_query_ || !stored ? wanted.value_or(false) : *stored;
    const size_t own = target_.text.find(U'\u2019');
    const bool straight = target_.text.find(U'\'') != Text::npos;
    apostrophe_ = own != Text::npos ? U'\u2019' : straight ? U'\'' : vocabulary_.usual_apostrophe();
  }

  std::vector<Edit> write(const std::vector<Change>& changes) {
    int done = 0;
    for (const Hunk& hunk : joined_hunks(changes, query_, comparison_)) {
      for (; done < hunk.target.begin; ++done) keep(done, nullptr);
      replace(hunk);
      done = hunk.target.end;
      if (done < target_.size()) keep(done++, &hunk);
    }
    for (; done < target_.size(); ++done) keep(done, nullptr);
    return std::move(edits_);
  }

 private:
  // Notes that a token is written, so that the next knows whether it opens a sentence.
  void pass(const OutputWord& output) {
    const TextView text = output.spelling;
    const bool is_stop = output.is_mark && text.size() == 1 && among(text[0], U".!?");
    last_is_named_ = output.casing == Casing::kTitle && !first_ && !after_stop_;
    if (!output.is_mark) first_ = false;
    // A sentence may open with a quotation mark or a bracket, but none follows "<?>" or "etc.,".
    if (!output.is_mark || among(text[0], U">,;")) opening_ = false;
    if (is_stop) opening_ |= sentence_follows(output).value_or(!short_word_);
    after_colon_or_dash_ = output.is_mark && among(text[0], U":-–—");
    if (output.is_mark && among(text[0], U"\u2018\u2019'"))
      in_curled_quotes_ = text[0] == U'\u2018';
    after_stop_ = is_stop, last_ = output.word;
    in_compound_ = output.is_modifier();
    short_word_ = !output.is_mark && text.size() < 4;  // perhaps an abbreviation
  }

  // After a new stop, as the query has it.
  std::optional<bool> sentence_follows(const OutputWord& stop) const {
    const Segment& query = query_.segment;
    const int next = stop.source.end;
    if (!stop.source.size() || next == query.size() || query.parts[next].kind != Kind::kWord ||
        query.spelling(next - 1) != stop.spelling)
      return std::nullopt;
    if (query.parts[next].casing == Casing::kLower) return false;
    const Subword& last = query.parts[std::max(next - 2, 0)];
    const bool may_be_abbreviation =
        last.kind == Kind::kWord && last.end - last.start < kShortestContentWord;
    return opens_sentence(query, next) && !may_be_abbreviation ? std::optional(true) : std::nullopt;
  }

  Text written(const OutputWord& output) const {
    Text text(output.spelling);
    // The memory's words have one shape of apostrophe, which cannot close a curled quotation.
    if (in_curled_quotes_ && text == U"'" && !output.segment) return U"\u2019";
    if (is_value(output.word) || output.is_mark) return text;
    if (capitals_.change() && output.segment == &target_) return with_other_capitals(output.at);
    if (capitals_.are_wanted()) return capitals_.raised(output);
    if (in_compound_ && output.casing <= Casing::kTitle)
      return language_.recased(text, Casing::kLower);
    if (!output.segment) text = language_.recased(text, output.casing);
    if (is_apostrophe(text.back()) && !output.segment) text.back() = apostrophe_;
    const bool capital = first_ ? capital_ : opening_;
    if (capital && output.casing == Casing::kLower) text = language_.recased(text, Casing::kTitle);
    return text;
  }

  void keep(int j, const Hunk* after) {
    const Subword& part = target_.parts[j];
    const OutputWord output = comparison_.output(query_, j);
    if (!after && after_stop_ && part.gap == Gap::kNone) opening_ = false;  // as in ".git"
    const auto carried = std::ranges::find(comparison_.carried, j, &Carried::target);
    if (carried != comparison_.carried.end()) {
      carry(*carried);
    } else if (capitals_.change()) {
      if ((part.kind == Kind::kWord && !part.unit) || part.kind == Kind::kOrdinal)
        change_capitals(j);
    } else if (part.kind == Kind::kWord && part.accelerator != part.start) {
      recase(j, after);
    } else if (after && target_.tokens[j].value_id && target_.tokens[j].linked() && j > 0) {
      reform_digit(j, *after);
    }
    pass(output);
  }

  Text with_other_capitals(int j) const {
    const Text text = capitals_.spelling(j);
    if (capitals_.are_wanted()) return text;
    const Text small = language_.recased(text, Casing::kLower);
    if (in_compound_) return small;
    const bool capital = first_ ? capital_ : opening_;
    return capital && text == small ? language_.recased(text, Casing::kTitle) : text;
  }

  // Words in a row are one edit, up to a tag.
  void change_capitals(int j) {
    const Subword& part = target_.parts[j];
    const Text text = with_other_capitals(j);
    if (text == target_.spelling(j)) return;
    const int done = edits_.empty() ? 0 : edits_.back().target.end;
    const TextView between = TextView(target_.text).substr(done, part.start - done);
    if (!edits_.empty() && edits_.back().type == Edit::kForm && !count_tags(between)) {
      edits_.back().text.append(between).append(text);
      edits_.back().target.end = part.end;
    } else {
      edits_.push_back({.type = Edit::kForm,
                        .stored = {0, length(source_.text)},
                        .query = {0, length(query_.segment.text)},
                        .target = {part.start, part.end},
                        .text = text,
                        .sure = capitals_.are_sure()});
    }
  }

  // Whether a word has a capital because a later sentence starts with it, or one after "<p>".
  bool opened_sentence(int j) const {
    return j > 0 && j < target_.size() && target_.parts[j].casing == Casing::kTitle &&
           (target_.parts[j].gap == Gap::kNone
                ? target_.spelling(j - 1) == U">"
                : vocabulary_.ends_sentence(target_.tokens[j - 1].word)) &&
           vocabulary_.usual_casing(target_.tokens[j].word) == Casing::kLower;
  }

  // A word that now opens a sentence or ends a compound, or no longer does.
  void recase(int j, const Hunk* after) {
    const Subword& part = target_.parts[j];
    const bool was_first = j == first_word(target_);
    const bool was_head = j > 0 && target_.parts[j - 1].modifier;
    const bool moves =
        first_ || was_first || was_head != in_compound_ ||
        (after && opening_ != opened_sentence(j) && (opening_ || !after->words.empty()));
    if (!moves || part.casing > Casing::kTitle) return;
    if (first_ && was_first && !follows_query_) return;
    const WordId word = target_.tokens[j].word;
    const bool known = word != kUnknown || first_;
    const bool usually = !(was_first && part.casing == Casing::kLower) &&
                         (!known || vocabulary_.usual_casing(word) != Casing::kLower);
    const bool is_title =
        was_first && part.casing == Casing::kTitle && after && !after->words.empty() &&
        Titles(query_, comparison_, *after).keeps_first_capital(j, first_word(source_));
    const bool capital = !in_compound_ && ((first_ ? capital_ : opening_ || is_title) || usually);
    Edit edit{Edit::kForm, {}, {}, {part.start, part.end}};
    edit.text = language_.recased(target_.spelling(j), capital ? Casing::kTitle : Casing::kLower);
    if (edit.text == target_.spelling(j)) return;
    edit.sure = !after || after->sure;
    if (after) {
      locate(edit, after->differences);
    } else {
      edit.stored = source_.characters_of({0, std::min(first_word(source_) + 1, source_.size())});
      edit.query = query_.segment.characters_of(
          {0, std::min(first_word(query_.segment) + 1, query_.segment.size())});
    }
    edits_.push_back(std::move(edit));
  }

  // Whether a number such as 2.5 is an amount, and not a reference as in "Section 2.5".
  bool is_amount(int at, WordId left) const {
    const NgramModel& ngrams = query_.statistics.ngrams;
    if (query_.segment.spelling(at).find_first_of(U".,") == TextView::npos) return false;
    if (query_.statistics.trained()) {
      const auto local = ngrams.score(kUnknown, left, kLocalised),
                 same = ngrams.score(kUnknown, left, kDecimal);
      if (std::max(local.order, same.order) > 1) return local.log_chance > same.log_chance;
    }
    return at < 1 || query_.segment.parts[at - 1].casing != Casing::kTitle;
  }

  Text as_ordinal(int at) const {
    return query_.statistics.bitext->digit_forms.after(last_, query_.segment, at);
  }

  // "Article 1er" becomes "section 1", and the reverse.
  void reform_digit(int j, const Hunk& after) {
    const int at = comparison_.in_query[target_.tokens[j].first];
    if (at < 0) return;
    const DigitForms& forms = query_.statistics.bitext->digit_forms;
    const Text was = forms.after(target_.tokens[j - 1].word, query_.segment, at),
               now = as_ordinal(at), digit(query_.segment.spelling(at));
    if (was == now || target_.spelling(j) != (was.empty() ? digit : was)) return;
    Edit edit{Edit::kForm, {}, {}, target_.characters_of({j, j + 1}), now.empty() ? digit : now};
    edit.sure = after.sure;
    locate(edit, after.differences);
    edits_.push_back(std::move(edit));
  }

  void carry(const Carried& value) {
    const Subword& part = query_.segment.parts[value.query];
    const auto one = [](const Segment& text, int at) { return text.characters_of({at, at + 1}); };
    const bool alike = part.kind == source_.parts[value.stored].kind;
    const Edit::Type type = part.is_value() ? Edit::kValue : Edit::kUnit;
    Edit edit{type, one(source_, value.stored), one(query_.segment, value.query),
              one(target_, value.target), Text(query_.segment.spelling(value.query))};
    const bool shown = alike && source_.parts[value.stored].separated;
    const bool localised = shown ? target_.tokens[value.target].word == kLocalised
                                 : part.kind == Kind::kNumber && is_amount(value.query, last_);
    if (Text ordinal = as_ordinal(value.query); !ordinal.empty()) {
      edit.text = std::move(ordinal);
    } else if (part.is_value()) {
      edit.values.push_back({{0, length(edit.text)}, edit.query, localised});
    }
    edit.sure = value.sure;
    edits_.push_back(std::move(edit));
  }

  void locate(Edit& edit, DifferenceSet set) const {
    const std::vector<Difference>& all = comparison_.differences;
    const Difference& first = all[std::countr_zero(set)];
    const Difference& last = set >> 63 ? all.back() : all[std::bit_width(set) - 1];
    const Range stored{first.stored.begin, last.stored.end},
        asked{first.query.begin, last.query.end};
    // The search may have the verb in its difference, as in "n'est pas" for "est".
    const int enclosed =
        std::max(enclosed_before(source_, stored), enclosed_before(query_.segment, asked));
    edit.stored = source_.with_first_parts({std::max(0, stored.begin - enclosed), stored.end});
    edit.query = query_.segment.with_first_parts({std::max(0, asked.begin - enclosed), asked.end});
  }

  void replace(const Hunk& hunk) {
    const int begin = hunk.target.begin, end = hunk.target.end;
    const auto output_at = [&](int j) { return comparison_.output(query_, j); };
    const Titles titles(query_, comparison_, hunk);
    opening_ |= opened_sentence(begin) || titles.replaces_one();
    TextView left = before(target_, begin), right = before(target_, end);
    if (begin == end) {
      // New words go on the same side of a tag as in the query.
      const int tags =
          hunk.phrase.size() ? count_tags(before(query_.segment, hunk.phrase.begin)) : 0;
      const int cut = begin == 0 && !count_tags(left) ? length(left) : after_tags(left, tags);
      right = left.substr(cut);
      left = left.substr(0, cut);
    }
    Edit edit{.type = Edit::kPhrase, .unit = hunk.unit, .sure = hunk.sure};
    locate(edit, hunk.differences);
    const int from = begin ? target_.parts[begin - 1].end : 0;
    edit.target = {from, end < target_.size() ? target_.parts[end].start : length(target_.text)};
    Text opening(left), closing(right);
    if (hunk.words.empty()) {
      if (begin) opening = respaced(left, Gap::kNone);
      if (end < target_.size()) closing = respaced(right, Gap::kNone);
      if (begin && end < target_.size()) {
        closing = respaced(std::exchange(opening, {}) + closing,
                           spacer_.gap_between(output_at(begin - 1), output_at(end)));
      }
    } else {
      const auto old = [&](int j) {
        return begin < end ? std::optional(output_at(j)) : std::nullopt;
      };
      if (begin)
        opening = spacer_.edge(left, old(begin), hunk.words.front(), output_at(begin - 1), true);
      if (end < target_.size() && !pushes_a_stop(hunk))
        closing = spacer_.edge(right, old(end - 1), hunk.words.back(), output_at(end), false);
      if (opening.empty() && after_stop_ && !first_) opening_ = false;  // as in ".pdata"
    }
    // The edit leaves out the gaps that stay as they were.
    if (opening == left) edit.target.begin += length(std::exchange(opening, {}));
    if (closing == right) edit.target.end -= length(std::exchange(closing, {}));
    edit.text = opening;
    edits_.push_back(std::move(edit));
    append_words(hunk, titles);
    edits_.back().text += closing;
  }

  // New words come before a mark that some writers space and some do not. It stays as it was.
  bool pushes_a_stop(const Hunk& hunk) const {
    const int j = hunk.target.end;
    return hunk.target.size() == 0 && j > 0 && among(target_.spelling(j)[0], U";:!?") &&
           target_.parts[j - 1].kind != Kind::kPunctuation && !hunk.words.back().is_mark;
  }

  // A term of the glossary is an edit of its own, so that no other words are credited to it.
  void begin_edit(const Hunk& hunk, const OutputWord& output, bool is_first) {
    if (!is_first) {
      const int end = edits_.back().target.end;
      edits_.push_back(
          {.type = Edit::kPhrase, .target = {end, end}, .unit = hunk.unit, .sure = hunk.sure});
      locate(edits_.back(), hunk.differences);
    }
    if (!output.is_term) return;
    edits_.back().type = Edit::kGlossary;
    edits_.back().unit = {};
  }

  void append_words(const Hunk& hunk, const Titles& titles) {
    char32_t mnemonic = lost_mnemonic(hunk, query_.segment, comparison_.pair);
    const int begin = hunk.target.begin;
    const Gap first_gap =
        begin && !hunk.words.empty()
            ? spacer_.gap_between(comparison_.output(query_, begin - 1), hunk.words[0])
            : Gap::kSpace;
    for (size_t k = 0; k < hunk.words.size(); ++k) {
      OutputWord output = hunk.words[k];
      const Gap gap = k ? spacer_.gap_between(hunk.words[k - 1], output) : Gap::kSpace;
      output.casing = titles.casing_of(output, {last_, last_is_named_, k ? gap : first_gap});
      const bool starts_term = output.is_term && (k == 0 || output.at == 0);
      const bool ends_term = k > 0 && !output.is_term && hunk.words[k - 1].is_term;
      if (ends_term) begin_edit(hunk, output, false);
      if (k) edits_.back().text += spelled(gap);
      if (starts_term) begin_edit(hunk, output, k == 0);
      Edit& edit = edits_.back();
      opening_ |= after_stop_ && output.source.size() &&
                  opens_sentence(query_.segment, output.source.begin);
      opening_ |= after_colon_or_dash_ && !output.is_mark && titles.follow_marks();
      if (gap == Gap::kNone && !first_) opening_ = false;
      const int start = length(edit.text);
      if (!output.is_mark && !is_value(output.word) && mnemonic) {
        edit.text += std::exchange(mnemonic, 0);
        edit.sure = false;  // the letter may be taken in its menu
      }
      const bool is_copy = output.segment == &query_.segment;
      const Text ordinal = is_copy ? as_ordinal(output.at) : Text();
      edit.text += ordinal.empty() ? written(output) : ordinal;
      if (is_copy && ordinal.empty() && query_.segment.parts[output.at].is_value()) {
        const Kind kind = query_.segment.parts[output.at].kind;
        const bool localised =
            output.word == kLocalised || (kind == Kind::kNumber && is_amount(output.at, last_));
        edit.values.push_back({{start, length(edit.text)},
                               query_.segment.characters_of({output.at, output.at + 1}),
                               localised});
      }
      pass(output);
    }
  }

  const Query& query_;
  const Comparison& comparison_;
  const Vocabulary& vocabulary_;
  const Tokenizer& language_;
  const Segment &source_, &target_;
  const Spacer spacer_;
  const Capitals capitals_;
  std::vector<Edit> edits_;
  WordId last_ = kBoundary;
  char32_t apostrophe_;
  bool capital_, follows_query_;  // of the first word
  bool first_ = true, opening_ = false, short_word_ = false, after_stop_ = false,
       after_colon_or_dash_ = false, in_compound_ = false, last_is_named_ = false,
       in_curled_quotes_ = false;
};

}  // namespace

std::vector<Edit> edits_of(const Query& query, const Comparison& comparison,
                           const std::vector<Change>& changes) {
  return EditWriter(query, comparison).write(changes);
}

}  // namespace paramatch::learning
