#include "knowledge.h"

#include <algorithm>
#include <tuple>

#include "classes.h"

namespace paramatch::learning {
namespace {

bool differ_in_ending(TextView a, TextView b) {
  int shared = 0;
  while (shared < std::min(length(a), length(b)) &&
         character(a[shared]).folded == character(b[shared]).folded) {
    ++shared;
  }
  const int longer = std::max(length(a), length(b));
  return shared > 0 && longer - shared <= (shared > 2 ? 3 : 2);
}

// Target words are forms of each other if they start alike and translate the same source word.
std::vector<Knowledge::Forms> find_forms(const Bitext& bitext, const std::vector<uint32_t>& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  Table<uint32_t> links;
  std::vector<uint32_t> totals(vocabulary.size());
  for (const uint32_t unit : units) {
    for (const Cell& cell : bitext.target(unit)) {
      if (!cell.linked() || cell.word < kFirstWord || vocabulary.punctuation(cell.word)) continue;
      ++links[pair_key(vocabulary.stem(bitext.source(unit)[cell.first].word), cell.word)];
      ++totals[cell.word];
    }
  }
  struct Translation {
    Word source;
    uint32_t count;
    Word target;
  };
  std::vector<Translation> common;
  for (const uint64_t key : links.keys()) {
    const uint32_t count = links.get(key);
    const auto target = static_cast<Word>(key);
    if (count * 8 >= totals[target]) {
      common.push_back({static_cast<Word>(key >> 32), count, target});
    }
  }
  std::sort(common.begin(), common.end(), [](const Translation& a, const Translation& b) {
    return std::tie(a.source, b.count, a.target) < std::tie(b.source, a.count, b.target);
  });

  constexpr size_t kCommonest = 24;
  std::vector<Knowledge::Forms> forms(vocabulary.size());
  for (size_t first = 0, at = 0; at < common.size(); ++at) {
    if (common[at].source != common[first].source) first = at;
    const Word word = common[at].target;
    for (size_t other = first; other < std::min(common.size(), first + kCommonest) &&
                               common[other].source == common[first].source;
         ++other) {
      const Word form = common[other].target;
      if (form == word || common[other].count < 2) continue;
      if (!differ_in_ending(vocabulary.spelling(word), vocabulary.spelling(form))) continue;
      const auto slot = std::find_if(forms[word].begin(), forms[word].end(),
                                     [&](Word held) { return held == form || held == kBoundary; });
      if (slot != forms[word].end()) *slot = form;
    }
  }
  return forms;
}

// Visits the hashes of a word, and of it without its last letter, two letters and three.
template <class Visit>
void for_beginnings(TextView word, Visit visit) {
  for (int size = length(word); size >= std::max(4, length(word) - 3); --size) {
    Hash hash = 0;
    for (const char32_t code : word.substr(0, size)) hash = combine(hash, character(code).folded);
    visit(hash);
  }
}

// With nothing learned, only the literals that both sides have are linked, in order.
void link_twins(Segment& source, Segment& target) {
  Links links;
  std::vector<bool> taken(source.size());
  for (int j = 0; j < target.size(); ++j) {
    for (int i = 0; i < source.size() && target.cells[j].twin; ++i) {
      if (taken[i] || source.cells[i].twin != target.cells[j].twin) continue;
      links.emplace_back(i, j);
      taken[i] = true;
      break;
    }
  }
  apply_links(links, source.cells.data(), source.size(), target.cells.data(), target.size());
}

}  // namespace

Knowledge::Knowledge(std::shared_ptr<Bitext> aligned, const std::vector<uint32_t>& units,
                     const Workers& workers)
    : bitext(std::move(aligned)), phrases(*bitext, units, workers) {
  workers.each(2, [&](size_t part, int) {
    if (part == 0) {
      ngrams = NgramModel(*bitext, units);
      classes = word_classes(*bitext, units);
      class_ngrams = NgramModel(*bitext, units, classes);
    } else {
      lexicon = Lexicon(*bitext, units);
      forms = find_forms(*bitext, units);
      brackets = find_brackets(*bitext, units);
      order = WordOrder(*bitext, units);
    }
  });
  for (Word word = kFirstWord; word < vocabulary().size(); ++word) {
    if (phrases.frequency(word) < 2) continue;
    for_beginnings(vocabulary().spelling(word), [&](Hash beginning) {
      Word& held = by_beginning[beginning];
      if (!held || phrases.frequency(held) < phrases.frequency(word)) held = word;
    });
  }
}

Word Knowledge::relative(TextView word) const {
  Word found = 0;
  for_beginnings(word,
                 [&](Hash beginning) { found = found ? found : by_beginning.get(beginning); });
  return found ? found : kUnknown;
}

std::pair<float, float> Knowledge::chances(Word source, Word target) const {
  const Word from = vocabulary().stem(source), to = vocabulary().stem(target);
  const float count = lexicon.count(from, to);
  return {lexicon.chance(count, 0, from), lexicon.chance(count, 1, to)};
}

void Knowledge::align(AlignedPair& pair, PairAligner& aligner) const {
  Segment &source = pair.source, &target = pair.target;
  const auto [shorter, longer] = std::minmax({source.size(), target.size()});
  pair.aligned = shorter > 0 && longer <= kMaxTokens;
  if (!pair.aligned) return;
  if (!trained()) return link_twins(source, target);
  aligner.infer(lexicon, vocabulary(), source.cells, target.cells);
  apply_links(aligner.links(source.cells, target.cells), source.cells.data(), source.size(),
              target.cells.data(), target.size());
}

AlignedPair Knowledge::aligned(Text source, Text target) const {
  AlignedPair pair{{std::move(source), 0, vocabulary()}, {std::move(target), 1, vocabulary()}};
  if (std::max(pair.source.size(), pair.target.size()) > kMaxTokens) return pair;
  find_twins(pair.source, pair.target);
  PairAligner aligner;
  align(pair, aligner);
  return pair;
}

}  // namespace paramatch::learning
