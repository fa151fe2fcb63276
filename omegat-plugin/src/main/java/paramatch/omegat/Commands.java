package paramatch.omegat;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.omegat.core.Core;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.Installation;
import paramatch.omegat.matches.Row;
import paramatch.omegat.project.Session;
import paramatch.omegat.review.Review;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.MatchActions;
import paramatch.omegat.ui.Menu;
import paramatch.omegat.ui.SidePane;
import paramatch.omegat.windows.ClientDialog;
import paramatch.omegat.windows.Concordance;
import paramatch.omegat.windows.DoctorWindow;
import paramatch.omegat.windows.MemoryWindow;
import paramatch.omegat.windows.QuoteWindow;

/** What the items of Tools > paramatch do. Each supplier gives null if there is none just now. */
final class Commands {
  private final Menu menu;
  private final Supplier<Daemon> daemons;
  private final Supplier<Session> sessions;
  private final Supplier<Row> selectedRows;

  Commands(
      Menu menu, Supplier<Daemon> daemons, Supplier<Session> sessions, Supplier<Row> selectedRows) {
    this.menu = menu;
    this.daemons = daemons;
    this.sessions = sessions;
    this.selectedRows = selectedRows;
  }

  void addForSegment(Concordance concordance, Review review, Function<Row, MatchActions> actions) {
    menu.add(Key.CONCORDANCE, concordance::open);
    menu.add(Key.NEXT_MARK, review::next);
    menu.add(Key.STORED_TARGET, () -> withRow(MatchActions::useStored));
    menu.add(
        "paramatchEditMatch", () -> withSession(open -> withRow(row -> actions.apply(row).edit())));
    menu.add(
        "paramatchDeleteMatch",
        () -> withSession(open -> withRow(row -> actions.apply(row).delete())));
    menu.separate();
  }

  void addWindows(SidePane pane, Installation installation) {
    menu.add("paramatchMemories", () -> withSession(ClientDialog::open));
    menu.add("paramatchAllMemories", this::openMemories);
    menu.add("paramatchQuote", () -> withSession(QuoteWindow::open));
    menu.separate();
    menu.add(Key.PANE, pane::enter);
    menu.add("paramatchDoctor", () -> DoctorWindow.open(installation));
  }

  private void withRow(Consumer<Row> action) {
    Row row = selectedRows.get();
    if (row != null && Core.getProject().isProjectLoaded()) {
      action.accept(row);
    }
  }

  private void withSession(Consumer<Session> action) {
    Optional.ofNullable(sessions.get())
        .ifPresentOrElse(action, () -> Dialogs.tell(Messages.get("notice.notReady")));
  }

  private void openMemories() {
    if (daemons.get() == null) {
      Dialogs.tell(Messages.get("notice.off"));
    } else {
      MemoryWindow.open(daemons.get(), sessions);
    }
  }
}
