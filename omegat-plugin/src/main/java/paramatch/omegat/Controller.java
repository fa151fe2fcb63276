package paramatch.omegat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IEntryEventListener;
import org.omegat.core.events.IProjectEventListener.PROJECT_CHANGE_TYPE;
import org.omegat.gui.issues.IssueProviders;
import org.omegat.gui.preferences.PreferencesControllers;
import org.omegat.util.Log;
import org.omegat.util.StaticUtils;
import paramatch.omegat.Settings.Switch;
import paramatch.omegat.daemon.Activity;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.Installation;
import paramatch.omegat.daemon.Link;
import paramatch.omegat.editor.Editor;
import paramatch.omegat.matches.FuzzyPane;
import paramatch.omegat.matches.Lookup;
import paramatch.omegat.matches.Row;
import paramatch.omegat.prediction.Prediction;
import paramatch.omegat.project.Session;
import paramatch.omegat.review.Checks;
import paramatch.omegat.review.Issues;
import paramatch.omegat.review.Review;
import paramatch.omegat.review.Underlines;
import paramatch.omegat.ui.Menu;
import paramatch.omegat.ui.PreferencesPage;
import paramatch.omegat.ui.SidePane;
import paramatch.omegat.windows.Concordance;

/** Joins OmegaT's events, the daemon's and the panes. All its state is on Swing's thread. */
final class Controller
    implements IEntryEventListener, Link.Listener, Session.Listener, Lookup.Listener {
  private final FuzzyPane fuzzyPane = new FuzzyPane();
  private final SidePane sidePane;
  private final Editor editor = new Editor();
  private final Concordance concordance =
      new Concordance(editor, () -> this.session, this::memoriesChanged);
  private final Prediction prediction = new Prediction(editor, this::guarded);
  private final Review review;
  private final Checks checks;
  private final Menu menu = new Menu();
  private final Executor requests = Threads.serial("matches");
  private final Installation installation =
      new Installation(Path.of(StaticUtils.getConfigDir()), System.getenv());
  private final Link link = new Link(installation, this);

  /** Other threads read these two: the open one, and the last to be opened. */
  private volatile Session session;

  private volatile Session latest;
  private Daemon daemon;
  private List<String> daemonWarnings = List.of();
  private SourceTextEntry entry;
  private Lookup lookup;
  private List<Activity> activities = List.of();
  private boolean starting;
  private String problem;
  private boolean steppedAside;
  private boolean redrawQueued;

  Controller(SidePane sidePane, Underlines underlines) throws ReflectiveOperationException {
    this.sidePane = sidePane;
    review = new Review(editor, underlines, this::rows, this::later);
    checks = new Checks(underlines, this::later, this::changed);
  }

  void install() {
    Commands commands = new Commands(menu, () -> daemon, this::readySession, fuzzyPane::selected);
    commands.addForSegment(concordance, review, row -> sidePane.actions(session, lookup, row));
    commands.addWindows(sidePane, installation);
    sidePane.connect(editor, review, checks);
    prediction.install();
    IssueProviders.addIssueProvider(new Issues(() -> session, checks));
    PreferencesControllers.addSupplier(() -> new PreferencesPage(this::applySettings));
    fuzzyPane.onSelection(this::changed);
    // Registered now, so that the pane's own listener has run by the time ours does.
    CoreEvents.registerEntryEventListener(this);
    CoreEvents.registerProjectChangeListener(event -> guarded(() -> onProjectChanged(event)));
    applySettings();
    link.begin();
  }

  /** Called as OmegaT quits, off Swing's thread. */
  void finish() {
    try {
      if (latest != null) {
        latest.finish();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void applySettings() {
    menu.applyKeys();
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
      review.clear();
    } else if (event == PROJECT_CHANGE_TYPE.LOAD || event == PROJECT_CHANGE_TYPE.CREATE) {
      startDaemonIfWanted();
      beginSession();
    }
  }

  private void beginSession() {
    endSession();
    if (daemon != null && Core.getProject().isProjectLoaded()) {
      session = new Session(daemon, Core.getProject(), review::guesses, this);
      latest = session;
      session.begin();
    }
  }

  private void endSession() {
    endLookup();
    checks.clear();
    prediction.follow(null, null);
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
    guarded(this::leaveSegment);
    entry = null;
    endLookup();
  }

  @Override
  public void onEntryActivated(SourceTextEntry activated) {
    guarded(
        () -> {
          leaveSegment();
          entry = activated;
          endLookup();
          lookUp();
          changed();
        });
  }

  private void leaveSegment() {
    if (entry != null && readySession() != null) {
      checks.check(session, entry);
    }
  }

  /** Null unless the daemon has opened the project that is open. From any thread. */
  private Session readySession() {
    Session open = session;
    boolean isReady =
        open != null
            && open.project == Core.getProject()
            && open.project.isProjectLoaded()
            && open.view().project != null;
    return isReady ? open : null;
  }

  /** Until the daemon has opened the project, OmegaT's pane works as it always has. */
  private void lookUp() {
    if (lookup != null) {
      lookup.ask();
    } else if (entry != null && readySession() != null) {
      lookup = new Lookup(entry, session, fuzzyPane, requests, this);
      lookup.start();
    }
    prediction.follow(readySession(), entry);
  }

  /** The selected one first. */
  private List<Row> rows() {
    return lookup == null
        ? List.of()
        : Stream.concat(Stream.ofNullable(fuzzyPane.selected()), lookup.rows().stream())
            .collect(Collectors.toList());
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
  public void warned(List<String> warnings) {
    later(
        () -> {
          if (!warnings.equals(daemonWarnings)) {
            daemonWarnings = warnings;
            changed();
          }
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
      sidePane.show(session, lookup, fuzzyPane.selected(), daemonWarnings);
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
    if (session == null) {
      return Messages.get("state.connected");
    }
    Session.View view = session.view();
    boolean isPreparing = view.isPreparing || (lookup != null && lookup.isBehind());
    String state = State.of(activities, session::uses, isPreparing);
    return view.project == null || view.project.client == null
        ? state
        : Messages.get("state.client", state, view.project.client);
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
