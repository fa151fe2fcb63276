package paramatch.omegat.matches;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.omegat.core.matching.NearString;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;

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
    return new Row(omegats(source, target, score), match, "");
  }

  @Test
  void aParaphraseNeverLiftsAMatchIntoAutomaticInsertion() {
    Row plain = ours("b", "B", 85, 85);
    List<Row> rows = List.of(ours("a", "A", 99, 60), plain);
    assertSame(plain, AutoInsert.choose(rows, 80));
    assertNull(AutoInsert.choose(rows, 90));
  }

  @Test
  void aDraftIsLabelledAndNeverInsertedAutomatically() {
    Row draft = ours("query", "A", 100, 100);
    draft.match.unfinished = true;
    assertNull(AutoInsert.choose(List.of(draft), 50));
    assertEquals("unfinished draft · old.po", Rows.label(draft.match, "old.po"));
  }

  @Test
  void whatWasRepairedOrNeedsItIsAlwaysMarked() {
    Row row = ours("page 4 of 5", "page 4 de 5", 98, 98);
    assertEquals("", AutoInsert.prefix(row, "page 4 of 5", ""));
    row.match.suggestion = "page 17 de 20";
    row.match.repairs = List.of(repair("4", 5, 7), repair("5", 11, 13));
    assertEquals("[repaired] ", AutoInsert.prefix(row, "page 17 of 20", ""));
    assertEquals("[fuzzy]", AutoInsert.prefix(row, "page 17 of 20", "[fuzzy]"));

    row.match.repairs.get(1).sure = false;
    assertEquals("[guessed] ", AutoInsert.prefix(row, "page 17 of 20", ""));

    row.match.undo(row.match.repairs.get(0));
    assertEquals("page 4 de 20", row.match.suggestion);
    assertEquals("20", Span.cut(row.match.suggestion, row.match.repairs.get(0).suggestionSpan));
    assertEquals("4", Span.cut(row.match.suggestion, row.match.unrepaired.get(0).suggestionSpan));
    assertEquals("[to edit] ", AutoInsert.prefix(row, "page 17 of 20", ""));
  }

  @Test
  void aMatchThatOnlyOmegatHasScoredIsMarkedUnlessItsSourceIsIdentical() {
    Row row = Row.ofOmegat(omegats("30 days", "30 jours", 100));
    assertEquals("", AutoInsert.prefix(row, "30 days", ""));
    assertEquals("[to edit] ", AutoInsert.prefix(row, "60 days", ""));
  }

  private static Match.Repair repair(String old, int start, int end) {
    Match.Repair repair = new Match.Repair();
    repair.old = old;
    repair.sure = true;
    repair.suggestionSpan = new int[] {start, end};
    return repair;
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
}
