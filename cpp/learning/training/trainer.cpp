#include "learning/training/trainer.h"

#include "distance/edit_distance.h"
#include "learning/repair/compared_request.h"
#include "learning/training/tuning.h"

namespace paramatch::learning {
namespace {

// The share of first suggestions that may need more edits than the plain match does.
constexpr double kTolerableHarm = 0.04;
constexpr float kMostRiskCost = 30;
constexpr int kSentenceWords = 5;

struct DecodedSegment {
  std::optional<Consensus> consensus;
  Sequence reference;
  bool is_sentence = false;  // and not a label of a word or two, which is seldom harmed
  std::vector<Candidate> candidates{};
  std::vector<float> gains{};  // of the candidates over the plain match's stored target

  float edits(const Sequence& words) const {
    return static_cast<float>(edit_distance(words, reference));
  }

  // The hunks of a change that the best path would be better without.
  int harmful_hunks(const Hypothesis& hypothesis, const Change& change) const {
    const float with_all = edits(hypothesis.samples[0]);
    return static_cast<int>(std::ranges::count_if(change.hunks, [&](const Hunk& undone) {
      return edits(hypothesis.with(
                 [&](const Change&, const Hunk& hunk) { return &hunk != &undone; })) < with_all;
    }));
  }
};

// Rows with the gain of each, and with whether it does harm.
struct GainsAndRisks {
  Dataset gains, risks;

  void add(const Row& row, float gain, bool harms) {
    gains.add(row, gain);
    risks.add(row, harms);
  }
};

bool is_sentence(const Segment& text) {
  return std::ranges::count_if(text.parts, [&](const Subword& part) {
           return part.gap != Gap::kNone || part.start == 0 ||
                  character(text.text[part.start]).script >= Script::kUnspaced;
         }) >= kSentenceWords;
}

class Trainer {
 public:
  Trainer(const std::vector<HeldOutSegment>& segments, const Workers& workers)
      : workers_(workers), decoded_(segments.size()) {
    parameters.weights = tune(segments, workers);
    workers.each("training the confidence test", segments.size(), 0, 1, [&](size_t k, int) {
      const Request& request = segments[k].request;
      ComparedRequest compared(request, request.matches.size(), *segments[k].rest,
                               parameters.weights);
      decoded_[k] = {Consensus(compared.hypotheses(true), request.plain), segments[k].reference(),
                     is_sentence(compared.query.segment)};
    });
  }

  void train_confidence() {
    ConfidenceModel& model = parameters.confidence;
    fit(model.gain, &model.risk, [](DecodedSegment& segment, GainsAndRisks& out) {
      const Consensus& consensus = *segment.consensus;
      for (int match = 0; match < length(consensus.hypotheses); ++match) {
        const Hypothesis& hypothesis = consensus.hypotheses[match];
        const float with_all = segment.edits(hypothesis.samples[0]);
        for (const Change& change : hypothesis.changes) {
          if (change.hunks.empty()) continue;
          const float gain = segment.edits(hypothesis.without(change)) - with_all;
          const bool harms =
              gain < 0 || (change.hunks.size() > 1 && segment.harmful_hunks(hypothesis, change));
          out.add(change_features(consensus, match, change), gain, harms);
        }
      }
    });
  }

  // By the half of the model that has not seen the segment, as at a request.
  void assess_changes() {
    workers_.each(decoded_.size(), [&](size_t k, int) {
      parameters.confidence.assess(*decoded_[k].consensus, RepairLevel::kPhrases, other_half(k));
    });
  }

  void train_ranker() {
    Ranker& ranker = parameters.ranker;
    workers_.report("training the ranker", 0, 2);
    fit(ranker.gain, &ranker.risk, [](DecodedSegment& segment, GainsAndRisks& out) {
      const Consensus& consensus = *segment.consensus;
      segment.candidates = candidates_of(consensus);
      const Sequence& plain = consensus.hypotheses[consensus.plain].stored;
      const std::vector<Row> rows = candidate_features(consensus, segment.candidates);
      for (size_t c = 0; c < rows.size(); ++c) {
        const float gain = segment.edits(plain) - segment.edits(segment.candidates[c].words);
        segment.gains.push_back(gain);
        if (segment.candidates[c].words != plain) out.add(rows[c], gain, gain < 0);
      }
    });
    workers_.report("training the ranker", 1, 2);
    fit(ranker.plain_edits, nullptr, [](DecodedSegment& segment, GainsAndRisks& out) {
      const Consensus& consensus = *segment.consensus;
      out.gains.add(plain_match_features(consensus),
                    segment.edits(consensus.hypotheses[consensus.plain].stored));
    });
  }

  // The least cost of risk that keeps the harm tolerable.
  void calibrate_ranker() {
    Ranker& ranker = parameters.ranker;
    std::vector<std::vector<Prediction>> predictions(decoded_.size());
    workers_.each(decoded_.size(), [&](size_t k, int) {
      predictions[k] =
          ranker.predict(*decoded_[k].consensus, decoded_[k].candidates, other_half(k));
    });
    for (ranker.risk_cost = 1; ranker.risk_cost < kMostRiskCost; ranker.risk_cost *= 1.1F) {
      double harmed = 0, sentences = 0;
      for (size_t k = 0; k < decoded_.size(); ++k) {
        if (!decoded_[k].is_sentence) continue;
        ++sentences;
        harmed += decoded_[k].gains[best_of(predictions[k], ranker.risk_cost)] < 0;
      }
      if (harmed <= kTolerableHarm * sentences) break;
    }
  }

  Parameters parameters;

 private:
  // Neighbouring units are alike, so they go to the same half.
  size_t half_of(size_t k) const { return k * 16 / decoded_.size() % 2; }
  Half other_half(size_t k) const { return half_of(k) ? Half::kFirst : Half::kSecond; }

  template <class AddRows>
  void fit(CrossFitForest& gain, CrossFitForest* risk, AddRows add_rows) {
    std::vector<GainsAndRisks> each(decoded_.size());
    workers_.each(decoded_.size(), [&](size_t k, int) { add_rows(decoded_[k], each[k]); });
    const auto halves = [&](Dataset GainsAndRisks::* which) {
      std::array<Dataset, 2> both;
      for (size_t k = 0; k < each.size(); ++k)
        both[half_of(k)].append(std::exchange(each[k].*which, {}));
      return both;
    };
    gain = {halves(&GainsAndRisks::gains), Forest::kSquared, workers_};
    if (risk) *risk = {halves(&GainsAndRisks::risks), Forest::kLogistic, workers_};
  }

  const Workers& workers_;
  // The output words of their hunks point into queries that are gone: only identities are read.
  std::vector<DecodedSegment> decoded_;
};

}  // namespace

Parameters train(const std::vector<HeldOutSegment>& segments, const Workers& workers) {
  if (segments.empty()) return {};
  Trainer trainer(segments, workers);
  trainer.train_confidence();
  if (!trainer.parameters.confidence.gain.empty()) {
    trainer.assess_changes();
    trainer.train_ranker();
  }
  if (!trainer.parameters.ranker.empty()) trainer.calibrate_ranker();
  return std::move(trainer.parameters);
}

}  // namespace paramatch::learning
