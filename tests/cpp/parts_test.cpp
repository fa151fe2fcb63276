#include <gtest/gtest.h>

#include <map>
#include <random>
#include <thread>

#include "text/piece_cache.h"
#include "tokenizers.h"

namespace paramatch {
namespace {

const auto english = english_tokenizer(), french = french_tokenizer();

std::string cut(const Tokenizer& tokenizer, TextView text) {
  std::string joined;
  for (const Part& part : tokenizer.parts(text)) joined += encode(part.in(text)) + '|';
  return joined;
}

Part only(const Tokenizer& tokenizer, TextView text) {
  const std::vector<Part> parts = tokenizer.parts(text);
  EXPECT_EQ(parts.size(), 1U) << encode(text);
  return parts.at(0);
}

TEST(Parts, AreFinerThanTokensForElisionsAndCoarserForCodes) {
  EXPECT_EQ(cut(*french, U"L'article 4a, <g0>du</g0> 1er mai 2020..."),
            "L'|article|4|a|,|du|1er mai 2020|...|");
  EXPECT_EQ(cut(*english, U"The user's --dry-run at https://a.example/b?c=1, %1$s."),
            "The|user|'s|--dry-run|at|https://a.example/b?c=1|,|%1$s|.|");
  EXPECT_EQ(cut(*english, U"-18 °C, 5kg, 3-4, €5"), "-18|°C|,|5|kg|,|3|-|4|,|€|5|");
}

TEST(Parts, HaveOneValueInEveryLanguage) {
  const auto same = [](TextView a, TextView b) {
    return same_value(only(*english, a), only(*french, b));
  };
  EXPECT_TRUE(same(U"12,500.5", U"12\u202F500,5"));
  EXPECT_TRUE(same(U"April 3, 2020", U"03/04/2020"));
  EXPECT_TRUE(same(U"2:30 pm", U"14 h 30"));
  EXPECT_TRUE(same(U"%s", U"%2$s"));
  EXPECT_TRUE(same(U"1.234", U"1.234"));
  EXPECT_FALSE(same(U"3 April 2020", U"4 mars 2020"));
  EXPECT_FALSE(same(U"-5", U"5"));
  EXPECT_FALSE(same(U"1.5", U"15"));
  EXPECT_NE(only(*english, U"1.234").value, only(*english, U"1,234").value);
}

TEST(Parts, MarkUnitsOnlyBesideNumbers) {
  const auto ours = english->parts(U"EUR 5 in kg"), theirs = french->parts(U"5\u00A0€");
  EXPECT_TRUE(ours[0].unit && theirs[1].unit && same_value(ours[0], theirs[1]));
  EXPECT_FALSE(ours[3].unit);
  EXPECT_EQ(theirs[1].gap, Gap::kNoBreak);
}

TEST(Parts, HaveKeysThatIgnoreCaseAndMnemonicsButNotRoles) {
  const Part marked = only(*french, U"Pré_férences");
  EXPECT_EQ(marked.key, french->key_of(U"PRÉFÉRENCES"));
  EXPECT_EQ(marked.stem, only(*french, U"préférer").stem);
  EXPECT_EQ(marked.accelerator, 3);
  EXPECT_EQ(marked.casing, Casing::kTitle);
  EXPECT_EQ(french->word_part(U"portefeuille", 5, 12).key, only(*french, U"Feuille").key);
  const auto quoted = english->parts(U"\"a\"");
  EXPECT_NE(quoted[0].key, quoted[2].key);
}

TEST(Parts, HaveTheKeysOfTheirWordsReadAfresh) {
  const Text text = U"Open the ÉTÉ file, l'Annexe and MyPaint's internationalisation _Save café";
  for (const Part& part : french->parts(text)) {
    if (part.kind != Kind::kWord) continue;
    const Part afresh = french->word_part(text, part.start, part.end);
    EXPECT_EQ(std::tie(part.key, part.stem, part.casing, part.accelerator),
              std::tie(afresh.key, afresh.stem, afresh.casing, afresh.accelerator));
  }
}

TEST(Runs, AreThoseThatALoopOverCharactersFinds) {
  const TextView spaces = U" \t\n\r", others = U"aa\x01\x08\x0E\x1F!\u00A0\u0089é€\U0001F600";
  std::mt19937 random(1);
  std::map<Hash, std::string> by_hash;
  std::map<std::string, Hash> by_text;
  for (int round = 0; round < 2000; ++round) {
    Text text(random() % 30, U' ');
    for (char32_t& code : text)
      code = random() % 6 ? others[random() % others.size()] : spaces[random() % spaces.size()];
    const std::string bytes = encode(text);
    std::vector<paramatch::Run> runs;
    find_runs(bytes, 0, runs);
    std::size_t at = 0;
    for (const paramatch::Run& run : runs) {
      at = std::min(text.find_first_not_of(spaces, at), text.size());
      ASSERT_EQ(run.first_char, at);
      const Text own = text.substr(at, text.find_first_of(spaces, at) - at);
      ASSERT_EQ(bytes.substr(run.bytes.begin, run.bytes.size()), encode(own));
      at += own.size();
      ASSERT_EQ(by_hash.emplace(run.hash, encode(own)).first->second, encode(own));
      ASSERT_EQ(by_text.emplace(encode(own), run.hash).first->second, run.hash);
    }
    ASSERT_EQ(at, text.size());
  }
}

TEST(Parts, CoverAllButSpacesInOrderFromAnyThread) {
  const std::vector<Text> bits{U" ",  U"1",  U"20", U"2020", U"000",       U"May", U"l", U"é",
                               U"kg", U"pm", U"%",  U"$",    U"{",         U"}",   U".", U",",
                               U":",  U"/",  U"-",  U"'",    U"_",         U"&",   U"h", U"€",
                               U"s",  U"(",  U"@",  U"#",    U"\U0001F600"};
  const auto check = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 5000; ++round) {
      Text text, covered;
      for (auto count = random() % 12; count > 0; --count) text += bits[random() % bits.size()];
      int done = 0;
      for (const Part& part : english->parts(text)) {
        ASSERT_TRUE(done <= part.start && part.start < part.end) << encode(text);
        covered += Text(part.start - done, U' ') + Text(part.in(text));
        done = part.end;
      }
      ASSERT_EQ(encode(covered + Text(text.size() - done, U' ')), encode(text));
    }
  };
  std::thread other(check, 1);
  check(2);
  other.join();
}

}  // namespace
}  // namespace paramatch
