#include "distance/greedy.h"

#include <numeric>

namespace paramatch {
namespace {

// A token of the rewritten segment, with its column of D.
struct Column {
  DistanceColumn D;
  WordId word = kUnknownWord;
  Span stored;
  std::span<const StoredParaphrase> one_word;
  RuleId rule = kAbsent;  // the longer paraphrase that it is part of

  RuleId one_word_rule(WordId input) const {
    for (const StoredParaphrase& paraphrase : one_word) {
      if (paraphrase.TP[0] == input) return paraphrase.rule;
    }
    return kAbsent;
  }
  std::uint32_t scost(WordId input) const {
    return input == word || one_word_rule(input) != kAbsent ? 0 : 1;
  }
};
using Columns = std::vector<Column>;

class Greedy {
 public:
  Greedy(Tokens stored, Tokens query, std::span<const TokenParaphrases> paraphrases,
         std::vector<DistanceColumn>* computed)
      : stored_(stored), query_(query), paraphrases_(paraphrases), computed_(computed), kept_(1) {
    kept_[0].D.resize(query.size() + 1);
    std::iota(kept_[0].D.begin(), kept_[0].D.end(), 0);
  }

  Alignment run() {
    for (std::uint32_t j = 0; j < stored_.size(); j = kept_.back().stored.end) {
      bool plain = paraphrases_[j].longer.empty() || dp() >= query_.size();
      for (Column& column : plain ? source_columns(j, 1) : choose(j)) {
        kept_.push_back(std::move(column));
      }
    }
    return trace();
  }

 private:
  std::size_t dp() const { return kept_.size() - 1; }

  void extend(Columns& columns, Column next) const {
    const DistanceColumn& before = (columns.empty() ? kept_ : columns).back().D;
    next.D = {before[0] + 1};
    for (std::size_t i = 1; i <= query_.size(); ++i) {
      next.D.push_back(std::min(
          {before[i] + 1, next.D[i - 1] + 1, before[i - 1] + next.scost(word_of(query_[i - 1]))}));
    }
    if (computed_) computed_->push_back(next.D);
    columns.push_back(std::move(next));
  }

  Columns source_columns(std::uint32_t j, std::uint32_t count) const {
    Columns DS;
    for (std::uint32_t k = j; k < j + count; ++k) {
      extend(DS, {{}, word_of(stored_[k]), {k, k + 1}, paraphrases_[k].one_word});
    }
    return DS;
  }

  // The cell on the diagonal after `count` more columns. The paper's row can pass the last one.
  std::uint32_t diagonal(const Columns& columns, std::size_t count) const {
    return columns[count - 1].D[std::min(dp() + count, query_.size())];
  }

  // Lines 28 to 63.
  Columns choose(std::uint32_t j) const {
    std::uint32_t lsmax = 0, curDistance = kAbsent, source_words = 1;
    for (const auto& paraphrase : paraphrases_[j].longer) lsmax = std::max(lsmax, paraphrase.LS);
    Columns DS = source_columns(j, lsmax), winner;
    for (const auto& [LS, TP, rule] : paraphrases_[j].longer) {
      Columns DTP;
      for (WordId word : TP) extend(DTP, {{}, word, {j, j + LS}, {}, rule});
      std::uint32_t paraphrased = diagonal(DTP, TP.size()), source = diagonal(DS, LS);
      if (paraphrased < source && paraphrased < curDistance) {
        curDistance = paraphrased, winner = std::move(DTP);
      } else if (source < curDistance) {
        curDistance = source, source_words = LS, winner.clear();
      }
    }
    if (!winner.empty()) return winner;
    std::uint32_t prevDistance = kept_.back().D[dp()];
    DS.resize(curDistance == prevDistance ? source_words : 1);
    return DS;
  }

  // A longer paraphrase becomes one link, even where the query matches only half of it.
  Alignment trace() const {
    Alignment alignment{{kept_.back().D.back(), narrow(std::max(dp(), query_.size()))}, {}};
    std::uint32_t i = narrow(query_.size());
    for (std::size_t c = dp(); c > 0 || i > 0;) {
      const Span stored = kept_[c].stored;
      if (c == 0 || inserts(c, i)) {
        alignment.add_backwards({Link::kChanged, {stored.end, stored.end}, {i - 1, i}});
        --i;
        continue;
      }
      Link link{Link::kChanged, stored, {i, i}, kept_[c].rule};
      while (c > 0 && kept_[c].stored == stored) {
        if (inserts(c, i)) {
          --i;
        } else if (substitutes(c, i)) {
          classify(kept_[c--], word_of(query_[--i]), link);
        } else {
          --c;
        }
      }
      link.query.begin = i;
      alignment.add_backwards(link);
    }
    std::reverse(alignment.links.begin(), alignment.links.end());
    return alignment;
  }

  static void classify(const Column& column, WordId input, Link& link) {
    if (column.scost(input) != 0) return;
    if (column.rule == kAbsent && input != column.word) link.rule = column.one_word_rule(input);
    link.kind = link.rule == kAbsent ? Link::kSame : Link::kParaphrase;
  }

  bool substitutes(std::size_t c, std::size_t i) const {
    return i > 0 && kept_[c].D[i] == kept_[c - 1].D[i - 1] + kept_[c].scost(word_of(query_[i - 1]));
  }
  bool inserts(std::size_t c, std::size_t i) const {
    return i > 0 && !substitutes(c, i) && kept_[c].D[i] == kept_[c].D[i - 1] + 1;
  }

  Tokens stored_, query_;
  std::span<const TokenParaphrases> paraphrases_;
  std::vector<DistanceColumn>* computed_;
  Columns kept_;
};

}  // namespace

std::vector<TokenParaphrases> stored_paraphrases(const RuleSet& rules, Tokens stored,
                                                 const RuleFilter& filter) {
  std::vector<TokenParaphrases> paraphrases(stored.size());
  rules.for_each_phrase(stored, [&](std::size_t start, PhraseId phrase) {
    for (RuleId id : rules.rules_for_stored_phrase(phrase)) {
      const Rule& rule = rules[id];
      Span span = rules.reduced_span(phrase, rule.context, start);
      if (!rules.allows(filter, id) || (filter.guards && holds_name(stored, span))) continue;
      TokenParaphrases& token = paraphrases[span.begin];
      (rules.type(rule) <= 2 ? token.one_word : token.longer)
          .push_back({span.size(), rules.reduced_words(rule.query, rule.context), id});
    }
  });
  return paraphrases;
}

Alignment align_greedily(Tokens stored, Tokens query, std::span<const TokenParaphrases> paraphrases,
                         std::vector<DistanceColumn>* computed) {
  return Greedy(stored, query, paraphrases, computed).run();
}

}  // namespace paramatch
