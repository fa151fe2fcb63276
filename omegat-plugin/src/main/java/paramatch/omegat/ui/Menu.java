package paramatch.omegat.ui;

import java.awt.KeyboardFocusManager;
import java.awt.event.KeyEvent;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.KeyStroke;
import org.omegat.core.Core;
import org.omegat.gui.editor.EditorTextArea3;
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
    KeyboardFocusManager.getCurrentKeyboardFocusManager()
        .addKeyEventDispatcher(press -> intercept(press, item.getAccelerator(), action));
  }

  /** Given a key with no Ctrl or Alt, the editor would drop a selection made in the source. */
  private static boolean intercept(KeyEvent press, KeyStroke shortcut, Runnable action) {
    boolean isOurs =
        press.getComponent() instanceof EditorTextArea3
            && KeyStroke.getKeyStrokeForEvent(press).equals(shortcut);
    if (isOurs) {
      press.consume();
      action.run();
    }
    return isOurs;
  }
}
