#include "learning/completion/candidates.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kWeighed = 60, kShortlisted = 20, kFromVocabulary = 24;
constexpr size_t kFewestShortlisted = 6;
constexpr float kLeastPromise = 0.01F;  // as a share of the best
constexpr int kShortestModifier = 4;

// Leaves the `count` greatest pairs, the greatest first.
template <class Item>
void keep_greatest(std::vector<std::pair<float, Item>>& items, size_t count) {
  const auto end = items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size()));
  std::partial_sort(items.begin(), end, items.end(), std::greater<>());
  items.erase(end, items.end());
}

float promise_of(const Votes& votes, const TargetWord& word) {
  float sum = 2 * votes.translation + 0.02F * std::min(1.0F, word.expected + word.expected_in_job);
  for (const float share : votes.shares) sum += 0.3F * share;
  for (const Link& link : word.links) sum += 0.002F * (link.translates + link.resembles);
  return sum + (word.in_suggestion ? 0.01F : 0);
}

}  // namespace

std::vector<NextWord> shortlist(const Prefix& prefix, const Ballot& ballot, TextView letters,
                                Evidence& evidence) {
  WordList& words = evidence.words;
  const Statistics& statistics = evidence.statistics;
  const Vocabulary& vocabulary = statistics.vocabulary();
  const auto promise = [&](int word) {
    return promise_of(ballot.votes_for(word, evidence), words[word]);
  };
  std::vector<std::pair<float, int>> ranked;
  if (letters.empty()) {
    for (const Votes& votes : ballot.all) {
      if (votes.word == kAnyValue) continue;
      const TargetWord& word = words[votes.word];
      ranked.emplace_back(votes.word == kEnd ? 1e3F
                          : word.is_value    ? promise(votes.word)
                                             : promise_of(votes, word),
                          votes.word);
    }
    keep_greatest(ranked, kWeighed / 2);
  } else {
    // The vocabulary's commonest words, and other forms of those that the evidence calls for.
    std::vector<std::pair<float, WordId>> known;
    for (const WordId word : evidence.model.index.words_starting(vocabulary, letters)) {
      const int kin = words.with_stem_of(word);
      const bool is_called_for = kin && !words[kin].links.empty();
      const auto count = static_cast<float>(statistics.target_counts[word]);
      if (evidence.memories.has_target_word(word))
        known.emplace_back(is_called_for ? 1e5F * promise(kin) * std::sqrt(count) + count : count,
                           word);
    }
    keep_greatest(known, kFromVocabulary);
    for (int size = kShortestModifier; size < length(letters); ++size) {
      for (const WordId word :
           evidence.model.index.words_starting(vocabulary, letters.substr(0, size))) {
        if (length(vocabulary.spelling(word)) > size) break;
        if (vocabulary.modifier(word) && evidence.memories.has_target_word(word))
          known.emplace_back(1.0F, word);
      }
    }
    for (const auto& [weight, word] : known) {
      const int number = words.add(word);
      ranked.emplace_back(1e3F, number);
    }
    const auto listed = std::ssize(ranked);
    for (const int number : words.starting(character(letters[0]).folded)) {
      const TargetWord& word = words[number];
      const bool fits = starts_folded(word.spelling, letters) ||
                        (word.is_modifier && starts_folded(letters, word.spelling));
      if (!fits ||
          std::ranges::count(ranked.begin(), ranked.begin() + listed, std::pair(1e3F, number)))
        continue;
      // A word that only an earlier prefix brought into the list has none.
      if (const float own = promise(number); own > 0) ranked.emplace_back(own, number);
    }
    keep_greatest(ranked, kWeighed);
  }

  const WordId first = words[prefix.back(1)].id, second = words[prefix.back(0)].id;
  std::vector<NextWord> next;
  for (const auto& [rank, number] : ranked) {
    NextWord& one = next.emplace_back(NextWord{ballot.votes_for(number, evidence)});
    const TargetWord& word = words[number];
    one.fluency = statistics.trained()
                      ? std::exp(statistics.ngrams.score(first, second, word.id).log_chance)
                      : 1e-4F;
    one.promise = promise_of(one.votes, word) + 0.5F * one.fluency;
    if (letters.empty()) continue;
    for (const Link& link : words.all_links(number)) {
      one.promise += (prefix.attention[link.at].near + 0.01F) *
                     (link.forward + 0.2F * link.backward + 0.1F * link.resembles);
    }
  }
  std::ranges::stable_sort(next, std::greater<>(), &NextWord::promise);
  next.resize(std::min(next.size(), kShortlisted));
  while (next.size() > kFewestShortlisted && next.back().promise < kLeastPromise * next[0].promise)
    next.pop_back();
  return next;
}

}  // namespace paramatch::learning::completion
