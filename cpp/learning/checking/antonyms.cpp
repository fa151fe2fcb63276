#include "learning/checking/antonyms.h"

namespace paramatch::learning {
namespace {

constexpr float kFewestLinksOfAntonym = 3;
// Shares of a word's links that go to one translation.
constexpr float kLeastShareOfOpposite = 0.15F, kLeastShareIfIdle = 0.4F, kLeastShareBack = 0.05F;
constexpr float kLeastShareIfOwn = 0.04F, kLeastShareIfTaken = 0.08F;
// How many times as likely a translation must be for one word as for another. An aligner links a
// word to its opposite's translation now and then, and "than" to that of "less".
constexpr float kLeadOfOpposite = 6, kLeadOfOwn = 2, kLeadOverOthers = 3.3F;
constexpr size_t kLongestPreposition = 4;
constexpr int kReachOfSpareNegation = 6;

// Of the words of one side, against the other's. A *place* is one of the other side.
class Antonyms {
 public:
  Antonyms(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
           Side side, bool is_counted)
      : statistics_(statistics),
        vocabulary_(statistics.vocabulary()),
        lexicon_(statistics.lexicon),
        own_(side_of(pair, side)),
        other_(side_of(pair, 1 - side)),
        coverage_(coverage),
        side_(side),
        own_links_(is_counted) {}

  void find(const OppositesOf& opposites_of, std::vector<Exchange>& out) const {
    for (int at = 0; at < own_.size(); ++at) {
      const WordId word = own_.tokens[at].word;
      if (!may_be_opposed(word) || vocabulary_.is_letter(word) || coverage_[side_][at].is_negation)
        continue;
      for (const WordId opposite : known(opposites_of(side_, Text(own_.spelling(at))))) {
        const int place = translation_of(opposite, at);
        if (place < 0 || has_own_translation(at, opposite) || may_be_turned(at, place)) continue;
        const WordId meant =
            side_ == kSource ? opposite : statistics_.usual_counterpart(side_, word);
        if (meant == kUnknown) break;
        out.push_back(side_ == kSource ? Exchange{at, place, meant} : Exchange{place, at, meant});
        break;
      }
    }
  }

 private:
  // "From" and "to" are translated by each other all the time.
  bool may_be_opposed(WordId word) const {
    if (!vocabulary_.is_word(word)) return false;
    const size_t letters = vocabulary_.spelling(word).size();
    return letters > 1 &&
           (letters > kLongestPreposition || !statistics_.is_omissible(side_, word)) &&
           lexicon_.linked[side_][vocabulary_.stem(word)] - own_links_ >= kFewestLinksOfAntonym;
  }

  // Those that the memory has. None if this side has one, as in "add or remove".
  std::vector<WordId> known(const std::vector<Text>& opposites) const {
    std::vector<WordId> found;
    for (const Text& spelling : opposites) {
      const WordId word = vocabulary_.find_key(vocabulary_.tokenizers[side_]->key_of(spelling));
      if (!may_be_opposed(word)) continue;
      const auto is_form = [&](const CorpusToken& token) {
        return vocabulary_.stem(token.word) == vocabulary_.stem(word);
      };
      if (std::ranges::any_of(own_.tokens, is_form)) return {};
      found.push_back(word);
    }
    return found;
  }

  float links(WordId word, int place) const {
    const WordId other = other_.tokens[place].word;
    if (!vocabulary_.is_word(word) || !vocabulary_.is_word(other)) return 0;
    return lexicon_.count(side_, vocabulary_.stem(word), vocabulary_.stem(other));
  }
  float share(WordId word, int place, float left_out = 0) const {
    return lexicon_.chance(links(word, place) - left_out, side_, vocabulary_.stem(word));
  }
  // A pair that the lexicon has counted does not vouch for itself.
  float own_share(int at, int place) const {
    return share(own_.tokens[at].word, place, own_links_);
  }
  bool is_idle(int place) const {
    return statistics_.is_idle(Side(1 - side_), other_.tokens[place].word);
  }

  bool translates(int place, WordId opposite) const {
    const float count = links(opposite, place);
    return count >= kFewestLinksOfAntonym &&
           !statistics_.is_grammatical(Side(1 - side_), other_.tokens[place].word) &&
           !coverage_[1 - side_][place].is_negation &&
           share(opposite, place) >= (is_idle(place) ? kLeastShareIfIdle : kLeastShareOfOpposite) &&
           lexicon_.chance(count, 1 - side_, vocabulary_.stem(other_.tokens[place].word)) >=
               kLeastShareBack;
  }

  // The place of one that no word of this side accounts for, or -1.
  int translation_of(WordId opposite, int at) const {
    for (int place = 0; place < other_.size(); ++place) {
      if (!translates(place, opposite)) continue;
      const float chance = share(opposite, place);
      bool is_taken = chance < kLeadOfOpposite * own_share(at, place);
      for (int k = 0; k < own_.size(); ++k)
        is_taken |= own_share(k, place) >= std::max(kLeastShareIfTaken, chance / kLeadOverOthers);
      if (!is_taken) return place;
    }
    return -1;
  }

  // Not a letter that it shares with its opposite, as in the Japanese for "valid" and "invalid".
  bool has_own_translation(int at, WordId opposite) const {
    for (int place = 0; place < other_.size(); ++place) {
      const float least = std::max(kLeastShareIfOwn, kLeadOfOwn * share(opposite, place));
      if (own_share(at, place) >= least && !is_idle(place)) return true;
    }
    return false;
  }

  // "Not less" is "au moins", and "shall not" is "ne peut pas".
  bool may_be_turned(int at, int place) const {
    const auto has_spare = [&](int side, int from) {
      return has_spare_negation(coverage_, side,
                                {from - kReachOfSpareNegation, from + kReachOfSpareNegation + 1});
    };
    return has_spare(side_, at) || has_spare(1 - side_, place) ||
           (statistics_.is_grammatical(side_, own_.tokens[at].word) &&
            is_near_negation(coverage_, side_, at));
  }

  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
  const LexicalModel& lexicon_;
  const Segment &own_, &other_;
  const Coverage& coverage_;
  Side side_;
  float own_links_;
};

}  // namespace

std::vector<Exchange> find_antonyms(const Statistics& statistics, const SegmentPair& pair,
                                    const Coverage& coverage, bool is_counted,
                                    const OppositesOf& opposites_of) {
  std::vector<Exchange> exchanges;
  for (const Side side : {kSource, kTarget})
    Antonyms(statistics, pair, coverage, side, is_counted).find(opposites_of, exchanges);
  return exchanges;
}

}  // namespace paramatch::learning
