#include "learning/concord/reading.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestSmallWord = 4;

// The first number tells the kinds of feature apart.
template <class Table, class... Numbers>
uint32_t place_in(const Table& table, Numbers... numbers) {
  return static_cast<uint32_t>(place_among(hash_of_numbers(numbers...), table.size()));
}

template <class Value, size_t Count>
Value sum_at(const Places<Count>& places, const std::vector<Value>& table) {
  Value sum{};
  for (const uint32_t place : places) sum = sum + table[place];
  return sum;
}

Hash last_letters(TextView word, size_t count) {
  Hash hash = 0;
  for (const char32_t letter : word.substr(word.size() - std::min(count, word.size())))
    hash = hash * 0x200003 + letter;
  return hash;
}

}  // namespace

Forms::Forms(LinkedWord word, const Concord& concord, const Statistics& statistics)
    : source(word.source), words{word.word}, logits{} {
  const Vocabulary& vocabulary = statistics.vocabulary();
  // An erased word has no letters, and an elision follows the next word's and not its gender.
  const auto can_agree = [&](WordId form) {
    const TextView spelling = vocabulary.spelling(form);
    return vocabulary.is_word(form) && !vocabulary.modifier(form) && !spelling.empty() &&
           !is_apostrophe(spelling.back());
  };
  if (!can_agree(word.word)) return;
  for (const WordId form : statistics.inflections[word.word]) {
    if (can_agree(form)) words[size++] = form;
  }
  if (size == 1) return;
  const std::vector<float>& weights = concord.weights;
  const Hash source_ending = last_letters(vocabulary.spelling(word.source), 1);
  for (int k = 0; k < size; ++k) {
    places[k] = {
        place_in(weights, 0, words[k]), place_in(weights, 1, words[k], word.source),
        place_in(weights, 2, last_letters(vocabulary.spelling(words[k]), 2), source_ending)};
    logits[k] = sum_at(places[k], weights);
  }
}

Reading::Reading(const Concord& concord, const Statistics& statistics,
                 std::span<const LinkedWord> words, std::span<const LinkedWord> written)
    : concord_(concord), statistics_(statistics) {
  words_.reserve(words.size());
  for (const LinkedWord& one : words) add(one.word, written);
}

void Reading::add(WordId id, std::span<const LinkedWord> written) {
  const Vocabulary& vocabulary = statistics_.vocabulary();
  const int at = length(words_);
  Word& word = words_.emplace_back(Word{id, id});
  if (!vocabulary.is_word(id)) return;
  const TextView spelling = vocabulary.spelling(id);
  if (spelling.size() > kLongestSmallWord || !statistics_.is_function_word(kTarget, id))
    word.small = kUnknown;
  word.may_be_head = !statistics_.is_very_common(id);
  if (!word.may_be_head) return;
  const auto& [weights, heads, forms] = concord_;
  const Hash ending = last_letters(spelling, 2);
  word.vector_places = {place_in(heads, 0, id), place_in(heads, 1, last_letters(spelling, 1)),
                        place_in(heads, 2, ending), place_in(heads, 3, last_letters(spelling, 4))};
  // A rare noun's gender shows only in its article.
  const int article = small(at - 1) == kUnknown ? at - 2 : at - 1;
  const bool has_one = article >= 0 && small(article) != kUnknown;
  word.article_places = {place_in(heads, 4, has_one ? written[article].word : 0, at - article)};
  word.pull_places = {place_in(weights, 3, id),
                      place_in(weights, 4, ending, vocabulary.usual_casing(id)),
                      place_in(weights, 5, small(at - 1))};
  word.vector = sum_at(word.vector_places, heads);
  word.with_article = word.vector + sum_at(word.article_places, heads);
  word.pull = sum_at(word.pull_places, weights);
}

// Gives the logits by the source and the small words beside it.
ByForm Reading::weigh_forms(int at, const Forms& forms, Choice& choice) const {
  const auto& [weights, heads, vectors] = concord_;
  const WordId previous = small(at - 1);
  ByForm logits = forms.logits;
  for (int k = 0; k < forms.size; ++k) {
    const WordId word = forms.words[k];
    const TextView spelling = statistics_.vocabulary().spelling(word);
    const Hash ending = last_letters(spelling, 2);
    Choice::Form& form = choice.forms[k];
    form.neighbour_places = {
        place_in(weights, 6, word, previous), place_in(weights, 7, ending, previous),
        place_in(weights, 8, ending, small(at - 2)), place_in(weights, 9, ending, small(at + 1))};
    // The last is for case: "der" is feminine after "mit", and masculine after "ist".
    form.vector_places = {place_in(vectors, 0, word),
                          place_in(vectors, 1, last_letters(spelling, 1)),
                          place_in(vectors, 2, ending), place_in(vectors, 3, ending, previous)};
    form.vector = sum_at(form.vector_places, vectors);
    logits[k] += sum_at(form.neighbour_places, weights);
  }
  return logits;
}

void Reading::weigh_heads(int at, const Forms& forms, Choice& choice) const {
  const std::vector<float>& weights = concord_.weights;
  const WordId word = forms.words[0], source = forms.source;
  // An article looks for its head in one way, and a word after "est" in another.
  const Hash manner = statistics_.is_very_common(word)
                          ? scramble(statistics_.vocabulary().spelling(word)[0])
                          : small(at - 1);
  choice.heads[0].at = at;
  choice.heads[0].places = {place_in(weights, 10), place_in(weights, 11, source),
                            place_in(weights, 12, manner),
                            place_in(weights, 13, manner, small(at + 1))};
  choice.shares[0] = sum_at(choice.heads[0].places, weights);
  int& count = choice.head_count = 1;
  const Range reach{std::max(0, at - Concord::kReachBack),
                    std::min(length(words_), at + Concord::kReachAhead + 1)};
  for (const int step : {-1, 1}) {
    float passed = 0;
    for (int j = at + step; reach.contains(j); j += step) {
      const Word& other = words_[j];
      if (other.may_be_head) {
        Choice::Head& head = choice.heads[count];
        head.at = j;
        head.places = {place_in(weights, 14, manner, j - at),
                       place_in(weights, 15, manner, small(j - 1), step),
                       place_in(weights, 16, source, std::clamp(j - at, -2, 2)),
                       place_in(weights, 17, small(j - 1), std::max(j - at, -6))};
        choice.shares[count++] = other.pull + passed + sum_at(head.places, weights);
      }
      const uint32_t place = place_in(weights, 18, manner, step > 0 ? other.id : other.small, step);
      passed += weights[choice.passing_places[j - at + Concord::kReachBack] = place];
    }
  }
  choice.shares = chances_of(choice.shares, count);
}

Choice Reading::choose(int at, const Forms& forms) const {
  Choice choice;
  choice.chances = {}, choice.shares = {};
  const ByForm logits = weigh_forms(at, forms, choice);
  weigh_heads(at, forms, choice);
  for (int h = 0; h < choice.head_count; ++h) {
    Choice::Head& head = choice.heads[h];
    head.chances = {};
    if (h > 0 && choice.shares[h] < kLeastShareOfHead) continue;
    head.chances = logits;
    for (int k = 0; k < forms.size && h > 0; ++k)
      head.chances[k] += (words_[head.at].seen_from(head.at < at) * choice.forms[k].vector).sum();
    head.chances = chances_of(head.chances, forms.size);
    for (int k = 0; k < forms.size; ++k) choice.chances[k] += choice.shares[h] * head.chances[k];
  }
  return choice;
}

}  // namespace paramatch::learning
