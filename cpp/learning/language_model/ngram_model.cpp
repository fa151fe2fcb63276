#include "learning/language_model/ngram_model.h"

#include <algorithm>
#include <cmath>

#include "support/prefetch.h"

namespace paramatch::learning {
namespace {

constexpr double kDiscount = 0.8;
constexpr uint64_t kBigram = uint64_t{1} << 63;
constexpr size_t kAhead = 12;

// Calls visit(position, discounted share, weight of the lower order) for each n-gram whose `count`
// is `fewest` or more. The others' share goes to the lower order.
template <class Visit>
void discount(const std::vector<NgramCount>& ngrams, uint32_t NgramCount::* count, uint32_t fewest,
              Visit visit) {
  for (size_t first = 0, end = 0; first < ngrams.size(); first = end) {
    double total = 0, spare = 0;
    for (; end < ngrams.size() && ngrams[end].context() == ngrams[first].context(); ++end) {
      total += ngrams[end].*count;
      spare += ngrams[end].*count < fewest ? ngrams[end].*count : kDiscount;
    }
    for (size_t at = first; at < end; ++at) {
      if (ngrams[at].*count >= fewest)
        visit(at, (ngrams[at].*count - kDiscount) / total, spare / total);
    }
  }
}

int16_t packed_log(double chance) {
  return static_cast<int16_t>(std::lround(std::max(-30.0, std::log(chance)) * 1000));
}
float unpacked(int16_t value) { return static_cast<float>(value) * 0.001F; }

}  // namespace

NgramModel::NgramModel(const NgramCounts& counts, size_t most_trigrams) : unigrams_(counts.ids) {
  const std::vector<NgramCount>& trigrams = counts.trigrams;
  const std::vector<NgramCount>& bigrams = counts.bigrams;
  // A lower order counts the contexts that an n-gram continues, not its occurrences.
  std::vector<double> contexts(unigrams_.size(), 0.5);
  for (const NgramCount& bigram : bigrams) ++contexts[bigram.last()];
  const double total = static_cast<double>(bigrams.size() + unigrams_.size() / 2);
  for (size_t word = 0; word < unigrams_.size(); ++word) {
    unigrams_[word].log_chance = static_cast<float>(std::log(contexts[word] / total));
  }

  const uint32_t fewest = trigrams.size() > most_trigrams ? 2 : 1;
  const auto is_kept = [&](const NgramCount& trigram) { return trigram.count >= fewest; };
  table_.resize((std::ranges::count_if(trigrams, is_kept) + bigrams.size()) * 3 / 2 + 4);
  discount(bigrams, &NgramCount::contexts, 1, [&](size_t at, double share, double backoff) {
    const NgramCount& bigram = bigrams[at];
    prefetch(&table_[home(bigrams[std::min(at + kAhead, bigrams.size() - 1)].words | kBigram)]);
    unigrams_[bigram.context()].log_backoff = static_cast<float>(std::log(backoff));
    insert(bigram.words | kBigram).log_chance =
        packed_log(share + backoff * contexts[bigram.last()] / total);
  });
  discount(trigrams, &NgramCount::count, fewest, [&](size_t at, double share, double backoff) {
    const NgramCount& trigram = trigrams[at];
    const NgramCount& later = trigrams[std::min(at + kAhead, trigrams.size() - 1)];
    for (const uint64_t key : {later.words, later.context() | kBigram, later.last_two() | kBigram})
      prefetch(&table_[home(key)]);
    insert(trigram.context() | kBigram).log_backoff = packed_log(backoff);
    const float lower = unpacked(table_[place(trigram.last_two() | kBigram)].log_chance);
    insert(trigram.words).log_chance = packed_log(share + backoff * std::exp(lower));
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
