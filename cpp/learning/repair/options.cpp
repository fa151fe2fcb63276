#include "learning/repair/options.h"

#include <algorithm>
#include <bit>

#include "learning/repair/fit.h"
#include "learning/repair/layout.h"
#include "learning/repair/stored_order.h"

namespace paramatch::learning {
namespace {

// Of TargetWord::changed: the word is not inflected; it may go however far from a change.
constexpr float kLikelyChanged = 0.5F, kPossiblyChanged = 0.2F;
constexpr float kLikelyParticle = 0.3F;
constexpr int kWidest = 32;  // slots from an option's first to its last
constexpr int kMostHoles = 4;
constexpr size_t kUsualOptionsOfSlot = 8;

class OptionBuilder {
 public:
  OptionBuilder(Query& query, const Comparison& comparison, Options& out)
      : query_(query),
        statistics_(query.statistics),
        comparison_(comparison),
        source_(comparison.pair.source),
        target_(comparison.pair.target),
        fit_(query, comparison, out),
        out_(out),
        query_slot_(query.segment.size(), -1),
        target_slot_(target_.size(), -1),
        distance_(target_.size(), INT16_MAX) {}

  void build() {
    make_slots();
    out_.all.reserve(kUsualOptionsOfSlot * out_.slots.size());
    for (int j = 0; j < target_.size(); ++j) {
      if (target_slot_[j] >= 0) add_target_word(j);
    }
    places_.reserve(2 * out_.slots.size());
    for (int begin = 0; begin < query_.segment.size(); ++begin) place_phrases_from(begin);
    for (const Option& place : places_) add_phrase(place);
    add_particles();
    score_match();
  }

  void look_up_backwards() {
    make_slots();
    for (int begin = query_.segment.size(); begin-- > 0;) place_phrases_from(begin);
  }

 private:
  // Marks, values and the letters of lists call for agreement only in their next neighbours.
  bool has_words(const Difference& span) const {
    const auto has = [](const Segment& text, Range tokens) {
      return std::any_of(text.parts.begin() + tokens.begin, text.parts.begin() + tokens.end,
                         [&](const Subword& part) {
                           return part.kind == Kind::kWord &&
                                  (part.end - part.start > 2 ||
                                   character(text.text[part.start]).script != Script::kLetter);
                         });
    };
    return has(source_, span.stored) || has(query_.segment, span.query);
  }

  void make_slots() {
    const std::vector<Anchor> anchors = lay_out(query_, comparison_);
    out_.nearest.assign(target_.size(), 0);
    const auto approach = [&](int left, int right, int difference) {
      const int weakening =
          has_words(comparison_.differences[difference]) ? 0 : query_.width.reach - 1;
      for (int j = 0; j < target_.size(); ++j) {
        const int distance = std::max(left - j, j - right) + weakening;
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
        query_slot_[anchor->at] = length(out_.slots);
        out_.slots.push_back({true, anchor->at});
      }
      if (j == target_.size()) break;
      const TargetWord& word = comparison_.words[j];
      if (word.difference >= 0) approach(j, j, word.difference);
      if (fit_.goes(j)) continue;
      target_slot_[j] = length(out_.slots);
      out_.slots.push_back({false, j});
    }
    for (int at = 0; at < query_.segment.size(); ++at) {
      const int partner = comparison_.in_source[at];
      if (partner >= 0 && source_.tokens[partner].linked()) {
        query_slot_[at] = target_slot_[source_.tokens[partner].first];
      }
    }
  }

  std::array<Option::Neighbour, 2> neighbours(Range phrase) const {
    std::array<Option::Neighbour, 2> result{};
    for (const int side : {0, 1}) {
      const int right = side ? phrase.end : phrase.begin;
      if (right == 0 || right == query_.segment.size() ||
          !(fit_.differs(right - 1) || fit_.differs(right)))
        continue;
      const float inverted = inversion_before(right, query_, comparison_);
      result[side] = {query_slot_[side ? right : right - 1],
                      std::log(side ? 1 - inverted : inverted)};
    }
    return result;
  }

  void add_target_word(int j) {
    const TargetWord& word = comparison_.words[j];
    const CorpusToken& token = target_.tokens[j];
    const float unlinked = std::max(0.0F, 1 - word.changed - word.unchanged);
    const float rarity = statistics_.target_rarity(token.word);
    Option keep{Option::kKeep, target_slot_[j]};
    keep.target = j;
    keep.output = comparison_.output(query_, j);
    keep.features[kKept] = 1;
    keep.features[kKeptChanged] = word.changed;
    keep.features[kKeptUnlinked] = unlinked;
    keep.features[kKeptUnlinkedRarity] = unlinked * rarity;
    keep.features[kKeptUnexplained] = word.is_explained ? 0 : word.changed;
    keep.features[kKeptCalledFor] = word.is_called_for;
    const int at = token.linked() ? comparison_.in_query[token.first] : -1;
    if (at >= 0 && query_slot_[at] == keep.slot) keep.neighbours = neighbours({at, at + 1});
    out_.all.push_back(keep);
    const bool open = distance_[j] <= query_.width.reach || word.changed > kPossiblyChanged ||
                      token.word == kUnpairedValue ||
                      (statistics_.particles[token.word].dependence > kLikelyParticle &&
                       statistics_.ends_clause(target_.tokens, j + 1));
    if (!open || !statistics_.trained() || comparison_.differences.empty()) return;
    if (token.value_id || word.carried >= 0) return;

    keep.differences = only(out_.nearest[j]);
    Option drop = keep;
    drop.action = Option::kDrop;
    drop.neighbours = {};
    drop.features = {};
    drop.features[kDroppedUnchanged] = word.unchanged;
    drop.features[kDroppedRarity] = word.unchanged * rarity;
    drop.features[kCloseTouched] = keep.features[kCloseTouched] = fit_.should_stay(j);
    if (fit_.may_drop(j, distance_[j]) &&
        (distance_[j] <= query_.width.reach || token.word != kUnpairedValue))
      out_.all.push_back(drop);
    keep.action = Option::kInflect;
    keep.features[kOtherForm] = 1;
    for (const WordId form : statistics_.inflections[token.word]) {
      if (form == kBoundary || word.changed > kLikelyChanged) break;
      if (!query_.memories.has_target_word(form)) continue;
      keep.output = OutputWord::of(statistics_.vocabulary(), form);
      keep.output.is_inflection = true;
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
    return first - phrase.begin > query_.width.context || phrase.end - last > query_.width.context
               ? 0
               : mended;
  }

  void place_phrases_from(int begin) {
    const int longest = std::min(query_.segment.size(), begin + kMaxPhrase);
    for (Range phrase{begin, begin + 1}; phrase.end <= longest; ++phrase.end) {
      const DifferenceSet mended = mended_by(phrase);
      if (!mended) continue;
      place_phrase(phrase, mended);
      if (!query_.may_continue(phrase)) break;
    }
  }

  // Puts in `filled_` the slots of the phrase's words. False if they also serve other words.
  bool find_slots(Range phrase, Features& features) {
    filled_.clear();
    for (int at = phrase.begin; at < phrase.end; ++at) {
      if (fit_.differs(at)) {
        filled_.push_back(query_slot_[at]);
        continue;
      }
      const int partner = comparison_.in_source[at];
      if (partner < 0) return false;
      const CorpusToken& token = source_.tokens[partner];
      if (!token.linked() && is_value(token.word)) return false;
      ++features[kRetranslated];
      if (!token.linked()) features[kUnlinkedCovered] += statistics_.rarity(token.word);
      for (int j = token.first; j <= token.last; ++j) {
        const CorpusToken& word = target_.tokens[j];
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
      return query_.segment.parts[at].kind == Kind::kPlaceholder;
    };
    int at = phrase.begin;
    while (at < phrase.end && !is_placeholder(at)) ++at;
    if (at == phrase.end) return -1;
    for (--at; at >= 0; --at) {
      if (is_placeholder(at)) return query_slot_[at];
    }
    return -1;
  }

  void place_phrase(Range phrase, DifferenceSet mended) {
    Option option{Option::kTranslate, 0, 0};
    if (!find_slots(phrase, option.features)) return;
    const auto [lowest, highest] = std::ranges::minmax(filled_);
    if (highest - lowest >= kWidest) return;
    for (const int slot : filled_) option.filled |= uint64_t{1} << (slot - lowest);
    for (int slot = lowest; slot <= highest; ++slot) {
      const uint64_t bit = uint64_t{1} << (slot - lowest);
      const auto [in_query, j] = out_.slots[slot];
      if (!in_query && comparison_.words[j].unchanged < 0.5F && !fit_.stays(j))
        option.filled |= bit;
      if (!(option.filled & bit)) ++option.features[kHoles];
    }
    if (option.features[kHoles] > kMostHoles) return;
    option.slot = lowest;
    option.phrase = phrase;
    option.differences = mended;
    option.neighbours = neighbours(phrase);
    if (const int needed = slot_needed_by(phrase); needed < lowest) option.needs = needed;
    places_.push_back(option);
    query_.expect_translations(phrase);
  }

  void add_phrase(const Option& place) {
    const Range phrase = place.phrase;
    replaced_.clear();
    for (uint64_t rest = place.filled; rest; rest &= rest - 1) {
      const auto [in_query, j] = out_.slots[place.slot + std::countr_zero(rest)];
      if (!in_query) replaced_.push_back(j);
    }
    for (const Translation& translation : translations_of(phrase)) {
      if (!fit_.allows(phrase, translation, replaced_)) continue;
      Option added = place;
      added.translation = &translation;
      added.features += translation.features;
      fit_.weigh(added, replaced_);
      if (!translation.gap_at) {
        out_.all.push_back(added);
      } else if (fit_.differs(phrase.begin)) {
        add_around_target_words(added);
      }
    }
  }

  const std::vector<Translation>& translations_of(Range phrase) const {
    for (const Rebound& word : comparison_.rebound) {
      if (phrase == Range{word.at, word.at + 1}) return word.translations;
    }
    return query_.translations(phrase);
  }

  // A translation in two parts goes around some words that follow its slot, or that precede it.
  void add_around_target_words(const Option& option) {
    for (int first = std::max(0, option.slot - kMaxGap - 1); first <= option.slot + 1; ++first) {
      Option around = option;
      around.slot = std::min(first, option.slot);
      around.filled = uint64_t{1} << (option.slot - around.slot);
      around.neighbours = {};
      Translation joined = *option.translation;
      for (int slot = first, size = 0; slot < length(out_.slots) && size < kMaxGap; ++slot) {
        if (slot == option.slot && slot != first) continue;
        const auto [in_query, j] = out_.slots[slot];
        if (in_query || target_.parts[j].kind != Kind::kWord) break;
        joined.words.insert(joined.words.begin() + joined.gap_at + size++,
                            OutputWord::of(target_, j));
        around.filled |= uint64_t{1} << (slot - around.slot);
        around.features += std::ranges::find(out_.all, j, &Option::target)->features;
        around.features[kGapWords] =
            static_cast<float>(size - 1 + std::max(0, option.slot - 1 - slot));
        around.translation = &out_.composed.emplace_back(joined);
        out_.all.push_back(around);
      }
    }
  }

  // Offers the particles that a clause's words may call for, before the mark that ends it.
  void add_particles() {
    const size_t options = out_.all.size();
    for (int j = 0, first = 0; j < target_.size() && !comparison_.differences.empty(); ++j) {
      if (!statistics_.ends_clause(target_.tokens, j) || target_slot_[j] < 0) continue;
      std::vector<WordId> offered;
      for (size_t k = 0; k < options; ++k) {
        const int slot = out_.all[k].slot;
        if (slot < first || slot >= target_slot_[j]) continue;
        if (out_.all[k].action != Option::kTranslate && distance_[j] > query_.width.reach) continue;
        const DifferenceSet cause = out_.all[k].differences;
        std::vector<WordId> particles;
        for (const OutputWord& output : out_.all[k].words()) {
          const ParticleUse& use = statistics_.particles[output.word];
          if (use.demand == 0 || !(use.is_separable || out_.all[k].action == Option::kTranslate))
            continue;
          std::ranges::copy_if(use.particles, std::back_inserter(particles), [&](WordId particle) {
            return particle != kBoundary && fit_.allows_particle(particle, output);
          });
        }
        for (const WordId particle : particles) {
          if (!query_.memories.has_target_word(particle) || std::ranges::count(offered, particle))
            continue;
          offered.push_back(particle);
          add_particle(particle, j, cause ? cause : only(out_.nearest[j]));
        }
      }
      first = target_slot_[j] + 1;
    }
  }

  void add_particle(WordId particle, int j, DifferenceSet cause) {
    OutputWord added = OutputWord::of(statistics_.vocabulary(), particle);
    added.is_inflection = true;  // of its verb
    Option option{Option::kAddParticle, target_slot_[j]};
    option.target = j;
    option.translation =
        &out_.composed.emplace_back(Translation{{added, OutputWord::of(target_, j)}});
    option.differences = cause;
    option.features = std::ranges::find(out_.all, j, &Option::target)->features;
    option.features[kAddedParticle] = option.features[kNewWords] = 1;
    out_.all.push_back(option);
  }

  void score_match() {
    for (const Difference& difference : comparison_.differences) {
      out_.fixed[kDiffering] += static_cast<float>(difference.query.size());
      out_.fixed[kRemoved] += static_cast<float>(difference.stored.size());
    }
    for (int i = 0; i < source_.size(); ++i) {
      if (comparison_.in_query[i] < 0 || source_.tokens[i].linked()) continue;
      out_.fixed[kNotRendered] += statistics_.rarity(source_.tokens[i].word);
    }
  }

  Query& query_;
  const Statistics& statistics_;
  const Comparison& comparison_;
  const Segment &source_, &target_;
  Fit fit_;
  Options& out_;
  std::vector<Option> places_;  // where each phrase would go, with no translation yet
  std::vector<int> query_slot_, target_slot_, distance_, filled_, replaced_;
};

}  // namespace

Options::Options(Query& query, const Comparison& comparison, Manner manner)
    : is_close(comparison.is_close),
      is_careful(manner == kCareful),
      has_final_mark(comparison.keeps_final_mark(query.segment)) {
  OptionBuilder(query, comparison, *this).build();
}

void Options::look_up_backwards(Query& query, const Comparison& comparison) {
  Options unused;
  OptionBuilder(query, comparison, unused).look_up_backwards();
}

}  // namespace paramatch::learning
