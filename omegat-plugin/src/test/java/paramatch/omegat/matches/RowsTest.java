package paramatch.omegat.matches;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.omegat.core.matching.NearString;
import org.omegat.gui.glossary.GlossaryEntry;
import paramatch.omegat.daemon.Match;

class RowsTest {
  private static NearString omegats(String source, String target, int score) {
    return new NearString(
        null,
        source,
        target,
        NearString.MATCH_SOURCE.TM,
        false,
        score,
        score,
        score,
        new byte[0],
        "",
        "",
        0,
        "",
        0,
        null);
  }

  private static Row ours(String source, String target, int score, int plainScore) {
    Match match = new Match();
    match.source = source;
    match.target = target;
    match.suggestion = target;
    match.score = score;
    match.plainScore = plainScore;
    return new Row(omegats(source, target, score), match);
  }

  private static List<String> merged(List<Row> ours, NearString... omegats) {
    return Merge.of("query", ours, List.of(omegats), 30).stream()
        .map(Row::storedTarget)
        .collect(Collectors.toList());
  }

  @Test
  void theDaemonsOrderComesFirstWhateverTheScores() {
    List<Row> ours = List.of(ours("a", "A", 70, 70), ours("b", "B", 90, 90));
    assertEquals(List.of("A", "B", "C"), merged(ours, omegats("c", "C", 100)));
  }

  @Test
  void aUnitThatBothFindIsShownOnce() {
    Row repaired = ours("Open <g0>it</g0>", "Ouvre\u0301 4", 90, 90);
    repaired.match.suggestion = "Ouvré 7";
    assertEquals(1, merged(List.of(repaired), omegats("Open it", "Ouvré 4", 80)).size());
    assertEquals(2, merged(List.of(repaired), omegats("Open it", "Ouvrez", 80)).size());
  }

  @Test
  void aTextIsOfferedAgainOnlyWithAHigherScore() {
    List<Row> ours =
        List.of(ours("a", "A", 40, 40), ours("b", "B", 85, 85), ours("c", "C", 60, 60));
    ours.forEach(row -> row.match.suggestion = "the same");
    assertEquals(List.of("A", "B"), merged(ours, omegats("c", "C", 70), omegats("d", "noise", 10)));
  }

  @Test
  void aFullPaneStillTakesWhatTheDaemonMissed() {
    List<Row> five = new ArrayList<>();
    "ABCDE".chars().forEach(c -> five.add(ours("s", Character.toString(c), 60, 60)));
    assertEquals(
        List.of("exact", "A", "B", "C", "D", "E", "close"),
        merged(
            five,
            omegats("query", "exact", 100),
            omegats("x", "close", 90),
            omegats("y", "far", 60)));
  }

  @Test
  void aParaphraseNeverLiftsAMatchIntoAutomaticInsertion() {
    Row plain = ours("b", "B", 85, 85);
    List<Row> rows = List.of(ours("a", "A", 99, 60), plain);
    assertSame(plain, AutoInsert.choose(rows, "query", 80, true));
    assertNull(AutoInsert.choose(rows, "query", 90, true));
  }

  @Test
  void omegatsScoreInsertsOnlyAnIdenticalSourceOnceTheDaemonHasAnswered() {
    List<Row> rows = List.of(new Row(omegats("30 days", "30 jours", 100), null));
    assertNull(AutoInsert.choose(rows, "60 days", 100, true));
    assertSame(rows.get(0), AutoInsert.choose(rows, "30 days", 100, true));
    assertSame(rows.get(0), AutoInsert.choose(rows, "60 days", 100, false));
  }

  @Test
  void aDraftIsLabelledAndNeverInsertedAutomatically() {
    Row draft = ours("query", "A", 100, 100);
    draft.match.unfinished = true;
    assertNull(AutoInsert.choose(List.of(draft), "query", 50, true));
    assertEquals("unfinished draft · old.po", Rows.label(draft.match, "old.po"));
  }

  @Test
  void aRepairIsAlwaysMarked() {
    Row row = ours("page 4", "page 4", 98, 98);
    assertEquals("", AutoInsert.prefix(row, ""));
    row.match.suggestion = "page 7";
    assertEquals("[repaired] ", AutoInsert.prefix(row, ""));
    assertEquals("[fuzzy]", AutoInsert.prefix(row, "[fuzzy]"));
  }

  @Test
  void maskingHidesTemplatesAndCanBeUndone() {
    String text = "${id} @{a} @[a][b][c] $1 \\ me@home";
    for (String masked : List.of(Literal.maskTarget(text), Literal.maskLabel(text))) {
      assertFalse(masked.contains("${") || masked.contains("@{") || masked.contains("@["));
      StringBuilder restored = new StringBuilder();
      for (char c : masked.toCharArray()) {
        restored.append(Literal.unmask(c) == null ? c : Literal.unmask(c));
      }
      assertEquals(text, restored.toString());
    }
  }

  @Test
  void ofABigGlossaryOnlyTheSegmentsTermsAreSent() {
    List<GlossaryEntry> glossary = new ArrayList<>();
    for (int n = 0; n < 1000; n++) {
      glossary.add(new GlossaryEntry("term" + n, "terme", "", false, ""));
    }
    glossary.add(new GlossaryEntry("valve", "soupape", "", false, ""));
    glossary.add(new GlossaryEntry("Valve", "vanne", "", true, ""));
    glossary.add(new GlossaryEntry("shut", "", "", true, ""));
    assertEquals(
        List.of(
            Map.of("source", "Valve", "target", "vanne"),
            Map.of("source", "valve", "target", "soupape")),
        Request.terms(glossary, "Shut the valves."));
  }
}
