#include "learning/completion/tags.h"

#include <numeric>

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostTags = 200;

}  // namespace

SourceTags::SourceTags(const Segment& source) {
  const Text& text = source.text;
  for (int start = 0; start < length(text) && tags_.size() < kMostTags; ++start) {
    const int end = text[start] == U'<' ? skip_tag(text, start) : start;
    if (end == start) continue;
    Tag tag{text.substr(start, end - start), source.tokens_in({end, end}).begin};
    const bool is_spaced = tag.at < source.size() && source.parts[tag.at].gap != Gap::kNone;
    tag.clings = start && character(text[start - 1]).script != Script::kSpace && is_spaced;
    for (int k = length(tags_) - 1; k >= 0 && tag.closes() && tag.partner < 0; --k) {
      if (tags_[k].partner < 0 && tags_[k].text.substr(1) == tag.text.substr(2))
        tag.partner = k, tags_[k].partner = length(tags_);
    }
    tags_.push_back(std::move(tag));
  }
}

DueTags SourceTags::before(int word, const Prefix& prefix, TextView written,
                           Evidence& evidence) const {
  DueTags due;
  if (empty()) return due;
  const int size = evidence.source.size();
  const std::vector<float> origins =
      word == kEnd ? std::vector<float>(size) : origins_of(word, prefix, evidence);
  const auto chance_in = [&](int begin, int end) {
    return std::accumulate(origins.begin() + begin, origins.begin() + end, 0.0F);
  };
  const auto is_covered = [&](int begin, int end) {
    for (int at = begin; at < end; ++at) {
      const SourceWord& source = evidence.source_words[at];
      if (!source.is_function_word && prefix.attention[at].open * source.need > 0.5F) return false;
    }
    return true;
  };
  const auto has = [&](const Tag& tag) { return written.find(tag.text) != TextView::npos; };
  for (const Tag& tag : tags_) {
    if (has(tag)) continue;
    if (word == kEnd) {
      due.closing += tag.text;
    } else if (tag.partner < 0) {
      if (tag.at == 0 || chance_in(tag.at, size) > 0.5F)
        (tag.clings ? due.closing : due.opening) += tag.text;
    } else if (const Tag& partner = tags_[tag.partner]; !tag.closes()) {
      const bool holds_all = tag.at == 0 && partner.at == size;
      if (holds_all || chance_in(tag.at, std::max(partner.at, std::min(tag.at + 1, size))) > 0.4F)
        due.opening += tag.text;
    } else if (has(partner) && !written.ends_with(partner.text)) {
      const float inside = chance_in(partner.at, tag.at), outside = chance_in(0, size) - inside;
      const bool holds_all = partner.at == 0 && tag.at == size;
      if (!holds_all && inside < 0.4F && (outside > 0.7F || is_covered(partner.at, tag.at)))
        due.closing += tag.text;
    }
  }
  return due;
}

Text SourceTags::rest_of_begun(TextView written) const {
  const size_t start = written.rfind(U'<');
  if (start == TextView::npos) return {};
  const TextView begun = written.substr(start);
  const auto has = [&](const Tag& tag) { return written.find(tag.text) != TextView::npos; };
  const Tag* found = nullptr;
  for (const Tag& tag : tags_) {
    if (has(tag) || !tag.text.starts_with(begun)) continue;
    const bool is_open = tag.closes() && tag.partner >= 0 && has(tags_[tag.partner]);
    if (is_open) return tag.text.substr(begun.size());
    if (!found) found = &tag;
  }
  return found ? found->text.substr(begun.size()) : Text();
}

}  // namespace paramatch::learning::completion
