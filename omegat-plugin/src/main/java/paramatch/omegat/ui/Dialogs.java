package paramatch.omegat.ui;

import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import paramatch.omegat.Messages;

/** Messages that need the user's attention. */
public final class Dialogs {
  private Dialogs() {}

  /** From any thread. The message may quote a file, so it is kept from being read as HTML. */
  public static void tell(String message) {
    if (message.isEmpty()) {
      return;
    }
    SwingUtilities.invokeLater(
        () -> {
          JTextArea text = new JTextArea(message, 0, 50);
          text.setEditable(false);
          text.setOpaque(false);
          text.setLineWrap(true);
          text.setWrapStyleWord(true);
          text.setSize(text.getPreferredSize()); // so that it knows its wrapped height
          JOptionPane.showMessageDialog(
              Core.getMainWindow().getApplicationFrame(),
              text,
              Messages.get("name"),
              JOptionPane.WARNING_MESSAGE);
        });
  }
}
