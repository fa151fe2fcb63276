// Where a query differs from a stored source, and what that means for each word of the target.
#pragma once

#include "learning/repair/collocations.h"
#include "learning/repair/query.h"

namespace paramatch::learning {

// A value or unit of the stored target that the query's replaces outright.
struct Carried {
  int stored, query, target;
  bool sure = true;  // that this token of the target translates this one of the source
};

constexpr int kShortestSentence = 9;  // tokens
constexpr float kLeastChanceOfFirmLink = 0.25F;
constexpr float kFirmLinkLead = 10;  // times the chance of a rival link

struct TargetWord {
  float changed = 0;    // the chance that it translates a word that the query lacks
  float unchanged = 0;  // or one that the query has
  int difference = -1;  // that it is linked to
  int carried = -1;     // the query's token that it stands for
  int negates = -1;     // if it is a negation, the source's word that causes it
  bool stays = false;   // in this form or another, since its source did not change

  bool is_second_part = false;  // of the translation of a word that is gone, as "ne" is of "only"
  bool is_particle = false;     // of a verb that stays
  bool is_explained = false;    // as a translation of a word that is gone
  bool is_called_for = false;   // by a new word too, as "können" is when "can" becomes "cannot"
};

// What the search says of a token: the position of its difference, or else one of these.
enum : int { kSameToken = -1, kParaphrasedToken = -2 };

// A word of the query that needs another translation than it had, beside its neighbour.
struct Rebound {
  int at;
  Collocation was, is;
  std::vector<Translation> translations{};  // beside that neighbour
};

struct Comparison {
  // Aligns the pair, which is that of the match.
  Comparison(Query& query, SegmentPair stored, const StoredMatch& match, PairAligner& aligner);

  // Whether the target's token is translated again for a new neighbour, as "muss" is for "not".
  bool is_ruled_out(int j) const {
    return words[j].difference >= 0 &&
           rules_out(differences[words[j].difference].query, pair.target.tokens[j].word);
  }
  // Whether the target's token is a negation, and the query lacks the word that it translates.
  bool has_lost_its_cause(int j) const {
    return words[j].negates >= 0 && in_query[words[j].negates] < 0;
  }
  // Whether the two sources end with one mark, and the target with its own.
  bool keeps_final_mark(const Segment& query) const;
  // The target's token as it will be if nothing but values change.
  OutputWord output(const Query& query, int at) const;
  // The target's token as it is stored, with its source in the query.
  OutputWord kept_word(int j) const;
  // Whether a word of a difference is worth a look at its units.
  bool is_weighty(const Segment& text, int at, const Statistics& statistics) const;
  // Whether a word no longer translates one of these of the query, for its new neighbour.
  bool rules_out(Range query, WordId word) const;

  SegmentPair pair;
  std::vector<int> stored_status, query_status;
  std::vector<int> in_source, in_query;  // each token's partner on the other side, or -1
  std::vector<Difference> differences;   // in tokens; a search's difference may hold several
  std::vector<Carried> carried;
  std::vector<Rebound> rebound;
  std::vector<TargetWord> words;
  std::vector<bool> is_term;  // for each source token, whether the glossary gave its links
  // A whole sentence differs in a place or two, which are then probably its point.
  bool is_close = false;
  // Only words such as "not" and "also" come or go, with which nothing agrees.
  bool changes_only_particles = false;

 private:
  void pair_tokens(const Segment& query);
  void unpair(int stored);
  void unlink(int target);
  // The target's word leaves the words that it was linked to, for this one.
  void relink(int target, int stored);
  void reopen_shared_words();
  void find_differences(const Segment& query);
  void weigh_target_words(const Statistics& statistics, const PairAligner& aligner);
  void explain_target_words(Query& query);
  bool calls_for(Query& query, int at, const CorpusToken& token) const;
  void find_words_that_stay(const Statistics& statistics);

  // In collocated_words.cpp.
  void link_second_parts(Query& query);
  void link_term_parts(const Query& query);
  void reopen_neighbours(Query& query);
  void reopen_if_rebound(Query& query, int i, Range was, Range is);
  void bind_to_next(Query& query, int at);

  // In stored_links.cpp.
  void link_terms(const Query& query);
  void reclaim_translations(const Statistics& statistics);
  void tie_particles(const Statistics& statistics);
  void cut_shared_links(const Statistics& statistics);
  void cut_weak_links(const Statistics& statistics);

  // In negations.cpp.
  void link_negations(Query& query);
  void reopen_negated_verb(const Query& query, int j);
  int cause_of_negation(Query& query, int j) const;
  bool is_carried_off(const Query& query, int negation) const;

  // In values.cpp.
  void carry_units(const Segment& query);
  void carry_values(const Query& query);
};

}  // namespace paramatch::learning
