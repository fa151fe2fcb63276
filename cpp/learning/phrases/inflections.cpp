#include "learning/phrases/inflections.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace paramatch::learning {
namespace {

constexpr int kShortestRoot = 3;
constexpr size_t kEndingInterval = 60;  // a usual ending is at least one in so many

bool differ_in_ending(TextView a, TextView b) {
  const int shared = shared_beginning(a, b);
  const int longer = std::max(length(a), length(b));
  return shared > 0 && longer - shared <= (shared > 2 ? 4 : 2);
}

}  // namespace

std::vector<Inflections> find_inflections(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  Table<uint32_t> links;
  std::vector<uint32_t> totals(vocabulary.size());
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.target(unit)) {
      if (!token.linked() || !vocabulary.is_word(token.word)) continue;
      ++links[pair_key(vocabulary.stem(bitext.source(unit)[token.first].word), token.word)];
      ++totals[token.word];
    }
  }
  struct Link {
    WordId source;
    uint32_t count;
    WordId target;
  };
  std::vector<Link> common;
  for (const uint64_t key : links.keys()) {
    const uint32_t count = links.get(key);
    const auto target = static_cast<WordId>(key);
    // A keyword is no form of another: "SUMMEWENNS" is not the plural of "SUMMEWENN".
    if (count * 8 >= totals[target] && vocabulary.usual_casing(target) <= Casing::kTitle) {
      common.push_back({static_cast<WordId>(key >> 32), count, target});
    }
  }
  std::sort(common.begin(), common.end(), [](const Link& a, const Link& b) {
    return std::tie(a.source, b.count, a.target) < std::tie(b.source, a.count, b.target);
  });

  constexpr size_t kCommonest = 24;
  std::vector<Inflections> forms(vocabulary.size());
  for (size_t first = 0, at = 0; at < common.size(); ++at) {
    if (common[at].source != common[first].source) first = at;
    const WordId word = common[at].target;
    for (size_t other = first; other < std::min(common.size(), first + kCommonest) &&
                               common[other].source == common[first].source;
         ++other) {
      const WordId form = common[other].target;
      if (form == word || common[other].count < 2) continue;
      if (!differ_in_ending(vocabulary.spelling(word), vocabulary.spelling(form))) continue;
      const auto slot = std::find_if(forms[word].begin(), forms[word].end(), [&](WordId held) {
        return held == form || held == kBoundary;
      });
      if (slot != forms[word].end()) *slot = form;
    }
  }
  return forms;
}

std::vector<uint8_t> find_endings(const Vocabulary& vocabulary,
                                  const std::vector<Inflections>& inflections) {
  std::map<TextView, size_t> counts;
  size_t total = 0;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    const TextView spelling = vocabulary.spelling(word);
    for (const WordId form : inflections[word]) {
      const int root = length(vocabulary.spelling(form));
      if (root < kShortestRoot || root >= length(spelling)) continue;
      if (shared_beginning(spelling, vocabulary.spelling(form)) == root)
        ++counts[spelling.substr(root)], ++total;
    }
  }
  std::vector<TextView> usual;
  for (const auto& [ending, count] : counts) {
    if (count * kEndingInterval >= total) usual.push_back(ending);
  }
  std::ranges::stable_sort(usual, {}, &TextView::size);
  std::vector<uint8_t> endings(vocabulary.size());
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    const TextView spelling = vocabulary.spelling(word);
    for (int k = 0; k < length(usual); ++k) {
      const int root = length(spelling) - length(usual[k]);
      if (root >= kShortestRoot &&
          shared_beginning(spelling.substr(root), usual[k]) == length(usual[k]))
        endings[word] = static_cast<uint8_t>(k + 1);
    }
  }
  return endings;
}

}  // namespace paramatch::learning
