#include "proposal.h"

#include <algorithm>
#include <utility>

namespace paramatch::learning {
namespace {

constexpr int kOtherGuesses = 4;
constexpr float kTemperature = 0.7F;

// Cuts a path into changes at the words that it keeps.
class Cutter {
 public:
  Cutter(const Query& query, const Comparison& comparison, const Choices& choices)
      : query_(query), comparison_(comparison), choices_(choices) {
    for (int d = 0; d < length(comparison.differences) && d < 64; ++d)
      changes_.push_back({only(d)});
  }

  std::vector<Change> cut(const Path& path, const std::vector<Scores>& steps) {
    int next_word = 0;
    size_t first = 0;
    for (size_t k = 0; k <= path.size(); ++k) {
      if (k < path.size() && path[k]->action != Choice::kKeep) continue;
      const int kept = k < path.size() ? path[k]->target : comparison_.pair.target.size();
      if (first < k || next_word < kept) {
        add_stretch({next_word, kept}, std::span(path).subspan(first, k - first), &steps[first]);
      }
      next_word = kept + 1;
      first = k + 1;
    }
    for (Change& change : changes_) describe(change);
    return std::move(changes_);
  }

 private:
  // The one change that holds all these differences.
  Change& joined(DifferenceSet differences) {
    const auto involved = [&](const Change& change) { return change.differences & differences; };
    const auto kept = std::ranges::find_if(changes_, involved) - changes_.begin();
    for (auto k = std::ssize(changes_) - 1; k > kept; --k) {
      if (!involved(changes_[k])) continue;
      Change &into = changes_[kept], &from = changes_[k];
      into.differences |= from.differences;
      into.hunks.insert(into.hunks.end(), from.hunks.begin(), from.hunks.end());
      into.scores += from.scores;
      changes_.erase(changes_.begin() + k);
    }
    return changes_[kept];
  }

  bool same(const Piece& piece, int j) const {
    const Segment& target = comparison_.pair.target;
    const int carried = comparison_.words[j].carried;
    if (carried >= 0) return piece.segment == &query_.segment && piece.at == carried;
    if (piece.identity != target.identity(j)) return false;
    if (!piece.segment || !target.tokens[j].literal()) return true;
    // 1.5 and 15 have one identity.
    const uint64_t key = piece.segment->tokens[piece.at].key;
    const int link = target.cells[j].linked() ? target.cells[j].first : -1;
    return key == target.tokens[j].key ||
           (link >= 0 && key == comparison_.pair.source.tokens[link].key);
  }

  void add_stretch(Range old, std::span<const Choice* const> path, const Scores* steps) {
    DifferenceSet differences = 0;
    std::vector<std::pair<Piece, const Choice*>> pieces;
    for (const Choice* choice : path) {
      differences |= choice->differences;
      for (const Piece& piece : choice->pieces()) pieces.emplace_back(piece, choice);
      if (choice->action == Choice::kTranslate) translations_.push_back(choice);
    }
    for (int j = old.begin; j < old.end; ++j) differences |= only(choices_.nearest[j]);
    Change& change = joined(differences);
    for (size_t k = 0; k < path.size(); ++k) change.scores += steps[k];

    const std::vector<int> partners = pair_up(length(pieces), old.size(), [&](int k, int j) {
      return same(pieces[k].first, old.begin + j) ? 2 : 0;
    });
    Hunk hunk{{old.begin, old.begin}, {}, differences};
    for (int k = 0; k <= length(pieces); ++k) {
      if (k < length(pieces) && partners[k] < 0) {
        add_piece(hunk, pieces[k].first, *pieces[k].second);
        continue;
      }
      hunk.target.end = k < length(pieces) ? old.begin + partners[k] : old.end;
      const int next = hunk.target.end + 1;
      if (hunk.target.size() || !hunk.pieces.empty()) change.hunks.push_back(std::move(hunk));
      hunk = {{next, next}, {}, differences};
    }
  }

  static void add_piece(Hunk& hunk, const Piece& piece, const Choice& choice) {
    hunk.pieces.push_back(piece);
    if (choice.action != Choice::kTranslate) return;
    if (!hunk.phrase.size()) hunk.phrase = choice.phrase;
    hunk.phrase = {std::min(hunk.phrase.begin, choice.phrase.begin),
                   std::max(hunk.phrase.end, choice.phrase.end)};
    if (hunk.unit == kNoUnit) hunk.unit = choice.translation->unit;
    hunk.glossary |= choice.scores[kGlossary] > 0;
  }

  void describe(Change& change) const {
    const Knowledge& knowledge = query_.knowledge;
    const Segment& source = comparison_.pair.source;
    change.only_terms = true;
    for (const Choice* choice : translations_) {
      if (!(choice->differences & change.differences)) continue;
      const Scores& scores = choice->scores;
      change.from_glossary |= scores[kGlossary] > 0;
      change.only_terms &= scores[kGlossary] > 0;
      if (scores[kPhrase] > 0) {
        change.least_forward = std::min(change.least_forward, scores[kForward]);
        change.least_count = std::min(change.least_count, scores[kLogCount]);
      } else if (scores[kCopiedWord] > 0 || scores[kSkippedRarity] > 0.5F) {
        change.untranslated.push_back(choice->phrase.begin);
      }
    }
    for (int d = 0; d < length(comparison_.differences); ++d) {
      if (!(only(d) & change.differences)) continue;
      const auto [stored, query] = comparison_.differences[d];
      change.stored_words += stored.size();
      change.query_words += query.size();
      for (int i = stored.begin; i < stored.end; ++i) {
        const float rarity = knowledge.rarity(source.cells[i].word);
        change.stored_rarity += rarity;
        change.unlinked_rarity += source.cells[i].linked() ? 0 : rarity;
        change.only_terms &= comparison_.is_term[i];
      }
      for (int at = query.begin; at < query.end; ++at) {
        change.query_rarity += knowledge.rarity(query_.segment.cells[at].word);
        change.literals += query_.segment.tokens[at].literal();
      }
    }
    change.only_terms &= change.from_glossary && change.stored_words > 0;
    for (const Hunk& hunk : change.hunks) describe(hunk, change);
  }

  void describe(const Hunk& hunk, Change& change) const {
    change.old_words += hunk.target.size();
    change.new_words += length(hunk.pieces);
    std::vector<Word> old, fresh;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      change.stale += comparison_.words[j].stale;
      change.fresh += comparison_.words[j].fresh;
      old.push_back(comparison_.pair.target.cells[j].word);
    }
    for (const Piece& piece : hunk.pieces) fresh.push_back(piece.word);
    change.old_fluency += fluency(hunk.target, std::move(old));
    change.new_fluency += fluency(hunk.target, std::move(fresh));
  }

  // The language model's logarithm for `words` in this place, and for the word after them.
  float fluency(Range place, std::vector<Word> words) const {
    const Segment& target = comparison_.pair.target;
    const auto word_at = [&](int j) -> Word {
      return j >= 0 && j < target.size() ? Word{target.cells[j].word} : Word{kBoundary};
    };
    words.push_back(word_at(place.end));
    Word first = word_at(place.begin - 2), second = word_at(place.begin - 1);
    float sum = 0;
    for (const Word word : words) {
      sum += query_.knowledge.ngrams.score(first, second, word).log_chance;
      first = std::exchange(second, word);
    }
    return sum;
  }

  const Query& query_;
  const Comparison& comparison_;
  const Choices& choices_;
  std::vector<Change> changes_;
  std::vector<const Choice*> translations_;
};

}  // namespace

Proposal::Proposal(Query& query, const Comparison& comparison, float similar)
    : similarity(similar),
      query_size(query.segment.size()),
      source_size(comparison.pair.source.size()),
      parts_(comparison.pair.target.identities()) {
  stored = whole_words(parts_);
  for (const Carried& literal : comparison.carried) {
    parts_[literal.target] = query.segment.identity(literal.query);
  }
  carried = whole_words(parts_);
  guesses = {carried};
  score = -1e4F;
  if (!comparison.pair.aligned || query_size > kMaxTokens) return;
  if (!query.knowledge.trained() && query.terms.empty()) return;
  const Choices choices(query, comparison);
  const Decoder decoder(query, choices);
  if (!decoder.finished()) return;
  const Path best = decoder.best();
  const std::vector<Scores> steps = decoder.steps(best);
  scores = choices.fixed;
  for (const Scores& step : steps) scores += step;
  score = scores.dot(query.weights);
  if (comparison.differences.empty()) return;
  guesses = {identities(best)};
  for (int k = 0; k < kOtherGuesses; ++k)
    guesses.push_back(identities(decoder.sample(kTemperature, k)));
  changes = Cutter(query, comparison, choices).cut(best, steps);
}

Sequence Proposal::patched(std::vector<const Hunk*> hunks) const {
  std::ranges::sort(hunks, {}, [](const Hunk* hunk) { return hunk->target.begin; });
  Sequence result;
  result.reserve(parts_.size() + 16);
  int done = 0;
  for (const Hunk* hunk : hunks) {
    result.insert(result.end(), parts_.begin() + done, parts_.begin() + hunk->target.begin);
    for (const Piece& piece : hunk->pieces) result.push_back(piece.identity);
    done = hunk->target.end;
  }
  result.insert(result.end(), parts_.begin() + done, parts_.end());
  return whole_words(std::move(result));
}

}  // namespace paramatch::learning
