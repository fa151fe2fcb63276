package paramatch.omegat.windows;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryCalls;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Widgets;

/** The fields that describe a new memory. The languages are at first the open project's. */
final class NewMemory {
  final JTextField nameField = new JTextField(24);
  final JPanel panel;
  private final JTextField sourceLang = new JTextField(6);
  private final JTextField targetLang = new JTextField(6);
  private final JCheckBox searched = Widgets.named(new JCheckBox("", true), "memory.searchIt");
  private final List<String> taken;

  /** Null if no project is open. */
  private final Session session;

  NewMemory(MemoryWindow window, String name) {
    session = window.session().orElse(null);
    taken = window.takenNames();
    nameField.setText(name);
    nameField.selectAll();
    if (session != null) {
      sourceLang.setText(session.sourceLang);
      targetLang.setText(session.targetLang);
    }
    panel =
        Widgets.stack(
            Widgets.line(Widgets.label("memory.name", nameField), nameField, null),
            Widgets.row(
                Widgets.label("memory.sourceLang", sourceLang),
                sourceLang,
                Widgets.label("memory.targetLang", targetLang),
                targetLang),
            session == null ? null : searched);
  }

  String name() {
    return nameField.getText().strip();
  }

  /** The daemon would open a memory of that name, and so mix two clients' units. */
  boolean isValid() {
    boolean isTaken = taken.stream().anyMatch(name()::equalsIgnoreCase);
    if (isTaken) {
      Dialogs.tell(Messages.get("memory.taken", name()));
    }
    return !isTaken;
  }

  void create(MemoryCalls memories) throws DaemonException {
    memories.open(name(), sourceLang.getText().strip(), targetLang.getText().strip(), null);
  }

  void attach() throws DaemonException {
    if (session != null && searched.isSelected()) {
      List<String> references = new ArrayList<>(session.view().project.references);
      references.add(name());
      session.calls.attach(null, references);
    }
  }

  static String freshName(String fileName, List<String> taken) {
    String stem = fileName.replaceAll("(\\.\\w{2,8})?(\\.gz|\\.zip)?$", "").strip();
    stem = stem.isEmpty() ? "memory" : stem.replaceAll("^(.{50}).*", "$1");
    String name = stem;
    for (int number = 2; taken.stream().anyMatch(name::equalsIgnoreCase); number++) {
      name = stem + " " + number;
    }
    return name;
  }
}
