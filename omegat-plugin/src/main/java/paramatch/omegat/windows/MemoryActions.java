package paramatch.omegat.windows;

import java.awt.Dimension;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JFileChooser;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.JTextField;
import javax.swing.SpinnerNumberModel;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryCalls;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.FileDialogs;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;

/** What the memory window's buttons do to a memory as a whole. */
final class MemoryActions {
  private static final int WARNINGS_SHOWN = 8;

  /** Runs off Swing's thread, and returns what to say. */
  private interface Action {
    String run(MemoryCalls memories) throws DaemonException;
  }

  private final MemoryWindow window;

  MemoryActions(MemoryWindow window) {
    this.window = window;
  }

  void create() {
    NewMemory wanted = new NewMemory(window, "");
    if (Dialogs.form(Messages.get("memory.newTitle"), wanted.panel, wanted.nameField, "ok")
        && wanted.isValid()) {
      run(
          wanted.name(),
          memories -> {
            wanted.create(memories);
            wanted.attach();
            return Messages.get("memory.made", wanted.name());
          });
    }
  }

  /**
   * Into a new memory, unless the user chooses the selected one: two clients may send one file
   * name.
   */
  void importFile() {
    String path =
        FileDialogs.open("memory.importTitle", window.info.readable, JFileChooser.FILES_ONLY, null);
    if (path == null) {
      return;
    }
    NewMemory wanted =
        new NewMemory(window, NewMemory.freshName(new File(path).getName(), window.takenNames()));
    List<Object> places = new ArrayList<>(List.of(Messages.get("memory.intoNew")));
    places.addAll(window.listed());
    JComboBox<Object> into = Widgets.choice(places);
    into.addActionListener(chosen -> wanted.panel.setVisible(into.getSelectedIndex() == 0));
    JPanel fields =
        Widgets.stack(
            Widgets.line(Widgets.label("memory.into", into), into, null), wanted.panel, null);
    if (!Dialogs.form(Messages.get("memory.importTitle"), fields, wanted.nameField, "ok")) {
      return;
    }
    if (into.getSelectedIndex() > 0) {
      String name = ((MemoryInfo) into.getSelectedItem()).name;
      run(name, memories -> report(memories.importFile(name, path)));
    } else if (wanted.isValid()) {
      run(wanted.name(), memories -> report(importAsNew(memories, wanted, path)));
    }
  }

  /** A file that gives no units leaves no memory behind. */
  private MemoryCalls.Intake importAsNew(MemoryCalls memories, NewMemory wanted, String path)
      throws DaemonException {
    wanted.create(memories);
    MemoryCalls.Intake intake = null;
    try {
      intake = memories.importFile(wanted.name(), path);
    } finally {
      if (intake == null || intake.added == 0) {
        window.daemon.memories().delete(wanted.name());
      }
    }
    if (intake.added > 0) {
      wanted.attach();
    }
    return intake;
  }

  void follow(MemoryInfo memory) {
    Table<String> paths =
        new Table<String>("paramatch.followed").column("column.followed", 480, path -> path);
    paths.show(memory.following);
    paths.scroller.setPreferredSize(new Dimension(520, 140));
    Runnable add =
        () ->
            Optional.ofNullable(
                    FileDialogs.open(
                        "memory.followTitle",
                        window.info.readable,
                        JFileChooser.FILES_AND_DIRECTORIES,
                        null))
                .ifPresent(path -> paths.append(List.of(path)));
    Runnable remove =
        () ->
            paths.show(
                paths.items().stream()
                    .filter(path -> !paths.selected().contains(path))
                    .collect(Collectors.toList()));
    JButton first = Widgets.button("follow.add", add);
    JPanel fields =
        Widgets.stack(
            Dialogs.text(Messages.get("follow.explanation")),
            paths.scroller,
            Widgets.row(first, Widgets.button("follow.remove", remove)));
    if (Dialogs.form(Messages.get("memory.followTitle"), fields, first, "ok")) {
      List<String> chosen = List.copyOf(paths.items());
      run(memory.name, memories -> report(memories.follow(memory.name, chosen)));
    }
  }

  void rename(MemoryInfo memory) {
    String name = Dialogs.askText(Messages.get("memory.renameTitle"), "memory.name", memory.title);
    if (name != null && !name.equals(memory.name)) {
      run(
          name,
          memories -> {
            memories.rename(memory.name, name);
            return Messages.get("memory.renamed", name);
          });
    }
  }

  void merge(MemoryInfo memory) {
    JComboBox<MemoryInfo> into =
        Widgets.choice(
            window.listed().stream().filter(other -> other != memory).collect(Collectors.toList()));
    into.setSelectedIndex(-1); // so that Enter alone gives no client another's units
    JPanel fields =
        Widgets.stack(
            Dialogs.text(Messages.get("memory.mergeQuestion", memory.title, memory.units)),
            into,
            null);
    if (Dialogs.form(Messages.get("memory.mergeTitle"), fields, into, "ok")
        && into.getSelectedItem() != null) {
      String name = ((MemoryInfo) into.getSelectedItem()).name;
      window.work.run(
          daemon -> daemon.memories().merge(memory.name, name),
          merged -> window.changes.add(report(merged), name, merged.undo));
    }
  }

  void setPenalty(MemoryInfo memory) {
    JSpinner penalty = new JSpinner(new SpinnerNumberModel(memory.settings.penalty, 0, 100, 1));
    JTextField digits = ((JSpinner.DefaultEditor) penalty.getEditor()).getTextField();
    JPanel fields = Widgets.row(Widgets.label("memory.penaltyField", penalty), penalty);
    if (Dialogs.form(memory.title, fields, digits, "ok")) {
      int points = (Integer) penalty.getValue();
      run(
          memory.name,
          memories -> {
            memories.open(memory.name, memory.sourceLang, memory.targetLang, points);
            return Messages.get("memory.penaltySet", memory.title, points);
          });
    }
  }

  void export(MemoryInfo memory) {
    List<String> endings =
        Stream.concat(Stream.of(".tmx"), window.info.writable.stream())
            .distinct()
            .collect(Collectors.toList());
    String path = FileDialogs.save("memory.exportTitle", memory.title, endings);
    if (path != null) {
      run(
          null,
          memories -> {
            memories.export(memory.name, path);
            return Messages.get("files.saved", path);
          });
    }
  }

  void backUp(MemoryInfo memory) {
    String path =
        FileDialogs.save(
            "memory.backUpTitle", memory.title + " " + LocalDate.now(), List.of(".backup"));
    if (path != null) {
      run(
          null,
          memories -> {
            memories.backUp(memory.name, path);
            return Messages.get("files.saved", path);
          });
    }
  }

  /** Always as a new memory. The dialog opens among the automatic backups. */
  void restore() {
    window.work.run(
        daemon -> daemon.memories().newestBackup(),
        newest -> {
          String path =
              FileDialogs.open(
                  "memory.restoreTitle", List.of(), JFileChooser.FILES_ONLY, newest.orElse(null));
          if (path != null && path.endsWith(".projects")) {
            run(
                null,
                memories ->
                    Messages.get("memory.projectsRestored", memories.restoreProjects(path)));
          } else if (path != null) {
            restoreMemory(path);
          }
        });
  }

  private void restoreMemory(String path) {
    String name =
        Dialogs.askText(
            Messages.get("memory.restoreTitle"),
            "memory.name",
            NewMemory.freshName(fileNameFor(Path.of(path)), window.takenNames()));
    if (name != null) {
      run(
          name,
          memories -> {
            memories.restore(path, name);
            return Messages.get("memory.made", name);
          });
    }
  }

  /** A daily backup is named by its date, and its memory's name lies beside it. */
  private static String fileNameFor(Path backup) {
    try {
      return Files.readString(backup.resolveSibling("name.txt")).strip() + ".backup";
    } catch (IOException madeByHand) {
      return backup.getFileName().toString();
    }
  }

  void automaticBackups() {
    window.work.run(
        daemon -> daemon.memories().automaticBackups(null, null),
        policy -> {
          JCheckBox enabled = Widgets.named(new JCheckBox("", policy.enabled), "backups.enabled");
          JTextField folder = new JTextField(policy.folder, 30);
          Runnable browse =
              () ->
                  Optional.ofNullable(
                          FileDialogs.open(
                              "backups.title", List.of(), JFileChooser.DIRECTORIES_ONLY, null))
                      .ifPresent(folder::setText);
          JPanel place =
              Widgets.line(
                  Widgets.label("backups.folder", folder),
                  folder,
                  Widgets.button("backups.browse", browse));
          if (Dialogs.form(
              Messages.get("backups.title"),
              Widgets.stack(enabled, place, Dialogs.text(Messages.get("backups.explanation"))),
              enabled,
              "ok")) {
            boolean isOn = enabled.isSelected();
            String chosen = folder.getText().isBlank() ? null : folder.getText();
            run(
                null,
                memories ->
                    Messages.get(
                        memories.automaticBackups(isOn, chosen).enabled
                            ? "backups.on"
                            : "backups.off"));
          }
        });
  }

  void delete(MemoryInfo memory) {
    if (Dialogs.confirm(
        Messages.get("memory.deleteQuestion", memory.title, memory.units), "unit.delete")) {
      window.doomed.add(memory.name);
      window.changes.add(
          new Changes.Change(
              memory.name,
              Messages.get("memory.deleted", memory.title),
              daemon -> window.doomed.remove(memory.name),
              () -> window.daemon.memories().delete(memory.name)));
    }
  }

  private static String report(MemoryCalls.Intake intake) {
    Dialogs.tell(intake.warnings.stream().limit(WARNINGS_SHOWN).collect(Collectors.joining("\n")));
    return Messages.get("memory.added", intake.added);
  }

  /** Then selects the memory named, if any. */
  private void run(String select, Action action) {
    window.work.run(
        daemon -> action.run(daemon.memories()),
        done -> {
          window.work.say(done);
          window.reload(select);
        });
  }
}
