#include "learning/model/phrase_table.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr size_t kMostWordTranslations = 12, kMostPhraseTranslations = 6;
constexpr float kRelevanceSharpness = 5;
constexpr float kJobShare = 0.6F;  // of the chance, however few of the examples the job has
constexpr float kLeastChance = 1e-4F;

bool is_linked(const Example& example, int i, int j) {
  const CorpusToken &from = example.source[i], &to = example.target[j];
  return from.first <= j && j <= from.last && to.first <= i && i <= to.last;
}

// The lexicon has not counted a recent unit's links, so they are added here.
LexicalChances chances_in(const Example& example, int i, int j) {
  const WordId from = example.source[i].word, to = example.target[j].word;
  LexicalChances chances = example.statistics->chances(from, to);
  if (example.recent && is_linked(example, i, j)) {
    constexpr float kLeastRecentChance = 0.25F;
    chances.forward = std::max(chances.forward, kLeastRecentChance);
    chances.backward = std::max(chances.backward, kLeastRecentChance);
  }
  return chances;
}

void expect_chances(const Example& example, Range translation) {
  for (int j = translation.begin; j < translation.end; ++j) {
    for (int i = example.phrase.begin; i < example.phrase.end; ++i)
      example.statistics->expect_chances(example.source[i].word, example.target[j].word);
  }
}

}  // namespace

// An example that has a tally's wording, and the one before it that had.
struct PhraseTable::Use {
  const Example* example;
  int begin, previous;
};

struct PhraseTable::Tally {
  Hash wording;
  float count = 0, weight = 0, in_job = 0, unlinked_edge = 0, relevance = 0;
  uint64_t newest = 0;
  bool is_recent = false;
  WordId companion = kBoundary;
  float fitness = -1;  // of the example, which gives capitals and spacing
  const Example* example = nullptr;
  Range translation{}, gap{};
  int last_use = -1;
};

PhraseTable::PhraseTable(const MemorySet& memories, const Segment& text)
    : memories_(memories), text_(text) {
  finders_.reserve(memories.memories.size());
  for (int memory = 0; memory < length(memories.memories); ++memory) {
    finders_.emplace_back(memories, memory, text);
  }
}

void PhraseTable::prefer_units_near(UnitRef unit) {
  if (unit.memory >= 0) finders_[unit.memory].prefer_units_near(unit.id);
}

uint32_t PhraseTable::count(Range phrase) {
  uint32_t total = 0;
  for (ExampleFinder& finder : finders_) total += finder.count(phrase);
  return total;
}

const std::vector<Example>& PhraseTable::examples(Range phrase, uint32_t limit) {
  examples_.clear();
  for (ExampleFinder& finder : finders_) finder.sample(phrase, limit, examples_);
  return examples_;
}

std::vector<PhrasePair> PhraseTable::translations(Range phrase, uint32_t limit, size_t most) {
  examples(phrase, limit);
  return extract(phrase, most);
}

std::vector<PhrasePair> PhraseTable::translations_within(Range phrase, int at, uint32_t limit) {
  examples(phrase, limit);
  for (Example& example : examples_) {
    const int own = example.phrase.begin + at - phrase.begin;
    example.phrase = {own, own + 1};
  }
  return extract({at, at + 1});
}

std::vector<PhrasePair> PhraseTable::translations_of_relative(int at, uint32_t limit) {
  examples_.clear();
  for (ExampleFinder& finder : finders_) finder.sample_relative(at, limit, examples_);
  return extract({at, at + 1});
}

// A hash of the translation, or nothing unless it has each of the phrase's values once.
std::optional<Hash> PhraseTable::wording_of(const Example& example, Range translation,
                                            Range gap) const {
  const Range phrase = example.phrase;
  unsigned missing = 0;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    missing |= unsigned{is_value(example.source[i].word)} << (i - phrase.begin);
  }
  Hash hash = gap.size() ? gap.begin - translation.begin : 0;
  for (int j = translation.begin; j < translation.end; ++j) {
    if (gap.contains(j)) continue;
    const WordId word = example.target[j].word;
    hash = hash * 0x9E3779B97F4A7C15ULL + (is_value(word) ? word : identity_of(example, j)) + 1;
    if (!is_value(word)) continue;
    const int at = example.source_of_value(j) - phrase.begin;
    if (at < 0 || !(missing >> at & 1)) return std::nullopt;
    missing ^= 1U << at;
    hash += Hash(at) << 40;
  }
  return missing ? std::nullopt : std::optional(hash);
}

WordId PhraseTable::companion_in(const Example& example, Range translation) const {
  const Statistics& statistics = memories_.statistics();
  if (example.phrase.size() > 1 || !translation.size() || example.statistics != &statistics)
    return kBoundary;
  for (const int j : {translation.begin - 1, translation.end}) {
    if (j < 0 || j == example.target.size || example.target[j].linked()) continue;
    const WordId word = example.target[j].word;
    if (statistics.vocabulary().is_word(word) && !statistics.is_very_common(word)) return word;
  }
  return kBoundary;
}

// The examples of its phrase count most, where their source is written as the text is, and then the
// word's uses anywhere.
float PhraseTable::capital_chance(const Tally& tally, std::span<const Use> uses, int k,
                                  const OutputWord& output, Range phrase) const {
  const Statistics& statistics = memories_.statistics();
  const Vocabulary& vocabulary = statistics.vocabulary();
  if (tally.example->statistics != &statistics || output.segment || !output.source.size() ||
      !vocabulary.is_word(output.word))
    return 0;
  const auto source = casing_of_source(text_.tokens, output.source.begin, vocabulary);
  const bool is_abbreviation =
      output.casing == Casing::kUpper && vocabulary.usual_casing(output.word) > Casing::kTitle;
  if (!source || is_abbreviation || output.casing == Casing::kMixed) return 0;
  CapitalCount count;
  count.add(output.casing == Casing::kTitle);
  const bool varies = statistics.capital_chances.varies(output.word);
  for (int use = tally.last_use; use >= 0 && varies; use = uses[use].previous) {
    const Example& example = *uses[use].example;
    const int j = uses[use].begin + k;
    const CorpusToken& token = example.target[j];
    if (token.linked() && shows_its_casing(example.target, j, vocabulary) &&
        casing_of_source(example.source, token.first, vocabulary) ==
            casing_of_source(text_.tokens, token.first + phrase.begin - example.phrase.begin,
                             vocabulary))
      count.add(token);
  }
  return count.share(statistics.capital_chances.of(output.word, *source));
}

std::vector<PhrasePair> PhraseTable::extract(Range phrase, size_t most) const {
  std::vector<Tally> tallies;
  std::vector<Use> uses;
  tallies.reserve(2 * examples_.size()), uses.reserve(3 * examples_.size());
  float total_weight = 0, in_job = 0;
  uint64_t newest = 0;
  for (const Example& example : examples_) {
    const float weight = std::exp(kRelevanceSharpness * example.relevance);
    const bool of_job = example.memory == memories_.job;
    total_weight += weight;
    in_job += of_job;
    const auto count = [&](Range translation, Range gap, int added) {
      const std::optional<Hash> wording = wording_of(example, translation, gap);
      if (!wording) return;
      auto tally = std::ranges::find(tallies, *wording, &Tally::wording);
      if (tally == tallies.end()) tally = tallies.insert(tally, {*wording});
      if (++tally->count == 1 || tally->companion != kBoundary) {
        const WordId own = companion_in(example, translation);
        tally->companion = tally->count == 1 || own == tally->companion ? own : WordId{kBoundary};
      }
      tally->weight += weight;
      tally->in_job += of_job;
      tally->is_recent |= example.recent != nullptr;
      tally->unlinked_edge += static_cast<float>(added);
      tally->relevance = std::max(tally->relevance, example.relevance);
      tally->newest = std::max(tally->newest, finders_[example.memory].age_order(example));
      newest = std::max(newest, tally->newest);
      if (!gap.size() && example.statistics == &memories_.statistics())
        uses.push_back({&example, translation.begin, std::exchange(tally->last_use, length(uses))});
      const bool cased_alike =
          example.source[example.phrase.begin].casing == text_.tokens[phrase.begin].casing;
      const float fitness = example.relevance + 2.0F * cased_alike + (translation.begin > 0);
      if (fitness <= tally->fitness) return;
      tally->fitness = fitness;
      tally->example = &example;
      tally->translation = translation;
      tally->gap = gap;
    };
    const CorpusToken& first = example.source[example.phrase.begin];
    if (const auto gap = phrase.size() == 1 ? gap_in_translation(example.source, example.target,
                                                                 example.phrase.begin)
                                            : std::nullopt) {
      count({first.first, first.last + 1}, *gap, 0);
    }
    const std::optional<Range> tight =
        translation_of(example.source, example.target, example.phrase);
    if (!tight || (!tight->size() && phrase.size() > 2)) continue;
    count(*tight, {}, 0);
    if (!tight->size()) continue;
    // Articles and prepositions that translate nothing may belong to either neighbour.
    const auto is_unlinked = [&](int j) {
      return j >= 0 && j < example.target.size && !example.target[j].linked();
    };
    for (int j = tight->begin - 1; j >= tight->begin - 2 && is_unlinked(j); --j) {
      count({j, tight->end}, {}, tight->begin - j);
    }
    if (is_unlinked(tight->end)) count({tight->begin, tight->end + 1}, {}, 1);
  }

  const auto samples = static_cast<float>(examples_.size());
  const auto job_chance = [&](const Tally& t) { return kJobShare * t.in_job / (in_job + 0.5F); };
  std::ranges::stable_sort(tallies, std::greater<>(), [&](const Tally& t) {
    return t.count / samples + t.weight / total_weight + job_chance(t);
  });
  tallies.resize(std::min({tallies.size(), most,
                           phrase.size() == 1 ? kMostWordTranslations : kMostPhraseTranslations}));
  for (const Tally& tally : tallies) expect_chances(*tally.example, tally.translation);
  std::vector<PhrasePair> pairs;
  pairs.reserve(tallies.size());
  for (const Tally& tally : tallies) {
    PhrasePair& pair = pairs.emplace_back(pair_from(tally, uses, phrase));
    pair.chance = std::max(tally.count / (samples + 0.5F), job_chance(tally));
    pair.chance_by_relevance = std::max(tally.weight / (total_weight + 1), job_chance(tally));
    pair.is_newest = tally.newest == newest;
  }
  return pairs;
}

// The aligner often gives "cannot" to the verb alone.
void PhraseTable::link_negation(PhrasePair& pair, Range phrase) const {
  const Vocabulary& vocabulary = memories_.statistics().vocabulary();
  for (int at = phrase.begin; at < phrase.end; ++at) {
    float& chance = pair.link_chances[at - phrase.begin];
    if (chance > 0 || !vocabulary.is_negation(kSource, text_.parts[at].key)) continue;
    const auto word = std::ranges::find_if(pair.words, [&](const OutputWord& one) {
      return vocabulary.is_negating_word(kTarget, one.word);
    });
    if (word == pair.words.end()) continue;
    const Range own = word->source.size() ? word->source : Range{at, at + 1};
    word->source = {std::min(own.begin, at), std::max(own.end, at + 1)};
    chance = 1;
  }
}

PhrasePair PhraseTable::pair_from(const Tally& tally, std::span<const Use> uses,
                                  Range phrase) const {
  const Example& example = *tally.example;
  const LexicalModel& lexicon = example.statistics->lexicon;
  const Vocabulary& vocabulary = example.statistics->vocabulary();
  const Range own = example.phrase;
  PhrasePair pair;
  pair.words.reserve(tally.translation.size());
  float backward[kMaxPhrase] = {};
  for (int j = tally.translation.begin; j < tally.translation.end; ++j) {
    if (tally.gap.contains(j)) continue;
    const bool after_gap = tally.gap.size() && j == tally.gap.end;
    if (after_gap) pair.gap_at = length(pair.words);
    OutputWord& output = pair.words.emplace_back(adapted(example, j, phrase));
    output.capital_chance =
        capital_chance(tally, uses, j - tally.translation.begin, output, phrase);
    output.gap = static_cast<Gap>(example.target[j].gap);
    if (j == tally.translation.begin || after_gap) output.gap.reset();
    if (is_value(output.word)) {
      backward[output.at - phrase.begin] = pair.link_chances[output.at - phrase.begin] = 1;
      continue;
    }
    float forward =
        0.1F * lexicon.chance_unlinked(kTarget, vocabulary.stem(example.target[j].word));
    for (int k = 0; k < own.size(); ++k) {
      const LexicalChances chances = chances_in(example, own.begin + k, j);
      forward = std::max(forward, chances.forward);
      backward[k] = std::max(backward[k], chances.backward);
      if (!is_linked(example, own.begin + k, j)) continue;
      pair.link_chances[k] = std::max({pair.link_chances[k], chances.forward, chances.backward});
    }
    pair.lexical_forward += std::log(forward + kLeastChance);
  }
  for (int k = 0; k < own.size(); ++k) {
    const float unlinked =
        lexicon.chance_unlinked(kSource, vocabulary.stem(example.source[own.begin + k].word));
    pair.lexical_backward += std::log(std::max(backward[k], 0.5F * unlinked) + kLeastChance);
  }
  link_negation(pair, phrase);
  pair.unit = {example.memory, finders_[example.memory].id_of(example)};
  pair.count = tally.count;
  pair.relevance = tally.relevance;
  pair.unlinked_edge = tally.unlinked_edge / tally.count;
  pair.is_recent = tally.is_recent;
  pair.in_job = tally.in_job > 0;
  pair.companion = tally.companion;
  return pair;
}

}  // namespace paramatch::learning
