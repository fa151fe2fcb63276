#include "learning/language_model/subjects.h"

namespace paramatch::learning {
namespace {

using Number = Subjects::Number;

constexpr int kOpeningWords = 3;
constexpr float kFewestWordings = 2, kLeastShareOfNumber = 0.85F;
constexpr float kMostShareInSubjects = 0.1F;  // of a verb's uses

Number number_of(bool is_plural) { return is_plural ? Number::kPlural : Number::kSingular; }

// How often each word goes with each number. A memory repeats itself, so a wording counts once.
class NumberCounts {
 public:
  void add(WordId word, Hash wording, bool is_plural) {
    if (!std::exchange(seen_[combine(wording, word)], 1)) ++counts_[word][is_plural];
  }

  std::vector<uint64_t> words() const { return counts_.keys(); }
  float total(uint64_t word) const { return counts_.get(word)[0] + counts_.get(word)[1]; }

  Number number(uint64_t word) const {
    const auto [singular, plural] = counts_.get(word);
    if (total(word) < kFewestWordings) return Number::kUnknown;
    return std::max(singular, plural) < kLeastShareOfNumber * total(word)
               ? Number::kEither
               : number_of(plural > singular);
  }

 private:
  Table<uint8_t> seen_;
  Table<std::array<float, 2>> counts_;
};

// Visits the first words of each clause.
template <class Visit>
void for_openings(const TargetSample& sample, const std::vector<ParticleUse>& particles,
                  Visit visit) {
  std::vector<WordId> words;
  for (const uint32_t unit : sample.units) {
    const Sentence target = sample.bitext.target(unit);
    for (int at = 0; at <= target.size; ++at) {
      const WordId word = target[at].word;
      if (particles[word].ends_clause) {
        if (words.size() > 1) visit(words);
        words.clear();
      } else if (length(words) < kFarthestVerb && sample.bitext.vocabulary.is_word(word)) {
        words.push_back(word);
      }
    }
  }
}

}  // namespace

Subjects::Subjects(const TargetSample& sample, const std::vector<ParticleUse>& particles) {
  const Vocabulary& vocabulary = sample.bitext.vocabulary;
  std::vector<Number> auxiliaries(vocabulary.size());
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (const std::optional<VerbNumber> listed = vocabulary.verb_number(word))
      verbs_[word] = auxiliaries[word] = number_of(listed->is_plural);
  }
  if (verbs_.size() == 0) return;
  const auto auxiliary_in = [&](const std::vector<WordId>& words) {
    int at = 0;
    while (at < length(words) && auxiliaries[words[at]] == Number::kUnknown) ++at;
    return at;
  };

  NumberCounts opening, in_subjects, following;
  for_openings(sample, particles, [&](const std::vector<WordId>& words) {
    const int verb = auxiliary_in(words);
    for (int at = 0; at < verb && verb < length(words); ++at) {
      const Hash wording = combine(words[at + 1], words.back());
      const bool is_plural = auxiliaries[words[verb]] == Number::kPlural;
      if (at < kOpeningWords) opening.add(words[at], wording, is_plural);
      in_subjects.add(words[at], wording, is_plural);
    }
  });
  for (const uint64_t word : opening.words()) openings_[word] = opening.number(word);

  for_openings(sample, particles, [&](const std::vector<WordId>& words) {
    const std::optional<Subject> subject = of_clause(words, vocabulary);
    if (!subject || auxiliary_in(words) < length(words)) return;
    for (int at = subject->at + 1; at < length(words); ++at)
      following.add(words[at], combine(words[at - 1], words.back()),
                    subject->number == Number::kPlural);
  });
  for (const uint64_t word : following.words()) {
    if (following.number(word) > Number::kEither &&
        in_subjects.total(word) <= kMostShareInSubjects * following.total(word))
      verbs_[word] = following.number(word);
  }
}

std::optional<Subjects::Subject> Subjects::of_clause(std::span<const WordId> words,
                                                     const Vocabulary& vocabulary) const {
  for (int at = 0, left = kOpeningWords; at < length(words) && left > 0; ++at) {
    if (words[at] != kUnknown && !vocabulary.is_word(words[at])) continue;
    const Number number = openings_.get(words[at]);
    if (number == Number::kUnknown) break;  // it may be an imperative, before its object
    if (number != Number::kEither) return Subject{at, number};
    --left;
  }
  return std::nullopt;
}

}  // namespace paramatch::learning
