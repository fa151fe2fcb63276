package paramatch.omegat.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.project.Directions;
import paramatch.omegat.review.LeftToEdit;
import paramatch.omegat.ui.Page.Mark;
import paramatch.omegat.ui.Page.Wash;

/** Writes why a match scored as it did, and what is left to do. The most useful comes first. */
final class Explanation {
  /** What its links do. */
  interface Actions {
    void block(Match.Paraphrase step);

    void block(Match.Repair repair);

    void undo(Match.Repair repair);

    void edit();

    void delete();

    void useStored();
  }

  /** Repairs that take their words from a memory or the glossary. */
  private static final Set<String> WORDINGS = Set.of("phrase", "glossary");

  private static final int LEFT_NAMED = 2;

  private final Page page;
  private final Match match;
  private final String query;
  private final Directions directions;
  private final Actions actions;

  Explanation(Page page, Match match, String query, Directions directions, Actions actions) {
    this.page = page;
    this.match = match;
    this.query = query;
    this.directions = directions;
    this.actions = actions;
  }

  void write(String origin) {
    heading(origin);
    List<String> left =
        Stream.concat(
                match.unrepaired.stream().map(one -> LeftToEdit.words(one, match.source, query)),
                match.findings.stream().map(finding -> finding.message))
            .distinct()
            .collect(Collectors.toList());
    if (left.size() > LEFT_NAMED + 1) {
      String more = Messages.get("explain.leftMore", left.size() - LEFT_NAMED);
      left =
          Stream.concat(left.stream().limit(LEFT_NAMED), Stream.of(more))
              .collect(Collectors.toList());
    }
    list("explain.left", left, words -> page.washed(Page.isolated(words), Wash.TO_EDIT));
    list("explain.guessed", repairs(false), this::repair);
    list("explain.repaired", repairs(true), this::repair);
    match.paraphrases.forEach(this::paraphrase);
    penalties();
    sources();
    if (match.isRepaired()) {
      targets();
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
    page.text("  ").facts(origin, Page.day(match.changed), match.changedBy);
    if (!match.isOmegats()) {
      page.text("  ").link(Messages.get("link.edit"), actions::edit);
      page.text("  ").link(Messages.get("link.delete"), actions::delete);
    }
    page.text(" ").endLine();
  }

  private List<Match.Repair> repairs(boolean sure) {
    return match.repairs.stream()
        .filter(repair -> repair.sure == sure)
        .collect(Collectors.toList());
  }

  private void paraphrase(Match.Paraphrase step) {
    caption("explain.paraphrase");
    change(step.stored, Wash.PARAPHRASE, step.query, Wash.PARAPHRASE);
    page.faint("  " + Messages.get(step.confirmed ? "explain.confirmed" : "explain.unconfirmed"));
    page.text("  ").link(Messages.get("explain.block"), () -> actions.block(step)).endLine();
  }

  private void repair(Match.Repair repair) {
    change(repair.old, Wash.REMOVED, repair.replacement, wash(repair));
    if (!repair.kind.equals("phrase")) {
      page.faint(" " + Messages.term("repair.", repair.kind));
    }
    page.text("  ").link(Messages.get("explain.undo"), () -> actions.undo(repair));
    if (WORDINGS.contains(repair.kind)) {
      page.text("  ").link(Messages.get("explain.never"), () -> actions.block(repair));
    }
  }

  private static Wash wash(Match.Repair repair) {
    return repair.sure ? Wash.ADDED : Wash.GUESS;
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
    for (Match.Paraphrase step : match.paraphrases) {
      stored.add(new Mark(step.storedSpan, Wash.PARAPHRASE));
      current.add(new Mark(step.querySpan, Wash.PARAPHRASE));
    }
    repairs(false).forEach(guess -> current.add(new Mark(guess.querySpan, Wash.GUESS)));
    match.unrepaired.forEach(left -> current.add(new Mark(left.querySpan, Wash.TO_EDIT)));
    page.faint(Messages.get("explain.storedSource")).endLine();
    page.segment(match.source, stored, directions.source);
    page.faint(Messages.get("explain.query")).endLine();
    page.segment(query, current, directions.source);
  }

  private void targets() {
    List<Mark> stored = new ArrayList<>();
    match.repairs.forEach(repair -> stored.add(new Mark(repair.targetSpan, Wash.REMOVED)));
    page.faint(Messages.get("explain.storedTarget") + "  ");
    page.link(Messages.get("explain.useStored"), actions::useStored).endLine();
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
