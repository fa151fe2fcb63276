// The words of both languages, numbered, with how the target writes and spaces them.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "learning/corpus/compounds.h"
#include "learning/corpus/kana_words.h"
#include "learning/support/sequences.h"
#include "text/tokenizer.h"

namespace paramatch::learning {

constexpr int kWordBits = 21;
constexpr int kShortestContentWord = 4;  // letters
constexpr int kNegationReach = 4;        // tokens between the two parts of one

using Tokenizers = std::array<std::shared_ptr<const Tokenizer>, 2>;  // by side

// Ids that stand for a class of tokens.
enum : WordId {
  kBoundary,
  kUnknown,
  kUnpairedValue,  // a target's value that its source lacks
  kInteger,
  kDecimal,
  kLocalised,  // a target's number, written otherwise than in its source
  kOrdinal,
  kDate,
  kTime,
  kPlaceholder,
  kCode,
  kFirstWord
};

inline bool is_value(WordId word) { return word >= kUnpairedValue && word < kFirstWord; }

// Of a source language in which one word opens them all.
struct TwoPartNegations {
  std::vector<Text> first_parts;  // "ne"
  // Second parts that mean something else alone: "plus", which negates, and "que", which does not.
  std::vector<Text> negating{}, restricting{};
};

// The keys of a language's words such as "only". A loose one, such as "just", has other senses.
struct Restrictions {
  std::vector<Hash> firm, loose;

  bool is_listed() const { return !firm.empty(); }
  bool is_firm(Hash key) const { return std::ranges::count(firm, key); }
  bool has(Hash key) const { return is_firm(key) || std::ranges::count(loose, key); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(firm, loose);
  }
};

struct VerbNumber {
  bool is_plural;
  WordId other;  // the same verb in the other number, or kUnknown
};

using GenderSet = uint64_t;  // a bit for each

struct Article {
  Hash key;
  GenderSet genders;
};

// Both sides share it, so that a word that is merely copied has one id.
class Vocabulary {
 public:
  explicit Vocabulary(Tokenizers languages)
      : tokenizers(std::move(languages)), entries_(kFirstWord) {
    for (WordId word = 0; word < kFirstWord; ++word) entries_[word].stem = word;
  }

  WordId add(const Subword& part, TextView text);
  WordId find(const Subword& part) const;
  WordId find_key(uint64_t key) const { return std::max<WordId>(ids_.get(key), kUnknown); }
  // Counts how a target writes `word` after `previous`.
  void observe(WordId previous, WordId word, const Subword& part, TextView text);
  // Of a word in several parts, as n'est and don't are, that with the apostrophe counts.
  void list_negations(Side side, const std::vector<Text>& words) {
    negations_[side] = keys_of(side, words);
  }
  // After `list_negations`.
  void list_two_part_negations(const TwoPartNegations& words);
  void list_permissions(Side side, const std::vector<Text>& words) {
    permissions_[side] = keys_of(side, words);
  }
  void list_restrictions(Side side, const std::vector<Text>& firm, const std::vector<Text>& loose) {
    restrictions[side] = {keys_of(side, firm), keys_of(side, loose)};
  }
  void list_articles(const std::vector<std::vector<Text>>& by_gender);
  // Of a target's verb, as "est" and "sont" are.
  void list_verb_numbers(const Text& singular, const Text& plural);
  // Of a target: those that make two singular subjects a plural one.
  void list_conjunctions(const std::vector<Text>& words) {
    conjunctions_ = keys_of(kTarget, words);
  }
  // The other words lose their letters, and are unknown until they are added under new ids.
  void keep_spellings_of(const std::vector<bool>& kept);

  size_t size() const { return entries_.size(); }
  size_t stems() const { return stems_.size() + kFirstWord; }
  uint64_t key(WordId word) const { return entries_[word].key; }
  WordId stem(WordId word) const { return entries_[word].stem; }
  bool punctuation(WordId word) const { return entries_[word].punctuation; }
  // Neither a mark, nor a value, nor unknown.
  bool is_word(WordId word) const { return word >= kFirstWord && !punctuation(word); }
  // In a script without spaces, where a token is often only a part of a word.
  bool is_letter(WordId word) const { return entries_[word].letter; }
  bool modifier(WordId word) const { return entries_[word].modifier; }
  bool seen_as_head(WordId word) const { return entries_[word].head; }
  uint32_t identity(WordId word) const { return word | (modifier(word) ? kJoins : 0); }
  bool ends_sentence(WordId word) const {
    return punctuation(word) && among(spelling(word)[0], U".!?\u3002");
  }
  TextView spelling(WordId word) const {
    return {letters_.data() + entries_[word].start, entries_[word].size};
  }
  // As it was first seen, if that was with an underscore inside, or else as `spelling` has it.
  TextView identifier(WordId word) const {
    const Entry& entry = entries_[word];
    return entry.underscore ? TextView(letters_.data() + entry.start + entry.size, entry.size + 1)
                            : spelling(word);
  }
  // Their keys, whether or not a unit has them.
  const std::vector<Hash>& negations(int side) const { return negations_[side]; }
  bool is_negation(int side, Hash key) const { return std::ranges::count(negations_[side], key); }
  bool is_negating_word(int side, WordId word) const { return is_negation(side, key(word)); }
  bool permits(int side, WordId word) const {
    return std::ranges::count(permissions_[side], key(word));
  }
  bool is_first_part(Hash key) const { return std::ranges::count(first_parts_, key); }
  // The key that a word has after a first part, if the two are one word.
  std::optional<Hash> as_second_part(Hash key) const;
  bool may_have_first_part(WordId word) const;
  std::optional<VerbNumber> verb_number(WordId word) const;  // if it is listed
  const std::vector<std::array<Hash, 2>>& verb_numbers() const { return verb_numbers_; }
  const std::vector<Article>& articles() const { return articles_; }
  GenderSet genders_served_by(WordId word) const;  // none, for any word but a listed article
  bool is_article(WordId word) const { return genders_served_by(word) != 0; }
  bool is_conjunction(WordId word) const { return std::ranges::count(conjunctions_, key(word)); }
  Casing usual_casing(WordId word) const { return entries_[word].casing.winner; }
  Gap usual_gap(WordId previous, WordId word) const;
  // Between a word of an unspaced script and any other word, as in "在 Calc 中".
  Gap gap_between_scripts() const { return between_scripts_.winner; }
  char32_t usual_apostrophe() const { return apostrophe_.winner; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(ids_, stems_, gaps_, entries_, letters_, apostrophe_, between_scripts_, negations_[0],
            negations_[1], permissions_[0], permissions_[1], verb_numbers_, articles_,
            conjunctions_, first_parts_, second_parts_, compounds[0], compounds[1], kana,
            negates_apart_from_verb, restrictions[0], restrictions[1]);
  }

  Tokenizers tokenizers;
  std::array<Compounds, 2> compounds;  // by side
  std::array<Restrictions, 2> restrictions;
  KanaWords kana;  // listed before the negations, which may be among them
  // Whether a target's verb has one form with and without its negation.
  uint8_t negates_apart_from_verb = false;  // an archive holds no bool

 private:
  // Boyer and Moore's majority vote.
  template <class Value>
  struct Vote {
    Value winner{};
    uint16_t lead = 0;

    void cast(Value value) {
      if (lead == 0) winner = value;
      if (value != winner) {
        --lead;
      } else if (lead < UINT16_MAX) {
        ++lead;
      }
    }
  };
  struct Entry {
    uint64_t key = 0;
    uint32_t start = 0, size = 0;
    WordId stem = 0;
    bool punctuation = false, modifier = false, head = false, letter = false;
    bool underscore = false;  // whether its letters come again, with one
    Vote<Casing> casing;
    Vote<Gap> before, after;
  };

  std::vector<Hash> keys_of(Side side, const std::vector<Text>& words) const;
  bool changes_script(WordId previous, WordId word) const;
  void spell(Entry& entry, const Subword& part, TextView text);

  Table<WordId> ids_, stems_;
  Table<Vote<Gap>> gaps_;  // between particular words, where one is not an ordinary word
  std::vector<Entry> entries_;
  std::vector<char32_t> letters_;
  Vote<char32_t> apostrophe_{U'\'', 0};
  Vote<Gap> between_scripts_{Gap::kNone, 0};
  std::array<std::vector<Hash>, 2> negations_, permissions_;
  std::vector<std::array<Hash, 2>> verb_numbers_;  // singular and plural
  std::vector<Article> articles_;
  std::vector<Hash> conjunctions_, first_parts_, second_parts_;
};

// How many letters two words start with alike, case aside.
int shared_beginning(TextView a, TextView b);
inline bool are_cognates(TextView a, TextView b) {
  constexpr int kCognateLetters = 5;
  return shared_beginning(a, b) >= kCognateLetters;
}
// Whether two words differ at most in an ending, as doit and doivent do.
bool same_lemma(TextView a, TextView b);

}  // namespace paramatch::learning
