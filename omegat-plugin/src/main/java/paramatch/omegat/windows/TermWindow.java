package paramatch.omegat.windows;

import java.awt.GridLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JTextField;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.MemoryCalls.Preview;
import paramatch.omegat.daemon.MemoryCalls.Rewording;
import paramatch.omegat.daemon.MemoryCalls.TermChange;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.project.Directions;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Page;
import paramatch.omegat.ui.Page.Mark;
import paramatch.omegat.ui.Page.Wash;
import paramatch.omegat.ui.PageView;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** Replaces a term throughout a memory's translations, after showing what would change. */
final class TermWindow {
  private final MemoryInfo memory;
  private final Changes changes;
  private final Work work;
  private final JDialog window;
  private final JTextField old = new JTextField(16);
  private final JTextField replacement = new JTextField(16);
  private final JTextField whereSource = new JTextField(16);
  private final JCheckBox wholeWords = Widgets.named(new JCheckBox("", true), "term.wholeWords");
  private final JCheckBox matchCase = Widgets.named(new JCheckBox(), "term.matchCase");
  private final Table<Rewording> table = new Table<>("paramatch.rewordings");
  private final PageView detail = new PageView("paramatch.rewording");
  private final Set<Long> skipped = new HashSet<>();
  private TermChange previewed;
  private Preview preview;

  TermWindow(Daemon daemon, MemoryInfo memory, Changes changes, String term) {
    this.memory = memory;
    this.changes = changes;
    work = new Work(daemon);
    old.setText(term);
    table
        .column("column.change", 60, Boolean.class, row -> !skipped.contains(row.id), this::tick)
        .column("column.source", 260, row -> row.source)
        .column("column.before", 300, row -> row.target)
        .column("column.after", 300, row -> row.reworded);
    table.onSelection(this::showDetail);
    JPanel fields = new JPanel(new GridLayout(2, 3, 8, 2));
    List.of(
            Widgets.label("term.old", old),
            Widgets.label("term.new", replacement),
            Widgets.label("term.where", whereSource),
            old,
            replacement,
            whereSource)
        .forEach(fields::add);
    JButton look = Widgets.button("term.preview", this::preview);
    JPanel top =
        Widgets.stack(
            fields,
            Widgets.row(wholeWords, matchCase, look, Widgets.button("term.replace", this::replace)),
            null);
    window =
        Widgets.window(
            Dialogs.activeWindow(),
            Messages.get("term.title", memory.title),
            Widgets.stack(top, detail.below(table.scroller), work.panel),
            960,
            620);
    window.getRootPane().setDefaultButton(look);
    Widgets.onClosed(window, work::cancel);
    window.setModal(true);
    window.setVisible(true);
  }

  private void tick(Rewording row, Object ticked) {
    if (ticked.equals(true)) {
      skipped.remove(row.id);
    } else {
      skipped.add(row.id);
    }
  }

  /** The table cuts a long unit short, often before the term. */
  private void showDetail() {
    Page page = detail.newPage();
    Directions directions = new Directions(memory.sourceLang, memory.targetLang);
    table
        .first()
        .ifPresent(
            row -> {
              List<Mark> removed = marks(row.target, previewed.old, Wash.REMOVED);
              List<Mark> added = marks(row.reworded, previewed.replacement, Wash.ADDED);
              page.faint(Messages.get("column.source")).endLine();
              page.segment(row.source, List.of(), directions.source);
              page.faint(Messages.get("column.before")).endLine();
              page.segment(row.target, removed, directions.target);
              page.faint(Messages.get("column.after")).endLine();
              page.segment(row.reworded, added, directions.target);
            });
    detail.show(page);
  }

  /** They only lead the eye to the term: the daemon decides what changes. */
  private static List<Mark> marks(String text, String term, Wash wash) {
    return Pattern.compile(term, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(text)
        .results()
        .map(found -> new Mark(Span.of(text, found.start(), found.end()), wash))
        .collect(Collectors.toList());
  }

  private TermChange asked() {
    TermChange change = new TermChange();
    change.old = old.getText();
    change.replacement = replacement.getText();
    change.whereSource = whereSource.getText();
    change.wholeWords = wholeWords.isSelected();
    change.matchCase = matchCase.isSelected();
    return change;
  }

  private void preview() {
    TermChange change = asked();
    work.run(
        daemon -> daemon.memories().preview(memory.name, change),
        found -> {
          previewed = change;
          preview = found;
          skipped.clear();
          table.show(found.changes);
          work.say(
              Messages.get(
                  found.total > found.changes.size() ? "term.foundMore" : "term.found",
                  found.total,
                  found.changes.size()));
        });
  }

  /** Nothing is replaced that has not been previewed. */
  private void replace() {
    if (previewed == null || !previewed.parts().equals(asked().parts())) {
      preview();
      return;
    }
    long count = preview.total - skipped.size();
    if (count > 0
        && Dialogs.confirm(
            Messages.get("term.question", previewed.old, previewed.replacement, count),
            "files.replace")) {
      List<Long> skip = List.copyOf(skipped);
      work.run(
          daemon -> daemon.memories().replaceTerm(memory.name, previewed, preview, skip),
          undo -> {
            changes.add(Messages.get("term.done", count), memory.name, undo);
            window.dispose();
          });
    }
  }
}
