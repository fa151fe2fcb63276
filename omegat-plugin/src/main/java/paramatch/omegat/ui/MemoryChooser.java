package paramatch.omegat.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.Box;
import javax.swing.JCheckBox;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.util.Language;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.project.Session;

/** Lets the user attach the daemon's memories to a project, or make a new one from a file. */
public final class MemoryChooser {
  private static final int OK = 0;
  private static final int ADD_FILE = 1;
  private static final int WARNINGS_SHOWN = 8;

  private final Session session;
  private final JFrame owner = Core.getMainWindow().getApplicationFrame();

  public MemoryChooser(Session session) {
    this.session = session;
  }

  public void open() {
    Threads.start(
        "memories",
        () -> {
          try {
            List<MemoryInfo> memories = session.daemon.memories();
            SwingUtilities.invokeLater(() -> choose(memories));
          } catch (DaemonException failure) {
            Dialogs.tell(failure.getMessage());
          }
        });
  }

  private void choose(List<MemoryInfo> memories) {
    Map<String, JCheckBox> boxes = new LinkedHashMap<>();
    memories.stream()
        .filter(this::fits)
        .sorted((a, b) -> Boolean.compare(isOfProject(a), isOfProject(b)))
        .forEach(
            m -> boxes.put(m.name, box(m.name, Messages.get("memories.item", m.name, m.units))));
    for (String name : session.attached()) {
      boxes.computeIfAbsent(name, gone -> box(gone, Messages.get("memories.gone", gone)));
    }
    Box list = Box.createVerticalBox();
    boxes.values().forEach(list::add);
    if (boxes.isEmpty()) {
      list.add(new JLabel(Messages.get("memories.none")));
    }
    JPanel panel = new JPanel(new BorderLayout(0, 8));
    panel.add(new JLabel(Messages.get("memories.prompt")), BorderLayout.NORTH);
    panel.add(new JScrollPane(list), BorderLayout.CENTER);
    panel.setPreferredSize(new Dimension(Math.max(480, panel.getPreferredSize().width), 220));
    String[] buttons = {Messages.get("ok"), Messages.get("memories.add"), Messages.get("cancel")};
    int answer =
        JOptionPane.showOptionDialog(
            owner,
            panel,
            Messages.get("memories.title"),
            JOptionPane.DEFAULT_OPTION,
            JOptionPane.PLAIN_MESSAGE,
            null,
            buttons,
            buttons[OK]);
    if (answer == OK || answer == ADD_FILE) {
      boxes.values().removeIf(box -> !box.isSelected());
      session.attach(new ArrayList<>(boxes.keySet()));
    }
    JFileChooser files = answer == ADD_FILE ? new JFileChooser() : null;
    if (files != null && files.showOpenDialog(owner) == JFileChooser.APPROVE_OPTION) {
      List<String> taken = memories.stream().map(m -> m.name).collect(Collectors.toList());
      File file = files.getSelectedFile();
      Threads.start("import", () -> importFile(file, freshName(file.getName(), taken)));
    }
  }

  private boolean fits(MemoryInfo memory) {
    return !session.names.isOwn(memory.name)
        && new Language(session.sourceLang).isSameLanguage(memory.sourceLang)
        && new Language(session.targetLang).isSameLanguage(memory.targetLang);
  }

  private static boolean isOfProject(MemoryInfo memory) {
    return memory.name.startsWith("omegat-");
  }

  private JCheckBox box(String name, String text) {
    JCheckBox box = new JCheckBox();
    box.putClientProperty("html.disable", true);
    box.setText(text);
    box.setSelected(session.attached().contains(name));
    return box;
  }

  /** Never an existing name: two clients may both send a file called export.tmx. */
  static String freshName(String fileName, List<String> taken) {
    String stem = fileName.replaceAll("(\\.\\w{2,8})?(\\.gz|\\.zip)?$", "");
    stem = stem.replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "");
    stem = stem.isEmpty() ? "memory" : stem.replaceAll("^(.{50}).*", "$1");
    String name = stem;
    for (int number = 2; taken.stream().anyMatch(name::equalsIgnoreCase); number++) {
      name = stem + "-" + number;
    }
    return name;
  }

  private void attach(String name) {
    List<String> names = new ArrayList<>(session.attached());
    names.add(name);
    session.attach(names);
  }

  /** A file that gives no units leaves no memory behind. */
  private void importFile(File file, String name) {
    try {
      session.expect(name);
      session.daemon.open(name, session.sourceLang, session.targetLang, 0);
      List<String> warnings = List.of();
      long units;
      try {
        warnings = session.daemon.importFile(name, file.getAbsolutePath());
      } finally {
        units = session.daemon.load(name).units;
        if (units == 0) {
          session.daemon.delete(name);
        }
      }
      if (units > 0) {
        SwingUtilities.invokeLater(() -> attach(name));
      }
      Dialogs.tell(warnings.stream().limit(WARNINGS_SHOWN).collect(Collectors.joining("\n")));
    } catch (DaemonException failure) {
      Dialogs.tell(failure.getMessage());
    } finally {
      session.expect(null);
    }
  }
}
