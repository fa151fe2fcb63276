#include "pivot.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace paramatch::learning {
namespace {

constexpr int kLongest = 4;
constexpr uint32_t kFewestOccurrences = 2, kSamples = 64;
constexpr size_t kMostSharers = 24;  // of one translation
constexpr float kLeastChance = 0.04F;

struct Phrase {
  std::array<Word, kLongest> words{};
  int size = 0;
  PhraseIndex::Found found;
};

// A phrase, and one of its translations.
struct Use {
  Hash translation;
  float chance;
  uint32_t phrase, unit;
};

Hash hash_of(const Word* words, int size) {
  return std::accumulate(words, words + size, Hash{0}, combine);
}

class Pivot {
 public:
  explicit Pivot(const Knowledge& knowledge)
      : knowledge_(knowledge), bitext_(*knowledge.bitext), vocabulary_(bitext_.vocabulary) {
    for (Word word = kFirstWord; word < vocabulary_.size(); ++word) add_phrases({}, word);
  }

  std::vector<Use> uses(const Workers& workers) const {
    std::vector<std::vector<Use>> found(workers.threads);
    workers.each("finding paraphrases", phrases_.size(), 0, 1, [&](size_t phrase, int thread) {
      add_uses(static_cast<uint32_t>(phrase), found[thread]);
    });
    std::vector<Use> all;
    for (const std::vector<Use>& part : found) all.insert(all.end(), part.begin(), part.end());
    std::ranges::sort(all, {}, [&](const Use& use) {
      const float count = use.chance * static_cast<float>(phrases_[use.phrase].found.size());
      return std::tuple(use.translation, -count, use.phrase);
    });
    return all;
  }

  std::vector<Pivoted> pairs(const std::vector<Use>& uses, float least_strength) const {
    struct Overlap {
      float sum = 0, largest = 0;
      uint32_t units[2] = {};
    };
    Table<Overlap> overlaps;
    for (size_t first = 0, at = 0; at < uses.size(); ++at) {
      if (uses[at].translation != uses[first].translation) first = at;
      for (size_t other = first; other < at && at < first + kMostSharers; ++other) {
        const auto [a, b] = std::minmax(
            uses[other], uses[at], [](const Use& x, const Use& y) { return x.phrase < y.phrase; });
        if (a.unit == b.unit) continue;
        Overlap& overlap = overlaps[pair_key(a.phrase, b.phrase)];
        const float shared = std::min(a.chance, b.chance);
        overlap.sum += shared;
        if (shared > overlap.largest) overlap = {overlap.sum, shared, {a.unit, b.unit}};
      }
    }
    std::vector<uint64_t> strong = overlaps.keys();
    std::erase_if(strong, [&](uint64_t key) { return overlaps.get(key).sum < least_strength; });
    Table<char> known;
    for (const uint64_t key : strong) known[trimmed(key, 0, 0)] = true;
    std::vector<Pivoted> pairs;
    for (const uint64_t key : strong) {
      if (extends_another(key, known)) continue;
      const Overlap& overlap = overlaps.get(key);
      pairs.push_back({spelling(phrases_[key >> 32]),
                       spelling(phrases_[narrow(key)]),
                       overlap.sum,
                       {bitext_.ids[overlap.units[0]], bitext_.ids[overlap.units[1]]}});
    }
    std::ranges::stable_sort(pairs, std::greater<>(), &Pivoted::strength);
    return pairs;
  }

 private:
  bool is_word(Word word) const { return word >= kFirstWord && !vocabulary_.punctuation(word); }
  bool is_hyphen(Word word) const {
    return word >= kFirstWord && vocabulary_.spelling(word) == U"-";
  }

  void add_phrases(Phrase phrase, Word word) {
    if (!is_word(word) && !(phrase.size && is_hyphen(word))) return;
    phrase.found = knowledge_.phrases.extend(bitext_, phrase.found, word);
    if (phrase.found.size() < kFewestOccurrences) return;
    phrase.words[phrase.size++] = word;
    if (is_word(word)) phrases_.push_back(phrase);
    for (uint32_t at = phrase.found.first; at < phrase.found.end && phrase.size < kLongest;) {
      const Word next = knowledge_.phrases.word_at(bitext_, at, phrase.size);
      at = std::max(at + 1, knowledge_.phrases.extend(bitext_, phrase.found, next).end);
      add_phrases(phrase, next);
    }
  }

  void add_uses(uint32_t index, std::vector<Use>& out) const {
    const Phrase& phrase = phrases_[index];
    std::vector<PhraseIndex::Place> places;
    knowledge_.phrases.sample(bitext_, phrase.found, kSamples, places);
    std::vector<Use> own;
    for (const auto [unit, begin] : places) {
      const Cells source = bitext_.source(unit), target = bitext_.target(unit);
      // A word that translates to nothing here may matter elsewhere, unless it is a very common
      // one.
      const auto accounted = [&](const Cell& cell) {
        return cell.linked() || knowledge_.rarity(cell.word) < 0.5F;
      };
      if (!std::all_of(&source[begin], &source[begin + phrase.size], accounted)) continue;
      if (!source[begin].linked() || !source[begin + phrase.size - 1].linked()) continue;
      const std::optional<Range> range =
          translation_of(source, target, {begin, begin + phrase.size});
      if (!range) continue;
      Hash translation = 0;
      for (int j = range->begin; j < range->end; ++j)
        translation = combine(translation, target[j].word);
      auto use = std::ranges::find(own, translation, &Use::translation);
      if (use == own.end()) use = own.insert(use, {translation, 0, index, unit});
      use->chance += 1 / static_cast<float>(places.size() + 1);
    }
    std::ranges::copy_if(own, std::back_inserter(out),
                         [](const Use& use) { return use.chance >= kLeastChance; });
  }

  // A hash of the pair without some words at its start and end, the same either way round.
  Hash trimmed(uint64_t key, int start, int end) const {
    const auto part = [&](const Phrase& p) {
      return hash_of(p.words.data() + start, p.size - start - end);
    };
    return part(phrases_[key >> 32]) + part(phrases_[narrow(key)]);
  }

  bool extends_another(uint64_t key, const Table<char>& known) const {
    const Phrase &a = phrases_[key >> 32], &b = phrases_[narrow(key)];
    const int shorter = std::min(a.size, b.size);
    for (int start = 0; start < shorter; ++start) {
      for (int end = 0; start + end < shorter; ++end) {
        if (start + end > 0 && known.get(trimmed(key, start, end))) return true;
        if (a.words[a.size - 1 - end] != b.words[b.size - 1 - end]) break;
      }
      if (a.words[start] != b.words[start]) break;
    }
    return false;
  }

  Text spelling(const Phrase& phrase) const {
    std::vector<PhraseIndex::Place> places;
    knowledge_.phrases.sample(bitext_, phrase.found, 1, places);
    Text text;
    for (int k = 0; k < phrase.size; ++k) {
      const Cell& cell = bitext_.source(places[0].unit)[places[0].begin + k];
      if (k && static_cast<Gap>(cell.gap) != Gap::kNone) text += U' ';
      text += recased(vocabulary_.spelling(cell.word), Casing::kLower);
    }
    return text;
  }

  const Knowledge& knowledge_;
  const Bitext& bitext_;
  const Vocabulary& vocabulary_;
  std::vector<Phrase> phrases_;
};

}  // namespace

std::vector<Pivoted> pivot(const Knowledge& knowledge, float least_strength,
                           const Workers& workers) {
  const Pivot pivot(knowledge);
  return pivot.pairs(pivot.uses(workers), least_strength);
}

}  // namespace paramatch::learning
