package paramatch.omegat.review;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.omegat.core.Core;
import org.omegat.core.data.IProject;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.data.TMXEntry;
import org.omegat.gui.issues.IIssue;
import org.omegat.gui.issues.IIssueProvider;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Glossary;
import paramatch.omegat.project.Session;

/**
 * Feeds OmegaT's Issues window. It asks segment by segment, from several threads, but some findings
 * compare segments; so the first question of a round has the whole project checked.
 */
public final class Issues implements IIssueProvider {
  private static final long ROUND_PAUSE_NANOS = Duration.ofSeconds(2).toNanos();

  private final Supplier<Session> sessions;
  private final Checks checks;

  /** What this round has not yet asked for. */
  private final Map<SourceTextEntry, List<IIssue>> answers = new HashMap<>();

  private long lastAsked;

  /** The supplier is called on OmegaT's threads. */
  public Issues(Supplier<Session> sessions, Checks checks) {
    this.sessions = sessions;
    this.checks = checks;
  }

  @Override
  public String getId() {
    return "paramatch";
  }

  @Override
  public String getName() {
    return Messages.get("issues.name");
  }

  @Override
  public synchronized List<IIssue> getIssues(SourceTextEntry entry, TMXEntry translation) {
    if (!Settings.Switch.ENABLED.isOn()) {
      return List.of();
    }
    if (!answers.containsKey(entry) || System.nanoTime() - lastAsked > ROUND_PAUSE_NANOS) {
      checkAll(entry);
    }
    lastAsked = System.nanoTime();
    return Objects.requireNonNullElse(answers.remove(entry), List.of());
  }

  private void checkAll(SourceTextEntry first) {
    IProject project = Core.getProject();
    List<SourceTextEntry> entries = new ArrayList<>();
    List<Unit> segments = new ArrayList<>();
    answers.clear();
    for (SourceTextEntry entry : project.getAllEntries()) {
      TMXEntry translation = project.getTranslationInfo(entry);
      answers.put(entry, new ArrayList<>());
      if (translation.isTranslated()) {
        entries.add(entry);
        segments.add(Checks.segment(entry, translation));
      }
    }
    Session session = sessions.get();
    try {
      if (session == null) {
        throw new DaemonException(Messages.get("notice.off"));
      }
      session.catchUp();
      for (Finding finding : session.calls.check(segments, Glossary.termsIn(entries))) {
        SourceTextEntry entry = entries.get(finding.segment);
        Runnable dismiss = () -> checks.dismiss(session, entry, finding);
        answers
            .get(entry)
            .add(
                new Issue(
                    entry,
                    segments.get(finding.segment).target,
                    finding,
                    session.directions,
                    dismiss));
      }
    } catch (DaemonException failure) {
      // An empty list would say that all is well.
      Finding unchecked = new Finding();
      unchecked.kind = "unchecked";
      unchecked.message = Messages.get("issues.unchecked", failure.getMessage());
      answers.put(
          first, List.of(new Issue(first, "", unchecked, new Directions("en", "en"), null)));
    }
  }
}
