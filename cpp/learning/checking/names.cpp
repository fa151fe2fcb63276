#include "learning/checking/names.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kNameSamples = 16;
constexpr float kLeastShareCopied = 0.85F, kLeastChanceOfCopy = 0.5F;
constexpr int kFarthestRival = 10;  // tokens from its place
constexpr char32_t kEndOfLatin = 0x250;
constexpr float kConfidenceOfKnownName = 0.7F, kConfidenceOfNewName = 0.45F;

// Those that have a capital which their place does not explain, and that the other side lacks.
std::vector<int> lone_names(const SegmentPair& pair, const Coverage& coverage, Side side) {
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  // A bullet or a check box may come before it.
  const auto first_word =
      std::ranges::find(own.parts, Kind::kWord, &Part::kind) - own.parts.begin();
  std::vector<int> found;
  for (int at = 0; at < own.size(); ++at) {
    const Subword& part = own.parts[at];
    if (part.kind != Kind::kWord || part.unit || own.spelling(at).size() < 2 ||
        part.casing == Casing::kLower || coverage[side][at].is_covered)
      continue;
    if (part.casing == Casing::kTitle && (at == first_word || own.may_open_sentence(at))) continue;
    if (other.text.find(own.spelling(at)) == Text::npos) found.push_back(at);
  }
  return found;
}

// In the other units that write the word as this source does.
bool is_mostly_copied(const SegmentPair& pair, int i, const std::vector<Example>& examples) {
  float all = 0, copied = 0;
  for (const Example& example : examples) {
    const CorpusToken& token = example.source[example.phrase.begin];
    if (token.casing != pair.source.tokens[i].casing) continue;
    ++all;
    copied += std::ranges::any_of(example.target,
                                  [&](const CorpusToken& one) { return one.word == token.word; });
  }
  return all > 0 && copied >= kLeastShareCopied * all;
}

// Of two words that no unit has. An acronym may be translated, "Geneva" is "Genève", and another
// script spells any name its own way.
bool are_two_names(const SegmentPair& pair, int i, int j, const Vocabulary& vocabulary) {
  const auto is_name = [&](Side side, int at) {
    const Compounds& compounds = vocabulary.compounds[side];
    return side_of(pair, side).parts[at].casing == Casing::kTitle &&
           side_of(pair, side).spelling(at)[0] < kEndOfLatin &&
           !(compounds.are_cut() && compounds.nouns_have_capitals());
  };
  return is_name(kSource, i) && is_name(kTarget, j) &&
         shared_beginning(pair.source.spelling(i), pair.target.spelling(j)) == 0;
}

}  // namespace

std::optional<Fault> find_other_name(const Statistics& statistics, const SegmentPair& pair,
                                     const Coverage& coverage, Evidence& evidence) {
  std::vector<int> rivals = lone_names(pair, coverage, kTarget);
  // A common word may have a capital too, as "Monsieur" has.
  std::erase_if(rivals, [&](int j) {
    const WordId word = pair.target.tokens[j].word;
    return pair.target.parts[j].casing == Casing::kTitle &&
           statistics.target_counts[word] > uint32_t{evidence.is_learned()} &&
           statistics.chances(word, word).backward < kLeastChanceOfCopy;
  });
  if (rivals.empty()) return std::nullopt;
  for (const int i : lone_names(pair, coverage, kSource)) {
    const auto distance = [&](int j) {
      return std::abs(j - i * pair.target.size() / pair.source.size());
    };
    const int j = std::ranges::min(rivals, {}, distance);
    if (distance(j) > kFarthestRival) continue;
    const std::vector<Example>& examples = evidence.examples({i, i + 1}, kNameSamples);
    if (examples.empty() ? are_two_names(pair, i, j, statistics.vocabulary())
                         : is_mostly_copied(pair, i, examples)) {
      return Fault{FaultKind::kValue,
                   {pair.source.characters_of({i, i + 1}), pair.target.characters_of({j, j + 1})},
                   examples.empty() ? kConfidenceOfNewName : kConfidenceOfKnownName};
    }
  }
  return std::nullopt;
}

}  // namespace paramatch::learning
