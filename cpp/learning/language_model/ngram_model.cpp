#include "learning/language_model/ngram_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/prefetch.h"

namespace paramatch::learning {
namespace {

constexpr double kDiscount = 0.8;
constexpr uint64_t kWordMask = (uint64_t{1} << kWordBits) - 1;
constexpr uint64_t kPairMask = (uint64_t{1} << 2 * kWordBits) - 1;
constexpr uint64_t kBigram = uint64_t{1} << 63;

using Counted = std::vector<std::pair<uint64_t, uint32_t>>;

// A radix sort, from the last word to the first.
void sort_by_words(std::vector<uint64_t>& ngrams, int order, size_t words) {
  std::vector<uint64_t> sorted(ngrams.size());
  for (int shift = 0; shift < order * kWordBits; shift += kWordBits) {
    std::vector<uint32_t> starts(words + 1);
    for (const uint64_t ngram : ngrams) ++starts[(ngram >> shift & kWordMask) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const uint64_t ngram : ngrams) sorted[starts[ngram >> shift & kWordMask]++] = ngram;
    ngrams.swap(sorted);
  }
}

Counted counted(std::vector<uint64_t> ngrams, int order, size_t words) {
  sort_by_words(ngrams, order, words);
  Counted result;
  for (const uint64_t ngram : ngrams) {
    if (result.empty() || result.back().first != ngram) result.emplace_back(ngram, 0);
    ++result.back().second;
  }
  return result;
}

// Calls visit(ngram, discounted share, weight of the lower order) for each n-gram that is seen
// `fewest` times. The others' share goes to the lower order.
template <class Visit>
void discount(const Counted& ngrams, uint32_t fewest, Visit visit) {
  for (size_t first = 0, end = 0; first < ngrams.size(); first = end) {
    double total = 0, spare = 0;
    const uint64_t context = ngrams[first].first >> kWordBits;
    for (; end < ngrams.size() && ngrams[end].first >> kWordBits == context; ++end) {
      total += ngrams[end].second;
      spare += ngrams[end].second < fewest ? ngrams[end].second : kDiscount;
    }
    for (size_t at = first; at < end; ++at) {
      if (ngrams[at].second >= fewest)
        visit(ngrams[at].first, (ngrams[at].second - kDiscount) / total, spare / total);
    }
  }
}

int16_t packed_log(double chance) {
  return static_cast<int16_t>(std::lround(std::max(-30.0, std::log(chance)) * 1000));
}
float unpacked(int16_t value) { return static_cast<float>(value) * 0.001F; }

}  // namespace

NgramModel::NgramModel(const Bitext& bitext, const UnitNumbers& units,
                       const std::vector<WordId>& classes, size_t most_trigrams)
    : unigrams_(classes.empty() ? bitext.vocabulary.size() : std::ranges::max(classes) + 1) {
  std::vector<uint64_t> all;
  all.reserve(bitext.tokens[1].size());
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    uint64_t trigram = 0;
    for (int at = 0; at <= target.size; ++at) {
      const WordId word = classes.empty() ? WordId{target[at].word} : classes[target[at].word];
      all.push_back(trigram = (trigram & kPairMask) << kWordBits | word);
    }
  }
  const Counted trigrams = counted(std::move(all), 3, unigrams_.size());
  // A lower order counts the contexts that an n-gram continues, not its occurrences.
  std::vector<uint64_t> continuations;
  for (const auto& trigram : trigrams) continuations.push_back(trigram.first & kPairMask);
  const Counted bigrams = counted(std::move(continuations), 2, unigrams_.size());
  std::vector<double> contexts(unigrams_.size(), 0.5);
  for (const auto& bigram : bigrams) ++contexts[bigram.first & kWordMask];
  const double total = static_cast<double>(bigrams.size() + unigrams_.size() / 2);
  for (size_t word = 0; word < unigrams_.size(); ++word) {
    unigrams_[word].log_chance = static_cast<float>(std::log(contexts[word] / total));
  }

  const uint32_t fewest = trigrams.size() > most_trigrams ? 2 : 1;
  const auto is_kept = [&](const auto& trigram) { return trigram.second >= fewest; };
  table_.resize((std::ranges::count_if(trigrams, is_kept) + bigrams.size()) * 3 / 2 + 4);
  discount(bigrams, 1, [&](uint64_t bigram, double share, double backoff) {
    unigrams_[bigram >> kWordBits].log_backoff = static_cast<float>(std::log(backoff));
    insert(bigram | kBigram).log_chance =
        packed_log(share + backoff * contexts[bigram & kWordMask] / total);
  });
  discount(trigrams, fewest, [&](uint64_t trigram, double share, double backoff) {
    insert(trigram >> kWordBits | kBigram).log_backoff = packed_log(backoff);
    const float lower = unpacked(table_[place((trigram & kPairMask) | kBigram)].log_chance);
    insert(trigram).log_chance = packed_log(share + backoff * std::exp(lower));
  });
}

size_t NgramModel::home(uint64_t ngram) const {
  return place_among(scramble(ngram), table_.size());
}

size_t NgramModel::place(uint64_t ngram) const {
  const uint32_t mark = mark_of(scramble(ngram));
  size_t at = home(ngram);
  while (table_[at].mark && table_[at].mark != mark) at = at + 1 < table_.size() ? at + 1 : 0;
  return at;
}

NgramModel::Entry& NgramModel::insert(uint64_t ngram) {
  Entry& entry = table_[place(ngram)];
  entry.mark = mark_of(scramble(ngram));
  return entry;
}

void NgramModel::expect_score(WordId first, WordId second, WordId word) const {
  if (!is_continued(second)) return;
  prefetch(&table_[home(uint64_t{second} << kWordBits | word | kBigram)]);
  if (!is_continued(first)) return;
  prefetch(&table_[home((uint64_t{first} << kWordBits | second) << kWordBits | word)]);
}

NgramModel::Score NgramModel::score(WordId first, WordId second, WordId word) const {
  if (!is_continued(second)) return {unigram(word), 1};
  expect_score(first, second, word);
  const uint64_t context = uint64_t{first} << kWordBits | second;
  const uint64_t pair = uint64_t{second} << kWordBits | word | kBigram;
  const Entry before = is_continued(first) ? table_[place(context | kBigram)] : Entry{};
  const Entry& bigram = table_[place(pair)];
  const float backoff = unpacked(before.log_backoff);
  if (!bigram.mark || (second == kBoundary && word == kBoundary)) {
    return {backoff + unigrams_[second].log_backoff + unigram(word), 1};
  }
  if (before.mark) {
    const Entry& trigram = table_[place(context << kWordBits | word)];
    if (trigram.mark) return {unpacked(trigram.log_chance), 3};
  }
  return {backoff + unpacked(bigram.log_chance), 2};
}

}  // namespace paramatch::learning
