package paramatch.omegat.prediction;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import javax.swing.SwingUtilities;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.util.Log;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Completion;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Term;
import paramatch.omegat.project.Glossary;
import paramatch.omegat.project.Session;

/** Asks the daemon to continue one segment. Of the prefixes that wait, only the last is sent. */
final class Completer {
  private static final int ALTERNATIVES = 5;
  private static final Executor THREAD = Threads.serial("prediction");

  final SourceTextEntry entry;
  private final Session session;
  private final BiConsumer<String, List<Completion>> receiver;
  private final AtomicReference<String> waiting = new AtomicReference<>();
  private volatile boolean cancelled;

  /** Null until the first request. Only THREAD uses it. */
  private List<Term> terms;

  /** The receiver is called on Swing's thread, with a prefix and its completions. */
  Completer(Session session, SourceTextEntry entry, BiConsumer<String, List<Completion>> receiver) {
    this.session = session;
    this.entry = entry;
    this.receiver = receiver;
  }

  void ask(String prefix) {
    waiting.set(prefix);
    THREAD.execute(this::request);
  }

  void cancel() {
    cancelled = true;
  }

  private void request() {
    String prefix = waiting.getAndSet(null);
    if (prefix == null || cancelled) {
      return;
    }
    try {
      if (terms == null) {
        session.catchUp();
        terms = Glossary.termsIn(entry);
      }
      List<Completion> reply =
          session.daemon.complete(session.scope(), entry.getSrcText(), prefix, terms, ALTERNATIVES);
      SwingUtilities.invokeLater(
          () -> {
            if (!cancelled) {
              receiver.accept(prefix, reply);
            }
          });
    } catch (DaemonException unanswered) {
      // Typing goes on unaided. The pane says what is wrong, since the search meets it too.
    } catch (RuntimeException fault) {
      cancelled = true;
      Log.log(fault);
    }
  }
}
