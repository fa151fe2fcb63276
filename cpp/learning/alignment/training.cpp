#include "learning/alignment/training.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "learning/alignment/links.h"

namespace paramatch::learning {
namespace {

constexpr size_t kPartners = 48;
constexpr float kLeastShareOfBest = 0.002F;
// Only a sample of the units is trained on. It settles the frequent words and the jumps, and the
// rare words of the rest go by the company that they keep.
constexpr size_t kSampledOneIn = 8, kFewestSampled = 2000, kMostSampled = 20'000;
// The first rounds ignore word order, or the words of a term that always stand together would be
// linked in a row: "transmission system operator" to "gestionnaire de réseau de transport".
constexpr size_t kUnorderedRounds = 2, kRounds = 4;
constexpr float kSettledLinks = 30;  // of a stem
constexpr float kNegligible = 0.01F;

// Whole numbers add up to the same in any order, so threads cannot change the result.
class Counts {
 public:
  explicit Counts(size_t size) : values_(size) {}
  void add(size_t at, float count) {
    values_[at].fetch_add(static_cast<uint64_t>(count * kOne), std::memory_order_relaxed);
  }
  float operator[](size_t at) const { return static_cast<float>(values_[at].load()) / kOne; }

 private:
  static constexpr float kOne = 65536;
  std::vector<std::atomic<uint64_t>> values_;
};

// The distinct stems of each unit on one side, and the units of each stem.
struct Occurrences {
  std::vector<WordId> stems;
  std::vector<uint32_t> starts{0};
  std::vector<std::vector<uint32_t>> units;

  Occurrences(const Bitext& bitext, const UnitNumbers& counted, int side)
      : units(bitext.vocabulary.stems()) {
    for (uint32_t unit = 0; unit < counted.size(); ++unit) {
      for (const CorpusToken& token : bitext.side(side, counted[unit])) {
        const WordId stem = bitext.vocabulary.stem(token.word);
        if (token.value_id || (!units[stem].empty() && units[stem].back() == unit)) continue;
        units[stem].push_back(unit);
        stems.push_back(stem);
      }
      starts.push_back(static_cast<uint32_t>(stems.size()));
    }
  }
};

// Words that begin alike are probably translations, as "mixed" and "mixte" are. Counting cannot
// tell that of the words of one term, which always occur together.
class Cognates {
 public:
  explicit Cognates(const Vocabulary& vocabulary) : spellings_(vocabulary.stems()) {
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word)
      spellings_[vocabulary.stem(word)] = vocabulary.spelling(word);
  }

  // What a pair's weight is multiplied by.
  float bonus(WordId a, WordId b) const {
    constexpr int kLongWord = 7;
    const int shorter = std::min(length(spellings_[a]), length(spellings_[b]));
    const int needed = shorter >= kLongWord ? 4 : 3;
    return shorter > 3 && shared_beginning(spellings_[a], spellings_[b]) >= needed ? 2 : 1;
  }

 private:
  std::vector<TextView> spellings_;
};

using Partners = std::vector<std::pair<float, WordId>>;

// The stems that go best with `stem`, weighted by Dice's coefficient, cubed to favour the best.
// `shared` is all zeros.
Partners partners_of(WordId stem, const Occurrences& own, const Occurrences& other,
                     const Cognates& cognates, std::vector<uint32_t>& shared) {
  Partners partners;
  for (const uint32_t unit : own.units[stem]) {
    for (uint32_t at = other.starts[unit]; at < other.starts[unit + 1]; ++at) {
      if (shared[other.stems[at]]++ == 0) partners.emplace_back(0.0F, other.stems[at]);
    }
  }
  for (auto& [weight, partner] : partners) {
    const auto together = static_cast<float>(std::exchange(shared[partner], 0));
    const auto apart = static_cast<float>(own.units[stem].size() + other.units[partner].size());
    const float bonus = together > 1 ? cognates.bonus(stem, partner) : 1;
    const float dice = bonus * 2 * together / apart;
    weight = together * dice * dice * dice;
  }
  const float best = partners.empty() ? 0 : std::ranges::max(partners).first;
  std::erase_if(partners, [&](const auto& one) { return one.first < kLeastShareOfBest * best; });
  const auto kept = partners.begin() + std::min(kPartners, partners.size());
  std::partial_sort(partners.begin(), kept, partners.end(), std::greater<>());
  return {partners.begin(), kept};
}

// Adds a guess at the translations of the stems that `known` has seldom linked.
LexicalModel with_cooccurrence(const LexicalModel& known, const Bitext& bitext,
                               const UnitNumbers& units, const Cognates& cognates,
                               const Workers& workers) {
  const size_t stems = bitext.vocabulary.stems();
  const Occurrences sides[2] = {{bitext, units, 0}, {bitext, units, 1}};
  LexicalModel lexicon = known;
  std::vector<std::vector<uint32_t>> scratch(workers.threads, std::vector<uint32_t>(stems));
  for (int side = 0; side < 2; ++side) {
    std::vector<Partners> partners(stems);
    workers.each(stems, [&](size_t stem, int thread) {
      if (known.linked[side][stem] >= kSettledLinks) return;
      partners[stem] = partners_of(static_cast<WordId>(stem), sides[side], sides[1 - side],
                                   cognates, scratch[thread]);
    });
    for (WordId stem = 0; stem < stems; ++stem) {
      for (const auto& [weight, partner] : partners[stem]) {
        const WordId source = side ? partner : stem, target = side ? stem : partner;
        const uint64_t key = pair_key(source, target);
        if (lexicon.joint.get(key) == known.joint.get(key)) lexicon.add(source, target, weight);
      }
      if (known.joint.size()) continue;
      lexicon.unlinked[side][stem] = static_cast<float>(sides[side].units[stem].size());
      lexicon.all_unlinked[side] += lexicon.unlinked[side][stem];
    }
  }
  return lexicon;
}

// What one pass over the units expects of the links.
class Expectations {
 public:
  explicit Expectations(const LexicalModel& lexicon)
      : lexicon_(lexicon),
        stems_(lexicon.linked[0].size()),
        joint_(lexicon.joint.size() + 1),
        unlinked_(2 * stems_),
        jumps_(2 * kJumpKinds) {}

  void add(const PairAligner& pair, Sentence source, Sentence target) {
    for (int i = 0; i < source.size; ++i) {
      for (int j = 0; j < target.size; ++j) {
        const float backward = pair.posterior(0, i, j), forward = pair.posterior(1, j, i);
        // The product alone would unlearn the second half of a compound.
        const float count = 0.9F * backward * forward + 0.05F * (backward + forward);
        if (count < kNegligible) continue;
        joint_.add(lexicon_.joint.position(pair_key(pair.stem(0, i), pair.stem(1, j))), count);
      }
    }
    for (int side = 0; side < 2; ++side) {
      for (int at = 0, previous = -1; at < (side ? target : source).size; ++at) {
        unlinked_.add(side * stems_ + pair.stem(side, at), pair.unlinked(side, at));
        const int position = pair.best(side, at);
        if (position < 0) continue;
        const int jump = position - std::exchange(previous, position);
        jumps_.add(side * kJumpKinds + kind_of_jump(jump), 1);
      }
    }
  }

  // These counts, added to those of other units.
  LexicalModel maximised(LexicalModel next, const Cognates& cognates) const {
    size_t position = 0;
    for (const uint64_t key : lexicon_.joint.keys()) {
      const WordId source = narrow(key >> 32), target = narrow(key);
      const float count = joint_[++position];
      if (count > 2 * kNegligible) next.add(source, target, count * cognates.bonus(source, target));
    }
    for (int side = 0; side < 2; ++side) {
      for (size_t stem = 0; stem < stems_; ++stem) {
        next.unlinked[side][stem] += unlinked_[side * stems_ + stem];
        next.all_unlinked[side] += unlinked_[side * stems_ + stem];
      }
      JumpCounts seen{};
      for (size_t k = 0; k < kJumpKinds; ++k) seen[k] = jumps_[side * kJumpKinds + k];
      next.jumps[side] = jumps_from(seen);
    }
    return next;
  }

 private:
  static constexpr size_t kJumpKinds = std::tuple_size_v<Jumps>;
  const LexicalModel& lexicon_;
  size_t stems_;
  Counts joint_, unlinked_, jumps_;
};

class Training {
 public:
  Training(Bitext& bitext, const Workers& workers)
      : bitext_(bitext), workers_(workers), aligners_(workers.threads) {}

  LexicalModel trained(const LexicalModel& known, const UnitNumbers& units) {
    const Cognates cognates(bitext_.vocabulary);
    LexicalModel lexicon = with_cooccurrence(known, bitext_, units, cognates, workers_);
    // With most words known already, one round of each kind is enough.
    for (size_t round = 0; round < kRounds; round += known.joint.size() ? 2 : 1) {
      const Order order = round < kUnorderedRounds ? Order::kIgnored : Order::kCounts;
      Expectations expectations(lexicon);
      infer(lexicon, units, order, [&](const PairAligner& pair, uint32_t unit) {
        expectations.add(pair, bitext_.source(unit), bitext_.target(unit));
      });
      lexicon = expectations.maximised(known, cognates);
      if (order == Order::kIgnored) lexicon.jumps = known.jumps;
    }
    return lexicon;
  }

  void link(LexicalModel lexicon, const UnitNumbers& units) {
    lexicon.associations = Associations(bitext_, bitext_.all_units());
    infer(lexicon, units, Order::kCounts, [&](const PairAligner& pair, uint32_t unit) {
      bitext_.link(unit, links_of(pair, lexicon, bitext_.source(unit), bitext_.target(unit)));
    });
  }

 private:
  using Order = PairAligner::Order;

  template <class Use>
  void infer(LexicalModel& lexicon, const UnitNumbers& units, Order order, Use use) {
    lexicon.counts = LinkCounts(lexicon.joint);
    workers_.each("aligning", units.size(), passes_++, kRounds + 1, [&](size_t k, int thread) {
      PairAligner& pair = aligners_[thread];
      pair.infer(lexicon, bitext_.vocabulary, bitext_.source(units[k]), bitext_.target(units[k]),
                 order);
      use(pair, units[k]);
    });
  }

  Bitext& bitext_;
  const Workers& workers_;
  std::vector<PairAligner> aligners_;
  size_t passes_ = 0;
};

}  // namespace

void align(Bitext& bitext, const Workers& workers, size_t linked) {
  workers.report("aligning", 0, bitext.size());
  Training training(bitext, workers);
  const UnitNumbers all = bitext.all_units(), pending(all.begin() + linked, all.end());
  if (linked) {
    const LexicalModel known(bitext, UnitNumbers(all.begin(), all.begin() + linked));
    training.link(training.trained(known, pending), pending);
    for (const uint32_t unit : pending) bitext.complete_links(unit);
    return;
  }
  const size_t wanted = std::clamp(all.size() / kSampledOneIn, kFewestSampled, kMostSampled);
  const size_t step = std::max<size_t>(1, all.size() / wanted);
  UnitNumbers sample, rest;
  for (const uint32_t unit : all) (unit % step ? rest : sample).push_back(unit);
  LexicalModel lexicon = training.trained(LexicalModel(bitext.vocabulary.stems()), sample);
  if (!rest.empty())
    lexicon = with_cooccurrence(lexicon, bitext, rest, Cognates(bitext.vocabulary), workers);
  training.link(std::move(lexicon), all);
  const WordCounts counts = bitext.count_target_words();
  bitext.companions = Companions(bitext, counts);
  bitext.compound_parts = CompoundParts(bitext, counts);
  for (const uint32_t unit : all) bitext.complete_links(unit);
}

}  // namespace paramatch::learning
