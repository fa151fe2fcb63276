#include "learning/model/statistics.h"

#include <algorithm>
#include <set>

#include "learning/alignment/links.h"
#include "learning/language_model/word_classes.h"
#include "learning/model/new_words.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestFunctionWord = 6;
// Such a word is at least one token in so many.
constexpr size_t kFunctionWordInterval = 1000, kGrammaticalInterval = 200,
                 kVeryCommonInterval = 100;
constexpr float kLeastChanceIfFixed = 0.8F;
constexpr float kLeastOmissibleShare = 0.1F, kLeastUntranslatedShare = 0.35F;
constexpr float kMostUnlinkedIfDecisive = 0.25F;
constexpr uint32_t kFewestToJudge = 10;

// With nothing learned, only the values that both sides have are linked, in order.
void link_values(Segment& source, Segment& target) {
  Links links;
  std::vector<bool> taken(source.size());
  for (int j = 0; j < target.size(); ++j) {
    for (int i = 0; i < source.size() && target.tokens[j].value_id; ++i) {
      if (taken[i] || source.tokens[i].value_id != target.tokens[j].value_id) continue;
      links.emplace_back(i, j);
      taken[i] = true;
      break;
    }
  }
  apply_links(links, source.tokens, target.tokens);
}

// Half of a word such as "表示" often has no link, and the ending "ます" takes any spare "the". So
// links to omissible words count as none, and far more must be missing than for a whole word.
std::vector<WordId> find_idle_letters(const Statistics& statistics, Side side) {
  constexpr float kLeastIdleShare = 0.5F;
  const Vocabulary& vocabulary = statistics.vocabulary();
  const LexicalModel& lexicon = statistics.lexicon;
  std::set<WordId> omissible_stems;
  std::vector<WordId> letters;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (statistics.is_omissible(Side(1 - side), word))
      omissible_stems.insert(vocabulary.stem(word));
    if (statistics.is_function_word(side, word) && vocabulary.is_letter(word))
      letters.push_back(word);
  }
  std::erase_if(letters, [&](WordId letter) {
    const WordId stem = vocabulary.stem(letter);
    float idle = lexicon.unlinked[side][stem];
    for (const WordId other : omissible_stems) idle += lexicon.count(side, stem, other);
    return idle < kLeastIdleShare * (lexicon.unlinked[side][stem] + lexicon.linked[side][stem] + 1);
  });
  return letters;
}

// The commonest words of the likeliest stems.
std::vector<Counterparts> find_counterparts(const Statistics& statistics, Side side,
                                            const Table<float>& joint) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  const auto count = [&](WordId word) { return statistics.count(Side(1 - side), word); };
  std::vector<WordId> commonest(vocabulary.stems(), kUnknown);
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    WordId& known = commonest[vocabulary.stem(word)];
    if (vocabulary.is_word(word) && count(word) > (known == kUnknown ? 0 : count(known)))
      known = word;
  }
  std::vector<Counterparts> usual(vocabulary.stems(), {kUnknown, kUnknown});
  std::vector<std::array<float, 2>> most(vocabulary.stems());
  const std::vector<uint64_t> pairs = joint.keys();
  for (size_t k = 0; k < pairs.size(); ++k) {
    const WordId stems[2] = {narrow(pairs[k] >> 32), narrow(pairs[k])};
    const WordId word = commonest[stems[1 - side]];
    std::array<float, 2>& links = most[stems[side]];
    Counterparts& words = usual[stems[side]];
    if (word == kUnknown || joint.at(k) <= links[1]) continue;
    links[1] = joint.at(k), words[1] = word;
    if (links[1] > links[0]) std::swap(links[0], links[1]), std::swap(words[0], words[1]);
  }
  return usual;
}

// As "Out" does in "Zoom Out", where a small word is all that tells it from its opposite.
bool ends_a_name(const Segment& text, int at) {
  const auto is_word = [&](int k) { return k < text.size() && text.parts[k].kind == Kind::kWord; };
  return at > 0 && text.parts[at].casing == Casing::kTitle && is_word(at - 1) && !is_word(at + 1);
}

// "Date" is too often left out for a term, but it is no small word.
std::vector<uint8_t> words_that_may_compound(const Statistics& statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  std::vector<uint8_t> flags(vocabulary.size());
  for (WordId word = 0; word < flags.size(); ++word) {
    if (!vocabulary.is_word(word)) continue;
    const bool is_often_left_out = statistics.is_omissible(kSource, word) &&
                                   statistics.lexicon.unlinked_share(
                                       kSource, vocabulary.stem(word)) > 2 * kLeastOmissibleShare;
    flags[word] = statistics.may_be_term(kSource, word) ||
                  (length(vocabulary.spelling(word)) >= kShortestContentWord && !is_often_left_out);
  }
  return flags;
}

}  // namespace

Statistics::Statistics(std::shared_ptr<Bitext> aligned, const UnitNumbers& units,
                       const Workers& workers, const std::vector<WordId>& earlier_classes)
    : bitext(std::move(aligned)), target_counts(bitext->vocabulary.size()) {
  workers.each(3, [&](size_t part, int) {
    if (part == 0) {
      const NgramCounts counts(*bitext, units);
      ngrams = NgramModel(counts);
      classes = word_classes(vocabulary(), counts, earlier_classes);
      class_ngrams = NgramModel(NgramCounts(counts, classes));
      initials = InitialLetters(vocabulary(), counts);
      for (const NgramCount& pair : counts.bigrams) {
        if (pair.last() != kBoundary) target_counts[pair.last()] += pair.count;
      }
    } else if (part == 1) {
      phrases = SuffixArray(*bitext, units);
    } else {
      lexicon = LexicalModel(*bitext, units);
      lexicon.associations = Associations(*bitext, units);
      lexicon.counts = LinkCounts(lexicon.joint);
      inflections = find_inflections(*bitext, units);
      endings = find_endings(vocabulary(), inflections);
      casings = Casings(*bitext, units);
      capital_chances = CapitalChances(*bitext, units);
      const TargetSample sample(*bitext, units);
      clashes = Clashes(sample);
      agreement = Agreement(sample);
      particles = find_particles(*bitext, units);
      subjects = Subjects(sample, particles);
      lengths = Lengths(sample);
    }
  });
  repeated_sources =
      SortedWords(vocabulary(), [&](WordId word) { return phrases.frequency(word) > 1; });
  for (WordId word = kFirstWord; word < vocabulary().size(); ++word) {
    if (is_very_common(word)) very_common_words.push_back(word);
  }
  order = WordOrder(*bitext, units, words_that_may_compound(*this));
  negations = Negations(*this, units);
  const Table<float> joint = std::exchange(lexicon.joint, {});
  for (const Side side : {kSource, kTarget}) {
    idle_letters[side] = find_idle_letters(*this, side);
    counterparts[side] = find_counterparts(*this, side, joint);
  }
}

WordId Statistics::relative(TextView word) const {
  constexpr int kShortestRoot = 4, kLongestEnding = 3;
  WordId found = kUnknown;
  for (int root = length(word);
       found == kUnknown && root >= std::max(kShortestRoot, length(word) - kLongestEnding);
       --root) {
    for (const WordId other : repeated_sources.starting(vocabulary(), word.substr(0, root))) {
      if (length(vocabulary().spelling(other)) <= root + kLongestEnding &&
          (found == kUnknown || phrases.frequency(other) > phrases.frequency(found)))
        found = other;
    }
  }
  return found;
}

int Statistics::particle_of(WordId verb, Sentence target, int from) const {
  if (!particles[verb].takes_any()) return -1;
  for (int j = from; j < target.size && !vocabulary().ends_sentence(target[j].word); ++j) {
    if (particles[verb].takes(target[j].word) &&
        (particles[word_at(target, j + 1)].ends_clause || may_be_inner_particle(target, j)))
      return j;
  }
  return -1;
}

bool Statistics::may_be_inner_particle(Sentence target, int j) const {
  const WordId next = word_at(target, j + 1);
  return !target[j].linked() && is_small_word(next) && !is_omissible(kTarget, next);
}

bool Statistics::never_meet(WordId first, WordId second) const {
  constexpr uint64_t kFewestMeetings = 4;
  return first >= kFirstWord && second >= kFirstWord && !ngrams.has(first, second) &&
         uint64_t{target_counts[first]} * target_counts[second] >= kFewestMeetings * phrases.size();
}

bool Statistics::follows_some_form_of(WordId article, WordId word) const {
  const auto precedes = [&](WordId form) { return ngrams.has(form, word); };
  if (precedes(article) || std::ranges::any_of(inflections[article], precedes)) return true;
  // "La" is not spelled like "el".
  return vocabulary().is_article(article) &&
         std::ranges::any_of(vocabulary().articles(), [&](const Article& other) {
           const WordId form = vocabulary().find_key(other.key);
           return form != kUnknown && precedes(form);
         });
}

bool Statistics::is_function_word(Side side, WordId word) const {
  if (word < kFirstWord || vocabulary().spelling(word).size() > kLongestFunctionWord) return false;
  const size_t seen = count(side, word);
  return seen > 2 && seen * kFunctionWordInterval >= phrases.size();
}

bool Statistics::is_grammatical(Side side, WordId word) const {
  return count(side, word) * kGrammaticalInterval >= phrases.size();
}

bool Statistics::is_omissible(Side side, WordId word) const {
  if (!is_function_word(side, word) || vocabulary().permits(side, word)) return false;
  const WordId stem = vocabulary().stem(word);
  if (lexicon.unlinked_share(side, stem) < kLeastOmissibleShare) return false;
  // A negation often has no link, as in "unable to" for "kan inte", but it is never left out.
  if (side == kSource) return !vocabulary().is_negating_word(kSource, word);
  // "De" mostly comes with "of", and so would "inte" with "not", were it not listed.
  if (is_very_common(word) && !vocabulary().negations(kTarget).empty())
    return !vocabulary().is_negating_word(kTarget, word);
  const WordId cause = lexicon.associations.cause_of(stem);
  return cause == kBoundary || lexicon.unlinked_share(kSource, cause) >= kLeastOmissibleShare;
}

bool Statistics::is_very_common(WordId target) const {
  return vocabulary().is_word(target) &&
         target_counts[target] * kVeryCommonInterval >= phrases.size();
}

bool Statistics::may_be_term(Side side, WordId word) const {
  return !is_function_word(side, word) ||
         (length(vocabulary().spelling(word)) >= kShortestContentWord &&
          lexicon.unlinked_share(side, vocabulary().stem(word)) < kLeastOmissibleShare / 2);
}

bool Statistics::may_go_untranslated(const Segment& source, int at) const {
  if (source.parts[at].is_value() || source.parts[at].unit) return false;
  const WordId word = source.tokens[at].word;
  if (word == kUnknown || ends_a_name(source, at)) return false;
  return is_omissible(kSource, word) || is_often_untranslated(word);
}

bool Statistics::is_often_untranslated(WordId source) const {
  return source != kUnknown && phrases.frequency(source) >= kFewestToJudge &&
         lexicon.unlinked_share(kSource, vocabulary().stem(source)) >= kLeastUntranslatedShare &&
         !vocabulary().is_negating_word(kSource, source);
}

bool Statistics::is_decisive(const Segment& source, int at) const {
  const WordId word = source.tokens[at].word;
  return !may_go_untranslated(source, at) ||
         (vocabulary().is_word(word) && !is_grammatical(kSource, word) &&
          lexicon.unlinked_share(kSource, vocabulary().stem(word)) < kMostUnlinkedIfDecisive);
}

LexicalChances Statistics::chances(WordId source, WordId target) const {
  const WordId from = vocabulary().stem(source), to = vocabulary().stem(target);
  const float count = lexicon.count(from, to);
  return {lexicon.chance(count, kSource, from), lexicon.chance(count, kTarget, to), count};
}

bool Statistics::is_fixed_translation(WordId source, WordId target) const {
  return vocabulary().is_word(target) && chances(source, target).forward >= kLeastChanceIfFixed;
}

void Statistics::align(SegmentPair& pair, PairAligner& aligner) const {
  Segment &source = pair.source, &target = pair.target;
  const auto [shorter, longer] = std::minmax({source.size(), target.size()});
  pair.aligned = shorter > 0 && longer <= kMaxAlignedTokens;
  if (!pair.aligned) return;
  if (!trained()) return link_values(source, target);
  aligner.infer(lexicon, vocabulary(), source.tokens, target.tokens);
  link_new_words(*this, pair, links_of(aligner, lexicon, source.tokens, target.tokens));
  bitext->complete_links(source.tokens, target.tokens);
}

SegmentPair Statistics::aligned(Text source, Text target) const {
  SegmentPair pair(std::move(source), std::move(target), vocabulary());
  PairAligner aligner;
  align(pair, aligner);
  return pair;
}

}  // namespace paramatch::learning
