// A query, with all that its matches share: its phrases' translations and the language model.
#pragma once

#include <atomic>
#include <deque>

#include "learning/checking/lexical.h"
#include "learning/model/phrase_table.h"
#include "learning/repair/fluency.h"
#include "learning/repair/request.h"

namespace paramatch::learning {

constexpr int kMaxRepairedTokens = 1000;
// A pair of words with less, either way, stand side by side and do not translate each other.
constexpr float kLeastChanceOfTranslation = 0.03F;

// A phrase pair, a glossary term, a copied word or a skipped one, ready for the decoder.
struct Translation {
  std::vector<OutputWord> words;
  Features features{};
  UnitRef unit{};
  int gap_at = 0;                                // as in PhrasePair
  std::array<float, kMaxPhrase> link_chances{};  // likewise
  bool in_job = false;
  WordId companion = kBoundary;  // as in PhrasePair
  float score = 0;               // its weighted features, with the language model's out of context

  // One in two parts seems rare, as "ne ... pas" has several forms and often lacks a link.
  bool is_usual() const {
    constexpr float kLogChanceOfUnusual = -2;
    // One unit has "Schließen Sie" for "Closes a".
    if (features[kSeenOnce] > 0 && features[kWordsCovered] > 1 &&
        std::ranges::any_of(
            words, [](const OutputWord& word) { return !word.source.size() && !word.is_mark; }))
      return false;
    return gap_at || features[kForward] > kLogChanceOfUnusual;
  }
};

// How widely to search. A small memory has less to offer, so it pays to look at more of it.
struct SearchWidth {
  uint32_t word_samples, phrase_samples;
  size_t word_translations, phrase_translations, beam;
  float score_range, beam_range;
  int reach;    // target words this near a change may be dropped or inflected
  int context;  // unchanged query words that a phrase may take in on either side
};

struct Term {
  Segment source, target;
};

// The words that these matches must have translated, with one on either side of each place.
int work_of(std::span<const StoredMatch> matches, const Segment& query);

class Query {
  struct Shared;
  const std::shared_ptr<Shared> shared_;

 public:
  Query(const Request& request, const MemorySet& memories, const Features& weights);
  // For a second thread, once `fluency` has the matches. Each finds what the other has looked up.
  explicit Query(const Query* first);
  Query(const Query&) = delete;  // output words point into it

  // The best few, best first.
  const std::vector<Translation>& translations(Range phrase) { return entry(phrase).translations; }
  // Looks those up now, unless the other thread has begun to.
  void expect_translations(Range phrase);
  // Those of a word where it stands in a phrase.
  std::vector<Translation> translations_within(Range phrase, int at);
  // Whether a longer phrase that starts like this one may have any.
  bool may_continue(Range phrase) { return !terms.empty() || table_.count(phrase); }
  // Whether a word is mostly translated in two parts, with other words between them.
  bool is_discontinuous(int at) { return !wording_of(at).first_parts.empty(); }
  // Whether an output word is a likely translation of a word that it is linked to.
  bool explains(const OutputWord& output) const;
  // Whether a word of some source may be the cause of a negation. Any rare one may, as "unplaced".
  bool may_negate(const Segment& source, int at) const;
  // Of a word's examples, the share that have `word` near its translation.
  float share_beside(int at, WordId word);
  // Whether the user has blocked these words as a translation of any part of the phrase.
  bool is_blocked(Range phrase, const std::vector<OutputWord>& words) const;

  const MemorySet& memories;
  const Statistics& statistics;
  const Features& weights;
  const Lexical lexical;
  const Segment& segment;
  const SearchWidth& width;
  const std::vector<Term>& terms;
  Fluency fluency;

 private:
  // What the translations of a single word say about the phrases that hold it.
  struct WordWording {
    std::vector<TextView> in_job;
    std::vector<uint32_t> first_parts;  // that are nothing without a second, as "ne" is
  };

  struct Entry {
    std::vector<Translation> translations;
    WordWording wording;
  };

  Query(std::shared_ptr<Shared> shared, const MemorySet& memories, const Features& weights);
  const Entry& entry(Range phrase);
  void look_up(Range phrase, Entry& entry);
  size_t most_translations(Range phrase) const {
    return phrase.size() == 1 ? width.word_translations : width.phrase_translations;
  }
  const WordWording& wording_of(int at);
  WordWording wording_in(int at, const std::vector<PhrasePair>& pairs) const;
  bool is_whole(Range phrase, const PhrasePair& pair);
  void add_pairs(Range phrase, std::vector<PhrasePair> pairs, std::vector<Translation>& out);
  void add_inflections(std::vector<Translation>& out) const;
  void add_verbatim(int at, std::vector<Translation>& out) const;
  void add_terms(Range phrase, std::vector<Translation>& out) const;
  void weigh(Range phrase, Translation& translation);
  void keep_best(Range phrase, std::vector<Translation>& all);

  PhraseTable table_;
  std::deque<Entry> own_entries_;
  std::vector<const Entry*> entries_;  // by phrase: those that this thread has made or met
};

}  // namespace paramatch::learning
