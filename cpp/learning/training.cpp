#include "training.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

// The share of first suggestions that may need more edits than the plain match does.
constexpr double kTolerableHarm = 0.04;
constexpr int kSentenceWords = 5;

struct Marked {
  std::optional<Panel> panel;
  Sequence answer;
  bool sentence = false;  // and not a label of a word or two, which is seldom harmed
  std::vector<Version> candidates{};
  std::vector<float> gains{};  // of the candidates over the plain match's stored target

  float edits(const Sequence& words) const {
    return static_cast<float>(edit_distance(words, answer));
  }
};

class Trainer {
 public:
  Trainer(const std::vector<Exercise>& exercises, const Workers& workers)
      : workers_(workers), marked_(exercises.size()) {
    judges.weights = tune(exercises, workers);
    workers.each("training the confidence test", exercises.size(), 0, 1, [&](size_t k, int) {
      const Request& request = exercises[k].request;
      Case own(request, request.matches.size(), *exercises[k].knowledge, judges.weights);
      const Segment& query = own.query.segment;
      const auto words = std::ranges::count_if(query.tokens, [&](const Token& token) {
        return token.gap != Gap::kNone || token.start == 0 ||
               character(query.text[token.start]).script >= Script::kUnspaced;
      });
      marked_[k] = {own.panel(request), answer_of(exercises[k]), words >= kSentenceWords};
    });
  }

  void train_confidence() {
    const auto examples = [](size_t, Marked& marked, Examples& out) {
      const Panel& panel = *marked.panel;
      for (int match = 0; match < length(panel.proposals); ++match) {
        const Proposal& proposal = panel.proposals[match];
        const float with_all = marked.edits(proposal.guesses[0]);
        for (int c = 0; c < length(proposal.changes); ++c) {
          if (proposal.changes[c].hunks.empty()) continue;
          const float without = marked.edits(proposal.with([&](int k) { return k != c; }));
          out.add(panel.change_row(match, c), without - with_all);
        }
      }
    };
    std::tie(judges.change_gain, judges.change_risk) = gain_and_risk(gather(examples));
  }

  void train_ranking() {
    workers_.report("training the ranker", 0, 3);
    std::array<Examples, 2> halves = gather([&](size_t k, Marked& marked, Examples& out) {
      Panel& panel = *marked.panel;
      judges.accept_changes(panel, strangers(k));
      marked.candidates = panel.candidates();
      const Sequence& plain = panel.proposals[panel.plain].stored;
      const std::vector<Row> rows = panel.candidate_rows(marked.candidates);
      for (size_t c = 0; c < rows.size(); ++c) {
        marked.gains.push_back(marked.edits(plain) - marked.edits(marked.candidates[c].words));
        if (marked.candidates[c].words != plain) out.add(rows[c], marked.gains.back());
      }
    });
    if (judges.change_gain.empty()) return;
    workers_.report("training the ranker", 1, 3);
    std::tie(judges.candidate_gain, judges.candidate_risk) = gain_and_risk(std::move(halves));
    workers_.report("training the ranker", 2, 3);
    const auto plain_edits = [](size_t, Marked& marked, Examples& out) {
      const Panel& panel = *marked.panel;
      out.add(panel.plain_row(), marked.edits(panel.proposals[panel.plain].stored));
    };
    judges.plain_edits = {gather(plain_edits), Forest::kSquared, workers_};
  }

  // The least caution that keeps the harm tolerable.
  void calibrate() {
    if (judges.candidate_gain.empty()) return;
    std::vector<std::vector<Outlook>> outlooks(marked_.size());
    workers_.each(marked_.size(), [&](size_t k, int) {
      outlooks[k] = judges.outlooks(*marked_[k].panel, marked_[k].candidates, strangers(k));
    });
    for (judges.caution = 1; judges.caution < 30; judges.caution *= 1.1F) {
      double harmed = 0, sentences = 0;
      for (size_t k = 0; k < marked_.size(); ++k) {
        if (!marked_[k].sentence) continue;
        ++sentences;
        const auto first = std::ranges::max_element(
            outlooks[k], {}, [&](const Outlook& outlook) { return outlook.worth(judges.caution); });
        harmed += marked_[k].gains[first - outlooks[k].begin()] < 0;
      }
      if (harmed <= kTolerableHarm * sentences) break;
    }
  }

  Judges judges;

 private:
  // Neighbouring units are alike, so they go to the same half.
  size_t half_of(size_t k) const { return k * 16 / marked_.size() % 2; }
  Committee::Voters strangers(size_t k) const {
    return half_of(k) ? Committee::kFirst : Committee::kSecond;
  }

  std::pair<Committee, Committee> gain_and_risk(std::array<Examples, 2> halves) const {
    Committee gain(halves, Forest::kSquared, workers_);
    for (Examples& half : halves) {
      for (float& label : half.labels) label = label < 0;
    }
    return {std::move(gain), Committee(std::move(halves), Forest::kLogistic, workers_)};
  }

  template <class Add>
  std::array<Examples, 2> gather(Add add) {
    std::vector<Examples> each(marked_.size());
    workers_.each(marked_.size(), [&](size_t k, int) { add(k, marked_[k], each[k]); });
    std::array<Examples, 2> halves;
    for (size_t k = 0; k < each.size(); ++k) halves[half_of(k)].append(each[k]);
    return halves;
  }

  const Workers& workers_;
  std::vector<Marked> marked_;
};

}  // namespace

Sequence answer_of(const Exercise& exercise) {
  return whole_words(
      Segment(exercise.translation, 1, exercise.knowledge->vocabulary()).identities());
}

Judges train(const std::vector<Exercise>& exercises, const Workers& workers) {
  Trainer trainer(exercises, workers);
  trainer.train_confidence();
  trainer.train_ranking();
  trainer.calibrate();
  return std::move(trainer.judges);
}

}  // namespace paramatch::learning
