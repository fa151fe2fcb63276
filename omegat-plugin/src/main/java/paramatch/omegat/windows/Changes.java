package paramatch.omegat.windows;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JButton;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** The changes made in the memory window, each of which can be undone until it closes. */
final class Changes {
  /** The way back from one change, and what makes it final. */
  static final class Change {
    final String memory;
    final String description;
    final Work.Call<?> undo;
    final Dialogs.Task settle;

    Change(String memory, String description, Work.Call<?> undo, Dialogs.Task settle) {
      this.memory = memory;
      this.description = description;
      this.undo = undo;
      this.settle = settle;
    }
  }

  final JButton undoButton = Widgets.button("undo.button", this::undo);
  private final Deque<Change> made = new ArrayDeque<>();
  private final Daemon daemon;
  private final Work work;
  private final Consumer<String> onChange;

  /** The consumer gets the name of the memory that has changed. */
  Changes(Daemon daemon, Work work, Consumer<String> onChange) {
    this.daemon = daemon;
    this.work = work;
    this.onChange = onChange;
    undoButton.setEnabled(false);
  }

  void add(Change change) {
    made.push(change);
    changed(change.memory, change.description);
  }

  /** For a change that the daemon can take back. */
  void add(String description, String memory, String undo) {
    Work.Call<?> back =
        watched -> {
          watched.memories().undo(memory, undo);
          return null;
        };
    add(new Change(memory, description, back, () -> forget(memory, undo)));
  }

  /** `after` is called on Swing's thread if the unit was changed. */
  void edit(Work where, MemoryInfo memory, Unit unit, Runnable after) {
    Unit corrected =
        UnitDialogs.edit(
            memory.title,
            unit.source,
            unit.target,
            new Directions(memory.sourceLang, memory.targetLang));
    if (corrected != null) {
      where.run(
          watched -> watched.memories().replace(memory.name, unit.id, corrected),
          id -> {
            Unit before = Unit.of(unit.source, unit.target);
            add(
                new Change(
                    memory.name,
                    Messages.get("unit.corrected"),
                    watched -> watched.memories().replace(memory.name, id, before),
                    () -> {}));
            after.run();
          });
    }
  }

  void delete(Work where, MemoryInfo memory, List<Unit> units, Runnable after) {
    if (!units.isEmpty()
        && UnitDialogs.confirmDeletion(
            memory.title, units.size(), units.get(0).source, units.get(0).target)) {
      List<Long> ids = units.stream().map(unit -> unit.id).collect(Collectors.toList());
      where.run(
          watched -> watched.memories().remove(memory.name, ids),
          undo -> {
            add(Messages.get("units.deleted", ids.size()), memory.name, undo);
            after.run();
          });
    }
  }

  /** Makes them all final, the oldest first. Then `after` runs, off Swing's thread. */
  void settle(Runnable after) {
    List<Change> all = new ArrayList<>(made);
    Collections.reverse(all);
    made.clear();
    undoButton.setEnabled(false);
    Dialogs.inBackground(
        () -> {
          for (Change change : all) {
            change.settle.run();
          }
          after.run();
        });
  }

  private void forget(String memory, String undo) {
    try {
      daemon.memories().forgetUndo(memory, undo);
    } catch (DaemonException gone) {
      // It is held in RAM only, and goes with its memory or with the daemon.
    }
  }

  private void undo() {
    Change last = made.poll();
    if (last != null) {
      work.run(last.undo, nothing -> changed(last.memory, Messages.get("undo.done")));
    }
  }

  private void changed(String memory, String description) {
    undoButton.setEnabled(!made.isEmpty());
    work.say(description);
    onChange.accept(memory);
  }
}
