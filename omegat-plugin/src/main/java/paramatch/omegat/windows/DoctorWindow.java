package paramatch.omegat.windows;

import java.awt.Font;
import java.io.IOException;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Installation;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Widgets;

/** Runs `paramatch doctor` and shows what it says. It needs no daemon. */
public final class DoctorWindow {
  private DoctorWindow() {}

  public static void open(Installation installation) {
    JTextArea report = Widgets.textArea(Messages.get("doctor.running"), 0, false);
    report.setName("paramatch.doctor");
    report.setEditable(false);
    report.setFont(new Font(Font.MONOSPACED, Font.PLAIN, report.getFont().getSize()));
    JPanel content = Widgets.stack(null, new JScrollPane(report), null);
    Widgets.window(Dialogs.mainWindow(), Messages.get("doctor.title"), content, 760, 420)
        .setVisible(true);
    Threads.start(
        "doctor",
        () -> {
          String said = ask(installation);
          SwingUtilities.invokeLater(
              () -> {
                report.setText(said);
                report.setCaretPosition(0);
              });
        });
  }

  private static String ask(Installation installation) {
    try {
      return installation.doctor();
    } catch (IOException failure) {
      return Messages.get("doctor.failed", failure.getMessage());
    }
  }
}
