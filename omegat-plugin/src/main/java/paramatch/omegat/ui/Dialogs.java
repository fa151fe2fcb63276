package paramatch.omegat.ui;

import java.awt.Component;
import java.awt.Window;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.omegat.core.Core;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.DaemonException;

/** Messages and questions that need the user's attention. Their text is never read as HTML. */
public final class Dialogs {
  /** Work that calls the daemon. */
  public interface Task {
    void run() throws DaemonException;
  }

  private Dialogs() {}

  public static Window mainWindow() {
    return Core.getMainWindow().getApplicationFrame();
  }

  /** From any thread. */
  public static void tell(String message) {
    if (!message.isEmpty()) {
      SwingUtilities.invokeLater(
          () ->
              JOptionPane.showMessageDialog(
                  activeWindow(),
                  text(message),
                  Messages.get("name"),
                  JOptionPane.WARNING_MESSAGE));
    }
  }

  /** Runs it off Swing's thread, and tells the user if it fails. */
  public static void inBackground(Task task) {
    Threads.start(
        "task",
        () -> {
          try {
            task.run();
          } catch (DaemonException failure) {
            tell(failure.getMessage());
          }
        });
  }

  /** `yesKey` names the button that goes ahead. */
  public static boolean confirm(String question, String yesKey) {
    return form(Messages.get("name"), text(question), null, yesKey);
  }

  /** Null if the user cancels, or gives nothing. */
  public static String askText(String title, String labelKey, String proposal) {
    JTextField field = new JTextField(proposal, 30);
    field.selectAll();
    boolean isGiven =
        form(title, Widgets.stack(Widgets.label(labelKey, field), field, null), field, "ok");
    return isGiven && !field.getText().isBlank() ? field.getText().strip() : null;
  }

  /** Shows some fields, with the keyboard in `first`, and returns whether to go ahead. */
  public static boolean form(String title, JComponent fields, Component first, String yesKey) {
    String[] buttons = {Messages.get(yesKey), Messages.get("cancel")};
    JOptionPane pane =
        new JOptionPane(
            fields,
            JOptionPane.PLAIN_MESSAGE,
            JOptionPane.DEFAULT_OPTION,
            null,
            buttons,
            buttons[0]) {
          private static final long serialVersionUID = 1L;

          @Override
          public void selectInitialValue() {
            super.selectInitialValue();
            if (first != null) {
              first.requestFocusInWindow();
            }
          }
        };
    JDialog dialog = pane.createDialog(activeWindow(), title);
    dialog.setResizable(true);
    dialog.setVisible(true);
    dialog.dispose();
    return buttons[0].equals(pane.getValue());
  }

  /** The window in use, which a question must stand in front of. */
  public static Window activeWindow() {
    return Arrays.stream(mainWindow().getOwnedWindows())
        .flatMap(
            window -> Stream.concat(Stream.of(window), Arrays.stream(window.getOwnedWindows())))
        .filter(window -> window instanceof JDialog && window.isActive())
        .findAny()
        .orElse(mainWindow());
  }

  public static JComponent text(String message) {
    JTextArea text = new JTextArea(message, 0, 44);
    text.setEditable(false);
    text.setFocusable(false);
    text.setOpaque(false);
    text.setBorder(null);
    text.setFont(UIManager.getFont("Label.font"));
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    text.setSize(text.getPreferredSize()); // so that it knows its wrapped height
    return text;
  }
}
