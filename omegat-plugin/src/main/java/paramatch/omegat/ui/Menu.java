package paramatch.omegat.ui;

import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.KeyStroke;
import org.omegat.core.Core;
import org.omegat.gui.shortcuts.PropertiesShortcuts;
import paramatch.omegat.Messages;

/** Tools > paramatch. */
public final class Menu {
  private final JMenu menu = new JMenu(Messages.get("name"));

  public Menu() {
    Core.getMainWindow().getMainMenu().getToolsMenu().add(menu);
  }

  /** The user may give the key another shortcut in MainMenuShortcuts.properties. */
  public void add(String key, String shortcut, Runnable action) {
    JMenuItem item = menu.add(Messages.get(key));
    item.addActionListener(chosen -> action.run());
    try {
      item.setAccelerator(PropertiesShortcuts.getMainMenuShortcuts().getKeyStroke(key));
    } catch (IllegalArgumentException notInTheFile) {
      item.setAccelerator(KeyStroke.getKeyStroke(shortcut));
    }
  }
}
