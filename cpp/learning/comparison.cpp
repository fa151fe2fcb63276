#include "comparison.h"

#include <algorithm>
#include <utility>

namespace paramatch::learning {
namespace {

bool is_currency(const Segment& text, int at) {
  const auto is_number = [&](int k) {
    return k >= 0 && k < text.size() && text.tokens[k].kind == Kind::kNumber;
  };
  const TextView spelling = text.spelling(at);
  const bool code = spelling.size() == 3 && text.tokens[at].casing == Casing::kUpper;
  return (code || character(spelling[0]).currency) && (is_number(at - 1) || is_number(at + 1));
}

// The source's placeholder that one such as %2$s stands for, or -1.
int argument_of(const Segment& source, TextView placeholder) {
  if (placeholder.size() < 4 || placeholder[0] != U'%' || placeholder[2] != U'$') return -1;
  int wanted = static_cast<int>(placeholder[1] - U'0');
  for (int i = 0; i < source.size(); ++i) {
    if (source.spelling(i) == placeholder) return i;
  }
  for (int i = 0; i < source.size(); ++i) {
    if (source.tokens[i].kind == Kind::kPlaceholder && --wanted == 0) return i;
  }
  return -1;
}

bool within(const Segment& text, Range tokens, Range characters) {
  return !tokens.size() || (text.tokens[tokens.begin].start >= characters.begin &&
                            text.tokens[tokens.end - 1].end <= characters.end);
}

}  // namespace

Comparison::Comparison(const Query& query, AlignedPair stored,
                       const std::vector<Difference>& settled, PairAligner& aligner)
    : pair(std::move(stored)), words(pair.target.size()), is_term(pair.source.size()) {
  query.knowledge.align(pair, aligner);
  pair_tokens(query.segment);
  if (pair.aligned) link_terms(query);
  carry_currencies(query.segment);
  reopen_shared_words();
  carry_literals(query.segment);
  find_differences(query.segment, settled);
  judge_words(pair.aligned && query.knowledge.trained() ? &aligner : nullptr);
}

void Comparison::pair_tokens(const Segment& query) {
  const Segment& source = pair.source;
  in_query = pair_up(source.size(), query.size(), [&](int i, int k) {
    const Token &old = source.tokens[i], &now = query.tokens[k];
    if (old.key == now.key) return old.kind == Kind::kPunctuation ? 3 : 4;
    if (!source.cells[i].twin || !now.literal()) return 0;
    if (old.kind == now.kind) return 3;
    return old.kind == Kind::kDate || now.kind == Kind::kDate ? 0 : 1;
  });
  in_source.assign(query.size(), -1);
  for (int i = 0; i < source.size(); ++i) {
    if (in_query[i] >= 0) in_source[in_query[i]] = i;
  }
}

void Comparison::unpair(int stored) {
  if (in_query[stored] >= 0) in_source[std::exchange(in_query[stored], -1)] = -1;
}

void Comparison::link_terms(const Query& query) {
  for (const Term& term : query.terms) {
    const std::vector<Range> sources = occurrences(pair.source, term.source);
    if (sources.empty()) continue;
    const std::vector<Range> targets = occurrences(pair.target, term.target);
    if (targets.size() != sources.size()) continue;
    const auto link = [](Segment& side, Range own, Range other) {
      for (int at = own.begin; at < own.end; ++at) {
        side.cells[at].first = static_cast<uint8_t>(other.begin);
        side.cells[at].last = static_cast<uint8_t>(other.end - 1);
      }
    };
    for (size_t k = 0; k < sources.size(); ++k) {
      link(pair.source, sources[k], targets[k]);
      link(pair.target, targets[k], sources[k]);
      for (int i = sources[k].begin; i < sources[k].end; ++i) is_term[i] = true;
    }
  }
}

// A compound that translates a changed word and an unchanged one must be made again from both.
void Comparison::reopen_shared_words() {
  std::vector<int> reopened;
  for (const Cell& cell : pair.target.cells) {
    if (!cell.linked() || cell.twin || (cell.last - cell.first > 2 && !is_term[cell.first]))
      continue;
    const auto first = in_query.begin() + cell.first, end = in_query.begin() + cell.last + 1;
    if (std::find(first, end, -1) == end) continue;
    for (int i = cell.first; i <= cell.last; ++i) reopened.push_back(i);
  }
  for (const int i : reopened) {
    if (!pair.source.cells[i].twin) unpair(i);
  }
}

void Comparison::carry_literals(const Segment& query) {
  const Segment &source = pair.source, &target = pair.target;
  std::vector<int> twins;
  for (int j = 0; j < target.size(); ++j) {
    const Cell& cell = target.cells[j];
    if (!cell.twin) continue;
    twins.clear();
    for (int i = 0; i < source.size(); ++i) {
      if (source.cells[i].twin == cell.twin) twins.push_back(i);
    }
    // Equal literals pair in order, unless the target numbers its placeholders or the links say.
    int nth = static_cast<int>(std::count_if(target.cells.begin(), target.cells.begin() + j,
                                             [&](const Cell& c) { return c.twin == cell.twin; }));
    int stored = twins[std::min(nth, length(twins) - 1)];
    if (const int numbered = argument_of(source, target.spelling(j)); numbered >= 0) {
      if (source.cells[numbered].twin == cell.twin) stored = numbered;
    } else if (cell.linked() && target.tokens[j].kind != Kind::kPlaceholder) {
      if (source.cells[cell.first].twin == cell.twin) stored = cell.first;
    }
    const int at = in_query[stored];
    if (at < 0 || query.tokens[at].key == source.tokens[stored].key) continue;
    carried.push_back({stored, at, j});
    words[j].carried = at;
  }
  // A changed literal that no word of the target took is an ordinary difference.
  for (int i = 0; i < source.size(); ++i) {
    if (in_query[i] < 0 || query.tokens[in_query[i]].key == source.tokens[i].key) continue;
    if (std::none_of(carried.begin(), carried.end(), [&](Carried c) { return c.stored == i; })) {
      unpair(i);
    }
  }
}

void Comparison::carry_currencies(const Segment& query) {
  const Segment &source = pair.source, &target = pair.target;
  for (int i = 0; i < source.size(); ++i) {
    if (in_query[i] >= 0 || !is_currency(source, i)) continue;
    const bool follows = i > 0 && source.cells[i - 1].twin;
    const int amount = follows ? i - 1 : i + 1;
    if (amount >= source.size() || in_query[amount] < 0 || !source.cells[amount].twin) continue;
    const int at = in_query[amount] + i - amount;
    if (at < 0 || at >= query.size() || in_source[at] >= 0 || !is_currency(query, at)) continue;
    for (int j = 0; j < target.size(); ++j) {
      const auto is_amount = [&](int k) {
        return k >= 0 && k < target.size() && target.cells[k].twin == source.cells[amount].twin;
      };
      if (target.tokens[j].key != source.tokens[i].key || words[j].carried >= 0) continue;
      if (!is_amount(j - 1) && !is_amount(j + 1)) continue;
      in_source[in_query[i] = at] = i;
      carried.push_back({i, at, j});
      words[j].carried = at;
      break;
    }
  }
}

void Comparison::find_differences(const Segment& query, const std::vector<Difference>& settled) {
  for (int i = 0, k = 0; i < pair.source.size() || k < query.size(); ++i, ++k) {
    Difference found{{i, i}, {k, k}};
    while (i < pair.source.size() && in_query[i] < 0) found.stored.end = ++i;
    while (k < query.size() && in_source[k] < 0) found.query.end = ++k;
    const bool needless = std::any_of(settled.begin(), settled.end(), [&](const Difference& span) {
      return within(pair.source, found.stored, span.stored) &&
             within(query, found.query, span.query);
    });
    if ((found.stored.size() || found.query.size()) && !needless) differences.push_back(found);
  }
}

void Comparison::judge_words(const PairAligner* aligner) {
  std::vector<int> difference_of(pair.source.size(), -1);
  for (int d = 0; d < length(differences); ++d) {
    for (int i = differences[d].stored.begin; i < differences[d].stored.end; ++i)
      difference_of[i] = d;
  }
  for (int j = 0; j < pair.target.size(); ++j) {
    const Cell& cell = pair.target.cells[j];
    TargetWord& word = words[j];
    if (cell.linked()) {
      word.difference = std::max(difference_of[cell.first], difference_of[cell.last]);
      const int stale_ends = (difference_of[cell.first] >= 0) + (difference_of[cell.last] >= 0);
      word.stale = 0.5F * static_cast<float>(stale_ends);
      word.fresh = 1 - word.stale;
    }
    if (word.carried >= 0) word = {0, 1, -1, word.carried};
    if (!aligner || cell.twin || word.carried >= 0 || (cell.linked() && is_term[cell.first]))
      continue;
    word.stale *= 0.5F;
    word.fresh *= 0.5F;
    for (int i = 0; i < pair.source.size(); ++i) {
      (difference_of[i] >= 0 ? word.stale : word.fresh) += 0.5F * aligner->posterior(1, j, i);
    }
  }
}

Piece Comparison::piece(const Query& query, int at) const {
  if (words[at].carried < 0) return Piece::of(pair.target, at);
  Piece piece = Piece::of(query.segment, words[at].carried);
  if (piece.word == kDecimal && pair.target.cells[at].word == kLocalised) piece.word = kLocalised;
  return piece;
}

}  // namespace paramatch::learning
