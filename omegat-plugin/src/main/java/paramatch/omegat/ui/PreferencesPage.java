package paramatch.omegat.ui;

import java.awt.Component;
import java.util.EnumMap;
import java.util.Map;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import org.omegat.gui.preferences.BasePreferencesController;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings.Switch;

/** The plugin's page in Options > Preferences. */
public final class PreferencesPage extends BasePreferencesController {
  private final Map<Switch, JCheckBox> boxes = new EnumMap<>(Switch.class);
  private final Box panel = Box.createVerticalBox();
  private final Runnable onSaved;

  public PreferencesPage(Runnable onSaved) {
    this.onSaved = onSaved;
    panel.setBorder(BorderFactory.createEmptyBorder(10, 10, 10, 10));
    for (Switch option : Switch.values()) {
      boxes.put(option, new JCheckBox(Messages.get(option.key)));
      panel.add(boxes.get(option));
      panel.add(Box.createVerticalStrut(6));
    }
    panel.add(Box.createVerticalStrut(6));
    panel.add(new JLabel(Messages.get("preferences.threshold")));
    initFromPrefs();
  }

  @Override
  public Component getGui() {
    return panel;
  }

  @Override
  protected void initFromPrefs() {
    boxes.forEach((option, box) -> box.setSelected(option.isOn()));
  }

  @Override
  public void restoreDefaults() {
    boxes.values().forEach(box -> box.setSelected(true));
  }

  @Override
  public void persist() {
    boxes.forEach((option, box) -> option.set(box.isSelected()));
    onSaved.run();
  }

  @Override
  public String toString() {
    return Messages.get("name");
  }
}
