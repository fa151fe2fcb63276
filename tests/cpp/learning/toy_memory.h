// A made-up memory with what makes French hard: gender, elision, word order and ne ... pas.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "learning/pipeline/learner.h"
#include "tokenizers.h"

namespace paramatch::learning {

inline Tokenizers english_to_french() {
  static const Tokenizers tokenizers{english_tokenizer(), french_tokenizer()};
  return tokenizers;
}

inline std::vector<UnitText> toy_units(int count, unsigned seed, int64_t first_id = 1) {
  struct Words {
    Text source, target, feminine{};
  };
  static const std::vector<Words> kSubjects{{U"Anne", U"Anne"},
                                            {U"Paul", U"Paul"},
                                            {U"The user", U"L'utilisateur"},
                                            {U"The server", U"Le serveur"},
                                            {U"The owner", U"Le propriétaire"}};
  static const std::vector<Words> kVerbs{
      {U"open", U"ouvre"},  {U"close", U"ferme"},    {U"print", U"imprime"}, {U"copy", U"copie"},
      {U"find", U"trouve"}, {U"merge", U"fusionne"}, {U"add", U"ajoute"}};
  static const std::vector<Words> kNouns{
      {U"file", U"le fichier"},   {U"folder", U"le dossier"}, {U"directory", U"le dossier"},
      {U"report", U"le rapport"}, {U"screen", U"l'écran"},    {U"table", U"la table"},
      {U"window", U"la fenêtre"}, {U"page", U"la page"},      {U"list", U"la liste"},
      {U"button", U"le bouton"},  {U"letter", U"la lettre"},  {U"book", U"le livre"},
      {U"map", U"la carte"},      {U"song", U"la chanson"},   {U"field", U"le champ"}};
  static const std::vector<Words> kAdjectives{{U"", U"", U""},
                                              {U"black ", U" noir", U" noire"},
                                              {U"empty ", U" vide", U" vide"},
                                              {U"green ", U" vert", U" verte"},
                                              {U"hidden ", U" masqué", U" masquée"}};
  static const std::vector<Words> kEndings{
      {U"", U""}, {U" slowly", U" lentement"}, {U" after 7 days", U" après 7 jours"}};
  std::mt19937 random(seed);
  const auto pick = [&](const std::vector<Words>& all) { return all[random() % all.size()]; };
  const auto noun_phrase = [&] {
    const Words noun = pick(kNouns), adjective = pick(kAdjectives);
    return Words{U"the " + adjective.source + noun.source,
                 noun.target + (noun.target[1] == U'a' ? adjective.feminine : adjective.target)};
  };
  std::vector<UnitText> units;
  for (int k = 0; k < count; ++k) {
    const Words subject = pick(kSubjects), thing = noun_phrase(), place = noun_phrase(),
                ending = pick(kEndings);
    Words verb = pick(kVerbs);
    // Headings and commands, or nothing would tell "shall" from "in" and the full stop.
    if (k % 5 == 3) {
      units.push_back({first_id + k, thing.source, thing.target});
      continue;
    }
    if (k % 5 == 4) {
      const bool has_place = k % 2;
      units.push_back(
          {first_id + k,
           verb.source + U" " + thing.source + (has_place ? U" in " + place.source : U""),
           verb.target + U" " + thing.target + (has_place ? U" dans " + place.target : U"")});
      continue;
    }
    if (random() % 4 == 0) {
      verb = {U"not " + verb.source,
              (among(verb.target[0], U"aio") ? U"n'" : U"ne ") + verb.target + U" pas"};
    }
    units.push_back({first_id + k,
                     subject.source + U" shall " + verb.source + U" " + thing.source + U" in " +
                         place.source + ending.source + U".",
                     subject.target + U" " + verb.target + U" " + thing.target + U" dans " +
                         place.target + ending.target + U"."});
  }
  return units;
}

// Aligned and counted, with the default weights and no ranker.
inline Model model_of(std::vector<UnitText> units, int threads = 1) {
  Learner learner(english_to_french(), {threads, {}});
  learner.add(std::move(units));
  learner.align();
  return learner.finish();
}

inline const Model& toy_model() {
  static const Model model = model_of(toy_units(400, 1));
  return model;
}
inline const Statistics& toy_statistics() { return *toy_model().state.statistics; }
inline const Bitext& toy_bitext() { return *toy_statistics().bitext; }

inline WordId toy_word(Side side, const Text& word) {
  return Segment(word, side, toy_statistics().vocabulary()).tokens[0].word;
}

inline Range span_of(const Text& text, const Text& part) {
  const int begin = static_cast<int>(text.find(part));
  return {begin, begin + length(part)};
}

// As the search would find it, where all between the first and the last differing word differs.
inline StoredMatch stored_match(const Text& query, const UnitText& unit) {
  const Vocabulary vocabulary(english_to_french());
  const Segment old(unit.source, kSource, vocabulary), now(query, kSource, vocabulary);
  Range stored{0, old.size()}, own{0, now.size()};
  const auto alike = [&](int i, int k) {
    return stored.size() && own.size() && old.parts[i].key == now.parts[k].key;
  };
  while (alike(stored.begin, own.begin)) ++stored.begin, ++own.begin;
  while (alike(stored.end - 1, own.end - 1)) --stored.end, --own.end;
  const float similarity = 1 - static_cast<float>(std::max(stored.size(), own.size())) /
                                   static_cast<float>(std::max(old.size(), now.size()));
  return {{0, unit.id},
          unit.source,
          unit.target,
          similarity,
          {{old.characters_of(stored), now.characters_of(own)}}};
}

inline std::string applied(Text target, const Suggestion& suggestion) {
  for (auto edit = suggestion.edits.rbegin(); edit != suggestion.edits.rend(); ++edit) {
    target.replace(edit->target.begin, edit->target.size(), edit->text);
  }
  return encode(target);
}

}  // namespace paramatch::learning
