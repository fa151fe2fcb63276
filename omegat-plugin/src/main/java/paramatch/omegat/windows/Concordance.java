package paramatch.omegat.windows;

import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import javax.swing.text.JTextComponent;
import org.omegat.core.Core;
import org.omegat.gui.editor.EditorTextArea3;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Hit;
import paramatch.omegat.editor.Editor;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Origins;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Page;
import paramatch.omegat.ui.Page.Mark;
import paramatch.omegat.ui.Page.Wash;
import paramatch.omegat.ui.PageView;
import paramatch.omegat.ui.Widgets;

/** The window that shows how some words were translated. */
public final class Concordance {
  private static final int MOST_HITS = 50;

  private final Editor editor;
  private final Supplier<Session> sessions;
  private final Runnable onCorrection;
  private final JDialog window;
  private final JTextField words = new JTextField();
  private final JComboBox<String> side =
      new JComboBox<>(
          new String[] {Messages.get("concordance.source"), Messages.get("concordance.target")});
  private final PageView view = new PageView("paramatch.concordance");
  private Object latestSearch;
  private boolean settingSide;

  /** Writes what the last Edit or Delete did. */
  private Consumer<Page> note = page -> {};

  public Concordance(Editor editor, Supplier<Session> sessions, Runnable onCorrection) {
    this.editor = editor;
    this.sessions = sessions;
    this.onCorrection = onCorrection;
    view.pane.setBorder(BorderFactory.createEmptyBorder(6, 6, 6, 6));
    JPanel bar = Widgets.line(Widgets.label("browse.find", words), words, side);
    JLabel help = new JLabel(Messages.get("concordance.help"));
    window =
        Widgets.window(
            Dialogs.mainWindow(),
            Messages.get("concordance.title"),
            Widgets.stack(bar, new JScrollPane(view.pane), help),
            800,
            520);
    window.setDefaultCloseOperation(WindowConstants.HIDE_ON_CLOSE);
    Widgets.onKey(words, "DOWN", view.pane::requestFocusInWindow);
    words.addActionListener(entered -> search(false));
    side.addActionListener(
        chosen -> {
          if (!settingSide) {
            search(false);
          }
        });
  }

  /** Searches for the text that is selected in the editor or in any pane. */
  public void open() {
    note = page -> {};
    Component focus =
        KeyboardFocusManager.getCurrentKeyboardFocusManager().getPermanentFocusOwner();
    String selected =
        focus instanceof JTextComponent ? ((JTextComponent) focus).getSelectedText() : null;
    if (selected != null && !selected.isBlank()) {
      words.setText(selected.strip());
      setSide(
          focus instanceof EditorTextArea3
              && ((EditorTextArea3) focus)
                  .isInActiveTranslation(((EditorTextArea3) focus).getSelectionStart()));
      search(true);
    }
    window.setVisible(true);
    words.selectAll();
    words.requestFocus();
  }

  /** One project's hits must not stay on show in the next. */
  public void clear() {
    latestSearch = null;
    words.setText("");
    note = page -> {};
    view.show(view.newPage());
    window.setVisible(false);
  }

  private void setSide(boolean inTarget) {
    settingSide = true;
    side.setSelectedIndex(inTarget ? 1 : 0);
    settingSide = false;
  }

  /** A selection may be on either side, so its search goes on to the other if it finds nothing. */
  private void search(boolean eitherSide) {
    Session session = sessions.get();
    String text = words.getText();
    boolean inTarget = side.getSelectedIndex() == 1;
    Object search = new Object();
    latestSearch = search;
    if (session == null || session.scope().memories.isEmpty() || text.isBlank()) {
      say(
          text.isBlank()
              ? ""
              : Messages.get(session == null ? "notice.notReady" : "concordance.none"));
      return;
    }
    say(Messages.get("concordance.searching"));
    Threads.start(
        "concordance",
        () -> {
          Runnable outcome = find(session, text, inTarget, eitherSide);
          SwingUtilities.invokeLater(
              () -> {
                if (latestSearch == search) {
                  outcome.run();
                }
              });
        });
  }

  private Runnable find(Session session, String text, boolean inTarget, boolean eitherSide) {
    try {
      session.catchUp();
      for (boolean target : eitherSide ? List.of(inTarget, !inTarget) : List.of(inTarget)) {
        Hit.Found found = session.daemon.concordance(session.scope(), text, target, MOST_HITS);
        if (!found.hits.isEmpty()) {
          return () -> show(session, found, target);
        }
      }
      return () -> say(Messages.get("concordance.none"));
    } catch (DaemonException failure) {
      return () -> say(failure.getMessage());
    }
  }

  private Page newPage() {
    Page page = view.newPage();
    note.accept(page);
    return page;
  }

  private void say(String message) {
    view.show(newPage().faint(message).endLine());
  }

  private void show(Session session, Hit.Found found, boolean inTarget) {
    setSide(inTarget);
    Directions directions = session.directions;
    Page page = newPage();
    String count = found.hits.size() < MOST_HITS ? "concordance.hits" : "concordance.first";
    page.bold(Messages.get(count, found.hits.size()));
    for (Hit.Translation translation : found.translations) {
      page.faint("  |  ");
      if (inTarget) {
        page.text(Page.isolated(translation.text));
      } else {
        page.link(Page.isolated(translation.text), () -> insert(translation.text));
      }
      page.faint(" " + Messages.get("concordance.times", translation.count));
    }
    page.endLine();
    for (Hit hit : found.hits) {
      Corrections corrections =
          new Corrections(session, hit.memory, hit.id, hit.source, hit.target, this::corrected);
      page.facts(
          Origins.describe(session, hit.memory, hit.origin, hit.source, hit.target),
          Page.day(hit.date),
          hit.exact ? null : Messages.get("concordance.loose"));
      page.text("  ").link(Messages.get("link.insert"), () -> insert(hit.target));
      page.text("  ").link(Messages.get("link.edit"), corrections::edit);
      page.text("  ").link(Messages.get("link.delete"), corrections::delete).text(" ").endLine();
      page.segment(hit.source, marks(hit.sourceSpans, !inTarget), directions.source);
      page.segment(hit.target, marks(hit.targetSpans, inTarget), directions.target);
    }
    view.show(page);
  }

  private void insert(String translation) {
    window.setVisible(false);
    editor.insertWords(translation);
    Core.getEditor().requestFocus();
  }

  private void corrected(String done, Runnable undo) {
    note = page -> page.note(done, undo);
    search(false);
    onCorrection.run();
  }

  private static List<Mark> marks(List<int[]> spans, boolean searched) {
    Wash wash = searched ? Wash.TO_EDIT : Wash.ADDED;
    return spans.stream().map(span -> new Mark(span, wash)).collect(Collectors.toList());
  }
}
