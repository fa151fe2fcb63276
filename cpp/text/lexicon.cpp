#include "text/lexicon.h"

namespace paramatch {
namespace {

class NameFinder {
 public:
  NameFinder(std::span<const Word> words, bool enabled) {
    // In a heading or in capitals, a capital says nothing.
    running_text_ = enabled && std::any_of(words.begin(), words.end(), [](const Word& word) {
                      return word.initial == Initial::kLower;
                    });
  }

  // To be called for each word in turn.
  bool is_name(const Word& word) {
    bool name = running_text_ && inside_sentence_ && word.initial == Initial::kCapital;
    if (word.shape == '.' || word.shape == '!') inside_sentence_ = false;
    if (word.initial != Initial::kUncased) inside_sentence_ = true;
    return name;
  }

 private:
  bool running_text_;
  bool inside_sentence_ = false;
};

Hash form_key(const Word& word, bool name) {
  const Spelling& s = word.spelling;
  Hash key = combine(word.hash + name, pair_key(s.raw, s.folded));
  return combine(key + s.gap_chars, pair_key(s.spacing, s.gap));
}

constexpr int kFormBits = 15;
constexpr FormCode kHighHalf = 1 << kFormBits;

// A damaged snapshot may give any number, so none is let past `last`.
template <class Visit>
void for_each_form(FormCodes codes, std::size_t last, Visit visit) {
  FormId high = 0;
  for (const FormCode code : codes) {
    if (code & kHighHalf) {
      high = FormId{code} - kHighHalf;
    } else {
      visit(std::min<std::size_t>(std::exchange(high, 0) << kFormBits | code, last));
    }
  }
}

}  // namespace

std::size_t count_forms(FormCodes codes) {
  return static_cast<std::size_t>(
      std::ranges::count_if(codes, [](FormCode code) { return code < kHighHalf; }));
}

WordId Lexicon::add_word(std::string_view folded) {
  std::scoped_lock lock(mutex_);
  return word_ids_.insert(hash_bytes(folded), word_ids_.size() + 1);
}

void Lexicon::add_segment(std::span<const Word> words, std::vector<FormCode>& forms) {
  NameFinder names(words, mark_names_);
  std::scoped_lock lock(mutex_);
  for (const Word& word : words) {
    bool name = names.is_name(word);
    FormId form = form_ids_.insert(form_key(word, name), tokens_.size());
    if (form == tokens_.size()) {
      tokens_.push_back(make_token(word_ids_.insert(word.hash, word_ids_.size() + 1), name));
      spellings_.push_back(word.spelling);
    }
    if (form >= kHighHalf) forms.push_back(static_cast<FormCode>(kHighHalf | form >> kFormBits));
    forms.push_back(static_cast<FormCode>(form % kHighHalf));
  }
}

Segment Lexicon::look_up(std::span<const Word> words) const {
  NameFinder names(words, mark_names_);
  Segment segment;
  segment.tokens.reserve(words.size()), segment.spellings.reserve(words.size());
  std::scoped_lock lock(mutex_);
  for (const Word& word : words) word_ids_.expect_find(word.hash);
  for (const Word& word : words) {
    WordId id = word_ids_.find(word.hash);
    segment.tokens.push_back(make_token(id == kAbsent ? kUnknownWord : id, names.is_name(word)));
    segment.spellings.push_back(word.spelling);
  }
  segment.tokens.pop_back();
  return segment;
}

void Lexicon::append_tokens(FormCodes forms, std::vector<Token>& tokens) const {
  std::scoped_lock lock(mutex_);
  for_each_form(forms, tokens_.size() - 1,
                [&](std::size_t form) { tokens.push_back(tokens_[form]); });
  tokens.pop_back();  // the end's
}

void Lexicon::spell(FormCodes forms, std::vector<Spelling>& spellings) const {
  spellings.clear();
  spellings.reserve(forms.size());
  std::scoped_lock lock(mutex_);
  for_each_form(forms, tokens_.size() - 1,
                [&](std::size_t form) { spellings.push_back(spellings_[form]); });
}

std::size_t Lexicon::word_count() const {
  std::scoped_lock lock(mutex_);
  return word_ids_.size() + 1;
}

std::size_t Lexicon::form_count() const {
  std::scoped_lock lock(mutex_);
  return tokens_.size();
}

// The caller keeps writers out. Taking the lock would stall queries for as long as the disk takes.
void Lexicon::save(ArchiveWriter& out) const {
  out.array(tokens_);
  out.array(spellings_);
  out.number(word_ids_.size());
  word_ids_.save(out);
  form_ids_.save(out);
}

void Lexicon::load(ArchiveReader& in) {
  in.array(tokens_);
  in.array(spellings_);
  std::uint64_t words = in.number();
  word_ids_.load(in, words + 1);
  form_ids_.load(in, tokens_.size());
  expect(words == word_ids_.size() && tokens_.size() == spellings_.size() &&
             all_below(tokens_, 2 * (words + 1)),
         "lexicon");
}

}  // namespace paramatch
