#include "learning/completion/evidence.h"

#include "learning/completion/precedents.h"

namespace paramatch::learning::completion {
namespace {

constexpr float kVoterSharpness = 9, kLinkSharpness = 4;
constexpr int kLongestSharedRun = 8;
constexpr size_t kMostCharacters = 20 * kMostSourceTokens;

Segment beginning_of(const Text& whole, const Vocabulary& vocabulary) {
  Segment source(whole.substr(0, kMostCharacters), kSource, vocabulary);
  source.parts.resize(std::min(source.size(), kMostSourceTokens));
  source.tokens.resize(source.parts.size());
  return source;
}

// A word that two sources share, in a run of so many.
struct SharedWord {
  int own, at, run;
};

std::vector<SharedWord> shared_words(const Example& example, const Segment& source) {
  std::vector<uint32_t> ours, theirs;
  for (int at = 0; at < source.size(); ++at) ours.push_back(phrase_key(source, at));
  for (int own = 0; own < example.source.size; ++own) {
    const WordId word = example.source[own].word;
    theirs.push_back(example.recent   ? phrase_key(example.recent->source, own)
                     : is_value(word) ? word
                                      : narrow(example.statistics->vocabulary().key(word)));
  }
  std::vector<SharedWord> shared;
  for (int own = 0; own < length(theirs); ++own) {
    for (int at = 0; at < length(ours); ++at) {
      if (theirs[own] != ours[at] || (own && at && theirs[own - 1] == ours[at - 1])) continue;
      int size = 1;
      while (own + size < length(theirs) && at + size < length(ours) &&
             theirs[own + size] == ours[at + size]) {
        ++size;
      }
      const int edges = (!own && !at) + (own + size == length(theirs) && at + size == length(ours));
      for (int k = 0; k < size; ++k) {
        // A word in the middle of a run is surer than one at its edge.
        const int around = 1 + std::min(k + (!own && !at), 3) + std::min(size - 1 - k, 3);
        shared.push_back(
            {own + k, at + k, std::min(around + (edges > 0 && size > 2), kLongestSharedRun)});
      }
    }
  }
  return shared;
}

// Where nothing is learned, a target is taken to follow its source's order.
void link_diagonally(std::vector<CorpusToken>& source, std::vector<CorpusToken>& target) {
  Links links;
  for (int j = 0; j < length(target); ++j) {
    const int diagonal = (2 * j + 1) * length(source) / (2 * length(target));
    links.emplace_back(target[j].linked() ? target[j].first : diagonal, j);
  }
  apply_links(links, source, target);
}

}  // namespace

Evidence::Evidence(const MemorySet& all, const CompletionModel& learned,
                   const Assignment& assignment)
    : memories(all),
      statistics(memories.statistics()),
      model(learned),
      source(beginning_of(assignment.source, statistics.vocabulary())),
      shapes(statistics, source.tokens, &source),
      words(memories, source),
      source_words(source.size()),
      job_terms_(source.size()),
      job_weights_(source.size()) {
  const Precedents precedents(memories, source);
  read_source(assignment);
  order_source();
  for (const Precedent& precedent : precedents.all()) add_voter(precedents, precedent);
  normalise();
  if (!assignment.suggestion.empty() && assignment.suggestion.size() <= kMostCharacters) {
    suggestion = tokens_of(Segment(assignment.suggestion, kTarget, statistics.vocabulary()));
    for (const VoterToken& token : suggestion) ++words[token.word].in_suggestion;
    suggestion.emplace_back();
    similarity = assignment.similarity;
  }
  find_terms(assignment.glossary);
}

void Evidence::order_source() {
  for (int left = 0; left < source.size(); ++left) {
    for (int right = left + 1; right < std::min(source.size(), left + kFarthestSwap + 1); ++right) {
      const float swap = std::clamp(model.syntax.swap_chance(shapes, left, right), 0.005F, 0.98F);
      source_words[left].goes_before[kFarthestSwap + right - left] = std::log(1 - swap);
      source_words[right].goes_before[kFarthestSwap + left - right] = std::log(swap);
    }
  }
}

void Evidence::read_source(const Assignment& assignment) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  for (int at = 0; at < source.size(); ++at) {
    SourceWord& word = source_words[at];
    const WordId id = source.tokens[at].word;
    while (source.identity(word.first_alike) != source.identity(at)) ++word.first_alike;
    if (statistics.trained()) {
      word.rarity = statistics.rarity(id);
      word.is_function_word = statistics.is_function_word(kSource, id);
      if (id >= kFirstWord && statistics.phrases.frequency(id))
        word.need = 1 - statistics.lexicon.unlinked_share(kSource, vocabulary.stem(id));
    } else {
      word.rarity = std::min(0.9F, 0.1F * static_cast<float>(source.spelling(at).size() + 1));
    }
    const int copy = words.add(source, at);
    if (words[copy].copy_of < 0) words[copy].copy_of = at;
    if (words[copy].is_value) {
      words.add_value(source, at, at);
      values.push_back(copy);
    }
    word.words.push_back(copy);
    words[copy].link_to(at).resembles = 1;
  }
  for (const WrittenValue& value : assignment.values) {
    const Range place = source.tokens_in(value.source);
    const Segment written(value.text, kTarget, vocabulary);
    for (int j = 0; j < written.size() && place.size() == 1; ++j) {
      if (!written.parts[j].is_value()) continue;
      const int word = words.add_value(written, j, place.begin);
      if (word == source_words[place.begin].words[0]) continue;
      values.push_back(word);
      words[source_words[place.begin].words[0]].rewritten = word;
      source_words[place.begin].words.push_back(word);
    }
  }
}

void Evidence::add_voter(const Precedents& precedents, const Precedent& precedent) {
  Example example = precedent.example;
  std::array<std::vector<CorpusToken>, 2> relinked;
  if (!statistics.trained()) {
    relinked = {example.recent->source.tokens, example.recent->target.tokens};
    link_diagonally(relinked[kSource], relinked[kTarget]);
    example.source = relinked[kSource], example.target = relinked[kTarget];
  }
  const Sentence from = example.source, to = example.target;
  const std::vector<SharedWord> shared = shared_words(example, source);
  std::vector<SharedWord> best(from.size, {0, VoterToken::kAbsent, 0});
  std::vector<int> runs(source.size());
  for (const SharedWord& one : shared) {
    const auto drift = [&](int at) { return std::abs(at * from.size - one.own * source.size()); };
    SharedWord& held = best[one.own];
    if (one.run > held.run || (one.run == held.run && drift(one.at) < drift(held.at))) held = one;
    runs[one.at] = std::max(runs[one.at], one.run);
  }
  float found = 0, total = 0.01F;
  for (int at = 0; at < source.size(); ++at) {
    total += source_words[at].rarity;
    if (runs[at]) found += source_words[at].rarity * (runs[at] > 1 ? 1 : 0.6F);
  }
  const float longer =
      static_cast<float>(from.size) / static_cast<float>(std::max(source.size(), 1));
  const float likeness = found / total / std::sqrt(std::max(1.0F, longer));
  const float freshness = precedent.age < 0 ? 1 : 1 + 3 / static_cast<float>(precedent.age + 2);
  const auto in_phrases =
      std::ranges::count_if(best, [](const SharedWord& one) { return one.run > 1; });
  const Voter voter{likeness, static_cast<float>(in_phrases) / static_cast<float>(from.size),
                    std::exp(kVoterSharpness * likeness) * freshness, precedent.in_job};
  best_similarity = std::max(best_similarity, likeness);

  const int first = length(tokens) + 1;
  tokens.resize(first + to.size + 1, {kEnd, kEnd, static_cast<uint16_t>(voters.size())});
  voters.push_back(voter);
  VoterToken* const own = &tokens[first];
  for (int j = to.size - 1; j >= 0; --j) {
    VoterToken& token = own[j];
    token.word = is_value(to[j].word) ? kAnyValue
                 : example.recent     ? words.add(example.recent->target, j)
                                      : words.add(precedents.word_of(example, j));
    token.symbol = token.word;
    token.gap = static_cast<Gap>(to[j].gap);
    token.casing = static_cast<Casing>(to[j].casing);
    token.shows_casing = j > 0;
    token.heading = own[j + 1].heading, token.run = own[j + 1].run;
    if (to[j].linked()) {
      const SharedWord& link =
          best[to[j].first].run >= best[to[j].last].run ? best[to[j].first] : best[to[j].last];
      token.heading = token.at = static_cast<int16_t>(link.at);
      token.run = static_cast<uint8_t>(link.run);
      token.shows_casing &= link.run ? from[link.own].casing == source.tokens[link.at].casing
                                     : token.casing != Casing::kUpper;
    }
    words[token.word].expected += voter.weight;
    if (voter.in_job) words[token.word].expected_in_job += voter.weight;
  }
  for (int j = -1; j < to.size; ++j) places[own[j].symbol].push_back(first + j);

  const bool is_inside = in_phrases == from.size && best.back().at - best[0].at == from.size - 1;
  if (is_inside && from.size > 1 && !statistics.trained() &&
      std::none_of(own, own + to.size, [](const VoterToken& one) { return one.word == kAnyValue; }))
    terms.push_back({Term::kSegment, {best[0].at, best.back().at + 1}, {own, own + to.size}});

  for (const SharedWord& one : shared) {
    if (precedent.age >= 0 && example.statistics->trained() && example.source[one.own].linked())
      note_job_term(one.at, one.own, example, own, precedent.age);
    if (one.run < runs[one.at] || (one.run == 1 && source_words[one.at].is_function_word)) continue;
    const float weight =
        static_cast<float>(one.run * one.run) * freshness * std::exp(kLinkSharpness * likeness);
    source_words[one.at].precedents += weight;
    if (voter.in_job) job_weights_[one.at] += weight;
    const CorpusToken& token = from[one.own];
    if (!token.linked()) continue;
    const auto link = [&](int j) { return &words[own[j].word].link_to(one.at); };
    if (token.first) link(token.first - 1)->precedes += weight;
    if (source.parts[one.at].is_value()) continue;
    link(token.first)->opens += weight;
    for (int j = token.first; j <= token.last; ++j) {
      if (to[j].first > one.own || to[j].last < one.own) continue;
      link(j)->translates += weight;
      if (voter.in_job) link(j)->in_job += weight;
    }
  }
}

void Evidence::normalise() {
  float all = 1, in_job = 1;
  for (const Voter& voter : voters) all += voter.weight, in_job += voter.in_job ? voter.weight : 0;
  for (int number = kAnyValue; number < words.size(); ++number) {
    TargetWord& word = words[number];
    word.expected /= all, word.expected_in_job /= in_job;
    if (word.is_value) continue;
    for (Link& link : word.links) {
      SourceWord& linked = source_words[link.at];
      for (float* share : {&link.translates, &link.opens, &link.precedes})
        *share = std::min(1.0F, *share / (linked.precedents + 1));
      link.in_job = std::min(1.0F, link.in_job / (job_weights_[link.at] + 1));
      if (number != linked.words[0]) linked.words.push_back(number);
    }
  }
}

std::vector<VoterToken> Evidence::tokens_of(const Segment& target) {
  std::vector<VoterToken> read(target.size());
  for (int j = 0; j < target.size(); ++j) {
    read[j].word = words.add(target, j);
    read[j].symbol = words.symbol(read[j].word);
    read[j].gap = target.parts[j].gap;
    read[j].casing = target.parts[j].casing;
    read[j].shows_casing = true;
  }
  return read;
}

}  // namespace paramatch::learning::completion
