// Finds the translations that are to be preferred.
#include "learning/completion/evidence.h"

namespace paramatch::learning::completion {
namespace {

constexpr int kLongestJobTerm = 3;  // in tokens
constexpr float kKnownTranslation = 0.08F;

}  // namespace

// Keeps the job's latest translation of a content word if that is a new wording, which the memory
// would outvote. The network weighs those that the memory knows.
void Evidence::note_job_term(int at, int own, const Example& example, const VoterToken* target,
                             int age) {
  const CorpusToken& token = example.source[own];
  const SourceWord& ours = source_words[at];
  const bool is_content = source.parts[at].kind == Kind::kWord && ours.need > 0.75F &&
                          (!ours.is_function_word || source.spelling(at).size() > 3);
  if (age >= job_terms_[at].age || !is_content) return;
  job_terms_[at] = {age, {}};
  const auto translates = [&](int i, int j) {
    const WordId from = example.source[i].word, to = example.target[j].word;
    if (from < kFirstWord || to < kFirstWord) return false;
    const LexicalChances chances = example.statistics->chances(from, to);
    return chances.count > 0 && std::max(chances.forward, chances.backward) > kKnownTranslation &&
           words[target[j].word].spelling.size() > 2;
  };
  for (int j = 0; j < example.target.size; ++j) {
    if (translates(own, j)) return;
  }
  int first = token.first;
  while (first < token.last && words[target[first].word].spelling.size() < 4) ++first;
  if (token.last - first >= kLongestJobTerm) return;
  for (int j = first; j <= token.last; ++j) {
    const TargetWord& word = words[target[j].word];
    const CorpusToken& link = example.target[j];
    if (word.is_value || word.is_mark || (link.linked() && (link.first != own || link.last != own)))
      return;
    if (j == first && word.is_function_word && word.spelling.size() < 5) return;
    for (int i = 0; i < example.source.size; ++i) {
      if (translates(i, j)) return;
    }
  }
  job_terms_[at].target.assign(target + first, target + token.last + 1);
}

void Evidence::find_terms(const std::vector<TermText>& glossary) {
  for (int at = 0; at < source.size(); ++at) {
    if (!job_terms_[at].target.empty())
      terms.push_back({Term::kJob, {at, at + 1}, job_terms_[at].target});
  }
  for (const TermText& text : glossary) {
    const Segment term(text.source, kSource, statistics.vocabulary());
    for (int begin = 0; term.size() && begin + term.size() <= source.size(); ++begin) {
      bool is_here = source.has_whole_words({begin, begin + term.size()});
      for (int k = 0; k < term.size() && is_here; ++k) {
        const TextView wanted = term.spelling(k), word = source.spelling(begin + k);
        // The source may have the plural.
        is_here = term.parts[k].key == source.parts[begin + k].key ||
                  (length(wanted) > 2 && length(word) <= length(wanted) + 2 &&
                   shared_beginning(wanted, word) == length(wanted) && !term.parts[k].is_value());
      }
      if (!is_here) continue;
      Term found{Term::kGlossary,
                 {begin, begin + term.size()},
                 tokens_of(Segment(text.target, kTarget, statistics.vocabulary()))};
      for (const VoterToken& token : found.target) {
        for (int at = begin; at < found.source.end; ++at) {
          Link& link = words[token.word].link_to(at);
          link.translates = link.in_job = 1;
          source_words[at].words.push_back(token.word);
        }
      }
      if (!found.target.empty()) terms.push_back(std::move(found));
    }
  }
  // The glossary overrules the rest, and a longer term those inside it.
  const std::vector<Term> all = terms;
  const auto rank = [](const Term& term) {
    return std::pair(term.origin == Term::kGlossary, term.source.size());
  };
  std::erase_if(terms, [&](const Term& term) {
    return std::ranges::any_of(all, [&](const Term& other) {
      return other.source.overlaps(term.source) && rank(other) > rank(term);
    });
  });
}

}  // namespace paramatch::learning::completion
