// How the memory translates a phrase of the query, from a sample of its occurrences.
#include <algorithm>

#include "query.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMostTallies = 12;
constexpr float kNeighbourhood = 300;  // units that probably come from the same document

// Where the phrase has the twin of a target's literal, or -1.
int twin_in(Cells source, Range phrase, const Cell& literal) {
  if (!literal.twin) return -1;
  if (literal.linked() && phrase.contains(literal.first)) return literal.first;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    if (source[i].twin == literal.twin) return i;
  }
  return -1;
}

// A hash of the translation, or nothing unless it has each of the phrase's literals once.
std::optional<Hash> wording_of(Cells source, Cells target, Range phrase, Range translation) {
  unsigned missing = 0;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    missing |= unsigned{is_literal(source[i].word)} << (i - phrase.begin);
  }
  Hash hash = 0;
  for (int j = translation.begin; j < translation.end; ++j) {
    hash = hash * 0x9E3779B97F4A7C15ULL + target[j].word + 1;
    if (!is_literal(target[j].word)) continue;
    const int twin = twin_in(source, phrase, target[j]) - phrase.begin;
    if (twin < 0 || !(missing >> twin & 1)) return std::nullopt;
    missing ^= 1U << twin;
    hash += Hash(twin) << 40;
  }
  return missing ? std::nullopt : std::optional(hash);
}

}  // namespace

struct Query::Tally {
  Hash wording;
  float count = 0, weight = 0, loose = 0, kinship = 0;
  float fitness = -1;  // of the example, which is the occurrence that gives capitals and spacing
  PhraseIndex::Place place{};
  Range translation{};
};

// From 0 to about 1: how like the query a unit's source is, and how near the first match.
float Query::kinship(uint32_t unit) const {
  const Cells source = knowledge.bitext->source(unit);
  int shared = 0;
  for (const Cell& cell : source) shared += rarity_of_own_[cell.word % rarity_of_own_.size()];
  const float longer =
      std::max(1.0F, static_cast<float>(source.size) / static_cast<float>(segment.size()));
  const float overlap = std::min(1.0F, static_cast<float>(shared) / (total_rarity_ * longer));
  const auto distance = static_cast<float>(std::max(unit, home_) - std::min(unit, home_));
  return overlap + 0.3F * kNeighbourhood / (kNeighbourhood + distance);
}

void Query::add_from_memory(Range phrase, PhraseIndex::Found found, std::vector<Translation>& out) {
  if (!found.size()) return;
  const Bitext& bitext = *knowledge.bitext;
  knowledge.phrases.sample(
      bitext, found, phrase.size() == 1 ? effort.word_samples : effort.phrase_samples, places_);
  std::vector<Tally> tallies;
  tallies.reserve(2 * places_.size());
  float total_weight = 0;
  for (const PhraseIndex::Place& place : places_) {
    const Cells source = bitext.source(place.unit), target = bitext.target(place.unit);
    const Range own{place.begin, place.begin + phrase.size()};
    const float kin = kinship(place.unit), weight = std::exp(5 * kin);
    total_weight += weight;
    const std::optional<Range> tight = translation_of(source, target, own);
    if (!tight || (!tight->size() && phrase.size() > 2)) continue;
    const bool cased_alike = source[own.begin].casing == segment.cells[phrase.begin].casing;
    const float fitness = kin + 2.0F * cased_alike + (tight->begin > 0);
    const auto count = [&](Range translation) {
      const std::optional<Hash> wording = wording_of(source, target, own, translation);
      if (!wording) return;
      auto tally = std::find_if(tallies.begin(), tallies.end(),
                                [&](const Tally& t) { return t.wording == *wording; });
      if (tally == tallies.end()) tally = tallies.insert(tally, {*wording});
      ++tally->count;
      tally->weight += weight;
      tally->loose += static_cast<float>(translation.size() - tight->size());
      tally->kinship = std::max(tally->kinship, kin);
      if (fitness <= tally->fitness) return;
      tally->fitness = fitness;
      tally->place = place;
      tally->translation = translation;
    };
    count(*tight);
    if (!tight->size()) continue;
    // Articles and prepositions that translate nothing may belong to either neighbour.
    const auto loose = [&](int j) { return j >= 0 && j < target.size && !target[j].linked(); };
    for (int j = tight->begin - 1; j >= tight->begin - 2 && loose(j); --j) count({j, tight->end});
    if (loose(tight->end)) count({tight->begin, tight->end + 1});
  }

  const auto samples = static_cast<float>(places_.size());
  const auto support = [&](const Tally& t) { return t.count / samples + t.weight / total_weight; };
  std::stable_sort(tallies.begin(), tallies.end(),
                   [&](const Tally& a, const Tally& b) { return support(a) > support(b); });
  tallies.resize(std::min(tallies.size(), phrase.size() == 1 ? kMostTallies : kMostTallies / 2));
  for (const Tally& tally : tallies) {
    Scores& scores = out.emplace_back(translation_from(tally, phrase)).scores;
    scores[kForward] = std::log(tally.count / (samples + 0.5F));
    scores[kForwardInKin] = std::log(tally.weight / (total_weight + 1));
  }
}

Translation Query::translation_from(const Tally& tally, Range phrase) const {
  const Bitext& bitext = *knowledge.bitext;
  const Cells source = bitext.source(tally.place.unit), target = bitext.target(tally.place.unit);
  const Range own{tally.place.begin, tally.place.begin + phrase.size()};
  Translation result;
  result.unit = tally.place.unit;
  result.pieces.reserve(tally.translation.size());
  Scores& scores = result.scores;
  float backward[kMaxPhrase] = {};
  for (int j = tally.translation.begin; j < tally.translation.end; ++j) {
    const Cell& cell = target[j];
    Piece piece{cell.word, bitext.vocabulary.identity(cell.word), nullptr,
                0,         static_cast<Casing>(cell.casing),      std::nullopt};
    if (is_literal(cell.word)) {
      const int at = twin_in(source, own, cell) - own.begin;
      piece = Piece::of(segment, phrase.begin + at);
      piece.word = cell.word;
      backward[at] = 1;
    } else {
      const Cell& origin = source[cell.linked() ? cell.first : own.begin];
      const int at = phrase.begin + (cell.linked() ? cell.first - own.begin : 0);
      const bool initial = j == 0 || bitext.vocabulary.ends_sentence(target[j - 1].word);
      const bool named = at > 0 && segment.tokens[at].casing != Casing::kLower;
      const bool head = j > 0 && bitext.vocabulary.modifier(target[j - 1].word);
      const bool incidental = initial && !named && piece.casing == Casing::kTitle;
      if (head || incidental ||
          (origin.casing != segment.cells[at].casing && piece.casing != Casing::kMixed)) {
        piece.casing = bitext.vocabulary.usual_casing(cell.word);
      }
      // What is merely copied is spelled and spaced as in the query.
      const bool copied =
          cell.word == segment.cells[at].word && !head && segment.tokens[at].accelerator < 0;
      if (copied && (named || segment.tokens[at].casing > Casing::kTitle ||
                     bitext.vocabulary.punctuation(cell.word))) {
        piece = Piece::of(segment, at);
      }
      float forward =
          0.1F * knowledge.lexicon.chance_unlinked(1, bitext.vocabulary.stem(cell.word));
      for (int i = own.begin; i < own.end; ++i) {
        const auto [to, from] = knowledge.chances(source[i].word, cell.word);
        forward = std::max(forward, to);
        backward[i - own.begin] = std::max(backward[i - own.begin], from);
      }
      scores[kLexicalForward] += std::log(forward + 1e-4F);
    }
    if (j > tally.translation.begin) piece.gap = static_cast<Gap>(cell.gap);
    result.pieces.push_back(piece);
  }
  for (int i = own.begin; i < own.end; ++i) {
    const float unlinked =
        knowledge.lexicon.chance_unlinked(0, bitext.vocabulary.stem(source[i].word));
    scores[kLexicalBackward] +=
        std::log(std::max(backward[i - own.begin], 0.5F * unlinked) + 1e-4F);
  }
  scores[kPhrase] = 1;
  scores[kLogCount] = std::log(tally.count);
  scores[kSeenOnce] = tally.count == 1;
  scores[kKinship] = tally.kinship * static_cast<float>(phrase.size());
  scores[kLooseEdge] = tally.loose / tally.count;
  scores[kNoWords] = result.pieces.empty();
  scores[kWordsCovered] = static_cast<float>(phrase.size());
  return result;
}

// A word that the memory hardly has is translated like another form of it: boxes like box.
void Query::add_from_stem(int at, std::vector<Translation>& out) {
  if (segment.tokens[at].kind != Kind::kWord) return;
  const Word relative = knowledge.relative(segment.spelling(at));
  if (relative == kUnknown) return;
  const size_t first = out.size();
  add_from_memory({at, at + 1}, knowledge.phrases.extend(*knowledge.bitext, {}, relative), out);
  for (size_t k = first; k < out.size(); ++k) out[k].scores[kGuessedFromStem] = 1;
}

}  // namespace paramatch::learning
