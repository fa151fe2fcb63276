#include "learning/repair/hunk_evidence.h"

namespace paramatch::learning {
namespace {

constexpr int kAgreementReach = 3;
constexpr float kChanceIfNoFiller = 0.5F, kLogShareOfNoWord = -20;

void lower(float& least, float value) { least = std::min(least, value); }

template <class Words>
float agreement_around(const Words& words, Range stretch, const Statistics& statistics) {
  Agreement::Scope scope;
  float sum = 0;
  for (int at = stretch.begin - kAgreementReach - 1; at < stretch.end + kAgreementReach; ++at) {
    const float own = statistics.agreement.pass(scope, word_at(words, at));
    if (at >= stretch.begin) sum += own;
  }
  return sum;
}

// Of a word that comes or goes without a cause. Articles and the like often must.
float weight_of_stray(WordId word, const Statistics& statistics) {
  return statistics.is_very_common(word) ? 0.4F : 1;
}

// Whether a word inflects and ends as a stored one does, which has its source's word before it.
// "Derselben" holds its article, and so is no model for "verschiedenen".
bool is_model_for(WordId word, const SegmentPair& stored, int j, const Statistics& statistics) {
  const CorpusToken& old = stored.target.tokens[j];
  if (!old.linked() || old.first == 0) return false;
  const CorpusToken& before = stored.source.tokens[old.first - 1];
  const auto inflects = [&](WordId one) {
    return statistics.inflections[one][1] != kBoundary && statistics.casings[one] == Casing::kLower;
  };
  return before.linked() && before.last == j - 1 && inflects(old.word) && inflects(word) &&
         statistics.endings[word] && statistics.endings[word] == statistics.endings[old.word];
}

void add_fluency(HunkEvidence& evidence, const Query& query, std::span<const OutputWord> written,
                 Range fresh) {
  for (int at = fresh.begin; at <= fresh.end; ++at) {
    Features own;
    query.fluency.add_features(word_at(written, at - 2), word_at(written, at - 1),
                               at < length(written) ? written[at] : OutputWord{kBoundary}, own);
    for (int f = 0; f < kFluencyFeatureCount; ++f) {
      evidence.fluency[f] += own[f];
      if (at == fresh.begin || own[f] < evidence.least_fluency[f])
        evidence.least_fluency[f] = own[f];
    }
    lower(evidence.least_likeness,
          own[kPairInMatches] + std::max(own[kClassPairInMatches], own[kEndingPairInMatches]));
    evidence.last_order = 2 + static_cast<int>(own[kSeenTriple] - own[kUnseenPair]);
    if (at == fresh.begin) evidence.first_order = evidence.last_order;
  }
}

void add_new_word(HunkEvidence& evidence, const Query& query, const Segment& target, Range old,
                  const OutputWord& output) {
  const Statistics& statistics = query.statistics;
  evidence.small_words += statistics.is_function_word(kTarget, output.word);
  evidence.new_rarity = std::max(evidence.new_rarity, statistics.target_rarity(output.word));
  bool is_explained = query.explains(output);
  for (int j = old.begin; j < old.end; ++j)
    is_explained |= output.is_form_of(target, j, statistics);
  if (!is_explained) evidence.unexplained += weight_of_stray(output.word, statistics);
  if (!output.source.size()) return;
  const WordId source = query.segment.tokens[output.source.begin].word;
  evidence.source_rarity = std::max(evidence.source_rarity, statistics.rarity(source));
  if (statistics.is_content_word(kTarget, output.word))
    lower(evidence.least_word_chance, statistics.chances(source, output.word).forward);
}

void add_edges(HunkEvidence& evidence, const Statistics& statistics, const Comparison& comparison,
               Range old, std::span<const OutputWord> written, Range fresh) {
  // As a logarithm. Values and the segment's ends lie below all words, each kind by itself.
  const auto share = [&](WordId word) {
    if (word < kFirstWord) return kLogShareOfNoWord - static_cast<float>(word);
    return std::log((static_cast<float>(statistics.target_counts[word]) + 1) /
                    static_cast<float>(statistics.phrases.size() + 1));
  };
  const std::vector<CorpusToken>& target = comparison.pair.target.tokens;
  evidence.first_share = share(fresh.size() ? written[fresh.begin].word : WordId{kBoundary});
  evidence.old_first_share = share(old.size() ? WordId{target[old.begin].word} : WordId{kBoundary});
  evidence.share_before = share(word_at(written, fresh.begin - 1));
  evidence.share_after = share(word_at(written, fresh.end));
  evidence.next_unchanged = old.end < length(target) ? comparison.words[old.end].unchanged : 1;
}

}  // namespace

void HunkEvidence::add_phrase(const Option& option) {
  const Features& features = option.features;
  if (features[kPhrase] == 0) return;
  ++phrases;
  longest_phrase = std::max(longest_phrase, option.phrase.size());
  const auto size = static_cast<float>(option.phrase.size());
  lower(least_forward, features[kForward]);
  lower(least_by_relevance, features[kForwardByRelevance]);
  lower(least_count, features[kLogCount]);
  lower(least_relevance, features[kRelevance] / size);
  lower(least_lexical, (features[kLexicalForward] + features[kLexicalBackward]) / size);
}

void HunkEvidence::add_words(const Query& query, const Comparison& comparison, Range old,
                             std::span<const OutputWord> written, Range fresh) {
  const Statistics& statistics = query.statistics;
  const std::vector<CorpusToken>& target = comparison.pair.target.tokens;
  const std::span<const OutputWord> words = written.subspan(fresh.begin, fresh.size());
  for (int j = old.begin; j <= old.end; ++j) {
    const WordId word = word_at(target, j);
    old_last_fluency =
        statistics.ngrams.score(word_at(target, j - 2), word_at(target, j - 1), word).log_chance;
    old_fluency += old_last_fluency;
    if (j == old.end) break;
    has_no_firm_place |= comparison.is_ruled_out(j) && statistics.particles[word].demand > 0;
    changed += comparison.words[j].changed;
    unchanged += comparison.words[j].unchanged;
    old_rarity = std::max(old_rarity, statistics.target_rarity(word));
    const auto comes_back = [&](const OutputWord& one) {
      return one.is_form_of(comparison.pair.target, j, statistics);
    };
    if (!comparison.words[j].is_explained && !is_value(word) &&
        std::ranges::none_of(words, comes_back))
      lost += weight_of_stray(word, statistics);
  }
  inflects_alike = old.size() == 1 && words.size() == 1 &&
                   is_model_for(words[0].word, comparison.pair, old.begin, statistics);
  old_agreement = agreement_around(target, old, statistics);
  agreement = agreement_around(written, fresh, statistics);
  follows_inflected = statistics.inflections[word_at(written, fresh.begin - 1)][0] != kBoundary;
  add_fluency(*this, query, written, fresh);
  add_edges(*this, statistics, comparison, old, written, fresh);
  for (const OutputWord& output : words) {
    add_new_word(*this, query, comparison.pair.target, old, output);
    const int i = output.source.size() ? comparison.in_source[output.source.begin] : -1;
    if (i < 0 || output.is_mark || comparison.pair.source.tokens[i].linked()) continue;
    // An article or a "de" goes with its noun, but "Sie" and "est" are as common.
    const float chance =
        statistics.chances(comparison.pair.source.tokens[i].word, output.word).forward;
    has_no_firm_place |=
        !statistics.is_very_common(output.word) ||
        (chance >= kChanceIfNoFiller && !statistics.vocabulary().is_article(output.word));
  }
}

}  // namespace paramatch::learning
