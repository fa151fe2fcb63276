package paramatch.omegat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IEntryEventListener;
import org.omegat.core.events.IProjectEventListener.PROJECT_CHANGE_TYPE;
import org.omegat.gui.preferences.PreferencesControllers;
import org.omegat.util.Log;
import org.omegat.util.StaticUtils;
import paramatch.omegat.Settings.Switch;
import paramatch.omegat.daemon.Activity;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.Installation;
import paramatch.omegat.daemon.Link;
import paramatch.omegat.matches.FuzzyPane;
import paramatch.omegat.matches.Lookup;
import paramatch.omegat.matches.Row;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Concordance;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.FragmentCompleter;
import paramatch.omegat.ui.MemoryChooser;
import paramatch.omegat.ui.Menu;
import paramatch.omegat.ui.PreferencesPage;
import paramatch.omegat.ui.SidePane;

/** Joins OmegaT's events, the daemon's and the panes. All its state is on Swing's thread. */
final class Controller
    implements IEntryEventListener, Link.Listener, Session.Listener, Lookup.Listener {
  private final FuzzyPane fuzzyPane = new FuzzyPane();
  private final SidePane sidePane;
  private final Concordance concordance = new Concordance(() -> this.session);
  private final Executor requests = Threads.serial("matches");
  private final Link link =
      new Link(new Installation(Path.of(StaticUtils.getConfigDir()), System.getenv()), this);

  private Daemon daemon;
  private Session session;
  private SourceTextEntry entry;
  private Lookup lookup;
  private List<Activity> activities = List.of();
  private boolean starting;
  private String problem;
  private boolean steppedAside;
  private boolean redrawQueued;

  Controller(SidePane sidePane) throws ReflectiveOperationException {
    this.sidePane = sidePane;
  }

  void install() {

    Menu menu = new Menu();
    menu.add("paramatchConcordance", "F3", concordance::open);
    menu.add("paramatchStoredTarget", "F4", this::useStoredTarget);
    menu.add("paramatchMemories", "", this::chooseMemories);
    menu.add("paramatchPane", "", sidePane::reveal);
    PreferencesControllers.addSupplier(() -> new PreferencesPage(this::applySettings));
    Core.getEditor()
        .getAutoCompleter()
        .addView(new FragmentCompleter(() -> lookup == null ? List.of() : lookup.fragments()));
    fuzzyPane.onSelection(this::changed);
    // Registered now, so that the pane's own listener has run by the time ours does.
    CoreEvents.registerEntryEventListener(this);
    CoreEvents.registerProjectChangeListener(event -> guarded(() -> onProjectChanged(event)));
    applySettings();
    link.begin();
  }

  private void applySettings() {
    link.configure(Switch.ENABLED.isOn() && !steppedAside, Switch.START_DAEMON.isOn());
    startDaemonIfWanted();
    memoriesChanged();
  }

  private void startDaemonIfWanted() {
    if (Switch.START_DAEMON.isOn()) {
      link.startDaemon();
    }
  }

  private void onProjectChanged(PROJECT_CHANGE_TYPE event) {
    if (event == PROJECT_CHANGE_TYPE.CLOSE) {
      entry = null;
      endSession();
      concordance.clear();
    } else if (event == PROJECT_CHANGE_TYPE.LOAD || event == PROJECT_CHANGE_TYPE.CREATE) {
      startDaemonIfWanted();
      beginSession();
    }
  }

  private void beginSession() {
    endSession();
    if (daemon != null && Core.getProject().isProjectLoaded()) {
      session = new Session(daemon, Core.getProject(), this);
      session.begin();
    }
  }

  private void endSession() {
    endLookup();
    if (session != null) {
      session.close();
      session = null;
    }
    changed();
  }

  private void endLookup() {
    if (lookup != null) {
      lookup.cancel();
      lookup = null;
    }
  }

  @Override
  public void onNewFile(String name) {
    entry = null;
    endLookup();
  }

  @Override
  public void onEntryActivated(SourceTextEntry activated) {
    guarded(
        () -> {
          entry = activated;
          endLookup();
          lookUp();
          changed();
        });
  }

  /** Until there is a memory to search, OmegaT's pane works as it always has. */
  private void lookUp() {
    if (lookup != null) {
      lookup.ask();
    } else if (entry != null
        && session != null
        && session.project == Core.getProject()
        && session.project.isProjectLoaded()
        && !session.searchable().isEmpty()) {
      lookup = new Lookup(entry, session, fuzzyPane, requests, this);
      lookup.start();
    }
  }

  private void useStoredTarget() {
    Row row = fuzzyPane.selected();
    if (row != null && Core.getProject().isProjectLoaded()) {
      Core.getEditor().replaceEditText(row.storedTarget(), "TM:[generic]");
    }
  }

  private void chooseMemories() {
    if (session == null) {
      Dialogs.tell(Messages.get("notice.notReady"));
    } else {
      new MemoryChooser(session).open();
    }
  }

  @Override
  public void connected(Daemon connected) {
    later(
        () -> {
          daemon = connected;
          beginSession();
        });
  }

  @Override
  public void working(List<Activity> now) {
    later(
        () -> {
          activities = now;
          sidePane.showState(state());
        });
  }

  @Override
  public void starting() {
    later(() -> goOffline(true, null));
  }

  @Override
  public void disconnected(String reason) {
    later(() -> goOffline(false, reason));
  }

  private void goOffline(boolean isStarting, String reason) {
    if (daemon != null || starting != isStarting || !Objects.equals(problem, reason)) {
      daemon = null;
      starting = isStarting;
      problem = reason;
      activities = List.of();
      if (lookup != null) {
        lookup.handBack();
      }
      endSession();
    }
  }

  @Override
  public void memoriesChanged() {
    later(
        () -> {
          lookUp();
          changed();
        });
  }

  @Override
  public void stateChanged() {
    later(this::changed);
  }

  /** Many changes come in one burst, and the matches themselves should be painted first. */
  @Override
  public void changed() {
    if (!redrawQueued) {
      redrawQueued = true;
      later(this::redraw);
    }
  }

  private void redraw() {
    redrawQueued = false;
    sidePane.showState(state());
    if (session != null) {
      sidePane.show(session, lookup, fuzzyPane.selected());
    } else if (daemon != null || starting) {
      sidePane.showNotice(Messages.get("notice.about"), null);
    } else if (!Switch.ENABLED.isOn()) {
      sidePane.showNotice(Messages.get("notice.disabled"), null);
    } else {
      String notice = problem == null ? Messages.get("notice.off") : problem;
      sidePane.showNotice(notice, link::startDaemon);
    }
  }

  private String state() {
    if (daemon == null) {
      return Messages.get(starting ? "state.starting" : "state.off");
    }
    return session == null
        ? Messages.get("state.connected")
        : State.of(activities, session::uses, session.isPreparing());
  }

  /** A missing class or method ends the plugin's work; any other fault costs one segment. */
  @Override
  public void broke(Throwable cause) {
    if (cause instanceof LinkageError) {
      steppedAside = true;
      link.configure(false, false);
      ParamatchPlugin.explainSteppingAside(cause);
      sidePane.showState(Messages.get("state.off"));
      sidePane.showNotice(Messages.get("problem.internals"), null);
    } else {
      Log.log(cause);
    }
    Lookup broken = lookup;
    endLookup();
    if (broken != null) {
      broken.handBack();
    }
    if (steppedAside) {
      endSession();
    }
  }

  private void later(Runnable step) {
    SwingUtilities.invokeLater(() -> guarded(step));
  }

  private void guarded(Runnable step) {
    try {
      if (!steppedAside) {
        step.run();
      }
    } catch (RuntimeException | LinkageError fault) {
      broke(fault);
    }
  }
}
