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

}  // namespace

WordId Lexicon::add_word(std::string_view folded) {
  std::scoped_lock lock(mutex_);
  return word_ids_.insert(hash_bytes(folded), word_ids_.size() + 1);
}

void Lexicon::add_segment(std::span<const Word> words, std::vector<FormId>& forms) {
  NameFinder names(words, mark_names_);
  std::scoped_lock lock(mutex_);
  for (const Word& word : words) {
    bool name = names.is_name(word);
    FormId form = form_ids_.insert(form_key(word, name), tokens_.size());
    if (form == tokens_.size()) {
      tokens_.push_back(make_token(word_ids_.insert(word.hash, word_ids_.size() + 1), name));
      spellings_.push_back(word.spelling);
    }
    forms.push_back(form);
  }
}

Segment Lexicon::look_up(std::span<const Word> words) const {
  NameFinder names(words, mark_names_);
  Segment segment;
  std::scoped_lock lock(mutex_);
  for (const Word& word : words) {
    WordId id = word_ids_.find(word.hash);
    segment.tokens.push_back(make_token(id == kAbsent ? kUnknownWord : id, names.is_name(word)));
    segment.spellings.push_back(word.spelling);
  }
  segment.tokens.pop_back();
  return segment;
}

void Lexicon::append_tokens(std::span<const FormId> forms, std::vector<Token>& tokens) const {
  std::scoped_lock lock(mutex_);
  for (FormId form : forms.first(forms.size() - 1)) tokens.push_back(tokens_[form]);
}

void Lexicon::spell(std::span<const FormId> forms, std::vector<Spelling>& spellings) const {
  spellings.clear();
  std::scoped_lock lock(mutex_);
  for (FormId form : forms) spellings.push_back(spellings_[form]);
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
