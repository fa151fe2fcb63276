#include "query.h"

#include <algorithm>
#include <utility>

namespace paramatch::learning {
namespace {

constexpr int kMemoBits = 11;
constexpr float kTelling = 0.5F;  // a word this rare is never left out

// The memory may never have had a word in the case or number that this context wants.
void add_other_forms(const Knowledge& knowledge, std::vector<Translation>& all) {
  const Vocabulary& vocabulary = knowledge.vocabulary();
  for (size_t k = 0, seen = std::min<size_t>(all.size(), 2); k < seen; ++k) {
    if (all[k].pieces.empty() || all[k].pieces.back().segment) continue;
    for (const Word form : knowledge.forms[all[k].pieces.back().word]) {
      const auto has_it = [&](const Translation& other) {
        return other.pieces.size() == all[k].pieces.size() && other.pieces.back().word == form;
      };
      if (form == kBoundary || std::ranges::any_of(all, has_it)) continue;
      Translation other = all[k];
      other.pieces.back().word = form;
      other.pieces.back().identity = vocabulary.identity(form);
      other.scores[kOtherForm] = 1;
      all.push_back(std::move(other));
    }
  }
}

}  // namespace

std::vector<Range> occurrences(const Segment& text, const Segment& phrase) {
  std::vector<Range> found;
  const auto alike = [](const Token& a, const Token& b) { return a.key == b.key; };
  for (int at = 0; phrase.size() && at + phrase.size() <= text.size(); ++at) {
    if (std::equal(phrase.tokens.begin(), phrase.tokens.end(), text.tokens.begin() + at, alike)) {
      found.push_back({at, at + phrase.size()});
    }
  }
  return found;
}

Query::Query(Text text, const Knowledge& known, const Scores& tuned)
    : knowledge(known),
      weights(tuned),
      effort(known.bitext->size() < kLargeMemory ? kThorough : kQuick),
      segment(std::move(text), 0, known.vocabulary()),
      phrases_(std::min(segment.size(), kLongestSegment) * kMaxPhrase),
      remembered_(1 << kMemoBits) {
  for (const Cell& cell : segment.cells) {
    const auto rarity = static_cast<uint8_t>(100 * knowledge.rarity(cell.word));
    rarity_of_own_[cell.word % rarity_of_own_.size()] = rarity;
    total_rarity_ += rarity;
  }
}

void Query::add_match(const Segment& target, int64_t id, float share) {
  const std::vector<int64_t>& ids = knowledge.bitext->ids;
  if (home_ == kNoUnit) {
    home_ = static_cast<uint32_t>(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
  }
  std::vector<uint64_t> keys;
  Word previous = kBoundary;
  for (const Cell& cell : target.cells) {
    keys.push_back(pair_key(kAbsent, cell.word));
    keys.push_back(pair_key(previous, cell.word));
    previous = cell.word;
  }
  keys.push_back(pair_key(previous, kBoundary));
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  for (const uint64_t key : keys) in_matches_[key] += share;
}

void Query::add_term(Text source, Text target) {
  terms.push_back({{std::move(source), 0, knowledge.vocabulary()},
                   {std::move(target), 1, knowledge.vocabulary()}});
}

void Query::add_fluency(Word first, Word second, Word word, Scores& scores) const {
  const auto [log_chance, order] = knowledge.ngrams.score(first, second, word);
  scores[kLanguage] += log_chance;
  const std::vector<Word>& classes = knowledge.classes;
  const NgramModel& coarse = knowledge.class_ngrams;
  scores[kClassLanguage] += coarse.score(classes[first], classes[second], classes[word]).log_chance;
  if (const Vocabulary& vocabulary = knowledge.vocabulary(); vocabulary.modifier(second)) {
    scores[kNewCompound] += order == 1;
    scores[kNewHead] += !vocabulary.seen_as_head(word);
    const bool particle = !vocabulary.seen_as_head(word) && vocabulary.spelling(word).size() < 4;
    scores[kNoHead] += particle;
  }
  scores[kUnseenPair] += order == 1;
  scores[kSeenTriple] += order == 3;
  scores[kPairInMatches] += std::sqrt(in_matches_.get(pair_key(second, word)));
}

float Query::fluency(Word first, Word second, Word word) {
  const uint64_t trigram = (uint64_t{first} << kWordBits | second) << kWordBits | word;
  Remembered& slot = remembered_[trigram * 0x9E3779B97F4A7C15ULL >> (64 - kMemoBits)];
  if (slot.trigram != trigram) {
    Scores scores;
    add_fluency(first, second, word, scores);
    slot = {trigram, std::inner_product(&scores[0], &scores[kClosed], &weights[0], 0.0F)};
  }
  return slot.fluency;
}

Query::Phrase& Query::entry(Range phrase) {
  Phrase& own = phrases_[phrase.begin * kMaxPhrase + phrase.size() - 1];
  if (!own.located) {
    const auto start =
        phrase.size() > 1 ? entry({phrase.begin, phrase.end - 1}).found : PhraseIndex::Found{};
    own.found =
        knowledge.phrases.extend(*knowledge.bitext, start, segment.cells[phrase.end - 1].word);
    own.located = true;
  }
  return own;
}

bool Query::may_continue(Range phrase) { return !terms.empty() || entry(phrase).found.size(); }

void Query::add_from_glossary(Range phrase, std::vector<Translation>& out) const {
  for (const Term& term : terms) {
    if (term.source.size() != phrase.size() || !term.target.size()) continue;
    if (term.source.tokens[0].key != segment.tokens[phrase.begin].key) continue;
    const std::vector<Range> found = occurrences(segment, term.source);
    if (std::none_of(found.begin(), found.end(),
                     [&](Range r) { return r.begin == phrase.begin; })) {
      continue;
    }
    Translation& translation = out.emplace_back();
    translation.scores[kGlossary] = static_cast<float>(phrase.size() * phrase.size());
    for (int at = 0; at < term.target.size(); ++at) {
      translation.pieces.push_back(Piece::of(term.target, at));
      if (at) translation.pieces.back().gap = term.target.tokens[at].gap;
    }
  }
}

// A word may stay as it is, or be left out. A literal must stay.
void Query::add_verbatim(int at, std::vector<Translation>& out) const {
  const Token& token = segment.tokens[at];
  const bool known = !out.empty();
  const float rarity = knowledge.rarity(segment.cells[at].word);
  Translation copy{{Piece::of(segment, at)}, {}};
  if (token.literal()) {
    if (!known) out.push_back(copy);
    return;
  }
  const bool name = token.casing > Casing::kTitle || (token.casing == Casing::kTitle && at > 0);
  const Feature kind = token.kind == Kind::kPunctuation ? kCopiedMark
                       : name                           ? kCopiedName
                                                        : kCopiedWord;
  copy.scores[kind] = 1;
  if (!known || (kind != kCopiedWord && rarity > 0.8F)) out.push_back(copy);
  if (rarity > kTelling && token.kind == Kind::kWord) {
    if (out.empty()) out.push_back(copy);
    return;
  }
  Translation& skip = out.emplace_back();
  skip.scores[kSkipped] = 1;
  skip.scores[kSkippedRarity] = rarity;
}

void Query::weigh(Translation& translation) {
  Word first = kUnknown, second = kUnknown;
  for (const Piece& piece : translation.pieces) {
    ++translation.scores[kNewWords];
    translation.scores[kWordsInMatches] += std::sqrt(share_in_matches(piece.word));
    translation.merit += fluency(first, second, piece.word);
    first = std::exchange(second, piece.word);
  }
  translation.merit += translation.scores.dot(weights);
}

const std::vector<Translation>& Query::translations(Range phrase) {
  Phrase& own = entry(phrase);
  std::vector<Translation>& all = own.translations;
  if (std::exchange(own.translated, true)) return all;
  add_from_memory(phrase, own.found, all);
  if (phrase.size() == 1) {
    if (own.found.size() < 2) add_from_stem(phrase.begin, all);
    add_other_forms(knowledge, all);
    add_verbatim(phrase.begin, all);
  }
  add_from_glossary(phrase, all);
  for (Translation& translation : all) weigh(translation);
  std::stable_sort(all.begin(), all.end(),
                   [](const Translation& a, const Translation& b) { return a.merit > b.merit; });
  const size_t most = phrase.size() == 1 ? effort.word_choices : effort.phrase_choices;
  while (all.size() > most ||
         (all.size() > 1 && all.back().merit < all[0].merit - effort.merit_range)) {
    all.pop_back();
  }
  return all;
}

}  // namespace paramatch::learning
