// Learns a concord from a memory's own targets, by AdaGrad (Duchi, Hazan and Singer 2011) on the
// chance of each form that they have.
#include "learning/concord/reading.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMostTokens = 1'200'000, kTokensInAllPasses = 3 * kMostTokens, kMostPasses = 6;
constexpr size_t kTokensPerWeight = 2, kTokensPerVector = 16, kSmallestTable = 1000;
constexpr float kRateOfWeights = 0.3F, kRateOfPulls = 0.6F, kRateOfVectors = 0.1F;
constexpr float kFirstSquareOfWeights = 0.3F, kFirstSquareOfVectors = 0.1F;
constexpr float kSpreadOfFirstVectors = 0.5F;

class Teacher {
 public:
  Teacher(const Statistics& statistics, size_t tokens) : statistics_(statistics) {
    concord.weights.resize(kSmallestTable + tokens / kTokensPerWeight);
    concord.heads.resize(kSmallestTable + tokens / kTokensPerVector);
    concord.forms.resize(concord.heads.size());
    for (Lanes& vector : concord.forms) {
      std::array<float, kLanes> numbers;
      for (float& number : numbers) number = kSpreadOfFirstVectors * (draw() - 0.5F);
      vector = Lanes::at(numbers.data());
    }
    squares_.assign(concord.weights.size(), kFirstSquareOfWeights);
    head_squares_.assign(concord.heads.size(), kFirstSquareOfVectors);
    form_squares_ = head_squares_;
  }

  // A memory repeats itself, so a word is taught only once between the same two neighbours.
  void add(uint32_t unit) {
    Lesson lesson;
    for (const CorpusToken& token : statistics_.bitext->target(unit)) {
      if (!statistics_.vocabulary().modifier(token.word))
        lesson.words.push_back(LinkedWord::of(token, statistics_.bitext->source(unit)));
    }
    const auto word = [&](int at) { return word_at(lesson.words, at); };
    for (int at = 0; at < length(lesson.words); ++at) {
      if (statistics_.inflections[word(at)][0] == kBoundary) continue;
      const size_t known = seen_.size();
      if (seen_.insert(combine(pair_key(word(at - 1), word(at)), word(at + 1)), known) == known)
        lesson.taught.push_back(at);
    }
    if (!lesson.taught.empty()) lessons_.push_back(std::move(lesson));
  }

  void pass() {
    for (const auto& [words, taught] : lessons_) {
      const Reading reading(concord, statistics_, blurred(words), words);
      for (const int at : taught) {
        const Forms forms(words[at], concord, statistics_);
        if (forms.size > 1) learn(reading, at, forms, reading.choose(at, forms));
      }
    }
  }

  Concord concord;

 private:
  struct Lesson {
    std::vector<LinkedWord> words;
    std::vector<int> taught;
  };

  float draw() { return static_cast<float>(scramble(++draws_) >> 40) / (1 << 24); }

  // Each word gets a form by lot, from those that its source allows. A noun mostly keeps its own.
  // An adjective then tells nothing, and so is not taken for a head, where it would vouch for
  // a wrong article.
  std::vector<LinkedWord> blurred(std::vector<LinkedWord> words) {
    constexpr float kSharpness = 3;
    for (LinkedWord& word : words) {
      Forms forms(word, concord, statistics_);
      if (forms.size == 1) continue;
      for (float& logit : forms.logits) logit *= kSharpness;
      const ByForm chances = chances_of(forms.logits, forms.size);
      int k = 0;
      for (float lot = draw(); k + 1 < forms.size && (lot -= chances[k]) > 0;) ++k;
      word.word = forms.words[k];
    }
    return words;
  }

  void learn(const Reading& reading, int at, const Forms& forms, const Choice& choice) {
    ByForm errors{};
    std::array<Lanes, kMostForms> vector_errors{};
    std::array<float, Choice::kMostHeads> share_errors{};  // by place in the reach
    for (int h = 0; h < choice.head_count; ++h) {
      if (choice.shares[h] < kLeastShareOfHead) continue;
      const Choice::Head& head = choice.heads[h];
      const Reading::Word& word = reading[head.at];
      const float posterior = choice.shares[h] * head.chances[0] / (choice.chances[0] + 1e-9F);
      const float share_error = posterior - choice.shares[h];
      move(head.places, share_error);
      Lanes head_error;
      for (int k = 0; k < forms.size; ++k) {
        const float error = posterior * ((k == 0) - head.chances[k]);
        errors[k] += error;
        if (h == 0) continue;
        head_error = head_error + choice.forms[k].vector * error;
        vector_errors[k] = vector_errors[k] + word.seen_from(head.at < at) * error;
      }
      if (h == 0) continue;
      share_errors[head.at - at + Concord::kReachBack] = share_error;
      move(word.pull_places, share_error, kRateOfPulls);
      move(word.vector_places, head_error, concord.heads, head_squares_);
      if (head.at < at) move(word.article_places, head_error, concord.heads, head_squares_);
    }
    learn_passing(choice, share_errors);
    for (int k = 0; k < forms.size; ++k) {
      move(forms.places[k], errors[k]);
      move(choice.forms[k].neighbour_places, errors[k]);
      move(choice.forms[k].vector_places, vector_errors[k], concord.forms, form_squares_);
    }
  }

  // A word is passed on the way to every head beyond it.
  void learn_passing(const Choice& choice, std::span<const float> share_errors) {
    for (const int step : {1, -1}) {
      float beyond = 0;
      for (int r = step > 0 ? 0 : Choice::kMostHeads - 1; r != Concord::kReachBack; r += step) {
        if (beyond != 0) move(Places<1>{choice.passing_places[r]}, beyond);
        beyond += share_errors[r];
      }
    }
  }

  void move(std::span<const uint32_t> places, float error, float rate = kRateOfWeights) {
    for (const uint32_t at : places)
      concord.weights[at] += rate * error / std::sqrt(squares_[at] += error * error);
  }
  static void move(std::span<const uint32_t> places, const Lanes& error, std::vector<Lanes>& table,
                   std::vector<float>& squares) {
    const float square = (error * error).sum() / kLanes;
    for (const uint32_t at : places)
      table[at] = table[at] + error * (kRateOfVectors / std::sqrt(squares[at] += square));
  }

  const Statistics& statistics_;
  std::vector<Lesson> lessons_;
  FlatMap seen_;
  std::vector<float> squares_, head_squares_, form_squares_;
  uint64_t draws_ = 0;
};

}  // namespace

Concord learn_concord(const Statistics& statistics, const UnitNumbers& units,
                      const Workers& workers) {
  const UnitNumbers taught = statistics.bitext->shuffled(units, kMostTokens);
  size_t tokens = 0;
  for (const uint32_t unit : taught) tokens += statistics.bitext->target(unit).size;
  if (tokens == 0) return {};
  Teacher teacher(statistics, tokens);
  for (const uint32_t unit : taught) teacher.add(unit);
  const size_t passes = std::min(kMostPasses, (kTokensInAllPasses + tokens / 2) / tokens);
  for (size_t pass = 0; pass < passes; ++pass) {
    workers.report("learning agreement", pass, passes);
    teacher.pass();
  }
  return std::move(teacher.concord);
}

}  // namespace paramatch::learning
