package paramatch.omegat.matches;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Scope;
import paramatch.omegat.project.Session;

/**
 * The search for one visit to one segment. The daemon's matches are shown as they arrive. When
 * OmegaT's own search ends, the daemon is asked again, to order those too. If the daemon is the
 * slow one, or fails, OmegaT's are shown as they are. All state is on Swing's thread.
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
  private List<String> searched;
  private List<Row> ours;
  private List<NearString> omegats = List.of();
  private List<Row> shown = List.of();
  private boolean hasSearchedOmegat;
  private final Set<List<Object>> undone = new HashSet<>();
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
    searched = session.scope().memories;
    headStart.setRepeats(false);
  }

  public void start() {
    pane.takeOver();
    headStart.start();
    ask();
    if (Settings.Switch.OMEGAT_MATCHES.isOn() || session.view().isPreparing) {
      searchOmegat();
    }
  }

  /** Asks the daemon, or asks again when the memories have changed. */
  public void ask() {
    List<NearString> others = Request.worthSending(found(), entry.getSrcText());
    Set<List<Object>> toUndo = Set.copyOf(undone);
    requests.execute(() -> request(others, toUndo));
  }

  /** Takes one repair out of a suggestion, for this visit. */
  public void undo(Match match, Match.Repair repair) {
    undone.add(identity(match, repair));
    ask();
  }

  public List<Row> rows() {
    return shown;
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

  /** Whether the memories have changed, and their matches have yet to arrive. */
  public boolean isBehind() {
    return failure == null && !searched.equals(session.scope().memories);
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
    hasSearchedOmegat = true;
    Consumer<List<NearString>> receiver = found -> later(() -> receiveOmegats(found));
    new OmegatSearch(pane, session.project, entry, () -> cancelled, receiver).start();
  }

  /** Less what the translator has corrected or deleted. */
  private List<NearString> found() {
    return omegats.stream()
        .filter(near -> !session.withdrawn.has(near.source, near.translation))
        .collect(Collectors.toList());
  }

  private void request(List<NearString> others, Set<List<Object>> toUndo) {
    try {
      if (cancelled) {
        return;
      }
      session.catchUp();
      Scope scope = session.scope();
      List<Row> rows = Request.rows(session, entry, others);
      rows.forEach(row -> undoRepairs(row, toUndo));
      later(
          () -> {
            searched = scope.memories;
            receiveOurs(rows, null);
          });
      if (!cancelled && !scope.memories.isEmpty()) {
        List<Fragment> found = session.daemon.fragments(scope, entry.getSrcText());
        later(() -> fragments = found);
      }
    } catch (DaemonException refusal) {
      if (refusal instanceof DaemonException.Refused
          && ((DaemonException.Refused) refusal).isUnknownMemory()) {
        session.reopen(); // it was renamed or deleted
      } else {
        later(() -> receiveOurs(null, refusal.getMessage()));
      }
    } catch (RuntimeException | LinkageError fault) {
      later(() -> listener.broke(fault));
    }
  }

  private static void undoRepairs(Row row, Set<List<Object>> toUndo) {
    for (Match.Repair repair : row.match.repairs) {
      if (toUndo.contains(identity(row.match, repair))) {
        row.match.undo(repair);
        row.shown.translation = row.match.suggestion;
      }
    }
  }

  private static List<Object> identity(Match match, Match.Repair repair) {
    return List.of(match.source, match.target, repair.targetSpan[0], repair.targetSpan[1]);
  }

  /** The rows are null if the daemon gave none. */
  private void receiveOurs(List<Row> rows, String reason) {
    if (rows == null && !hasSearchedOmegat) {
      searchOmegat();
    }
    ours = rows;
    failure = reason;
    headStart.stop();
    show();
  }

  private void receiveOmegats(List<NearString> found) {
    omegats = found;
    if (!found.isEmpty() && failure == null) {
      ask();
    }
    if (!headStart.isRunning()) {
      show();
    }
  }

  private void show() {
    List<Row> rows =
        ours == null ? found().stream().map(Row::ofOmegat).collect(Collectors.toList()) : ours;
    if (looks(rows).equals(looks(shown)) || Core.getEditor().getCurrentEntry() != entry) {
      return;
    }
    shown = rows;
    pane.show(entry, rows, session.directions);
    if (isUntouched()) {
      AutoInsert.offer(entry, rows);
    }
  }

  private static List<Object> looks(List<Row> rows) {
    return rows.stream().map(Row::look).collect(Collectors.toList());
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
