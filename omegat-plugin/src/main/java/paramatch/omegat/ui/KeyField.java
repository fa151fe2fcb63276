package paramatch.omegat.ui;

import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.Arrays;
import java.util.Set;
import javax.swing.JMenuItem;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.MenuElement;
import org.omegat.core.Core;
import org.omegat.util.gui.StaticUIUtils;
import paramatch.omegat.Key;
import paramatch.omegat.Messages;

/** A field that takes the key pressed in it. Backspace brings back the usual one. */
final class KeyField {
  private static final Set<Integer> NO_KEYS =
      Set.of(
          KeyEvent.VK_SHIFT,
          KeyEvent.VK_CONTROL,
          KeyEvent.VK_ALT,
          KeyEvent.VK_ALT_GRAPH,
          KeyEvent.VK_META,
          KeyEvent.VK_UNDEFINED);
  private static final int COMMANDS =
      KeyEvent.CTRL_DOWN_MASK | KeyEvent.ALT_DOWN_MASK | KeyEvent.META_DOWN_MASK;

  final JTextField field = new JTextField(22);
  private final Key key;
  private KeyStroke chosen;

  KeyField(Key key) {
    this.key = key;
    field.setEditable(false);
    field.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent press) {
            take(press);
          }
        });
  }

  /** Null is the usual key. */
  void show(KeyStroke stroke) {
    chosen = stroke;
    field.setText(name(stroke == null ? Key.shortcut(key.id, key.usual()) : stroke));
  }

  void save() {
    key.choose(chosen);
  }

  static String name(KeyStroke stroke) {
    return stroke == null ? "" : StaticUIUtils.getKeyStrokeText(stroke);
  }

  private void take(KeyEvent press) {
    KeyStroke stroke = KeyStroke.getKeyStrokeForEvent(press);
    boolean isPlain = (press.getModifiersEx() & COMMANDS) == 0;
    if (isPlain && press.getKeyCode() == KeyEvent.VK_BACK_SPACE) {
      show(null);
    } else if (NO_KEYS.contains(press.getKeyCode()) || isPlain && !press.isActionKey()) {
      return; // a key that types, or that closes the window
    } else if (isInMenu(Core.getMainWindow().getApplicationFrame().getJMenuBar(), stroke)
        && !stroke.equals(key.stroke())) {
      field.setText(Messages.get("preferences.taken", name(stroke)));
    } else {
      show(stroke);
    }
    press.consume();
  }

  private static boolean isInMenu(MenuElement element, KeyStroke stroke) {
    return element instanceof JMenuItem && stroke.equals(((JMenuItem) element).getAccelerator())
        || Arrays.stream(element.getSubElements()).anyMatch(child -> isInMenu(child, stroke));
  }
}
