#include "learning/paraphrases/confirmation.h"

#include "learning/model/phrase_table.h"
#include "learning/paraphrases/wordings.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kConfirmationSamples = 64;
constexpr float kLeastConfirmingShare = 0.5F;
constexpr float kLeastConfirmingChance = 0.05F;

struct Votes {
  int all = 0, same = 0;
};

// The phrase's translations that stand together, and those that are these words of the target. A
// repeated source votes once.
Votes votes_for(PhraseTable& table, Range phrase, const Segment& target, Range wanted) {
  Votes votes;
  std::vector<Hash> sources;
  for (const Example& example : table.examples(phrase, kConfirmationSamples)) {
    const std::optional<Range> range =
        translation_of(example.source, example.target, example.phrase);
    Hash source = 0;
    for (const CorpusToken& token : example.source) source = combine(source, token.word);
    if (!range || std::ranges::find(sources, source) != sources.end()) continue;
    sources.push_back(source);
    bool alike = range->size() == wanted.size();
    for (int k = 0; alike && k < wanted.size(); ++k) {
      const OutputWord word = table.word_of(example, range->begin + k);
      alike = is_value(word.word) ? word.word == target.tokens[wanted.begin + k].word
                                  : word.identity == target.identity(wanted.begin + k);
    }
    ++votes.all;
    votes.same += alike;
  }
  return votes;
}

bool is_full_word(const Statistics& statistics, const Segment& source, int at) {
  return source.parts[at].kind == Kind::kWord && !is_small_word(statistics, source.tokens[at].word);
}

// One misaligned unit can pair any two phrases, so each word must be known to give one of these.
bool lexicon_agrees(const Statistics& statistics, const Segment& query, Range wording,
                    const Segment& target, Range translation) {
  for (int i = wording.begin; i < wording.end; ++i) {
    bool agrees = !is_full_word(statistics, query, i);
    for (int j = translation.begin; j < translation.end && !agrees; ++j) {
      const WordId word = target.tokens[j].word;
      agrees = !statistics.is_omissible(kTarget, word) &&
               statistics.chances(query.tokens[i].word, word).forward >= kLeastConfirmingChance;
    }
    if (!agrees) return false;
  }
  return true;
}

// A wording in its sentence.
struct Placed {
  const Segment& text;
  Range range;

  // Marks, values and the ends of the text are all kBoundary.
  WordId neighbour(int edge) const {
    const int at = edge ? range.end : range.begin - 1;
    const bool is_word = at >= 0 && at < text.size() && text.parts[at].kind == Kind::kWord;
    return is_word ? static_cast<WordId>(text.tokens[at].word) : static_cast<WordId>(kBoundary);
  }
  bool has_full_word(const Statistics& statistics) const {
    for (int at = range.begin; at < range.end; ++at) {
      if (is_full_word(statistics, text, at)) return true;
    }
    return false;
  }
};

bool fit_each_other(const Statistics& statistics, const Placed& a, const Placed& b) {
  const bool are_small = !a.has_full_word(statistics) && !b.has_full_word(statistics);
  int shared = 0, words = 0;
  for (int edge = 0; edge < 2; ++edge) {
    const WordId ours = a.neighbour(edge), theirs = b.neighbour(edge);
    const auto is_seen = [&](const Placed& own, WordId neighbour) {
      if (neighbour == kBoundary || own.range.size() == 0) return true;
      const WordId word = own.text.tokens[edge ? own.range.end - 1 : own.range.begin].word;
      return is_seen_beside(statistics, word, edge, neighbour);
    };
    words += ours != kBoundary;
    shared += ours == theirs;
    if (ours != theirs && !are_small && !(is_seen(a, theirs) && is_seen(b, ours))) return false;
  }
  // Between marks, a small word is a label: "point (a)".
  return shared > 0 && (!are_small || words > 0);
}

// Whether a full word is in both wordings, or in the words that both have around them. Without
// one, nothing shows that they have one sense: "State of establishment", "Location of institution".
bool share_a_topic(const Statistics& statistics, const Placed& a, const Placed& b) {
  const auto is_same = [&](int i, int k) {
    return std::min(i, k) >= 0 && i < a.text.size() && k < b.text.size() &&
           a.text.tokens[i].word == b.text.tokens[k].word;
  };
  for (int i = a.range.begin; i < a.range.end; ++i) {
    for (int k = b.range.begin; k < b.range.end; ++k) {
      if (is_same(i, k) && is_full_word(statistics, a.text, i)) return true;
    }
  }
  Range around = a.range;
  while (is_same(around.begin - 1, b.range.begin + around.begin - a.range.begin - 1))
    --around.begin;
  while (is_same(around.end, b.range.end + around.end - a.range.end)) ++around.end;
  return Placed{a.text, {around.begin, a.range.begin}}.has_full_word(statistics) ||
         Placed{a.text, {a.range.end, around.end}}.has_full_word(statistics);
}

}  // namespace

bool fits_in_place(const Statistics& statistics, Text query_text, Range wording, Text source_text,
                   Range stored) {
  const Segment query(std::move(query_text), kSource, statistics.vocabulary()),
      source(std::move(source_text), kSource, statistics.vocabulary());
  return fit_each_other(statistics, {query, query.tokens_in(wording)},
                        {source, source.tokens_in(stored)});
}

// The widest context in which the memory has the wording decides: "bank" may be "rive" elsewhere.
bool confirms(const MemorySet& memories, Text query_text, Range wording, Text source, Range stored,
              Text target) {
  const Statistics& statistics = memories.statistics();
  const SegmentPair pair = statistics.aligned(std::move(source), std::move(target));
  if (!pair.aligned) return false;
  const Segment query(std::move(query_text), kSource, statistics.vocabulary());
  const Range now = query.tokens_in(wording), old = pair.source.tokens_in(stored);
  const auto is_shared = [&](int own, int theirs) {
    if (std::min(own, theirs) < 0 || own >= query.size() || theirs >= pair.source.size())
      return false;
    return query.tokens[own].word == pair.source.tokens[theirs].word;
  };
  const bool shared[2] = {is_shared(now.begin - 1, old.begin - 1), is_shared(now.end, old.end)};
  if (!fit_each_other(statistics, {query, now}, {pair.source, old})) return false;
  if (!share_a_topic(statistics, {query, now}, {pair.source, old})) return false;
  // A small word is translated as its neighbours demand.
  if (!Placed{query, now}.has_full_word(statistics) && !(shared[0] && shared[1])) return false;
  PhraseTable table(memories, query);
  for (const auto& [left, right] : {std::pair(1, 1), {0, 1}, {1, 0}, {0, 0}}) {
    const Range phrase{now.begin - left, now.end + right}, own{old.begin - left, old.end + right};
    if ((left && !shared[0]) || (right && !shared[1])) continue;
    if (!phrase.size() || phrase.size() > kMaxPhrase) continue;
    const auto range = translation_of(pair.source.tokens, pair.target.tokens, own);
    if (!range || !range->size()) continue;
    const Votes votes = votes_for(table, phrase, pair.target, *range);
    if (votes.all == 0) continue;
    return votes.same >= kLeastConfirmingShare * votes.all && votes.same + left + right > 1 &&
           lexicon_agrees(statistics, query, now, pair.target, *range);
  }
  return false;
}

}  // namespace paramatch::learning
