package paramatch.omegat.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.project.Directions;
import paramatch.omegat.ui.Page.Mark;
import paramatch.omegat.ui.Page.Wash;

/** Writes why a match scored as it did, and what is left to do. The most useful comes first. */
final class Explanation {
  private final Page page;
  private final Match match;
  private final String query;
  private final Directions directions;

  Explanation(Page page, Match match, String query, Directions directions) {
    this.page = page;
    this.match = match;
    this.query = query;
    this.directions = directions;
  }

  void write(String origin, Consumer<Match.Paraphrase> block, Runnable useStored) {
    heading(origin);
    match.paraphrases.forEach(step -> paraphrase(step, block));
    list("explain.repaired", match.repairs, this::repair);
    list("explain.left", match.unrepaired, this::leftToEdit);
    penalties();
    sources();
    if (match.isRepaired()) {
      targets(useStored);
    }
  }

  private void heading(String origin) {
    page.bold(Messages.get("explain.score", match.score));
    if (match.score >= 100) {
      page.text(" " + Messages.get(match.score > 100 ? "explain.inContext" : "explain.identical"));
    } else if (match.plainScore != match.score) {
      page.text(" " + Messages.get("explain.plain", match.plainScore));
    }
    if (match.unfinished) {
      page.text("  ").washed(Messages.get("label.unfinished"), Wash.TO_EDIT);
    }
    List<String> facts = new ArrayList<>(List.of(origin));
    if (match.changed != null) {
      facts.add(match.changed.split("T")[0]);
    }
    if (match.changedBy != null && !match.changedBy.isBlank()) {
      facts.add(match.changedBy);
    }
    page.faint("  " + String.join(" · ", facts)).endLine();
  }

  private void paraphrase(Match.Paraphrase step, Consumer<Match.Paraphrase> block) {
    caption("explain.paraphrase");
    change(step.stored, Wash.PARAPHRASE, step.query, Wash.PARAPHRASE);
    page.faint("  " + Messages.get(step.confirmed ? "explain.confirmed" : "explain.unconfirmed"));
    page.text("  ").link(Messages.get("explain.block"), () -> block.accept(step)).endLine();
  }

  private void repair(Match.Repair repair) {
    change(repair.old, Wash.REMOVED, repair.replacement, Wash.ADDED);
    page.faint(" " + Messages.term("repair.", repair.kind));
  }

  private void leftToEdit(Match.Difference difference) {
    String stored = Span.cut(match.source, difference.storedSpan);
    change(stored, Wash.REMOVED, Span.cut(query, difference.querySpan), Wash.TO_EDIT);
    if (!difference.kind.equals("words")) {
      page.faint(" " + Messages.term("kind.", difference.kind));
    }
  }

  /** One paragraph, since the pane is wide and low. */
  private <T> void list(String captionKey, List<T> items, Consumer<T> writer) {
    for (int i = 0; i < items.size(); i++) {
      if (i == 0) {
        caption(captionKey);
      } else {
        page.faint("  |  ");
      }
      writer.accept(items.get(i));
    }
    if (!items.isEmpty()) {
      page.endLine();
    }
  }

  private void penalties() {
    String list =
        match.penalties.entrySet().stream()
            .filter(penalty -> penalty.getValue() > 0)
            .map(penalty -> Messages.term("kind.", penalty.getKey()) + " −" + penalty.getValue())
            .collect(Collectors.joining(", "));
    if (!list.isEmpty()) {
      caption("explain.penalties");
      int similarity = (int) Math.floor(100 * match.similarity + 1e-9);
      page.text(Messages.get("explain.sum", similarity, list)).endLine();
    }
  }

  private void sources() {
    if (match.source.equals(query)) {
      return;
    }
    List<Mark> stored = new ArrayList<>();
    List<Mark> current = new ArrayList<>();
    for (Match.Difference difference : match.differences) {
      stored.add(new Mark(difference.storedSpan, Wash.REMOVED));
      current.add(new Mark(difference.querySpan, Wash.ADDED));
    }
    match.unrepaired.forEach(left -> current.add(new Mark(left.querySpan, Wash.TO_EDIT)));
    for (Match.Paraphrase step : match.paraphrases) {
      stored.add(new Mark(step.storedSpan, Wash.PARAPHRASE));
      current.add(new Mark(step.querySpan, Wash.PARAPHRASE));
    }
    page.faint(Messages.get("explain.storedSource")).endLine();
    page.segment(match.source, stored, directions.source);
    page.faint(Messages.get("explain.query")).endLine();
    page.segment(query, current, directions.source);
  }

  private void targets(Runnable useStored) {
    List<Mark> stored = new ArrayList<>();
    match.repairs.forEach(repair -> stored.add(new Mark(repair.targetSpan, Wash.REMOVED)));
    page.faint(Messages.get("explain.storedTarget") + "  ");
    page.link(Messages.get("explain.useStored"), useStored).endLine();
    page.segment(match.target, stored, directions.target);
  }

  private void caption(String key) {
    page.text(Messages.get(key) + " ");
  }

  private void change(String from, Wash fromWash, String to, Wash toWash) {
    words(from, fromWash);
    page.text(" → ");
    words(to, toWash);
  }

  /** Spaces that stand alone, as word processors show them. */
  private static String visible(String words) {
    return words.matches("(?U)\\s+") ? words.replace(' ', '·').replaceAll("(?U)\\s", "°") : words;
  }

  private void words(String words, Wash wash) {
    if (words.isEmpty()) {
      page.faint(Messages.get("explain.nothing"));
    } else {
      page.washed(Page.isolated(visible(words)), wash);
    }
  }
}
