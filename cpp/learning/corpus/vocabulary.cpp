#include "learning/corpus/vocabulary.h"

#include <algorithm>

namespace paramatch::learning {

WordId Vocabulary::find(const Subword& part) const {
  switch (part.kind) {
    case Kind::kNumber:
      return part.separated ? kDecimal : kInteger;
    case Kind::kOrdinal:
      return kOrdinal;
    case Kind::kDate:
      return kDate;
    case Kind::kTime:
      return kTime;
    case Kind::kPlaceholder:
      return kPlaceholder;
    case Kind::kCode:
      return kCode;
    default:
      return find_key(part.key);
  }
}

WordId Vocabulary::add(const Subword& part, TextView text) {
  const WordId known = find(part);
  if (known != kUnknown || entries_.size() >> kWordBits) return known;
  Entry entry;
  entry.key = part.key;
  WordId& stem = stems_[part.stem];
  if (stem == 0) stem = static_cast<WordId>(stems() - 1);
  entry.stem = stem;
  entry.punctuation = part.kind == Kind::kPunctuation;
  entry.modifier = part.modifier;
  spell(entry, part, text);
  entries_.push_back(entry);
  return ids_[part.key] = static_cast<WordId>(entries_.size() - 1);
}

void Vocabulary::spell(Entry& entry, const Subword& part, TextView text) {
  entry.start = static_cast<uint32_t>(letters_.size());
  for (int at = part.start; at < part.end; ++at) {
    if (at != part.accelerator) letters_.push_back(text[at]);
  }
  entry.size = static_cast<uint32_t>(letters_.size()) - entry.start;
  entry.letter = entry.size && character(letters_[entry.start]).script >= Script::kUnspaced;
  entry.underscore = part.has_inner_underscore(text);
  if (entry.underscore) letters_.insert(letters_.end(), &text[part.start], text.data() + part.end);
}

bool Vocabulary::changes_script(WordId previous, WordId word) const {
  const auto has_script = [&](WordId one) {
    return one != kBoundary && one != kUnknown && !punctuation(one);
  };
  return has_script(previous) && has_script(word) && is_letter(previous) != is_letter(word);
}

void Vocabulary::observe(WordId previous, WordId word, const Subword& part, TextView text) {
  if (part.kind == Kind::kWord && is_apostrophe(text[part.end - 1])) {
    apostrophe_.cast(text[part.end - 1]);
  }
  if (previous == kBoundary) return;
  Entry& entry = entries_[word];
  entry.head |= modifier(previous);
  if (modifier(previous)) return;
  const bool ordinary = word >= kFirstWord && !entry.punctuation;
  if (ordinary && !(punctuation(previous) && part.casing == Casing::kTitle)) {
    if (entry.casing.lead == 0 && part.casing == Casing::kMixed) spell(entry, part, text);
    entry.casing.cast(part.casing);
  }
  if (changes_script(previous, word)) between_scripts_.cast(part.gap);
  // A gap says little about a word when its neighbour is the kind that dictates it.
  const bool dictated = punctuation(previous) || entries_[previous].after.winner == Gap::kNone;
  if (!ordinary || !dictated) entry.before.cast(part.gap);
  if (!entry.punctuation) entries_[previous].after.cast(part.gap);
  if (!ordinary || previous < kFirstWord || punctuation(previous)) {
    gaps_[pair_key(previous, word)].cast(part.gap);
  }
}

std::vector<Hash> Vocabulary::keys_of(Side side, const std::vector<Text>& words) const {
  std::vector<Hash> keys;
  for (const Text& word : words) {
    const std::vector<Part> parts =
        kana.joined(tokenizers[side]->parts(word), word, *tokenizers[side]);
    for (const Part& part : parts) {
      if (parts.size() == 1 || std::ranges::any_of(part.in(word), is_apostrophe))
        keys.push_back(part.key);
    }
  }
  return keys;
}

void Vocabulary::list_verb_numbers(const Text& singular, const Text& plural) {
  const std::vector<Hash> keys = keys_of(kTarget, {singular, plural});
  verb_numbers_.push_back({keys.at(0), keys.at(1)});
}

void Vocabulary::list_articles(const std::vector<std::vector<Text>>& by_gender) {
  for (size_t gender = 0; gender < by_gender.size(); ++gender) {
    for (const Hash key : keys_of(kTarget, by_gender[gender])) {
      auto article = std::ranges::find(articles_, key, &Article::key);
      if (article == articles_.end()) article = articles_.insert(article, {key, 0});
      article->genders |= GenderSet{1} << gender;
    }
  }
}

GenderSet Vocabulary::genders_served_by(WordId word) const {
  const auto article = std::ranges::find(articles_, key(word), &Article::key);
  return article == articles_.end() ? 0 : article->genders;
}

std::optional<VerbNumber> Vocabulary::verb_number(WordId word) const {
  for (const auto [singular, plural] : verb_numbers_) {
    if (key(word) == singular) return VerbNumber{false, find_key(plural)};
    if (key(word) == plural) return VerbNumber{true, find_key(singular)};
  }
  return std::nullopt;
}

void Vocabulary::list_two_part_negations(const TwoPartNegations& words) {
  first_parts_ = keys_of(kSource, words.first_parts);
  second_parts_ = keys_of(kSource, words.restricting);
  for (const Hash key : keys_of(kSource, words.negating)) {
    second_parts_.push_back(key);
    negations_[kSource].push_back(*as_second_part(key));
  }
}

std::optional<Hash> Vocabulary::as_second_part(Hash key) const {
  if (std::ranges::count(second_parts_, key)) return scramble(key);
  return is_negation(kSource, key) ? std::optional(key) : std::nullopt;
}

bool Vocabulary::may_have_first_part(WordId word) const {
  return !first_parts_.empty() && (is_negating_word(kSource, word) ||
                                   std::ranges::count(second_parts_, key(word), scramble));
}

Gap Vocabulary::usual_gap(WordId previous, WordId word) const {
  if (const auto& seen = gaps_.get(pair_key(previous, word)); seen.lead > 1) return seen.winner;
  if (changes_script(previous, word)) return gap_between_scripts();
  const auto &after = entries_[previous].after, &before = entries_[word].before;
  if (after.lead && after.winner == Gap::kNone && previous >= kFirstWord) return Gap::kNone;
  if (before.lead && before.winner != Gap::kSpace && word >= kFirstWord) return before.winner;
  const bool elided =
      previous >= kFirstWord && !punctuation(previous) && is_apostrophe(spelling(previous).back());
  if (elided) return Gap::kNone;
  if (after.lead && punctuation(previous)) return after.winner;
  for (const WordId neighbour : {previous, word}) {
    if (is_letter(neighbour)) {
      return before.lead && neighbour == previous ? before.winner : Gap::kNone;
    }
  }
  return Gap::kSpace;
}

void Vocabulary::keep_spellings_of(const std::vector<bool>& kept) {
  std::vector<char32_t> letters;
  ids_ = {};
  for (WordId word = kFirstWord; word < size(); ++word) {
    if (kept[word]) {
      ids_[entries_[word].key] = word;
    } else {
      entries_[word].key = 0;
    }
    const TextView text = kept[word] ? spelling(word) : TextView(U"?");
    entries_[word].underscore &= kept[word], entries_[word].letter &= kept[word];
    const TextView again = entries_[word].underscore ? identifier(word) : TextView();
    entries_[word].start = narrow(letters.size());
    entries_[word].size = narrow(text.size());
    letters.insert(letters.end(), text.begin(), text.end());
    letters.insert(letters.end(), again.begin(), again.end());
  }
  letters_ = std::move(letters);
}

int shared_beginning(TextView a, TextView b) {
  int shared = 0;
  while (shared < std::min(length(a), length(b)) &&
         character(a[shared]).folded == character(b[shared]).folded) {
    ++shared;
  }
  return shared;
}

bool same_lemma(TextView a, TextView b) {
  constexpr int kShortestRoot = 3, kLongestEnding = 4;
  const int shared = shared_beginning(a, b), shorter = std::min(length(a), length(b));
  if (shared == std::max(length(a), length(b))) return true;
  return shared >= kShortestRoot && 2 * shared >= shorter && shorter - shared < kLongestEnding &&
         std::max(length(a), length(b)) - shared <= kLongestEnding;
}

}  // namespace paramatch::learning
