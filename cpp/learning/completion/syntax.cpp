#include "learning/completion/syntax.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostTrainingTokens = 800'000;
constexpr uint32_t kFewestForOwnFeatures = 3, kFewestForOwnLabel = 12;
constexpr int kRivals = 3;
constexpr float kSwapRate = 0.12F, kWordRate = 0.15F;
constexpr float kUnlearnedSwapLogit = -2.5F;

FeatureList<16> swap_features(const SourceShapes& source, int i, int k) {
  const SourceShapes::Word left = source[i], right = source[k];
  const int gap = k - i, distance = gap < 4 ? gap : gap < 6 ? 4 : gap < 10 ? 5 : 6;
  const int between = right.stops > left.stops ? 3 : std::min(right.marks - left.marks, 2);
  const int reach = between ? 3 + between : std::min(gap, 3);
  FeatureList<16> features;
  features.add(distance, between);
  features.add(left.id, reach);
  features.add(right.id, reach);
  features.add(left.shape, distance, between);
  features.add(right.shape, distance, between);
  features.add(left.shape, right.shape, reach);
  features.add(gap < 3 ? left.id : 0, gap < 3 ? right.id : 0);
  features.add(source[i - 1].shape, left.shape, reach);
  features.add(source[i - 1].shape, source[i - 2].shape, reach);
  features.add(source[i + 1].shape, left.shape, reach);
  features.add(source[k - 1].shape, right.shape, reach);
  features.add(source[k + 1].shape, right.shape, reach);
  features.add(left.opener, left.id, between > 0);
  features.add(left.opener, source[i - 1].shape, between > 0);
  features.add(source[i + 1].shape, source[k - 1].shape, reach);
  return features;
}

// A rare word shares the weights of its class.
Hash label_of(const Statistics& statistics, WordId word) {
  const bool is_common = word < kFirstWord || statistics.target_counts[word] >= kFewestForOwnLabel;
  return scramble(is_common ? 2 * word : 2 * statistics.classes[word] + 1);
}

}  // namespace

SourceShapes::SourceShapes(const Statistics& statistics, Sentence source, const Segment* text) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  Word word;
  bool opens = true;
  for (int at = 0; at < source.size; ++at) {
    const WordId id = source[at].word;
    const TextView spelling = text ? text->spelling(at) : vocabulary.spelling(id);
    const bool is_rare =
        id >= kFirstWord && statistics.phrases.frequency(id) < kFewestForOwnFeatures;
    const bool is_mark = vocabulary.punctuation(id);
    word.id = is_rare ? WordId{kUnknown} : id;
    word.shape = id;
    if (!is_value(id) && !is_mark && !statistics.is_function_word(kSource, id)) {
      word.shape = 1U << 31 | (at && source[at].casing);
      for (const char32_t code :
           spelling.substr(spelling.size() - std::min<size_t>(2, spelling.size())))
        word.shape = word.shape * 613 + character(code).folded;
    }
    if (std::exchange(opens, false)) word.opener = word.shape;
    words_.push_back(word);
    if (!is_mark || among(spelling[0], U"-/'’")) continue;
    opens = true;
    ++word.marks;
    word.stops += among(spelling[0], U".!?:;。");
  }
}

Syntax::Syntax(const Statistics& statistics, const UnitNumbers& units, const TargetIndex& index,
               const Workers& workers) {
  const UnitNumbers sample = statistics.bitext->shuffled(units, kMostTrainingTokens);
  size_t tokens = 0;
  for (const uint32_t unit : sample) tokens += statistics.bitext->target(unit).size;
  swaps_ = HashedRegression(tokens / 4), words_ = HashedRegression(tokens * 3 / 4);
  workers.each(2, [&](size_t part, int) {
    for (const uint32_t unit : sample)
      part ? learn_words(statistics, unit, index) : learn_swaps(statistics, unit);
  });
  swaps_.end_learning(), words_.end_learning();
}

float Syntax::swap_chance(const SourceShapes& source, int left, int right) const {
  return 1 /
         (1 + std::exp(-kUnlearnedSwapLogit - swaps_.logit(swap_features(source, left, right))));
}

void Syntax::learn_swaps(const Statistics& statistics, uint32_t unit) {
  const Sentence source = statistics.bitext->source(unit);
  const SourceShapes shapes(statistics, source);
  for (int i = 0; i < source.size; ++i) {
    const auto chance = static_cast<int>(scramble(pair_key(unit, i)) >> 40);
    for (const int k : {i + 1, i + 2 + chance % 2, i + 4 + chance / 2 % (kFarthestSwap - 3)}) {
      if (k >= source.size || !source[i].linked() || !source[k].linked()) continue;
      if (source[i].first == source[k].first) continue;
      swaps_.learn(swap_features(shapes, i, k), 0, source[k].first < source[i].first, kSwapRate,
                   kUnlearnedSwapLogit);
    }
  }
}

Syntax::Context Syntax::context_of(const Statistics& statistics, const SourceShapes& source,
                                   int last, std::span<const WordId> prefix) {
  const int size = length(prefix);
  const auto back = [&](int steps) {
    return steps < size ? prefix[size - 1 - steps] : WordId{kBoundary};
  };
  const auto kind = [&](int steps) { return statistics.classes[back(steps)]; };
  int clause = 0, function = 1;
  while (clause < std::min(size, 30) && !statistics.vocabulary().punctuation(back(clause)))
    ++clause;
  while (function < std::min(size, 8) && !statistics.is_function_word(kTarget, back(function)))
    ++function;
  const WordId opener = clause ? back(clause - 1) : WordId{kBoundary};
  const auto ahead = [&](int steps) { return source[last + steps]; };
  Context context;
  context.add();
  context.add(back(0));
  context.add(back(1));
  context.add(back(2));
  context.add(kind(0), kind(1));
  context.add(back(function), kind(0));
  context.add(opener, ahead(1).shape);
  context.add(clause > 1 ? back(clause - 2) : 0,
              ahead(1).marks < ahead(2).marks || last + 1 >= source.size());
  context.add(ahead(0).id);
  context.add(ahead(1).id);
  context.add(ahead(2).id);
  context.add(ahead(3).id);
  context.add(ahead(-1).id);
  context.add(ahead(1).id, ahead(2).shape);
  context.add(ahead(1).id, back(0));
  context.add(ahead(0).shape, ahead(1).shape);
  context.add(ahead(0).shape, ahead(-1).shape);
  context.add(ahead(1).opener, std::min(clause, 3));
  context.add(size ? ahead(2).shape : source[source.size() - 1].shape,
              size ? kind(0) : ahead(1).shape);
  return context;
}

float Syntax::lift(const Statistics& statistics, const Context& context, WordId word) const {
  return words_.logit(context, label_of(statistics, word));
}

// By noise-contrastive estimation (Gutmann and Hyvärinen 2010): each word is told from two that
// follow the same word elsewhere, and from one that stands anywhere.
void Syntax::learn_words(const Statistics& statistics, uint32_t unit, const TargetIndex& index) {
  const Bitext& bitext = *statistics.bitext;
  const Sentence target = bitext.target(unit);
  const SourceShapes shapes(statistics, bitext.source(unit));
  // The rivals lie scattered in memory, so each step is taken for all of them before the next.
  std::vector<uint32_t> rivals;
  for (int k = 0; k < kRivals * (target.size + 1); ++k) {
    const WordId previous = k < kRivals ? WordId{kBoundary} : WordId{target[k / kRivals - 1].word};
    const TargetIndex::Places places =
        k % kRivals ? index.places_after(previous) : index.all_places();
    rivals.push_back(index.place(places, scramble(pair_key(unit, k)) % places.size()));
  }
  for (uint32_t& rival : rivals) rival = bitext.tokens[kTarget][rival].word;
  std::vector<WordId> prefix;
  int last = -1;
  for (int j = 0; j <= target.size; ++j) {
    const Context context = context_of(statistics, shapes, last, prefix);
    std::array<Hash, kRivals + 1> labels;
    for (int k = 0; k <= kRivals; ++k) {
      labels[k] = label_of(statistics, k < kRivals ? rivals[kRivals * j + k] : target[j].word);
      words_.expect_learn(context, labels[k]);
    }
    for (int k = 0; k <= kRivals; ++k) words_.learn(context, labels[k], k == kRivals, kWordRate);
    prefix.push_back(target[j].word);
    if (target[j].linked()) last = target[j].last;
  }
}

}  // namespace paramatch::learning::completion
