#include "compounds.h"

#include <cmath>

#include "parallel.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestPart = 4;  // shorter words turn up inside others by chance
constexpr int kLongestWord = 40;
constexpr float kFrequent = 30;  // a word this common is known well enough as a whole

}  // namespace

void Compounds::count(TextView text) {
  for (const Token& token : split(text)) {
    if (token.kind == Kind::kWord) ++counts_[token.key];
  }
}

float Compounds::frequency(TextView word) const {
  return static_cast<float>(counts_.get(key_of(word)));
}

// A modifier may gain a linking letter or two, or lose its ending: Seiten-, Such-.
float Compounds::as_modifier(TextView part) const {
  float best = frequency(part);
  if (among(part.back(), U"sne")) {
    best = std::max(best, frequency(part.substr(0, part.size() - 1)));
  }
  for (const TextView ending : {U"e", U"en", U"a"})
    best = std::max(best, frequency(Text(part).append(ending)) / 2);
  return best;
}

int Compounds::joint_of(TextView word) const {
  float best = frequency(word);
  int joint = 0;
  if (best >= kFrequent || length(word) > kLongestWord) return 0;
  for (int at = kShortestPart; at + kShortestPart <= length(word); ++at) {
    const float head = frequency(word.substr(at));
    if (head < 2) continue;
    const float modifier = as_modifier(word.substr(0, at));
    if (const float mean = std::sqrt(head * modifier); mean > best) best = mean, joint = at;
  }
  return joint;
}

void Compounds::cut(TextView text, std::vector<Token>& tokens) const {
  for (int at = 0; at < length(tokens) && counts_.size(); ++at) {
    const Token whole = tokens[at];
    if (whole.kind != Kind::kWord || whole.accelerator >= 0 || whole.casing > Casing::kTitle)
      continue;
    const int joint = whole.start + joint_of(whole.in(text));
    if (joint == whole.start) continue;
    tokens[at] = word_token(text, whole.start, joint, true);
    tokens[at].gap = whole.gap;
    tokens.insert(tokens.begin() + at + 1, word_token(text, joint, whole.end, false));
  }
}

}  // namespace paramatch::learning
