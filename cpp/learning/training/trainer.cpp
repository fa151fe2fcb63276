#include "learning/training/trainer.h"

#include <set>

#include "distance/edit_distance.h"
#include "learning/repair/compared_request.h"
#include "learning/training/tuning.h"

namespace paramatch::learning {
namespace {

// The share of first suggestions that may need more edits than the plain match does, half counted
// and half predicted. The predictions for those that are chosen run low, so it comes to about 4%.
constexpr double kTolerableHarm = 0.034;
constexpr float kLeastRiskCost = 3, kMostRiskCost = 30;
constexpr int kSentenceWords = 5;
constexpr int kShippedTrees = 120, kShippedTreesOfSureness = 280;  // only those gain from more

struct DecodedSegment {
  std::optional<Consensus> consensus;
  Sequence reference;
  bool is_sentence = false;  // and not a label of a word or two, which is seldom harmed
  std::vector<Candidate> candidates{};
  std::vector<float> gains{};  // of the candidates over the plain match's stored target

  float edits(const Sequence& words) const {
    return static_cast<float>(edit_distance(words, reference));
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
  // With no `shipped` forests to correct, it grows them.
  Trainer(const std::vector<HeldOutSegment>& segments, const ShippedForests* shipped,
          const Workers& workers)
      : workers_(workers), shipped_(shipped), decoded_(segments.size()) {
    if (shipped) parameters_.weights = tune(segments, workers);
    workers.each("training the confidence test", segments.size(), 0, 1, [&](size_t k, int) {
      const Request& request = segments[k].request;
      ComparedRequest compared(request, request.matches.size(), *segments[k].rest,
                               parameters_.weights);
      decoded_[k] = {Consensus(compared.hypotheses(true), request.plain), segments[k].reference(),
                     is_sentence(compared.query.segment)};
    });
  }

  Parameters train() {
    train_confidence();
    if (parameters_.confidence.gain.empty()) return std::move(parameters_);
    assess_changes();
    train_sureness();
    train_ranker();
    if (!parameters_.ranker.empty()) calibrate_ranker();
    return std::move(parameters_);
  }

 private:
  void train_confidence() {
    ConfidenceModel& model = parameters_.confidence;
    fit(kChangeGain, model.gain, &model.risk, [](DecodedSegment& segment, GainsAndRisks& out) {
      const Consensus& consensus = *segment.consensus;
      for (int match = 0; match < length(consensus.hypotheses); ++match) {
        const Hypothesis& hypothesis = consensus.hypotheses[match];
        const float with_all = segment.edits(hypothesis.samples[0]);
        for (const Change& change : hypothesis.changes) {
          if (change.hunks.empty()) continue;
          const float gain = segment.edits(hypothesis.without(change)) - with_all;
          const auto is_harmful = [&](const Hunk& hunk) {
            return segment.edits(hypothesis.without(hunk)) < with_all;
          };
          const bool harms = gain < 0 || (change.hunks.size() > 1 &&
                                          std::ranges::any_of(change.hunks, is_harmful));
          out.add(change_features(consensus, match, change), gain, harms);
        }
      }
    });
  }

  // By the half of the model that has not seen the segment, as at a request.
  void assess_changes() {
    workers_.each(decoded_.size(), [&](size_t k, int) {
      parameters_.confidence.assess(*decoded_[k].consensus, RepairLevel::kPhrases, other_half(k));
    });
  }

  void train_sureness() {
    SurenessModel& model = parameters_.sureness;
    fit(kHunkFidelity, model.fidelity, &model.risk,
        [](DecodedSegment& segment, GainsAndRisks& out) {
          const Consensus& consensus = *segment.consensus;
          // Mostly these are read, and the other matches of a query teach much the same.
          for (const int match : std::set{consensus.plain, consensus.favourite()}) {
            const Hypothesis& hypothesis = consensus.hypotheses[match];
            const float with_all = segment.edits(hypothesis.samples[0]);
            for (const Change& change : hypothesis.changes) {
              if (!change.accepted) continue;
              for (const Hunk& hunk : change.hunks) {
                const Sequence undone = hypothesis.without(hunk);
                out.add(hunk_features(consensus, match, change, hunk, undone),
                        NewPairs(hypothesis.samples[0], undone).share_in(segment.reference),
                        segment.edits(undone) < with_all);
              }
            }
          }
        });
  }

  void train_ranker() {
    Ranker& ranker = parameters_.ranker;
    workers_.report("training the ranker", 0, 2);
    fit(kCandidateGain, ranker.gain, &ranker.risk, [](DecodedSegment& segment, GainsAndRisks& out) {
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
    fit(kPlainEdits, ranker.plain_edits, nullptr, [](DecodedSegment& segment, GainsAndRisks& out) {
      const Consensus& consensus = *segment.consensus;
      out.gains.add(plain_match_features(consensus),
                    segment.edits(consensus.hypotheses[consensus.plain].stored));
    });
  }

  // The least cost of risk that keeps the harm tolerable.
  void calibrate_ranker() {
    Ranker& ranker = parameters_.ranker;
    std::vector<std::vector<Prediction>> predictions(decoded_.size());
    workers_.each(decoded_.size(), [&](size_t k, int) {
      predictions[k] =
          ranker.predict(*decoded_[k].consensus, decoded_[k].candidates, other_half(k));
    });
    for (ranker.risk_cost = kLeastRiskCost; ranker.risk_cost < kMostRiskCost;
         ranker.risk_cost *= 1.1F) {
      double harmed = 0, sentences = 0;
      for (size_t k = 0; k < decoded_.size(); ++k) {
        if (!decoded_[k].is_sentence) continue;
        ++sentences;
        // So few are harmed that their count alone would be mostly chance.
        const size_t best = best_of(predictions[k], ranker.risk_cost);
        harmed += ((decoded_[k].gains[best] < 0) + double{predictions[k][best].risk}) / 2;
      }
      if (harmed <= kTolerableHarm * sentences) break;
    }
  }

  // Neighbouring units are alike, so they go to the same half.
  size_t half_of(size_t k) const { return k * 16 / decoded_.size() % 2; }
  Half other_half(size_t k) const { return half_of(k) ? Half::kFirst : Half::kSecond; }

  // The shipped forest of a risk follows that of its gain.
  template <class AddRows>
  void fit(ShippedForest which, CrossFitForest& gain, CrossFitForest* risk, AddRows add_rows) {
    std::vector<GainsAndRisks> each(decoded_.size());
    workers_.each(decoded_.size(), [&](size_t k, int) { add_rows(decoded_[k], each[k]); });
    const int trees = which == kHunkFidelity ? kShippedTreesOfSureness : kShippedTrees;
    const auto grown = [&](Dataset GainsAndRisks::* rows, int forest, Forest::Loss loss) {
      std::array<Dataset, 2> halves;
      for (size_t k = 0; k < each.size(); ++k)
        halves[shipped_ ? half_of(k) : 0].append(std::exchange(each[k].*rows, {}));
      return shipped_ ? CrossFitForest((*shipped_)[forest], halves, loss, workers_)
                      : CrossFitForest(halves[0], loss, trees, workers_);
    };
    gain = grown(&GainsAndRisks::gains, which, Forest::kSquared);
    if (risk) *risk = grown(&GainsAndRisks::risks, which + 1, Forest::kLogistic);
  }

  const Workers& workers_;
  const ShippedForests* shipped_;
  Parameters parameters_;
  // The output words of their hunks point into queries that are gone: only identities are read.
  std::vector<DecodedSegment> decoded_;
};

}  // namespace

Parameters train(const std::vector<HeldOutSegment>& segments, const Workers& workers) {
  return segments.empty() ? Parameters() : Trainer(segments, &shipped_forests(), workers).train();
}

ShippedForests forests_to_ship(const std::vector<HeldOutSegment>& segments,
                               const Workers& workers) {
  const auto [weights, confidence, ranker, sureness, concord] =
      Trainer(segments, nullptr, workers).train();
  return {confidence.gain.shared(),   confidence.risk.shared(), sureness.fidelity.shared(),
          sureness.risk.shared(),     ranker.gain.shared(),     ranker.risk.shared(),
          ranker.plain_edits.shared()};
}

}  // namespace paramatch::learning
