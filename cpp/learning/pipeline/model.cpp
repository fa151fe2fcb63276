#include "learning/pipeline/model.h"

#include "learning/completion/model.h"
#include "learning/support/serialization.h"

namespace paramatch::learning {
namespace {

using completion::CompletionModel;

// How often the memory has the text's words and pairs of words, as a sum of logarithms.
float familiarity(const Statistics& statistics, const Text& whole) {
  const Segment text(whole, kSource, statistics.vocabulary());
  float sum = 0;
  for (int at = 0; at < std::min(text.size(), kMaxAlignedTokens); ++at) {
    SuffixArray::Found found;
    for (int next = at; next < std::min(at + 2, text.size()); ++next) {
      found = statistics.phrases.extend(*statistics.bitext, found, text.tokens[next].word);
      sum += std::log(static_cast<float>(found.size() + 1));
    }
  }
  return sum;
}

}  // namespace

Model Model::with_completion_weights(std::vector<float> weights) const {
  auto changed = std::make_shared<CompletionModel>(*completion);
  changed->network = completion::Network(std::move(weights));
  return {state, parameters, std::move(changed)};
}

void Model::save(std::ostream& out, std::string_view notes) const {
  uint64_t format = kModelFormat;
  std::vector<char> bytes(notes.begin(), notes.end());
  const std::shared_ptr<const Statistics> statistics = state.purged();
  std::shared_ptr<const CompletionModel> completing = completion;
  if (state.removed_count()) {
    auto purged = std::make_shared<CompletionModel>(*completion);
    purged->index = {*statistics->bitext, state.units_left()};
    completing = std::move(purged);
  }
  // `fields` serves loading too, and so is not const.
  Saver{out}(format, bytes, const_cast<Statistics&>(*statistics),
             const_cast<Parameters&>(*parameters), const_cast<CompletionModel&>(*completing));
}

Model Model::load(std::istream& in, uint64_t size, Tokenizers tokenizers, std::string& notes) {
  Loader loader(in, size);
  uint64_t format = 0;
  loader(format);
  expect(format == kModelFormat, "format");
  std::vector<char> bytes;
  auto statistics = std::make_shared<Statistics>(std::move(tokenizers));
  auto parameters = std::make_shared<Parameters>();
  auto completing = std::make_shared<CompletionModel>();
  loader(bytes, *statistics, *parameters, *completing);
  notes.assign(bytes.begin(), bytes.end());
  return {MemoryState(std::move(statistics)), std::move(parameters), std::move(completing)};
}

Ensemble::Ensemble(const std::vector<Model>& models, int job, const Text& text) {
  if (models.empty() || job >= length(models)) throw std::out_of_range("no such model");
  memories.job = job;
  const auto standing = [](const Model& model) {
    return std::pair(!model.parameters->ranker.empty(), model.state.statistics->trained());
  };
  const auto highest = standing(*std::ranges::max_element(models, {}, standing));
  const bool has_rivals = highest.second && std::ranges::count(models, highest, standing) > 1;
  float best = -1;
  for (const Model& model : models) {
    if (standing(model) == highest) {
      const float own = has_rivals ? familiarity(*model.state.statistics, text) : 0;
      if (own > best) best = own, memories.base = length(memories.memories);
    }
    memories.memories.push_back(model.state);
  }
  parameters = models[memories.base].parameters;
  completion = models[memories.base].completion;
}

}  // namespace paramatch::learning
