#include "choices.h"

#include <algorithm>
#include <bit>

#include "layout.h"

namespace paramatch::learning {
namespace {

constexpr float kSurelyStale = 0.8F;
constexpr int kWidest = 32;  // slots from a choice's first to its last
constexpr int kMostHoles = 4;

class Builder {
 public:
  Builder(Query& query, const Comparison& comparison, Choices& out)
      : query_(query),
        knowledge_(query.knowledge),
        comparison_(comparison),
        source_(comparison.pair.source),
        target_(comparison.pair.target),
        out_(out),
        query_slot_(query.segment.size(), -1),
        difference_of_(query.segment.size(), -1),
        target_slot_(target_.size(), -1),
        distance_(target_.size(), INT16_MAX) {}

  void build() {
    make_slots();
    for (int j = 0; j < target_.size(); ++j) {
      if (target_slot_[j] >= 0) add_target_word(j);
    }
    for (int begin = 0; begin < query_.segment.size(); ++begin) add_phrases_from(begin);
    add_closers();
    score_match();
  }

 private:
  bool differs(int at) const {
    return at >= 0 && at < length(difference_of_) && difference_of_[at] >= 0;
  }

  bool ends_clause(int j) const {
    return j == target_.size() || knowledge_.brackets[target_.cells[j].word].ends_clause;
  }

  void make_slots() {
    const std::vector<Anchor> anchors = lay_out(query_, comparison_);
    out_.nearest.assign(target_.size(), 0);
    const auto approach = [&](int left, int right, int difference) {
      for (int j = 0; j < target_.size(); ++j) {
        const int distance = std::max(left - j, j - right);
        if (distance >= distance_[j]) continue;
        distance_[j] = distance;
        out_.nearest[j] = difference;
      }
    };
    auto anchor = anchors.begin();
    for (int j = 0; j <= target_.size(); ++j) {
      for (; anchor != anchors.end() && anchor->before == j; ++anchor) {
        approach(j, j - 1, anchor->difference);
        if (anchor->at < 0) continue;
        difference_of_[anchor->at] = anchor->difference;
        query_slot_[anchor->at] = length(out_.slots);
        out_.slots.push_back({true, anchor->at});
      }
      if (j == target_.size()) break;
      const TargetWord& word = comparison_.words[j];
      if (word.difference >= 0) approach(j, j, word.difference);
      if (word.stale >= kSurelyStale) continue;
      target_slot_[j] = length(out_.slots);
      out_.slots.push_back({false, j});
    }
    for (int at = 0; at < query_.segment.size(); ++at) {
      const int partner = comparison_.in_source[at];
      if (partner >= 0 && source_.cells[partner].linked()) {
        query_slot_[at] = target_slot_[source_.cells[partner].first];
      }
    }
  }

  std::array<Choice::Neighbour, 2> neighbours(Range phrase) const {
    std::array<Choice::Neighbour, 2> result{};
    const std::vector<Cell>& cells = query_.segment.cells;
    for (const int side : {0, 1}) {
      const int right = side ? phrase.end : phrase.begin;
      if (right == 0 || right == length(cells) || !(differs(right - 1) || differs(right))) continue;
      const float inverted = knowledge_.order.inversion(cells[right - 1].word, cells[right].word);
      result[side] = {query_slot_[side ? right : right - 1],
                      std::log(side ? 1 - inverted : inverted)};
    }
    return result;
  }

  void add_target_word(int j) {
    const TargetWord& word = comparison_.words[j];
    const Cell& cell = target_.cells[j];
    const float loose = std::max(0.0F, 1 - word.stale - word.fresh);
    const float rarity = knowledge_.target_rarity(cell.word);
    Choice keep{Choice::kKeep, target_slot_[j]};
    keep.target = j;
    keep.piece = comparison_.piece(query_, j);
    keep.scores[kKept] = 1;
    keep.scores[kKeptStale] = word.stale;
    keep.scores[kKeptLoose] = loose;
    keep.scores[kKeptLooseRarity] = loose * rarity;
    const int at = cell.linked() ? comparison_.in_query[cell.first] : -1;
    if (at >= 0 && query_slot_[at] == keep.slot) keep.neighbours = neighbours({at, at + 1});
    out_.all.push_back(keep);
    const bool open = distance_[j] <= query_.effort.reach || word.stale > 0.2F ||
                      cell.word == kStray ||
                      (knowledge_.brackets[cell.word].dependence > 0.3F && ends_clause(j + 1));
    if (!open || !knowledge_.trained() || comparison_.differences.empty()) return;
    if (cell.twin || word.carried >= 0) return;

    keep.differences = only(out_.nearest[j]);
    Choice drop = keep;
    drop.action = Choice::kDrop;
    drop.neighbours = {};
    drop.scores = {};
    drop.scores[kDroppedFresh] = word.fresh;
    drop.scores[kDroppedRarity] = word.fresh * rarity;
    if (distance_[j] <= query_.effort.reach || cell.word != kStray) out_.all.push_back(drop);
    keep.action = Choice::kInflect;
    keep.scores[kOtherForm] = 1;
    for (const Word form : knowledge_.forms[cell.word]) {
      if (form == kBoundary || word.stale > 0.5F) break;
      const Vocabulary& vocabulary = knowledge_.vocabulary();
      keep.piece = {form, vocabulary.identity(form),     nullptr,
                    0,    vocabulary.usual_casing(form), std::nullopt};
      out_.all.push_back(keep);
    }
  }

  // The differences that a phrase would mend: its own, and deletions that it spans or touches.
  DifferenceSet mended_by(Range phrase) const {
    DifferenceSet mended = 0;
    int first = phrase.end, last = phrase.begin;
    for (int d = 0; d < length(comparison_.differences); ++d) {
      const Range span = comparison_.differences[d].query;
      const bool touched = !span.size() && span.begin >= phrase.begin && span.begin <= phrase.end;
      if (!touched && !span.overlaps(phrase)) continue;
      mended |= only(d);
      first = std::min(first, span.begin);
      last = std::max(last, span.end);
    }
    return first - phrase.begin > query_.effort.context || phrase.end - last > query_.effort.context
               ? 0
               : mended;
  }

  void add_phrases_from(int begin) {
    const int longest = std::min(query_.segment.size(), begin + kMaxPhrase);
    for (Range phrase{begin, begin + 1}; phrase.end <= longest; ++phrase.end) {
      const DifferenceSet mended = mended_by(phrase);
      if (!mended) continue;
      add_phrase(phrase, mended);
      if (!query_.may_continue(phrase)) break;
    }
  }

  // Puts in `filled_` the slots of the phrase's words. False if they also serve other words.
  bool find_slots(Range phrase, Scores& scores) {
    filled_.clear();
    for (int at = phrase.begin; at < phrase.end; ++at) {
      if (differs(at)) {
        filled_.push_back(query_slot_[at]);
        continue;
      }
      const int partner = comparison_.in_source[at];
      if (partner < 0) return false;
      const Cell& cell = source_.cells[partner];
      if (!cell.linked() && is_literal(cell.word)) return false;
      ++scores[kRetranslated];
      if (!cell.linked()) scores[kUnlinkedCovered] += knowledge_.rarity(cell.word);
      for (int j = cell.first; j <= cell.last; ++j) {
        const Cell& word = target_.cells[j];
        if (target_slot_[j] < 0 || partner < word.first || partner > word.last) continue;
        for (const int end : {comparison_.in_query[word.first], comparison_.in_query[word.last]}) {
          if (end >= 0 && !phrase.contains(end)) return false;
        }
        filled_.push_back(target_slot_[j]);
      }
    }
    return !filled_.empty();
  }

  // Placeholders keep their order, since printf fills them in order.
  int slot_needed_by(Range phrase) const {
    const auto is_placeholder = [&](int at) {
      return query_.segment.tokens[at].kind == Kind::kPlaceholder;
    };
    int at = phrase.begin;
    while (at < phrase.end && !is_placeholder(at)) ++at;
    if (at == phrase.end) return -1;
    for (--at; at >= 0; --at) {
      if (is_placeholder(at)) return query_slot_[at];
    }
    return -1;
  }

  void add_phrase(Range phrase, DifferenceSet mended) {
    Choice choice{Choice::kTranslate, 0, 0};
    if (!find_slots(phrase, choice.scores)) return;
    const auto [lowest, highest] = std::ranges::minmax(filled_);
    if (highest - lowest >= kWidest) return;
    for (const int slot : filled_) choice.filled |= uint64_t{1} << (slot - lowest);
    replaced_.clear();
    for (int slot = lowest; slot <= highest; ++slot) {
      const uint64_t bit = uint64_t{1} << (slot - lowest);
      const auto [in_query, j] = out_.slots[slot];
      if (!in_query && comparison_.words[j].fresh < 0.5F) choice.filled |= bit;
      if (!(choice.filled & bit)) {
        ++choice.scores[kHoles];
      } else if (!in_query) {
        replaced_.push_back(j);
      }
    }
    if (choice.scores[kHoles] > kMostHoles) return;
    choice.slot = lowest;
    choice.phrase = phrase;
    choice.differences = mended;
    choice.neighbours = neighbours(phrase);
    if (const int needed = slot_needed_by(phrase); needed < lowest) choice.needs = needed;
    for (const Translation& translation : query_.translations(phrase)) {
      const bool unlearned = !translation.scores[kPhrase] && !translation.scores[kGlossary];
      if (unlearned && !differs(phrase.begin)) continue;
      Choice& added = out_.all.emplace_back(choice);
      added.translation = &translation;
      added.scores += translation.scores;
      compare_with_target(added);
    }
  }

  void compare_with_target(Choice& choice) const {
    const auto has = [&](Word word) {
      return std::ranges::any_of(choice.pieces(), [&](const Piece& p) { return p.word == word; });
    };
    for (const int j : replaced_) {
      if (!has(target_.cells[j].word)) choice.scores[kReplaced] += comparison_.words[j].fresh;
    }
    for (const Piece& piece : choice.pieces()) {
      for (int j = 0; j < target_.size(); ++j) {
        if (target_slot_[j] >= 0 || target_.cells[j].word != piece.word) continue;
        choice.scores[kReused] += 0.5F + knowledge_.target_rarity(piece.word);
        break;
      }
    }
  }

  // Offers the particles that a clause's words may call for, before the mark that ends it.
  void add_closers() {
    const size_t choices = out_.all.size();
    for (int j = 0, first = 0; j < target_.size() && !comparison_.differences.empty(); ++j) {
      if (!ends_clause(j) || target_slot_[j] < 0) continue;
      std::vector<Word> offered;
      for (size_t k = 0; k < choices; ++k) {
        const int slot = out_.all[k].slot;
        if (slot < first || slot >= target_slot_[j]) continue;
        if (out_.all[k].action != Choice::kTranslate && distance_[j] > query_.effort.reach)
          continue;
        const DifferenceSet cause = out_.all[k].differences;
        std::vector<Word> closers;
        for (const Piece& piece : out_.all[k].pieces()) {
          std::ranges::copy(knowledge_.brackets[piece.word].closers, std::back_inserter(closers));
        }
        for (const Word closer : closers) {
          if (closer == kBoundary || std::ranges::count(offered, closer)) continue;
          offered.push_back(closer);
          add_closer(closer, j, cause ? cause : only(out_.nearest[j]));
        }
      }
      first = target_slot_[j] + 1;
    }
  }

  void add_closer(Word closer, int j, DifferenceSet cause) {
    const Piece particle{closer, closer, nullptr, 0, Casing::kLower, std::nullopt};
    Choice choice{Choice::kClose, target_slot_[j]};
    choice.target = j;
    choice.translation =
        &out_.closings.emplace_back(Translation{{particle, Piece::of(target_, j)}, {}});
    choice.differences = cause;
    choice.scores = std::ranges::find(out_.all, j, &Choice::target)->scores;
    choice.scores[kAddedCloser] = choice.scores[kNewWords] = 1;
    out_.all.push_back(choice);
  }

  void score_match() {
    for (const Difference& difference : comparison_.differences) {
      out_.fixed[kDiffering] += static_cast<float>(difference.query.size());
      out_.fixed[kRemoved] += static_cast<float>(difference.stored.size());
    }
    for (int i = 0; i < source_.size(); ++i) {
      if (comparison_.in_query[i] < 0 || source_.cells[i].linked()) continue;
      out_.fixed[kNotRendered] += knowledge_.rarity(source_.cells[i].word);
    }
  }

  Query& query_;
  const Knowledge& knowledge_;
  const Comparison& comparison_;
  const Segment &source_, &target_;
  Choices& out_;
  std::vector<int> query_slot_, difference_of_, target_slot_, distance_, filled_, replaced_;
};

}  // namespace

Choices::Choices(Query& query, const Comparison& comparison) {
  all.reserve(128);
  Builder(query, comparison, *this).build();
}

}  // namespace paramatch::learning
