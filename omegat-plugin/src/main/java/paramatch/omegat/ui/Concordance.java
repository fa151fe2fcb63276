package paramatch.omegat.ui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;
import org.omegat.core.Core;
import org.omegat.gui.editor.EditorTextArea3;
import org.omegat.util.gui.StaticUIUtils;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Hit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Page.Mark;
import paramatch.omegat.ui.Page.Wash;

/** The window that shows how some words were translated. */
public final class Concordance {
  private static final int MOST_HITS = 50;

  private final Supplier<Session> sessions;
  private final JDialog window;
  private final JTextField words = new JTextField();
  private final JComboBox<String> side =
      new JComboBox<>(
          new String[] {Messages.get("concordance.source"), Messages.get("concordance.target")});
  private final PageView view = new PageView("paramatch.concordance");
  private Object latestSearch;
  private boolean settingSide;

  public Concordance(Supplier<Session> sessions) {
    this.sessions = sessions;
    window =
        new JDialog(Core.getMainWindow().getApplicationFrame(), Messages.get("concordance.title"));
    JPanel bar = new JPanel(new BorderLayout(6, 0));
    bar.setBorder(BorderFactory.createEmptyBorder(6, 6, 6, 6));
    bar.add(words, BorderLayout.CENTER);
    bar.add(side, BorderLayout.EAST);
    view.pane.setBorder(BorderFactory.createEmptyBorder(6, 6, 6, 6));
    window.add(bar, BorderLayout.NORTH);
    window.add(new JScrollPane(view.pane), BorderLayout.CENTER);
    window.setSize(760, 480);
    window.setLocationRelativeTo(window.getOwner());
    StaticUIUtils.setEscapeClosable(window);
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
    if (session == null || session.searchable().isEmpty() || text.isBlank()) {
      say(text.isBlank() ? "" : Messages.get("notice.notReady"));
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
        List<Hit> hits = session.daemon.concordance(session.searchable(), text, target, MOST_HITS);
        if (!hits.isEmpty()) {
          return () -> show(session, hits, target);
        }
      }
      return () -> say(Messages.get("concordance.none"));
    } catch (DaemonException failure) {
      return () -> say(failure.getMessage());
    }
  }

  private void say(String message) {
    view.show(view.newPage().faint(message).endLine());
  }

  private void show(Session session, List<Hit> hits, boolean inTarget) {
    setSide(inTarget);
    Directions directions = session.directions;
    Page page = view.newPage();
    String count = hits.size() < MOST_HITS ? "concordance.hits" : "concordance.first";
    page.bold(Messages.get(count, hits.size())).endLine();
    for (Hit hit : hits) {
      page.faint(session.describe(hit.memory, hit.origin)).endLine();
      page.segment(hit.source, marks(hit.sourceSpans, !inTarget), directions.source);
      page.segment(hit.target, marks(hit.targetSpans, inTarget), directions.target);
    }
    view.show(page);
  }

  private static List<Mark> marks(List<int[]> spans, boolean searched) {
    Wash wash = searched ? Wash.TO_EDIT : Wash.ADDED;
    return spans.stream().map(span -> new Mark(span, wash)).collect(Collectors.toList());
  }
}
