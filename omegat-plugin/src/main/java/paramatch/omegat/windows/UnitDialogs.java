package paramatch.omegat.windows;

import java.awt.GridLayout;
import java.util.List;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.text.DefaultEditorKit;
import org.omegat.util.Preferences;
import org.omegat.util.StringUtil;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Unit;
import paramatch.omegat.project.Directions;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.Widgets;

/** The questions that come before a stored unit is corrected or deleted. */
public final class UnitDialogs {
  private static final int QUOTED_CHARS = 200;

  private UnitDialogs() {}

  /** The corrected unit, or null if nothing was changed. Enter saves, as it confirms a segment. */
  public static Unit edit(String memory, String source, String target, Directions directions) {
    JTextArea sourceField = Widgets.textArea(source, 4, directions.source);
    JTextArea targetField = Widgets.textArea(target, 4, directions.target);
    JPanel fields = new JPanel(new GridLayout(2, 1, 0, 8));
    fields.add(
        Widgets.stack(
            Widgets.label("unit.source", sourceField), new JScrollPane(sourceField), null));
    fields.add(
        Widgets.stack(
            Widgets.label("unit.target", targetField), new JScrollPane(targetField), null));
    for (JTextArea field : List.of(sourceField, targetField)) {
      field
          .getInputMap()
          .put(KeyStroke.getKeyStroke("shift ENTER"), DefaultEditorKit.insertBreakAction);
      Widgets.onKey(field, "ENTER", () -> field.getRootPane().getDefaultButton().doClick());
    }
    boolean saves =
        Dialogs.form(Messages.get("unit.title", memory), fields, targetField, "unit.save");
    Unit unit = Unit.of(sourceField.getText(), targetField.getText());
    unit.changedBy =
        Preferences.getPreferenceDefault(Preferences.TEAM_AUTHOR, System.getProperty("user.name"));
    return saves && !(unit.source.equals(source) && unit.target.equals(target)) ? unit : null;
  }

  public static boolean confirmDeletion(String memory, int count, String source, String target) {
    String question =
        count == 1
            ? Messages.get("unit.deleteOne", memory, quoted(source), quoted(target))
            : Messages.get("unit.deleteMany", memory, count);
    return Dialogs.confirm(question, "unit.delete");
  }

  private static String quoted(String text) {
    return StringUtil.truncate(text, QUOTED_CHARS);
  }
}
