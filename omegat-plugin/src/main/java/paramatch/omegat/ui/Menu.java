package paramatch.omegat.ui;

import java.awt.KeyboardFocusManager;
import java.awt.event.KeyEvent;
import java.util.EnumMap;
import java.util.Map;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.KeyStroke;
import org.omegat.core.Core;
import org.omegat.gui.editor.EditorTextArea3;
import paramatch.omegat.Key;
import paramatch.omegat.Messages;

/** Tools > paramatch. */
public final class Menu {
  private final JMenu menu = new JMenu(Messages.get("name"));
  private final Map<Key, JMenuItem> keyed = new EnumMap<>(Key.class);

  public Menu() {
    Core.getMainWindow().getMainMenu().getToolsMenu().add(menu);
    KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(this::intercept);
  }

  /** The user may give it a shortcut in MainMenuShortcuts.properties. */
  public JMenuItem add(String id, Runnable action) {
    JMenuItem item = menu.add(Widgets.named(new JMenuItem(), id));
    item.addActionListener(chosen -> action.run());
    item.setAccelerator(Key.shortcut(id, null));
    return item;
  }

  public void add(Key key, Runnable action) {
    keyed.put(key, add(key.id, action));
  }

  public void separate() {
    menu.addSeparator();
  }

  public void applyKeys() {
    keyed.forEach((key, item) -> item.setAccelerator(key.stroke()));
  }

  /** Given a key with no Ctrl or Alt, the editor would drop a selection made in the source. */
  private boolean intercept(KeyEvent press) {
    for (JMenuItem item : keyed.values()) {
      if (press.getComponent() instanceof EditorTextArea3
          && KeyStroke.getKeyStrokeForEvent(press).equals(item.getAccelerator())) {
        press.consume();
        item.doClick(0);
        return true;
      }
    }
    return false;
  }
}
