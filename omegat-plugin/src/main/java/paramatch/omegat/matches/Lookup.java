package paramatch.omegat.matches;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.matching.NearString;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Fragment;
import paramatch.omegat.project.Session;

/**
 * The search for one visit to one segment. The daemon's matches are shown as they arrive, and
 * OmegaT's join them later; if the daemon is the slow one, OmegaT's are shown first. All state is
 * on Swing's thread.
 */
public final class Lookup {
  private static final int HEAD_START_MS = 400;

  /** Called on Swing's thread, and never once the lookup is cancelled. */
  public interface Listener {
    void changed();

    /** OmegaT's internals are not as expected. */
    void broke(Throwable cause);
  }

  public final SourceTextEntry entry;
  private final Session session;
  private final FuzzyPane pane;
  private final Executor requests;
  private final Listener listener;
  private final Timer headStart = new Timer(HEAD_START_MS, timeUp -> guarded(this::show));
  private final String textOnEntry;
  private volatile boolean cancelled;
  private List<Row> ours;
  private List<NearString> omegats = List.of();
  private List<NearString> shown = List.of();
  private List<Fragment> fragments = List.of();
  private String failure;

  public Lookup(
      SourceTextEntry entry,
      Session session,
      FuzzyPane pane,
      Executor requests,
      Listener listener) {
    this.entry = entry;
    this.session = session;
    this.pane = pane;
    this.requests = requests;
    this.listener = listener;
    textOnEntry = Core.getEditor().getCurrentTranslation();
    headStart.setRepeats(false);
  }

  public void start() {
    pane.takeOver();
    headStart.start();
    ask();
    if (Settings.Switch.OMEGAT_MATCHES.isOn() || session.isPreparing()) {
      searchOmegat();
    }
  }

  /** Asks the daemon, or asks again when the memories have changed. */
  public void ask() {
    requests.execute(this::request);
  }

  public void cancel() {
    cancelled = true;
    headStart.stop();
  }

  /** Leaves the segment to OmegaT, as if the plugin were not there. */
  public void handBack() {
    cancel();
    if (shown.isEmpty() && isUntouched()) {
      pane.handBack(entry);
    }
  }

  public boolean isAnswered() {
    return ours != null;
  }

  public List<Fragment> fragments() {
    return fragments;
  }

  /** Why the daemon gave no matches, or null. */
  public String failure() {
    return failure;
  }

  public int bestScore() {
    return ours == null ? 0 : ours.stream().mapToInt(row -> row.match.score).max().orElse(0);
  }

  private void searchOmegat() {
    Consumer<List<NearString>> receiver = found -> later(() -> receiveOmegats(found));
    new OmegatSearch(pane, session.project, entry, () -> cancelled, receiver).start();
  }

  private void request() {
    try {
      if (cancelled || session.searchable().isEmpty()) {
        return;
      }
      List<Row> rows = Request.rows(session, entry);
      later(() -> receiveOurs(rows));
      if (!cancelled) {
        List<Fragment> found = session.daemon.fragments(session.searchable(), entry.getSrcText());
        later(() -> fragments = found);
      }
    } catch (DaemonException refusal) {
      if (refusal instanceof DaemonException.Refused
          && ((DaemonException.Refused) refusal).isUnknownMemory()) {
        session.startOver();
      }
      later(() -> fail(refusal.getMessage()));
    } catch (RuntimeException | LinkageError fault) {
      later(() -> listener.broke(fault));
    }
  }

  private void receiveOurs(List<Row> rows) {
    ours = rows;
    failure = null;
    headStart.stop();
    show();
  }

  private void receiveOmegats(List<NearString> found) {
    omegats = found;
    if (!headStart.isRunning()) {
      show();
    }
  }

  private void fail(String reason) {
    if (failure == null && !Settings.Switch.OMEGAT_MATCHES.isOn()) {
      searchOmegat();
    }
    failure = reason;
    headStart.stop();
    show();
  }

  private void show() {
    List<Row> rows =
        ours == null
            ? Merge.of(entry.getSrcText(), List.of(), omegats, 0)
            : Merge.of(entry.getSrcText(), ours, omegats, Settings.threshold());
    List<NearString> next = rows.stream().map(row -> row.shown).collect(Collectors.toList());
    if (next.equals(shown) || Core.getEditor().getCurrentEntry() != entry) {
      return;
    }
    shown = next;
    pane.show(entry, rows, this::label, session.directions);
    if (isUntouched()) {
      AutoInsert.offer(entry, rows, ours != null);
    }
  }

  private String label(Row row) {
    return row.match == null
        ? null
        : Rows.label(row.match, session.describe(row.match.memory, row.match.origin));
  }

  /** Whether the editor still holds what OmegaT put there: nothing, or the source. */
  private boolean isUntouched() {
    if (Core.getEditor().getCurrentEntry() != entry) {
      return false;
    }
    String text = Core.getEditor().getCurrentTranslation();
    return text != null
        && text.equals(textOnEntry)
        && (text.isEmpty() || text.equals(entry.getSrcText()));
  }

  private void later(Runnable step) {
    SwingUtilities.invokeLater(() -> guarded(step));
  }

  private void guarded(Runnable step) {
    try {
      if (!cancelled && session.project.isProjectLoaded()) {
        step.run();
        listener.changed();
      }
    } catch (RuntimeException | LinkageError fault) {
      listener.broke(fault);
    }
  }
}
