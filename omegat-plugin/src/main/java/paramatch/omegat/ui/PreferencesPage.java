package paramatch.omegat.ui;

import java.awt.Component;
import java.awt.GridLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.swing.BorderFactory;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.omegat.gui.preferences.BasePreferencesController;
import paramatch.omegat.Key;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings;
import paramatch.omegat.Settings.Switch;

/** The plugin's page in Options > Preferences. */
public final class PreferencesPage extends BasePreferencesController {
  private final Map<Switch, JCheckBox> boxes = new EnumMap<>(Switch.class);
  private final Map<Key, KeyField> keys = new EnumMap<>(Key.class);
  private final JComboBox<Settings.Repair> repair =
      Widgets.choice(List.of(Settings.Repair.values()));
  private final JPanel panel;
  private final Runnable onSaved;

  public PreferencesPage(Runnable onSaved) {
    this.onSaved = onSaved;
    JPanel switches = new JPanel(new GridLayout(0, 1, 0, 2));
    for (Switch option : Switch.values()) {
      switches.add(boxes.computeIfAbsent(option, same -> new JCheckBox(Messages.get(option.key))));
    }
    switches.add(Widgets.line(Widgets.label("preferences.repair", repair), repair, null));
    switches.add(new JLabel(Messages.get("preferences.threshold")));
    JPanel fields = new JPanel(new GridLayout(0, 2, 8, 2));
    for (Key key : Key.values()) {
      JTextField field = keys.computeIfAbsent(key, KeyField::new).field;
      JLabel label = Widgets.label(key.id, field);
      label.setDisplayedMnemonic(0); // the menu's letters clash with this window's buttons
      fields.add(label);
      fields.add(field);
    }
    JPanel shortcuts = Widgets.stack(new JLabel(Messages.get("preferences.keys")), fields, null);
    panel = Widgets.stack(Widgets.stack(switches, shortcuts, null), null, null);
    panel.setBorder(BorderFactory.createEmptyBorder(10, 10, 10, 10));
    initFromPrefs();
  }

  @Override
  public Component getGui() {
    return panel;
  }

  @Override
  protected void initFromPrefs() {
    boxes.forEach((option, box) -> box.setSelected(option.isOn()));
    keys.forEach((key, field) -> field.show(key.chosen()));
    repair.setSelectedItem(Settings.Repair.chosen());
  }

  @Override
  public void restoreDefaults() {
    boxes.values().forEach(box -> box.setSelected(true));
    keys.values().forEach(field -> field.show(null));
    repair.setSelectedItem(Settings.Repair.ALL);
  }

  @Override
  public void persist() {
    boxes.forEach((option, box) -> option.set(box.isSelected()));
    keys.values().forEach(KeyField::save);
    ((Settings.Repair) repair.getSelectedItem()).choose();
    onSaved.run();
  }

  @Override
  public String toString() {
    return Messages.get("name");
  }
}
