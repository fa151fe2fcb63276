#include "learning/completion/session.h"

#include "learning/completion/predictor.h"
#include "learning/completion/tags.h"
#include "learning/corpus/spacing.h"

namespace paramatch::learning::completion {
namespace {

constexpr float kLeastChance = 0.002F;
constexpr float kLeastRunChance = 0.55F;  // that all the words after the first are right
constexpr int kLongestRun = 8, kLongestOtherRun = 1;
constexpr int kMostExpansions = 6;
constexpr int kLongestCompound = 40;      // in letters
constexpr int kLongestValue = 6;          // in tokens, while it is half typed
constexpr int kMostTokensOfKanaWord = 6;  // likewise

bool is_space(char32_t code) { return character(code).script == Script::kSpace; }

// Alone, "l'" would be a letter and a mark, and an opening quote a closing one.
Segment read_prefix(const Text& prefix, const Vocabulary& vocabulary) {
  const bool goes_on = !prefix.empty() && among(prefix.back(), U"'’\"");
  Segment typed(goes_on ? prefix + U"a" : prefix, kTarget, vocabulary);
  while (typed.size() && typed.parts.back().start >= length(prefix)) typed.parts.pop_back();
  if (typed.size()) typed.parts.back().end = std::min(typed.parts.back().end, length(prefix));
  typed.tokens.resize(typed.parts.size());
  typed.text = prefix;
  return typed;
}

}  // namespace

struct Session::State {
  State(const MemorySet& memories, std::shared_ptr<const CompletionModel> learned,
        const Assignment& assignment)
      : model(std::move(learned)),
        predictor(memories, *model, assignment),
        tags(predictor.evidence.source) {
    const Text& suggestion = assignment.suggestion;
    const auto seen = std::ranges::find_if(suggestion, is_apostrophe);
    const Statistics& statistics = memories.statistics();
    apostrophe = seen != suggestion.end() ? *seen : statistics.vocabulary().usual_apostrophe();
    for (int word = 0; word < predictor.evidence.words.size() && !statistics.trained(); ++word) {
      if (predictor.evidence.words[word].spelling.ends_with(U'’')) apostrophe = U'’';
    }
  }

  std::shared_ptr<const CompletionModel> model;
  std::mutex mutex;
  Predictor predictor;
  SourceTags tags;
  char32_t apostrophe;
};

// A best-first search for the words that may finish or follow one prefix.
class Session::Search {
 public:
  Search(State& state, const Segment& typed)
      : predictor_(state.predictor),
        words_(predictor_.evidence.words),
        state_(state),
        typed_(typed),
        apostrophe_(state.apostrophe) {
    for (const char32_t code : typed.text) apostrophe_ = is_apostrophe(code) ? code : apostrophe_;
  }

  std::vector<Completion> best(int limit) {
    begin();
    std::vector<Completion> found;
    std::vector<Text> first_words;
    for (int expansions = 0; length(found) < limit && !open_.empty();) {
      const auto top = std::ranges::max_element(open_, {}, &Path::chance);
      Path path = std::move(*top);
      open_.erase(top);
      if (path.is_unfinished) {
        if (++expansions <= kMostExpansions) expand(path);
      } else if (!std::ranges::count(first_words, path.text)) {
        first_words.push_back(path.text);
        const float chance = std::min(path.chance, 1.0F);
        found.push_back(
            {run_on(std::move(path), found.empty() ? kLongestRun : kLongestOtherRun), chance});
      }
    }
    return found;
  }

 private:
  // Some words after the prefix's last whole one.
  struct Path {
    Position* before;  // its last word
    int word;          // or kOtherWord, if `before` is where it stands
    float chance;
    Text text{};         // what it adds to the prefix
    TextView letters{};  // typed, and not yet accounted for
    bool is_unfinished = true;
  };

  Position& position_of(const Path& path) {
    return path.word == kOtherWord ? *path.before : predictor_.after(*path.before, path.word);
  }

  Position& position_before(int token) {
    Position* position = &predictor_.start();
    for (int at = 0; at < token; ++at)
      position = &predictor_.after(*position, words_.add(typed_, at));
    return *position;
  }

  TextView typed_from(int token) const {
    return TextView(typed_.text).substr(typed_.parts[token].start);
  }

  void begin() {
    const int size = typed_.size();
    // A value may have spaces and marks in it, so half of one reads as several tokens.
    for (int token = std::max(0, size - kLongestValue); token < size; ++token) {
      if (token == size - 1 && typed_.parts[token].end == length(typed_.text)) break;
      if (begin_value_at(token)) return;
    }
    const int first = start_of_unfinished_word();
    if (first == size) return open_.push_back({&position_before(size), kOtherWord, 1});
    Position& before = position_before(first);
    expand({&before, kOtherWord, 1, {}, typed_from(first)});
    // What was typed may be a whole word that nothing foresaw.
    if (std::ranges::any_of(
            open_, [](const Path& path) { return path.text.empty() && path.letters.empty(); }))
      return;
    if (open_.empty()) begin_new_compound(before, typed_from(first));
    float unforeseen = 1;
    for (const Path& path : open_) unforeseen -= path.chance;
    const float whole =
        typed_.parts.back().kind != Kind::kWord
            ? 1
            : std::min(0.15F, 0.015F * static_cast<float>(typed_from(first).size()));
    open_.push_back({&position_before(size), kOtherWord, whole * std::max(unforeseen, 0.01F)});
  }

  // The token where it starts, or the end if the last word is whole.
  int start_of_unfinished_word() const {
    const int size = typed_.size();
    if (!size || typed_.parts.back().end < length(typed_.text) || is_apostrophe(typed_.text.back()))
      return size;
    if (character(typed_.text.back()).script == Script::kUnspaced) {
      const KanaWords& kana = predictor_.evidence.statistics.vocabulary().kana;
      int first = std::max(0, size - kMostTokensOfKanaWord);
      while (first < size && !kana.may_go_on(typed_from(first))) ++first;
      return first;
    }
    int first = size - 1;
    while (first && typed_.parts[first - 1].modifier) --first;
    return first;
  }

  // A known word with another begun on to it, as in German or in katakana.
  void begin_new_compound(Position& before, TextView letters) {
    const Evidence& evidence = predictor_.evidence;
    const Vocabulary& vocabulary = evidence.statistics.vocabulary();
    const bool is_katakana = character(letters[0]).script == Script::kKatakana;
    if (length(letters) > kLongestCompound) return;
    for (int size = length(letters) - 1; size >= (is_katakana ? 2 : 5); --size) {
      const auto known = evidence.model.index.words_starting(vocabulary, letters.substr(0, size));
      if (known.empty() || length(vocabulary.spelling(known[0])) > size) continue;
      return expand(
          {&before, words_.add(known[0]), is_katakana ? 0.8F : 0.3F, {}, letters.substr(size)});
    }
  }

  bool begin_value_at(int token) {
    const TextView letters = typed_from(token);
    const auto is_begun = [&](int value) {
      return words_[value].spelling.size() > letters.size() &&
             starts_folded(words_[value].spelling, letters);
    };
    if (std::ranges::none_of(predictor_.evidence.values, is_begun)) return false;
    expand({&position_before(token), kOtherWord, 1, {}, letters});
    float foreseen = 0;
    for (const Path& path : open_) foreseen += path.chance;
    return foreseen > 0.5F;
  }

  void expand(const Path& path) {
    Position& position = position_of(path);
    const TextView letters = path.letters;
    const bool is_after_space = path.text.empty() && letters.empty() && ends_in_space();
    const std::vector<Prediction> predictions =
        letters.empty() ? predictor_.predict(position) : predictor_.predict(position, letters);
    // The space or the capital that was typed tells against some words.
    std::vector<float> chances;
    float total = 1;
    for (const Prediction& one : predictions) {
      float fit = 1;
      if (is_after_space && position.prefix.size()) fit = 0.01F + 0.99F * one.writing.spaced;
      if (!letters.empty() && character(letters[0]).lower != character(letters[0]).upper) {
        const bool capital = character(letters[0]).lower != letters[0];
        fit = 0.15F + 0.85F * (capital ? one.writing.capitalised : 1 - one.writing.capitalised);
      }
      chances.push_back(one.chance * fit);
      total -= one.chance * (1 - fit);
    }
    for (size_t k = 0; k < predictions.size(); ++k) {
      const Prediction& one = predictions[k];
      const TargetWord& word = words_[one.word];
      Path next{&position, one.word, path.chance * chances[k] / total, path.text};
      if (next.chance < kLeastChance) continue;
      if (letters.empty()) {
        next.text += written(one, position, path.text);
        if (next.text.empty()) continue;
      } else if (word.spelling.size() < letters.size()) {
        next.letters = letters.substr(word.spelling.size());
      } else {
        next.text = rest_of(one, letters);
      }
      next.is_unfinished = next.text.empty() || word.is_modifier;
      open_.push_back(std::move(next));
    }
  }

  bool ends_in_space() const {
    const int end = typed_.size() ? typed_.parts.back().end : 0;
    return std::any_of(typed_.text.begin() + end, typed_.text.end(), is_space);
  }

  Text spelling_of(const Prediction& one, Casing casing) const {
    const Vocabulary& vocabulary = predictor_.evidence.statistics.vocabulary();
    return spelled(words_[one.word], casing, apostrophe_, *vocabulary.tokenizers[kTarget]);
  }

  // The letters typed overrule the capitals that were foreseen.
  Text rest_of(const Prediction& one, TextView letters) const {
    const auto is_capital = [](char32_t code) { return character(code).lower != code; };
    Casing casing = one.writing.casing;
    if (casing != Casing::kMixed && letters.size() > 1 &&
        std::ranges::all_of(letters, is_capital)) {
      casing = Casing::kUpper;
    } else if (casing == Casing::kUpper && !std::ranges::all_of(letters, is_capital)) {
      casing = Casing::kLower;
    }
    const Text whole = spelling_of(one, casing);
    return whole.substr(std::min(letters.size(), whole.size()));
  }

  // The word with the tags and the space before it, as it follows the prefix and `added`.
  Text written(const Prediction& one, const Position& position, const Text& added) {
    const DueTags tags = state_.tags.empty()
                             ? DueTags{}
                             : state_.tags.before(one.word, position.prefix, typed_.text + added,
                                                  predictor_.evidence);
    if (one.word == kEnd) return tags.closing;
    const bool has_space = added.empty() && ends_in_space();
    const bool needs_space = one.writing.gap != Gap::kNone;
    const Text space =
        !has_space || (needs_space && !tags.closing.empty() && !is_space(typed_.text.back()))
            ? learning::spelled(one.writing.gap)
            : Text();
    return tags.closing + space + tags.opening + spelling_of(one, one.writing.casing);
  }

  // Adds words while they are likely, and then the space after the last if that is.
  Text run_on(Path path, int most) {
    Text text = std::move(path.text);
    if (path.word == kEnd) return text;
    Position* position = &position_of(path);
    size_t whole = text.size();  // it never ends inside a compound
    float chance = 1;
    for (int count = 0;; ++count) {
      const std::vector<Prediction>& next = predictor_.predict(*position);
      if (next.empty()) break;
      chance *= next[0].chance;
      if (chance < kLeastRunChance || count == most || next[0].word == position->prefix.back(0)) {
        if (whole < text.size()) break;
        return text + trailing_space(next, *position, text);
      }
      text += written(next[0], *position, text);
      if (!words_[next[0].word].is_modifier) whole = text.size();
      if (next[0].word == kEnd) break;
      position = &predictor_.after(*position, next[0].word);
    }
    return text.substr(0, whole);
  }

  // A wrong space costs a key. A missing one does only if the word after it is not offered.
  Text trailing_space(const std::vector<Prediction>& next, const Position& position,
                      const Text& text) {
    float listed = 0, spaced = 0;
    for (const Prediction& one : next)
      listed += one.chance, spaced += one.chance * one.writing.spaced;
    const bool is_elided = is_apostrophe(text.back());
    const float unlisted =
        is_elided || listed <= 0
            ? 0
            : std::max(spaced / listed,
                       character(text.back()).script == Script::kLetter ? 0.8F : 0);
    const float all_spaced = spaced + (1 - listed) * unlisted;
    if (all_spaced - next[0].chance * next[0].writing.spaced <= 1 - all_spaced) return {};
    const auto first = std::ranges::find_if(
        next, [](const Prediction& one) { return one.writing.gap != Gap::kNone; });
    if (first == next.end()) return U" ";
    const Text closing =
        state_.tags.before(first->word, position.prefix, typed_.text + text, predictor_.evidence)
            .closing;
    return closing +
           learning::spelled(first->chance > 0.5F * all_spaced ? first->writing.gap : Gap::kSpace);
  }

  Predictor& predictor_;
  WordList& words_;
  const State& state_;
  const Segment& typed_;
  char32_t apostrophe_;
  std::vector<Path> open_;
};

Session::Session(const MemorySet& memories, std::shared_ptr<const CompletionModel> model,
                 const Assignment& assignment)
    : state_(std::make_unique<State>(memories, std::move(model), assignment)) {}

Session::~Session() = default;

std::vector<Completion> Session::complete(const Text& prefix, int limit) {
  const Evidence& evidence = state_->predictor.evidence;
  if (prefix.size() > kLongestPrefix || !evidence.source.size() || limit < 1) return {};
  if (Text rest = state_->tags.rest_of_begun(prefix); !rest.empty())
    return {{std::move(rest), 0.9F}};
  const Segment typed = read_prefix(prefix, evidence.statistics.vocabulary());
  const std::scoped_lock lock(state_->mutex);
  state_->predictor.forget_if_large();
  return Search(*state_, typed).best(limit);
}

}  // namespace paramatch::learning::completion
