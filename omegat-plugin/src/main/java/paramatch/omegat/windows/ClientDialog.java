package paramatch.omegat.windows;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.swing.Box;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import org.omegat.util.Language;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.ProjectInfo;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Widgets;

/** Asks whom a project is for, and which other memories to search for it. */
public final class ClientDialog {
  private ClientDialog() {}

  public static void open(Session session) {
    Dialogs.inBackground(
        () -> {
          session.reopen();
          List<MemoryInfo> memories = session.daemon.memories().all();
          SwingUtilities.invokeLater(() -> ask(session, memories));
        });
  }

  /** What is null stays as it is. An empty client is nobody. */
  public static void attach(Session session, String client, List<String> references) {
    Dialogs.inBackground(
        () -> {
          List<String> warnings = session.calls.attach(client, references).warnings;
          session.reopen();
          Dialogs.tell(String.join("\n", warnings));
        });
  }

  private static void ask(Session session, List<MemoryInfo> memories) {
    ProjectInfo project = session.view().project;
    Set<String> names = new LinkedHashSet<>(project.clients);
    List<MemoryInfo> fitting =
        memories.stream().filter(memory -> fits(session, memory)).collect(Collectors.toList());
    fitting.stream()
        .filter(memory -> !memory.kind.equals("project"))
        .forEach(memory -> names.add(memory.name));
    JComboBox<String> client = Widgets.choice(List.copyOf(names));
    client.setEditable(true);
    client.setSelectedItem(Objects.toString(project.client, ""));

    Map<String, JCheckBox> boxes = new LinkedHashMap<>();
    Box list = Box.createVerticalBox();
    fitting.stream()
        .filter(memory -> !memory.name.equals(project.job))
        .sorted(
            Comparator.comparing((MemoryInfo memory) -> !memory.kind.equals("reference"))
                .thenComparing(memory -> memory.title, String.CASE_INSENSITIVE_ORDER))
        .forEach(
            memory ->
                list.add(
                    boxes.computeIfAbsent(
                        memory.name, name -> box(memory, project.references.contains(name)))));
    JScrollPane scroller = new JScrollPane(list);
    scroller.setPreferredSize(new Dimension(480, 180));
    JPanel top =
        Widgets.stack(
            Widgets.label("client.name", client),
            client,
            Dialogs.text(Messages.get("client.explanation")));
    JPanel rest =
        Widgets.stack(
            Widgets.label("client.references", boxes.values().stream().findFirst().orElse(null)),
            boxes.isEmpty() ? Dialogs.text(Messages.get("client.noMemories")) : scroller,
            null);
    if (!Dialogs.form(
        Messages.get("client.title"),
        Widgets.stack(top, rest, null),
        client.getEditor().getEditorComponent(),
        "ok")) {
      return;
    }
    String chosen = client.getEditor().getItem().toString().strip();
    if (project.client != null
        && !project.client.equalsIgnoreCase(chosen)
        && !Dialogs.confirm(Messages.get("client.changeQuestion", project.client), "client.change")) {
      return;
    }
    List<String> ticked =
        boxes.keySet().stream()
            .filter(name -> boxes.get(name).isSelected())
            .collect(Collectors.toList());
    // Left alone, the list becomes the one last used for the client.
    attach(
        session, chosen, Set.copyOf(ticked).equals(Set.copyOf(project.references)) ? null : ticked);
  }

  private static boolean fits(Session session, MemoryInfo memory) {
    return !memory.isTmFolder()
        && new Language(session.sourceLang).isSameLanguage(memory.sourceLang)
        && new Language(session.targetLang).isSameLanguage(memory.targetLang);
  }

  private static JCheckBox box(MemoryInfo memory, boolean ticked) {
    JCheckBox box = Widgets.literal(new JCheckBox());
    box.setText(Messages.get("client.item", memory.title, memory.units));
    box.setSelected(ticked);
    box.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusGained(FocusEvent gained) {
            box.scrollRectToVisible(new Rectangle(box.getSize()));
          }
        });
    return box;
  }
}
