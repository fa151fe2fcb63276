#include "learning/paraphrases/pivot.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace paramatch::learning {
namespace {

constexpr int kLongest = 4;
constexpr uint32_t kFewestOccurrences = 2, kSamples = 64;
constexpr size_t kMostSharers = 24;  // of one translation
constexpr float kTelling = 0.48F;    // the rarity of a word that is more than grammar
constexpr size_t kShortWord = 6;
constexpr float kLeastChance = 0.04F;

struct Phrase {
  std::array<WordId, kLongest> words{};
  int size = 0;
  SuffixArray::Found found;
};

// A phrase, and one of its translations.
struct Use {
  Hash translation;
  float chance;
  uint32_t phrase, unit;
};

Hash hash_of(const WordId* words, int size) {
  return std::accumulate(words, words + size, Hash{0}, combine);
}

class Pivot {
 public:
  explicit Pivot(const Statistics& statistics)
      : statistics_(statistics), bitext_(*statistics.bitext), vocabulary_(bitext_.vocabulary) {
    for (WordId word = kFirstWord; word < vocabulary_.size(); ++word) add_phrases({}, word);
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
      if (extends_another(key, known) || drops_a_word(key)) continue;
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
  bool is_hyphen(WordId word) const {
    return word >= kFirstWord && vocabulary_.spelling(word) == U"-";
  }

  void add_phrases(Phrase phrase, WordId word) {
    if (!vocabulary_.is_word(word) && !(phrase.size && is_hyphen(word))) return;
    phrase.found = statistics_.phrases.extend(bitext_, phrase.found, word);
    if (phrase.found.size() < kFewestOccurrences) return;
    phrase.words[phrase.size++] = word;
    if (vocabulary_.is_word(word)) phrases_.push_back(phrase);
    for (uint32_t at = phrase.found.first; at < phrase.found.end && phrase.size < kLongest;) {
      const WordId next = statistics_.phrases.word_at(bitext_, at, phrase.size);
      at = std::max(at + 1, statistics_.phrases.extend(bitext_, phrase.found, next).end);
      add_phrases(phrase, next);
    }
  }

  bool is_telling(WordId word) const { return statistics_.rarity(word) > kTelling; }

  // The edge of a very short segment counts too: it shows no sign of having been translated.
  bool is_copied(Sentence source, int at, Sentence target) const {
    if (at < 0 || at >= source.size) return source.size < 3;
    const CorpusToken& token = source[at];
    return vocabulary_.is_word(token.word) && token.linked() &&
           target[token.first].word == token.word;
  }

  // Each word that tells something is linked to a word that it is known to translate to. This
  // keeps out chance links, parts of longer phrases and text that was left untranslated.
  bool is_sound(Sentence source, Range phrase, Sentence target, Range translation) const {
    bool translated = false;
    for (int i = phrase.begin; i < phrase.end; ++i) {
      const CorpusToken& token = source[i];
      // A word that is copied is a name or a label, and has no other wording.
      if (token.linked() && target[token.first].word == token.word && token.casing && i > 0)
        return false;
      if (vocabulary_.is_word(token.word) && is_telling(token.word) &&
          vocabulary_.spelling(token.word).size() == 1)
        return false;
      bool known = !is_telling(token.word);
      for (int j = token.first; j <= token.last; ++j) {
        const WordId word = target[j].word;
        const float count =
            statistics_.lexicon.count(vocabulary_.stem(token.word), vocabulary_.stem(word));
        const bool is_particle =
            statistics_.target_rarity(word) < 0.42F && vocabulary_.spelling(word).size() < 5;
        known |= count >= 1.5F && !is_particle &&
                 statistics_.chances(token.word, word).forward >= 2 * kLeastChance;
        translated |= word != token.word;
      }
      if (!known) return false;
    }
    // A cognate is spelled alike on both sides, but the words around it are not.
    translated |= phrase.size() == 1 && !is_copied(source, phrase.begin - 1, target) &&
                  !is_copied(source, phrase.end, target);
    return translated && !vocabulary_.modifier(target[translation.end - 1].word);
  }

  // Whether one side has all the other's telling words and more: sight deposits are not deposits.
  bool drops_a_word(uint64_t key) const {
    const auto extra = [&](const Phrase& own, const Phrase& other) {
      const auto end = other.words.begin() + other.size;
      std::pair<bool, bool> any_and_telling{};
      for (const WordId word : std::span(own.words.data(), own.size)) {
        if (std::find(other.words.begin(), end, word) != end) continue;
        // A field's own words, such as "measures", are as frequent as grammar, but longer.
        const bool tells = is_telling(word) || vocabulary_.spelling(word).size() > kShortWord;
        any_and_telling = {true, any_and_telling.second || tells};
      }
      return any_and_telling;
    };
    const Phrase &a = phrases_[key >> 32], &b = phrases_[narrow(key)];
    const auto ours = extra(a, b), theirs = extra(b, a);
    return (ours.second && !theirs.first) || (theirs.second && !ours.first);
  }

  void add_uses(uint32_t index, std::vector<Use>& out) const {
    const Phrase& phrase = phrases_[index];
    std::vector<SuffixArray::Place> places;
    statistics_.phrases.sample(bitext_, phrase.found, kSamples, places);
    std::vector<Use> own;
    for (const auto [unit, begin] : places) {
      const Sentence source = bitext_.source(unit), target = bitext_.target(unit);
      if (!source[begin].linked() || !source[begin + phrase.size - 1].linked()) continue;
      const std::optional<Range> range =
          translation_of(source, target, {begin, begin + phrase.size});
      if (!range || !is_sound(source, {begin, begin + phrase.size}, target, *range)) continue;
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
    std::vector<SuffixArray::Place> places;
    statistics_.phrases.sample(bitext_, phrase.found, 1, places);
    Text text;
    for (int k = 0; k < phrase.size; ++k) {
      const CorpusToken& token = bitext_.source(places[0].unit)[places[0].begin + k];
      if (k && static_cast<Gap>(token.gap) != Gap::kNone) text += U' ';
      text += vocabulary_.tokenizers[kSource]->recased(vocabulary_.spelling(token.word),
                                                       Casing::kLower);
    }
    return text;
  }

  const Statistics& statistics_;
  const Bitext& bitext_;
  const Vocabulary& vocabulary_;
  std::vector<Phrase> phrases_;
};

}  // namespace

std::vector<Pivoted> pivot(const Statistics& statistics, float least_strength,
                           const Workers& workers) {
  const Pivot pivot(statistics);
  return pivot.pairs(pivot.uses(workers), least_strength);
}

}  // namespace paramatch::learning
