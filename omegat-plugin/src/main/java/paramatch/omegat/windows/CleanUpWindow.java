package paramatch.omegat.windows;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.swing.JDialog;
import javax.swing.JPanel;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.daemon.MemoryCalls;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Origins;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Page;
import paramatch.omegat.ui.PageView;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** Lists what seems wrong in a memory, the worst first, to be corrected or deleted. */
final class CleanUpWindow {
  private static final int LISTED = 200;

  /** One unit, and what is wrong with it. */
  private static final class Problem {
    final Unit unit;
    final String description;
    final List<Finding> findings;

    Problem(Unit unit, String description, List<Finding> findings) {
      this.unit = unit;
      this.description = description;
      this.findings = findings;
    }
  }

  private final Table<Problem> table = new Table<>("paramatch.problems");
  private final PageView detail = new PageView("paramatch.problem");
  private final Directions directions;
  private final Work work;

  CleanUpWindow(Daemon daemon, MemoryInfo memory, Changes changes) {
    work = new Work(daemon);
    directions = new Directions(memory.sourceLang, memory.targetLang);
    table
        .column("column.problem", 300, row -> row.description)
        .column("column.source", 300, row -> row.unit.source)
        .column("column.target", 300, row -> row.unit.target);
    Runnable edit =
        () ->
            table
                .first()
                .ifPresent(
                    row -> changes.edit(work, memory, row.unit, () -> drop(List.of(row.unit))));
    Runnable delete =
        () -> {
          List<Unit> units =
              table.selected().stream().map(row -> row.unit).collect(Collectors.toList());
          changes.delete(work, memory, units, () -> drop(units));
        };
    table.onOpen(edit);
    table.onSelection(this::showDetail);
    Widgets.onKey(table.grid, "DELETE", delete);
    JPanel buttons =
        Widgets.line(
            Widgets.row(
                Widgets.button("browse.edit", edit), Widgets.button("browse.delete", delete)),
            work.panel,
            null);
    JDialog window =
        Widgets.window(
            Dialogs.activeWindow(),
            Messages.get("cleanUp.title", memory.title),
            Widgets.stack(null, detail.below(table.scroller), buttons),
            960,
            620);
    Widgets.onClosed(window, work::cancel);
    work.run(watched -> watched.memories().cleanUp(memory.name, LISTED), this::show);
    window.setModal(true);
    window.setVisible(true);
  }

  private void show(MemoryCalls.Problems found) {
    List<Problem> problems = new ArrayList<>();
    for (MemoryCalls.Fault fault : found.faults) {
      String messages =
          fault.findings.stream().map(finding -> finding.message).collect(Collectors.joining(" "));
      problems.add(new Problem(fault.unit, messages, fault.findings));
    }
    for (MemoryCalls.Conflict conflict : found.conflicts) {
      for (Unit unit : conflict.units) {
        String description =
            Messages.get(
                "cleanUp.conflict", conflict.units.indexOf(unit) + 1, conflict.units.size());
        problems.add(new Problem(unit, description, List.of()));
      }
    }
    table.show(problems);
    boolean isCut = Math.max(found.faults.size(), found.conflicts.size()) == LISTED;
    work.say(
        Messages.get(
            isCut ? "cleanUp.worst" : "cleanUp.found",
            found.faults.size(),
            found.conflicts.size()));
  }

  private void drop(List<Unit> mended) {
    Set<Long> ids = mended.stream().map(unit -> unit.id).collect(Collectors.toSet());
    table.show(
        table.items().stream()
            .filter(row -> !ids.contains(row.unit.id))
            .collect(Collectors.toList()));
  }

  private void showDetail() {
    Page page = detail.newPage();
    table
        .first()
        .ifPresent(
            row -> {
              page.bold(row.description)
                  .text("  ")
                  .facts(Page.day(row.unit.date), Origins.document(row.unit.origin))
                  .endLine();
              page.segment(
                  row.unit.source, marks(row, finding -> finding.sourceSpan), directions.source);
              page.segment(
                  row.unit.target, marks(row, finding -> finding.targetSpan), directions.target);
            });
    detail.show(page);
  }

  private static List<Page.Mark> marks(Problem row, Function<Finding, int[]> side) {
    return row.findings.stream()
        .map(side)
        .filter(Objects::nonNull)
        .map(span -> new Page.Mark(span, Page.Wash.TO_EDIT))
        .collect(Collectors.toList());
  }
}
