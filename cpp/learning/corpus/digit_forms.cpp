#include "learning/corpus/digit_forms.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr int kLeastLead = 3;

bool is_digit(const Segment& text, int at) {
  return text.parts[at].kind == Kind::kNumber && text.spelling(at).size() == 1;
}

}  // namespace

void DigitForms::count(const SegmentPair& pair) {
  const Segment &source = pair.source, &target = pair.target;
  for (int j = 1; j < target.size(); ++j) {
    const WordId previous = target.tokens[j - 1].word;
    const uint32_t value_id = target.tokens[j].value_id;
    const TextView spelling = target.spelling(j);
    if (!value_id || previous < kFirstWord || spelling.size() >= Form{}.ordinal.size()) continue;
    int i = 0;
    while (i < source.size() && source.tokens[i].value_id != value_id) ++i;
    if (i == source.size() || !is_digit(source, i)) continue;
    Form& form = forms_[pair_key(previous, source.spelling(i)[0])];
    const bool is_ordinal = target.parts[j].kind == Kind::kOrdinal;
    form.lead += is_ordinal ? 1 : -1;
    if (is_ordinal) form.ordinal = {}, std::ranges::copy(spelling, form.ordinal.begin());
  }
}

Text DigitForms::after(WordId previous, const Segment& source, int at) const {
  if (!is_digit(source, at)) return {};
  const Form& form = forms_.get(pair_key(previous, source.spelling(at)[0]));
  return form.lead < kLeastLead ? Text()
                                : Text(form.ordinal.begin(), std::ranges::find(form.ordinal, 0U));
}

}  // namespace paramatch::learning
