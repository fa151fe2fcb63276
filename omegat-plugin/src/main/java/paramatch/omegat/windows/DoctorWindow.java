package paramatch.omegat.windows;

import java.awt.Font;
import java.io.IOException;
import javax.swing.JButton;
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
  private final Installation installation;
  private final JTextArea report = Widgets.textArea("", 0, false);
  private final JButton repair = Widgets.button("doctor.repair", () -> examine(true));

  private DoctorWindow(Installation installation) {
    this.installation = installation;
    report.setName("paramatch.doctor");
    report.setEditable(false);
    report.setFont(new Font(Font.MONOSPACED, Font.PLAIN, report.getFont().getSize()));
  }

  public static void open(Installation installation) {
    DoctorWindow doctor = new DoctorWindow(installation);
    JPanel content =
        Widgets.stack(null, new JScrollPane(doctor.report), Widgets.row(doctor.repair));
    doctor.examine(false);
    Widgets.window(Dialogs.mainWindow(), Messages.get("doctor.title"), content, 760, 420)
        .setVisible(true);
  }

  private void examine(boolean repairs) {
    report.setText(Messages.get("doctor.running"));
    repair.setVisible(false);
    Threads.start(
        "doctor",
        () -> {
          String said = ask(repairs);
          SwingUtilities.invokeLater(
              () -> {
                report.setText(said);
                report.setCaretPosition(0);
                repair.setVisible(said.contains("doctor --repair"));
              });
        });
  }

  private String ask(boolean repairs) {
    try {
      return installation.doctor(repairs);
    } catch (IOException failure) {
      return Messages.get("doctor.failed", failure.getMessage());
    }
  }
}
