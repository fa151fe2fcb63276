package paramatch.omegat.windows;

import java.util.List;
import java.util.function.BiConsumer;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Origins;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;

/** Edit and Delete, for the unit behind a match or a concordance hit. */
public final class Corrections {
  /** Called on Swing's thread with what was done, and the way to undo it, which may be null. */
  public interface Listener extends BiConsumer<String, Runnable> {}

  private final Session session;
  private final String memory;
  private final long id;
  private final String source;
  private final String target;
  private final Listener listener;

  public Corrections(
      Session session, String memory, long id, String source, String target, Listener listener) {
    this.session = session;
    this.memory = memory;
    this.id = id;
    this.source = source;
    this.target = target;
    this.listener = listener;
  }

  public void edit() {
    Unit corrected =
        goesToSegment() ? null : UnitDialogs.edit(memory, source, target, session.directions);
    if (corrected != null) {
      change(
          "unit.corrected",
          () -> {
            long newId = session.daemon.memories().replace(memory, id, corrected);
            return () -> session.daemon.memories().replace(memory, newId, Unit.of(source, target));
          });
    }
  }

  public void delete() {
    if (!goesToSegment() && UnitDialogs.confirmDeletion(memory, 1, source, target)) {
      change(
          "unit.deleted",
          () -> {
            String undo = session.daemon.memories().remove(memory, List.of(id));
            return () -> session.daemon.memories().undo(memory, undo);
          });
    }
  }

  /** Makes a change, and returns the way back. */
  private interface Change {
    Dialogs.Task make() throws DaemonException;
  }

  private void change(String doneKey, Change change) {
    Dialogs.inBackground(
        () -> {
          Dialogs.Task back = change.make();
          Runnable undo =
              () ->
                  Dialogs.inBackground(
                      () -> {
                        back.run();
                        report(false, "undo.done", null);
                      });
          report(true, doneKey, undo);
        });
  }

  private void report(boolean withdrawn, String key, Runnable undo) {
    SwingUtilities.invokeLater(
        () -> {
          session.withdrawn.set(source, target, withdrawn);
          listener.accept(Messages.get(key), undo);
        });
  }

  /** A translation of the open project is changed in the editor, or the delivery would keep it. */
  private boolean goesToSegment() {
    SourceTextEntry entry =
        memory.equals(session.scope().job)
            ? Origins.segmentOf(session.project, source, target)
            : null;
    if (entry != null) {
      Core.getEditor().gotoEntry(entry.entryNum());
      Dialogs.mainWindow().toFront();
      Core.getEditor().requestFocus();
    }
    return entry != null;
  }
}
