#include "learning/corpus/compounds.h"

#include <cmath>

#include "learning/support/range.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestPart = 4;      // shorter words turn up inside others by chance
constexpr uint64_t kModifierKey = 2;  // so that it is another word than when it stands alone
constexpr int kLongestWord = 40;
constexpr float kFrequent = 30;        // a word this common is known well enough as a whole
constexpr uint64_t kNounInterval = 6;  // at least one word in so many is a noun
// A modifier may gain a linking letter, or lose its ending: Seiten-, Such-.
constexpr TextView kLinkingLetters = U"sne", kLostEndings[] = {U"e", U"en", U"a"};

bool follows_a_word(const std::vector<Part>& parts, size_t at) {
  return at > 0 && parts[at - 1].kind == Kind::kWord;
}

}  // namespace

std::vector<Hash> modifier_keys(TextView word, const Tokenizer& language) {
  if (length(word) < kShortestPart) return {};
  std::vector<Hash> keys{language.key_of(word) + kModifierKey};
  for (const char32_t letter : kLinkingLetters)
    keys.push_back(language.key_of(Text(word) + letter) + kModifierKey);
  for (const TextView ending : kLostEndings) {
    if (word.ends_with(ending))
      keys.push_back(language.key_of(word.substr(0, word.size() - ending.size())) + kModifierKey);
  }
  return keys;
}

std::vector<Hash> free_keys(TextView modifier, const Tokenizer& language) {
  std::vector<Hash> keys{language.key_of(modifier)};
  if (among(modifier.back(), kLinkingLetters))
    keys.push_back(language.key_of(modifier.substr(0, modifier.size() - 1)));
  for (const TextView ending : kLostEndings)
    keys.push_back(language.key_of(Text(modifier).append(ending)));
  return keys;
}

void Compounds::count(const std::vector<Part>& parts) {
  for (size_t at = 0; at < parts.size(); ++at) {
    if (parts[at].kind != Kind::kWord) continue;
    ++counts_[parts[at].key];
    if (follows_a_word(parts, at)) ++words_, capitals_ += parts[at].casing == Casing::kTitle;
  }
}

bool Compounds::nouns_have_capitals() const { return capitals_ * kNounInterval >= words_; }

// "Bergström" is no mountain stream. A capital does not tell where all nouns have one.
bool Compounds::is_name(const std::vector<Part>& parts, size_t at) const {
  return parts[at].casing == Casing::kTitle && follows_a_word(parts, at) && !nouns_have_capitals();
}

float Compounds::frequency(TextView word, const Tokenizer& language) const {
  return static_cast<float>(counts_.get(language.key_of(word)));
}

float Compounds::as_modifier(TextView part, const Tokenizer& language) const {
  float best = frequency(part, language);
  if (among(part.back(), kLinkingLetters)) {
    best = std::max(best, frequency(part.substr(0, part.size() - 1), language));
  }
  for (const TextView ending : kLostEndings)
    best = std::max(best, frequency(Text(part).append(ending), language) / 2);
  return best;
}

int Compounds::joint_of(TextView word, const Tokenizer& language,
                        std::span<const Hash> negations) const {
  float best = frequency(word, language);
  int joint = 0;
  if (best >= kFrequent || length(word) > kLongestWord ||
      std::ranges::count(negations, language.key_of(word)))
    return 0;
  for (int at = kShortestPart; at + kShortestPart <= length(word); ++at) {
    const float head = frequency(word.substr(at), language);
    if (head < 2 || std::ranges::count(negations, language.key_of(word.substr(at)))) continue;
    const float modifier = as_modifier(word.substr(0, at), language);
    if (const float mean = std::sqrt(head * modifier); mean > best) best = mean, joint = at;
  }
  return joint;
}

std::vector<Subword> Compounds::cut(const std::vector<Part>& wholes, TextView text,
                                    const Tokenizer& language, Side side,
                                    std::span<const Hash> negations) const {
  std::vector<Subword> parts;
  parts.reserve(wholes.size());
  for (size_t at = 0; at < wholes.size(); ++at) {
    Part rest = wholes[at];
    const bool may_be_cut = are_cut() && !(side == kSource && is_name(wholes, at));
    while (may_be_cut && rest.kind == Kind::kWord && rest.accelerator < 0 &&
           rest.casing <= Casing::kTitle) {
      const int joint = rest.start + joint_of(rest.in(text), language, negations);
      if (joint == rest.start) break;
      Subword& first = parts.emplace_back(
          Subword{language.word_part(text, rest.start, joint), true, side == kTarget});
      if (first.modifier) first.key += kModifierKey;
      first.gap = rest.gap;
      rest = language.word_part(text, joint, rest.end);
    }
    parts.push_back({rest});
  }
  return parts;
}

}  // namespace paramatch::learning
