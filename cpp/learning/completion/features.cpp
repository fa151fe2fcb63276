#include "learning/completion/candidates.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kWordsAhead = 5;

// From 0 at 0 to about 1 at 1, on a logarithmic scale down to `least`.
float scaled(float chance, float least = 1e-3F) {
  return chance > 0 ? std::log(1 + chance / least) * 0.145F : 0;
}

class InputWriter {
 public:
  explicit InputWriter(Inputs& inputs, int start) : inputs_(inputs), at_(start) {}

  template <class... Numbers>
  void operator()(Numbers... numbers) {
    ((inputs_.at(at_++) = static_cast<float>(numbers)), ...);
  }
  int written() const { return at_; }

 private:
  Inputs& inputs_;
  int at_;
};

float tenths(int count) { return 0.1F * static_cast<float>(count); }

// A word's links, summed under each kind of attention.
struct LinkSums {
  float ahead = 0, behind = 0, staying = 0, leftmost = 0, open = 0, anywhere = 0;
  float opens = 0, precedes = 0, in_job = 0, forward = 0, backward = 0, lexicon_open = 0;
  float resembles = 0, rarity = 0, is_named = 0, precedents = 0;
  float ready = 0, ready_after = 0, readiness = 0, pending = 0, jump = 0;

  LinkSums(const std::vector<Link>& links, const Prefix& prefix, const Evidence& evidence) {
    float strongest = 0;
    for (const Link& link : links) {
      const Attention& attention = prefix.attention[link.at];
      const float near = attention.near, both = 0.7F * link.translates + 0.3F * link.forward;
      ahead += attention.ahead * both, behind += attention.behind * both;
      staying += attention.staying * both, leftmost += attention.leftmost * both;
      ready += attention.ready * both, ready_after += attention.ready * link.precedes;
      open = std::max(open, attention.open * link.translates);
      anywhere = std::max(anywhere, both);
      opens += near * link.opens, precedes += near * link.precedes, in_job += near * link.in_job;
      forward += near * link.forward, backward += near * link.backward;
      lexicon_open =
          std::max(lexicon_open, attention.open * std::sqrt(link.forward * link.backward));
      resembles += near * link.resembles * link.resembles;
      const float strength = near * (both + 0.3F * link.resembles);
      if (strength <= strongest) continue;
      strongest = strength;
      readiness = std::exp(0.3F * attention.readiness),
      pending = attention.pending * attention.open;
      jump = tenths(std::clamp(link.at - prefix.last, -10, 10));
      rarity = evidence.source_words[link.at].rarity;
      precedents = evidence.source_words[link.at].precedents;
      const Casing casing = evidence.source.parts[link.at].casing;
      is_named = casing > Casing::kTitle ? 1 : casing == Casing::kTitle && link.at ? 0.5F : 0;
    }
  }
};

// The content words that are likeliest to come soon. An article must agree with them.
std::vector<std::pair<float, WordId>> words_ahead(const Ballot& ballot, const Evidence& evidence) {
  std::vector<std::pair<float, WordId>> ahead;
  for (const Votes& votes : ballot.all) {
    if (votes.translation < 0.02F) continue;
    const TargetWord& word = evidence.words[votes.word];
    if (word.id != kUnknown && (!word.is_function_word || word.spelling.size() > 4))
      ahead.emplace_back(votes.translation, word.id);
  }
  std::ranges::sort(ahead, std::greater<>());
  ahead.resize(std::min(ahead.size(), kWordsAhead));
  return ahead;
}

// The chance that the word is the particle which a verb earlier in the clause calls for.
float particle_demand(WordId word, const Prefix& prefix, const Evidence& evidence) {
  float demand = 0;
  for (int steps = 0; steps < prefix.size() && word >= kFirstWord; ++steps) {
    const WordId earlier = evidence.words[prefix.back(steps)].id;
    if (earlier == word || evidence.statistics.vocabulary().ends_sentence(earlier)) break;
    const ParticleUse& use = evidence.statistics.particles[earlier];
    if (use.takes(word)) demand = std::max(demand, use.demand);
  }
  return demand;
}

}  // namespace

std::vector<Inputs> features_of(const std::vector<NextWord>& words, const Prefix& prefix,
                                const Ballot& ballot, int letters, Evidence& evidence) {
  const Statistics& statistics = evidence.statistics;
  const TargetWord &last = evidence.words[prefix.back(0)], &before = evidence.words[prefix.back(1)];
  const bool is_trained = statistics.trained();
  Inputs shared{};
  InputWriter context(shared, 0);
  for (const Poll poll : {kAfterTwo, kAttended, kAnchored, kAttendedInJob, kInPrefix})
    context(scaled(ballot.totals[poll], 0.5F));
  context(scaled(ballot.totals[kLongContext], 0.1F), scaled(ballot.totals[kGrounded], 0.02F),
          tenths(ballot.context), tenths(ballot.sampled_context), evidence.similarity,
          evidence.best_similarity,
          prefix.distances.empty() ? 0 : 0.2F * std::ranges::min(prefix.distances),
          scaled(prefix.remaining, 0.05F), scaled(prefix.remaining_ahead, 0.05F), prefix.last_link,
          last.is_function_word, last.is_mark, last.is_modifier, prefix.size() == 0, letters > 0,
          tenths(std::min(letters, 8)), !is_trained);

  const auto ahead =
      is_trained ? words_ahead(ballot, evidence) : decltype(words_ahead(ballot, evidence)){};
  Syntax::Context syntax;
  if (is_trained) {
    std::vector<WordId> ids;
    for (const int word : prefix.words) ids.push_back(evidence.words[word].id);
    syntax = Syntax::context_of(statistics, evidence.shapes, prefix.last, ids);
  }
  std::vector<Inputs> rows(words.size() + 1, shared);
  InputWriter(rows.back(), context.written())(1);
  for (size_t k = 0; k < words.size(); ++k) {
    const Votes& votes = words[k].votes;
    const LinkSums sums(evidence.words.all_links(votes.word), prefix, evidence);
    const TargetWord& word = evidence.words[votes.word];
    const auto used = static_cast<int>(std::ranges::count(prefix.words, votes.word));
    InputWriter add(rows[k], context.written() + 1);
    for (const float share : votes.shares) add(scaled(share, 2e-3F));
    add(votes.shares[kAttended], votes.shares[kInSuggestion] * evidence.similarity,
        tenths(votes.context), tenths(votes.suggestion_context), votes.similarity);
    add(scaled(sums.ahead), scaled(sums.behind), scaled(sums.staying), scaled(sums.leftmost),
        scaled(sums.open), scaled(sums.anywhere), scaled(sums.opens), scaled(sums.precedes),
        scaled(sums.in_job), scaled(sums.forward, 2e-4F), scaled(sums.backward),
        scaled(sums.lexicon_open), scaled(sums.resembles), sums.rarity, sums.is_named,
        scaled(sums.precedents, 2));
    add(scaled(sums.ready), scaled(sums.ready_after), sums.readiness, sums.pending,
        std::max(sums.jump, 0.0F), std::max(-sums.jump, 0.0F), votes.contained);
    add(scaled(word.expected, 3e-3F), scaled(word.expected_in_job, 3e-3F),
        word.in_suggestion > used, std::min(used, 2) * 0.5, votes.word == kEnd, word.is_value,
        word.is_mark, word.is_modifier, word.is_function_word, word.copy_of >= 0,
        word.id == kUnknown, letters >= length(word.spelling) && letters,
        letters ? tenths(std::min(length(word.spelling), 15)) : 0, last.is_value && word.is_value);
    if (!is_trained) continue;
    const auto lift = [&](WordId a, WordId b, WordId c) {
      const std::vector<WordId>& of = statistics.classes;
      return statistics.class_ngrams.score(of[a], of[b], of[c]).log_chance -
             statistics.class_ngrams.unigram(of[c]);
    };
    float leads_on = 0, agrees = 0;
    for (size_t n = 0; n < ahead.size() && votes.word != kEnd; ++n) {
      const auto [chance, next] = ahead[n];
      leads_on +=
          chance * std::exp(0.5F * (statistics.ngrams.score(last.id, word.id, next).log_chance -
                                    statistics.ngrams.unigram(next)));
      agrees += chance * std::exp(lift(last.id, word.id, next));
    }
    const bool is_letter = !word.is_mark && !word.is_value && votes.word != kEnd;
    add(1 + 0.1F * std::log(words[k].fluency + 1e-12F),
        1 + 0.1F * statistics.ngrams.unigram(word.id), 0.2F * lift(before.id, last.id, word.id),
        scaled(leads_on, 0.02F), scaled(agrees, 0.01F),
        is_letter ? 0.2F * statistics.initials.log_ratio(last.id, word.spelling[0]) : 0,
        particle_demand(word.id, prefix, evidence),
        0.3F * evidence.model.syntax.lift(statistics, syntax, word.id),
        word.id >= kFirstWord
            ? statistics.lexicon.unlinked_share(kTarget, statistics.vocabulary().stem(word.id))
            : 0,
        last.is_modifier && statistics.vocabulary().seen_as_head(word.id));
  }
  return rows;
}

}  // namespace paramatch::learning::completion
