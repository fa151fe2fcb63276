#include "learning/checking/negation_pairs.h"

#include "learning/checking/lexical.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceAsTranslation = 0.45F;
constexpr float kUsualTranslation = 0.05F, kLeastChanceIfUsual = 0.2F;
constexpr float kFewestLinksIfSpokenFor = 3;
constexpr int kFarthestNegatedWord = 2;  // tokens from its negation
constexpr float kNearDistance = 4;       // tokens, within which place says little
constexpr float kFarDistance = 12, kLeastChanceIfFar = 0.15F;

using Group = std::vector<int>;  // the words of one negation

bool is_idle(const Segment& text, int at) {
  return std::ranges::any_of(text.idle_negations,
                             [&](Range idle) { return idle.contains(text.parts[at].start); });
}

// Where it is unclear whether two words are one negation, as in "ni ... ni", a side needs one
// counterpart for them and offers two.
enum class Role { kNeeds, kOffers };

std::vector<Group> negations_of(const Statistics& statistics, const SegmentPair& pair,
                                const Coverage& coverage, int side, Role role) {
  const Segment& text = side_of(pair, side);
  // The "ne" of "ne peut, dès lors, pas" or "aucun ... ne". The memory has few, as most are joined.
  const auto lacks_second_part = [&](int at) {
    return statistics.vocabulary().is_first_part(text.parts[at].key);
  };
  const auto are_one = [&](int last, int at) {
    const WordId first = text.tokens[last].word, second = text.tokens[at].word;
    if (at == last + 1) return true;
    if (!statistics.trained()) return at - last <= kNegationReach;
    if (role == Role::kNeeds && side == kSource && at - last <= kWidestNegation &&
        lacks_second_part(last) != lacks_second_part(at) && text.parts[last].first_part < 0 &&
        text.parts[at].first_part < 0)
      return true;
    return statistics.negations.go_together(side, first, second) &&
           (role == Role::kNeeds ? at - last <= kWidestNegation
                                 : at - last <= kNegationReach && first != second);
  };
  std::vector<Group> groups;
  for (int at = 0; at < text.size(); ++at) {
    if (!coverage[side][at].is_negation || is_idle(text, at)) continue;
    if (groups.empty() || !are_one(groups.back().back(), at)) groups.emplace_back();
    groups.back().push_back(at);
  }
  return groups;
}

// The "non" of "non alignés" belongs to "unaligned", and "nul" to "zero", so neither can also stand
// for a "not". Precondition: the target's negations have their partners.
bool belongs_to_a_word(const Group& of_target, const Statistics& statistics,
                       const SegmentPair& pair, const Coverage& coverage) {
  const Lexical lexical(statistics);
  const int first = of_target.front(), next = of_target.back() + 1;
  for (int i = 0; i < pair.source.size(); ++i) {
    const int partner = coverage[kSource][i].partner;
    if (partner != first && partner != next) continue;
    // "Nie ma" is "there is no", and so does not belong to "there" alone.
    const bool is_small = statistics.is_omissible(kSource, pair.source.tokens[i].word);
    if (lexical.negations_near(pair.source, i, is_small ? kFarthestNegatedWord : 1) > 0) continue;
    if (partner == first ? coverage[kTarget][first].partner == i
                         : lexical.needs_negation(kTarget, pair.source.tokens[i].word,
                                                  pair.target.tokens[next].word))
      return true;
  }
  return false;
}

// Links are counted by stems, and so say little of one form among many.
bool is_rare_form(const Statistics& statistics, int side, WordId word) {
  return 2 * static_cast<float>(statistics.count(Side(side), word)) <
         statistics.lexicon.linked[side][statistics.vocabulary().stem(word)];
}

struct Offer {
  float cost;
  const Group* negation;
  int partner;
  int counterpart;  // the first word of the partner's negation, or the partner
};

// The nearest come first, and those that the lexicon links most.
std::vector<Offer> offers_for(const std::vector<Group>& negations, const Statistics& statistics,
                              const SegmentPair& pair, const Coverage& coverage, int side,
                              bool is_counted) {
  const Sentence own = side_of(pair, side).tokens, other = side_of(pair, 1 - side).tokens;
  const LexicalModel& lexicon = statistics.lexicon;
  const auto distance = [&](int at, int j) {
    return static_cast<float>(std::abs(j * own.size / other.size - at));
  };
  // The "non" of a "non-respect" that is far off does not stand for "does not comply".
  const auto is_stray = [&](int at, int j) {
    if (!statistics.trained() || distance(at, j) <= kFarDistance) return false;
    if (side == kSource)
      return statistics.chances(own[at].word, other[j].word).forward < kLeastChanceIfFar;
    // What translates a "no" is not new, though it may mostly have other sources.
    const auto chances = statistics.chances(other[j].word, own[at].word);
    return std::max(chances.forward, chances.backward) < kLeastChanceIfFar;
  };
  const auto cost = [&](int at, int j) {
    const WordId stem = statistics.vocabulary().stem(own[at].word),
                 other_stem = statistics.vocabulary().stem(other[j].word);
    const float likeness = (lexicon.count(side, stem, other_stem) + 1) /
                           (lexicon.linked[side][stem] + lexicon.linked[1 - side][other_stem] + 2);
    return (distance(at, j) + kNearDistance) / std::sqrt(likeness);
  };
  std::vector<int> counterparts(other.size, -1);
  for (const Group& group : negations_of(statistics, pair, coverage, 1 - side, Role::kOffers)) {
    if (side == kSource && belongs_to_a_word(group, statistics, pair, coverage)) continue;
    for (const int j : group) counterparts[j] = group.front();
  }
  std::vector<bool> is_free(other.size);
  for (int j = 0; j < other.size; ++j) {
    is_free[j] = !coverage[1 - side][j].is_negation &&
                 !is_spoken_for(statistics, pair, coverage, 1 - side, j);
  }
  std::vector<Offer> offers;
  for (const Group& negation : negations) {
    for (const int at : negation) {
      for (int j = 0; j < other.size; ++j) {
        if (counterparts[j] >= 0) {
          if (!is_stray(at, j)) offers.push_back({cost(at, j), &negation, j, counterparts[j]});
        } else if (is_free[j] &&
                   carries_negation(statistics, side, own, at, other[j].word,
                                    side_of(pair, 1 - side).spelling(j), is_counted)) {
          offers.push_back({cost(at, j), &negation, j, j});
        }
      }
    }
  }
  std::ranges::stable_sort(offers, {}, &Offer::cost);
  return offers;
}

}  // namespace

bool is_spoken_for(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                   int side, int at) {
  const int partner = coverage[side][at].partner;
  if (partner < 0 || coverage[1 - side][partner].is_negation) return false;
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  if (are_cognates(own.spelling(at), other.spelling(partner))) return true;
  const WordId word = own.tokens[at].word, stem = statistics.vocabulary().stem(word),
               other_stem = statistics.vocabulary().stem(other.tokens[partner].word);
  if (is_rare_form(statistics, side, word) &&
      (statistics.negations.of_word(side, word).all > 0 ||
       statistics.negations.has_negating_affix(statistics, Side(side), word, own.spelling(at))))
    return false;
  return statistics.lexicon.count(side, stem, other_stem) >= kFewestLinksIfSpokenFor &&
         coverage[1 - side][partner].is_content &&
         statistics.negations.of_link(side, stem, other_stem).all == 0;
}

bool carries_negation(const Statistics& statistics, int side, Sentence own, int at, WordId word,
                      TextView spelling, bool is_counted) {
  const Negations& negations = statistics.negations;
  const Vocabulary& vocabulary = statistics.vocabulary();
  if (word != kUnknown && !vocabulary.is_word(word)) return false;
  if (negations.has_negating_affix(statistics, Side(1 - side), word, spelling)) return true;
  if (word == kUnknown) return false;
  const WordId stem = vocabulary.stem(word), negation = vocabulary.stem(own[at].word);
  const LexicalModel& lexicon = statistics.lexicon;
  // "Only" has other sources too, but is a usual translation of "ne".
  const auto is_usual = [&] {
    return lexicon.chance(lexicon.count(side, negation, stem), side, negation) >= kUsualTranslation;
  };
  const float alone = negations.of_word(1 - side, word).chance(is_counted);
  if (alone >= kLeastChanceAlone || (alone >= kLeastChanceIfUsual && is_usual())) return true;
  if (statistics.is_function_word(Side(1 - side), word)) return false;
  for (auto [k, end] = around(own, at, kFarthestNegatedWord); k < end; ++k) {
    const auto uses = negations.of_link(1 - side, stem, vocabulary.stem(own[k].word));
    if (!negations.has(side, own[k].word) && uses.chance(is_counted) >= kLeastChanceAsTranslation)
      return true;
  }
  return false;
}

void cover_negations(const Statistics& statistics, const SegmentPair& pair, bool is_counted,
                     Coverage& coverage) {
  for (const int side : {kTarget, kSource}) {
    const auto negations = negations_of(statistics, pair, coverage, side, Role::kNeeds);
    if (negations.empty()) continue;
    std::vector<bool> taken(coverage[1 - side].size());
    for (const Offer& offer : offers_for(negations, statistics, pair, coverage, side, is_counted)) {
      if (taken[offer.counterpart] || coverage[side][offer.negation->front()].is_covered) continue;
      taken[offer.counterpart] = true;
      for (const int at : *offer.negation)
        coverage[side][at].is_covered = true, coverage[side][at].partner = offer.partner;
    }
  }
}

}  // namespace paramatch::learning
