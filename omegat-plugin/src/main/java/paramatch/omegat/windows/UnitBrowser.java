package paramatch.omegat.windows;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import javax.swing.BoundedRangeModel;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryCalls;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Origins;
import paramatch.omegat.ui.Page;
import paramatch.omegat.ui.PageView;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** One memory's units, the newest first. It fetches more as the list is scrolled. */
final class UnitBrowser {
  private static final int PAGE = 200;
  private static final List<String> FIELDS =
      List.of("text", "source", "target", "project", "origin", "author");

  final JPanel panel;
  private final Table<Unit> table = new Table<>("paramatch.units");
  private final JTextField filter = new JTextField();
  private final JComboBox<String> field =
      Widgets.choice(
          FIELDS.stream().map(name -> Messages.get("browse." + name)).collect(Collectors.toList()));
  private final PageView detail = new PageView("paramatch.unit");
  private final Executor thread = Threads.serial("browse");
  private final Daemon daemon;
  private final Work work;
  private MemoryInfo memory;

  /** Stands for the list on show, so that a page of an earlier one is dropped. */
  private volatile Object listing;

  private Long next;

  UnitBrowser(Daemon daemon, Work work, Changes changes) {
    this.daemon = daemon;
    this.work = work;
    table
        .column("column.source", 300, unit -> unit.source)
        .column("column.target", 300, unit -> unit.target)
        .column("column.date", 110, unit -> Page.day(unit.date));
    Runnable edit =
        () -> table.first().ifPresent(unit -> changes.edit(work, memory, unit, () -> {}));
    Runnable delete = () -> changes.delete(work, memory, table.selected(), () -> {});
    table.onOpen(edit);
    table.onSelection(this::showDetail);
    Widgets.onKey(table.grid, "DELETE", delete);
    table.scroller.getVerticalScrollBar().addAdjustmentListener(scrolled -> fetchIfNearTheEnd());
    filter.addActionListener(entered -> show(memory));
    field.addActionListener(chosen -> show(memory));

    JPanel buttons =
        Widgets.row(
            Widgets.button("browse.edit", edit),
            Widgets.button("browse.delete", delete),
            Widgets.button(
                "browse.replace",
                () -> withMemory(() -> new TermWindow(daemon, memory, changes, filter.getText()))),
            Widgets.button(
                "browse.cleanUp",
                () -> withMemory(() -> new CleanUpWindow(daemon, memory, changes))),
            changes.undoButton);
    panel =
        Widgets.stack(
            Widgets.line(Widgets.label("browse.find", filter), filter, field),
            detail.below(table.scroller),
            buttons);
  }

  /** Null shows nothing. */
  void show(MemoryInfo shown) {
    if (shown == null || memory == null || !shown.name.equals(memory.name)) {
      table.show(List.of());
    }
    memory = shown;
    listing = new Object();
    next = null;
    withMemory(() -> fetch(null));
  }

  private void withMemory(Runnable action) {
    if (memory != null) {
      action.run();
    }
  }

  private void fetchIfNearTheEnd() {
    BoundedRangeModel range = table.scroller.getVerticalScrollBar().getModel();
    if (next != null && range.getValue() + 2 * range.getExtent() >= range.getMaximum()) {
      fetch(next);
    }
  }

  private void fetch(Long before) {
    Object asked = listing;
    String name = memory.name;
    String where = FIELDS.get(field.getSelectedIndex());
    String words = filter.getText();
    next = null;
    thread.execute(
        () -> {
          try {
            if (asked == listing) {
              MemoryCalls.Page page = daemon.memories().browse(name, where, words, before, PAGE);
              SwingUtilities.invokeLater(() -> receive(asked, page, before == null));
            }
          } catch (DaemonException failure) {
            SwingUtilities.invokeLater(() -> work.say(failure.getMessage()));
          }
        });
  }

  private void receive(Object asked, MemoryCalls.Page page, boolean isFirst) {
    if (asked == listing) {
      if (isFirst) {
        table.show(page.units);
      } else {
        table.append(page.units);
      }
      next = page.next;
      showDetail();
    }
  }

  private void showDetail() {
    Page page = detail.newPage();
    if (memory != null) {
      memory.warnings.forEach(warning -> page.washed(warning, Page.Wash.TO_EDIT).endLine());
      Directions directions = new Directions(memory.sourceLang, memory.targetLang);
      table
          .first()
          .ifPresentOrElse(
              unit -> {
                page.facts(Page.day(unit.date), unit.changedBy, Origins.document(unit.origin))
                    .endLine();
                page.segment(unit.source, List.of(), directions.source)
                    .segment(unit.target, List.of(), directions.target);
              },
              () -> page.faint(Messages.get("browse.none")).endLine());
    }
    detail.show(page);
  }
}
