#include "learning/paraphrases/objections.h"

#include <algorithm>
#include <map>

namespace paramatch::learning {
namespace {

constexpr float kLeastSmallStrength = 0.5F;
constexpr float kLeastParticleShare = 0.4F;
constexpr float kLeastBoundShare = 0.5F;
constexpr float kLeastSmallBoundShare = 0.75F, kMostFreeShare = 0.2F;
constexpr float kLeastWordOverlap = 0.15F;
constexpr int kSharedRootLetters = 5;
constexpr int kSideBySideWords = 3;
constexpr uint32_t kSideBySideSamples = 400;
constexpr float kLeastSideBySideShare = 0.01F;

using Occurrences = std::array<std::vector<Occurrence>, 2>;

WordId edge_word(const Wording& wording, int edge) {
  return wording.words[edge ? wording.size - 1 : 0];
}

float share_beside(const std::vector<Occurrence>& occurrences, int edge, WordId word) {
  const auto has_word = [&](const Occurrence& one) { return one.neighbours[edge] == word; };
  return static_cast<float>(std::ranges::count_if(occurrences, has_word)) / length(occurrences);
}

// Those that have a translation in common with some of `others`.
std::vector<Occurrence> translated_alike(std::vector<Occurrence> own,
                                         const std::vector<Occurrence>& others) {
  std::erase_if(own, [&](const Occurrence& one) {
    return !one.translation ||
           std::ranges::find(others, one.translation, &Occurrence::translation) == others.end();
  });
  return own;
}

bool are_told_apart(const Occurrences& occurrences) {
  std::map<std::array<WordId, 2>, std::array<std::vector<Hash>, 2>> by_place;
  for (int which = 0; which < 2; ++which) {
    for (const Occurrence& one : occurrences[which]) {
      if (one.translation) by_place[one.neighbours][which].push_back(one.translation);
    }
  }
  int balance = 0;
  for (const auto& [place, two] : by_place) {
    if (std::ranges::find_first_of(two[0], two[1]) != two[0].end()) {
      --balance;
    } else if (std::min(two[0].size(), two[1].size()) > 1) {
      ++balance;
    }
  }
  return balance > 0;
}

}  // namespace

bool Objections::is_small(WordId word) const {
  return statistics_.vocabulary().punctuation(word) || is_small_word(statistics_, word);
}

std::vector<WordId> Objections::own_words(const Wording& own, const Wording& other) const {
  std::vector<WordId> words;
  for (const WordId word : own.view()) {
    if (!is_small(word) &&
        std::ranges::count(other.view(), word) < std::ranges::count(own.view(), word))
      words.push_back(word);
  }
  return words;
}

// Whether its last word mostly follows the one before it, as in "set out" and "prior to".
bool Objections::is_particle(const Wording& wording) const {
  if (wording.size < 2) return false;
  const auto last_two = wording.view().last(2);
  return wordings_.of(last_two).found.size() >=
         kLeastParticleShare * statistics_.phrases.frequency(last_two[0]);
}

// A small word at an edge serves the words outside, which the rule cannot see.
// Only its forms may stand for each other there, as "a" and "an" do, and "of" and "to" do not.
bool Objections::has_loose_edge(const Wording& a, const Wording& b, float strength) const {
  const auto are_forms = [&](WordId x, WordId y) {
    const TextView ours = statistics_.vocabulary().spelling(x),
                   theirs = statistics_.vocabulary().spelling(y);
    return strength >= kLeastSmallStrength &&
           shared_beginning(ours, theirs) == std::min(length(ours), length(theirs)) &&
           std::abs(length(ours) - length(theirs)) == 1;
  };
  if (std::ranges::all_of(a.view(), [&](WordId word) { return is_small(word); }) ||
      std::ranges::all_of(b.view(), [&](WordId word) { return is_small(word); }))
    return a.size + b.size > 2 || !are_forms(a.words[0], b.words[0]);
  const auto is_within = [](const Wording& part, const Wording& whole) {
    const auto all = whole.view(), some = part.view();
    return std::search(all.begin(), all.end(), some.begin(), some.end()) != all.end();
  };
  if (is_within(a, b) || is_within(b, a)) return true;
  for (int edge = 0; edge < 2; ++edge) {
    const WordId ours = edge_word(a, edge), theirs = edge_word(b, edge);
    if (ours == theirs) continue;
    const bool our_loose = is_small(ours) && !(edge && is_particle(a)),
               their_loose = is_small(theirs) && !(edge && is_particle(b));
    if (our_loose != their_loose || (our_loose && !are_forms(ours, theirs))) return true;
  }
  return false;
}

// Whether `own` has the shared translation mostly beside one word, and `other` seldom beside that.
// The aligner often gives such a word a part of its neighbour's translation.
bool Objections::is_fragment(const std::vector<Occurrence>& own,
                             const std::vector<Occurrence>& other, int edge) const {
  return std::ranges::any_of(own, [&](const Occurrence& one) {
    const WordId word = one.neighbours[edge];
    const float share = word == kBoundary ? 0 : share_beside(own, edge, word);
    if (share == 0) return false;
    const bool is_bound = is_small(word) ? share >= kLeastSmallBoundShare && own.size() > 3
                                         : share >= kLeastBoundShare && share * length(own) > 1.5F;
    return is_bound && share_beside(other, edge, word) < kMostFreeShare;
  });
}

bool Objections::share_a_neighbour(const Wording& a, const Wording& b,
                                   const std::vector<Occurrence>& of_a) const {
  for (int edge = 0; edge < 2; ++edge) {
    if (edge_word(a, edge) == edge_word(b, edge)) return true;
    for (const Occurrence& one : of_a) {
      const WordId word = one.neighbours[edge];
      if (word != kBoundary && !is_small(word) &&
          is_seen_beside(statistics_, edge_word(b, edge), edge, word))
        return true;
    }
  }
  return false;
}

const std::vector<Objections::Share>& Objections::translations(WordId word) {
  const auto [entry, is_new] = translations_.try_emplace(word);
  std::vector<Share>& shares = entry->second;
  if (!is_new) return shares;
  const std::vector<Occurrence> all = wordings_.occurrences(wordings_.of({&word, 1}));
  for (const Occurrence& one : all) {
    const CorpusToken& token = statistics_.bitext->source(one.unit)[one.begin];
    const Sentence target = statistics_.bitext->target(one.unit);
    WordId best = kUnknown;
    float most = 0;
    for (int j = token.first; j <= token.last; ++j) {
      const float chance = statistics_.chances(word, target[j].word).backward;
      if (chance > most) most = chance, best = statistics_.vocabulary().stem(target[j].word);
    }
    if (best == kUnknown) continue;
    auto share = std::ranges::find(shares, best, &Share::stem);
    if (share == shares.end()) share = shares.insert(share, {best, 0});
    share->share += 1.0F / length(all);
  }
  return shares;
}

float Objections::overlap(WordId a, WordId b) {
  float sum = 0;
  for (const Share& ours : translations(a)) {
    for (const Share& theirs : translations(b))
      sum += ours.stem == theirs.stem ? std::min(ours.share, theirs.share) : 0;
  }
  return sum;
}

bool Objections::stand_side_by_side(WordId a, WordId b) const {
  const SuffixArray& phrases = statistics_.phrases;
  if (phrases.frequency(a) > phrases.frequency(b)) std::swap(a, b);
  std::vector<SuffixArray::Place> places;
  phrases.sample(*statistics_.bitext, wordings_.of({&a, 1}).found, kSideBySideSamples, places);
  const Vocabulary& vocabulary = statistics_.vocabulary();
  float together = 0;
  for (const SuffixArray::Place& place : places) {
    const Sentence source = statistics_.bitext->source(place.unit),
                   target = statistics_.bitext->target(place.unit);
    const CorpusToken& ours = source[place.begin];
    for (int i = std::max(0, place.begin - kSideBySideWords);
         i < std::min(source.size, place.begin + kSideBySideWords + 1); ++i) {
      if (vocabulary.stem(source[i].word) != vocabulary.stem(b)) continue;
      // One word twice over shows that they are the same; one word for the two shows nothing.
      const bool is_repeated = ours.linked() && source[i].linked() && ours.last != source[i].last &&
                               target[ours.last].word == target[source[i].last].word;
      together += is_repeated ? -1.0F : 1.0F;
    }
  }
  return together >= kLeastSideBySideShare * length(places);
}

Objection Objections::to(const Wording& a, const Wording& b, float strength) {
  if (has_loose_edge(a, b, strength)) return Objection::kSmallWords;
  const std::vector<WordId> own[2] = {own_words(a, b), own_words(b, a)};
  const Vocabulary& vocabulary = statistics_.vocabulary();
  const auto share_root = [&](WordId x, WordId y) {
    const TextView ours = vocabulary.spelling(x), theirs = vocabulary.spelling(y);
    const int shorter = std::min(length(ours), length(theirs));
    return shared_beginning(ours, theirs) >=
           std::clamp(shorter - 1, std::min(shorter, 4), kSharedRootLetters);
  };
  // With other small words around it, another form may be a whole rewording: "by applying".
  if (a.size == b.size && own[0].size() == 1 && own[1].size() == 1 &&
      share_root(own[0][0], own[1][0]))
    return Objection::kOtherForm;
  for (int which = 0; which < 2; ++which) {
    for (const WordId word : own[which]) {
      const auto is_alike = [&](WordId other) { return overlap(word, other) >= kLeastWordOverlap; };
      if (std::ranges::none_of(own[1 - which], is_alike)) return Objection::kExtraWord;
    }
  }
  for (const WordId ours : own[0]) {
    for (const WordId theirs : own[1]) {
      if (!share_root(ours, theirs) && stand_side_by_side(ours, theirs))
        return Objection::kSideBySide;
    }
  }
  const Occurrences occurrences{wordings_.occurrences(a), wordings_.occurrences(b)};
  const Occurrences alike{translated_alike(occurrences[0], occurrences[1]),
                          translated_alike(occurrences[1], occurrences[0])};
  for (int edge = 0; edge < 2; ++edge) {
    if (edge_word(a, edge) == edge_word(b, edge) && !is_small(edge_word(a, edge))) continue;
    if (is_fragment(alike[0], alike[1], edge) || is_fragment(alike[1], alike[0], edge))
      return Objection::kFragment;
  }
  const bool is_reordering = own[0].empty() && own[1].empty();
  const bool both_start_sentences =
      std::min(share_beside(alike[0], 0, kBoundary), share_beside(alike[1], 0, kBoundary)) >=
      kLeastBoundShare;
  if (!is_reordering && !both_start_sentences && !share_a_neighbour(a, b, alike[0]) &&
      !share_a_neighbour(b, a, alike[1]))
    return Objection::kUnlikePlaces;
  return are_told_apart(occurrences) ? Objection::kToldApart : Objection::kNone;
}

}  // namespace paramatch::learning
