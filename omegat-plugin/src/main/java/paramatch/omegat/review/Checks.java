package paramatch.omegat.review;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.data.TMXEntry;
import paramatch.omegat.Settings;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Glossary;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;

/** Has the daemon check each segment as it is left, and keeps what it found. On Swing's thread. */
public final class Checks {
  /** A lesser finding is not worth an interruption, and waits for the Issues window. */
  private static final double LEAST_SEVERITY = 0.4;

  private final Executor thread = Threads.serial("checks");
  private final Underlines underlines;
  private final Consumer<Runnable> later;
  private final Runnable onChange;
  private SourceTextEntry entry;
  private List<Finding> findings = List.of();

  public Checks(Underlines underlines, Consumer<Runnable> later, Runnable onChange) {
    this.underlines = underlines;
    this.later = later;
    this.onChange = onChange;
  }

  /** The segment that was checked last. */
  public SourceTextEntry entry() {
    return entry;
  }

  public List<Finding> findings() {
    return findings;
  }

  public void clear() {
    entry = null;
    findings = List.of();
  }

  public void check(Session session, SourceTextEntry left) {
    clear();
    entry = left;
    TMXEntry translation = session.project.getTranslationInfo(left);
    if (!translation.isTranslated() || !Settings.Switch.CHECK.isOn()) {
      return;
    }
    thread.execute(
        () -> {
          try {
            session.catchUp();
            List<Finding> found =
                session.calls.check(List.of(segment(left, translation)), Glossary.termsIn(left));
            found.removeIf(finding -> finding.severity < LEAST_SEVERITY);
            later.accept(() -> receive(session, left, translation.translation, found));
          } catch (DaemonException unanswered) {
            // The Issues window checks it again before delivery, and says if it cannot.
          }
        });
  }

  public void dismiss(Session session, SourceTextEntry about, Finding finding) {
    Dialogs.inBackground(
        () -> {
          session.calls.dismiss(finding, true);
          later.accept(() -> check(session, about));
        });
  }

  static Unit segment(SourceTextEntry entry, TMXEntry translation) {
    Unit unit = Unit.of(entry.getSrcText(), translation.translation);
    unit.context = translation.defaultTranslation ? null : Context.of(entry.getKey());
    return unit;
  }

  private void receive(Session session, SourceTextEntry about, String target, List<Finding> found) {
    if (session.project != Core.getProject()) {
      return;
    }
    // A guess has its own underline already.
    List<Finding> marked =
        found.stream().filter(one -> !one.kind.equals("guess")).collect(Collectors.toList());
    String source = about.getSrcText();
    Marked before =
        marked.isEmpty()
            ? underlines.findings.remove(source)
            : underlines.findings.put(source, Marked.ofFindings(target, marked));
    if (before != null || !marked.isEmpty()) {
      Core.getEditor().remarkOneMarker(Underlines.class.getName());
    }
    if (about == entry) {
      findings = found;
      onChange.run();
    }
  }
}
