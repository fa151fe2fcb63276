package paramatch.omegat.windows;

import java.awt.Dimension;
import java.awt.GridLayout;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.ListSelectionModel;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** The window for all memories: their list, what can be done to each, and its units. */
public final class MemoryWindow {
  private static MemoryWindow current;

  final Daemon daemon;
  final Work work;
  final Changes changes;

  /** Deleted when the window closes, so that it can be undone until then. */
  final Set<String> doomed = ConcurrentHashMap.newKeySet();

  private final Supplier<Session> sessions;
  private final Table<MemoryInfo> table = new Table<>("paramatch.memories");
  private final UnitBrowser browser;
  private final JDialog window;
  private List<MemoryInfo> all = List.of();
  private boolean isFilling;
  Daemon.Info info = new Daemon.Info();

  /** The supplier gives null if no project is open. */
  public static void open(Daemon daemon, Supplier<Session> sessions) {
    if (current != null && current.daemon != daemon) {
      current.window.dispose();
    }
    if (current == null || !current.window.isDisplayable()) {
      current = new MemoryWindow(daemon, sessions);
    }
    current.window.setVisible(true);
  }

  private MemoryWindow(Daemon daemon, Supplier<Session> sessions) {
    this.daemon = daemon;
    this.sessions = sessions;
    work = new Work(daemon);
    changes = new Changes(daemon, work, this::reload);
    browser = new UnitBrowser(daemon, work, changes);
    table
        .column("column.memory", 170, memory -> memory.title)
        .column("column.kind", 80, memory -> Messages.term("memory.kind.", memory.kind))
        .column(
            "column.languages",
            135,
            memory -> Messages.get("change", memory.sourceLang, memory.targetLang))
        .figures("column.units", 70, memory -> Messages.get("figure", memory.units))
        .figures(
            "column.penalty",
            70,
            memory -> memory.settings.penalty == 0 ? "" : memory.settings.penalty);
    table.grid.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.onSelection(
        () -> {
          if (!isFilling) {
            browser.show(table.first().orElse(null));
          }
        });
    MemoryActions actions = new MemoryActions(this);
    JPanel buttons = new JPanel(new GridLayout(0, 3, 4, 4));
    buttons.add(Widgets.button("memory.new", actions::create));
    buttons.add(Widgets.button("memory.import", actions::importFile));
    buttons.add(onSelected("memory.follow", actions::follow));
    buttons.add(onSelected("memory.rename", actions::rename));
    buttons.add(onSelected("memory.merge", actions::merge));
    buttons.add(onSelected("memory.penalty", actions::setPenalty));
    buttons.add(onSelected("memory.export", actions::export));
    buttons.add(onSelected("memory.backUp", actions::backUp));
    buttons.add(Widgets.button("memory.restore", actions::restore));
    buttons.add(onSelected("memory.delete", actions::delete));
    buttons.add(Widgets.button("memory.automatic", actions::automaticBackups));
    JPanel left = Widgets.stack(Widgets.label("memory.list", table.grid), table.scroller, buttons);
    left.setPreferredSize(new Dimension(Math.max(520, buttons.getPreferredSize().width), 0));
    window =
        Widgets.window(
            Dialogs.mainWindow(),
            Messages.get("memory.title"),
            Widgets.stack(null, Widgets.line(left, browser.panel, null), work.panel),
            1180,
            620);
    Widgets.onClosed(window, () -> changes.settle(this::tellProject));
    work.run(Daemon::info, found -> info = found);
    reload(session().map(session -> session.scope().job).orElse(null));
  }

  Optional<Session> session() {
    return Optional.ofNullable(sessions.get()).filter(session -> session.view().project != null);
  }

  Optional<MemoryInfo> selected() {
    return table.first();
  }

  List<MemoryInfo> listed() {
    return table.items();
  }

  List<String> takenNames() {
    return all.stream().map(memory -> memory.name).collect(Collectors.toList());
  }

  /** Lists the memories again, and selects the one named, if any. */
  void reload(String select) {
    String wanted = select == null ? selected().map(memory -> memory.name).orElse(null) : select;
    work.run(
        watched -> {
          tellProject();
          return watched.memories().all();
        },
        memories -> {
          all = memories;
          isFilling = true;
          table.show(
              memories.stream()
                  .filter(memory -> !memory.isTmFolder() && !doomed.contains(memory.name))
                  .sorted(
                      Comparator.comparing((MemoryInfo memory) -> memory.kind.equals("project"))
                          .thenComparing(memory -> memory.title, String.CASE_INSENSITIVE_ORDER))
                  .collect(Collectors.toList()));
          table.select(memory -> memory.name.equals(wanted));
          isFilling = false;
          browser.show(table.first().orElse(null));
        });
  }

  private void tellProject() {
    session().ifPresent(Session::reopen);
  }

  private JButton onSelected(String key, Consumer<MemoryInfo> action) {
    JButton button = Widgets.button(key, () -> selected().ifPresent(action));
    button.setEnabled(false);
    table.onSelection(() -> button.setEnabled(selected().isPresent()));
    return button;
  }
}
