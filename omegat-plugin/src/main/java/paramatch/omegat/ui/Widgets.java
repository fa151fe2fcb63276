package paramatch.omegat.ui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.ComponentOrientation;
import java.awt.FlowLayout;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Vector;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.UIManager;
import javax.swing.WindowConstants;
import org.omegat.core.Core;
import org.omegat.util.gui.StaticUIUtils;
import org.openide.awt.Mnemonics;
import paramatch.omegat.Messages;

/** Swing's parts, named from Messages.properties, where & marks the letter to press with Alt. */
public final class Widgets {
  private static final int GAP = 6;

  private Widgets() {}

  public static <T extends AbstractButton> T named(T button, String key) {
    Mnemonics.setLocalizedText(button, Messages.get(key));
    return button;
  }

  public static JButton button(String key, Runnable action) {
    JButton button = named(new JButton(), key);
    button.addActionListener(pressed -> action.run());
    return button;
  }

  public static JLabel label(String key, Component field) {
    JLabel label = new JLabel();
    Mnemonics.setLocalizedText(label, Messages.get(key));
    label.setLabelFor(field);
    return label;
  }

  /**
   * For a part that shows the user's text, which Swing would read as HTML if it began with a tag.
   */
  public static <T extends JComponent> T literal(T part) {
    part.putClientProperty("html.disable", true);
    return part;
  }

  public static <T> JComboBox<T> choice(List<T> items) {
    JComboBox<T> box = new JComboBox<>(new Vector<>(items));
    box.setRenderer(literal(new DefaultListCellRenderer()));
    return box;
  }

  public static JPanel row(Component... parts) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEADING, GAP, GAP / 2));
    Arrays.stream(parts).forEach(row::add);
    return row;
  }

  /** The middle takes the room that is left. Any part may be null. */
  public static JPanel stack(Component top, Component middle, Component bottom) {
    return bordered(middle, top, BorderLayout.NORTH, bottom, BorderLayout.SOUTH);
  }

  public static JPanel line(Component start, Component middle, Component end) {
    return bordered(middle, start, BorderLayout.LINE_START, end, BorderLayout.LINE_END);
  }

  /** Tab leaves it, as it leaves any other field. */
  public static JTextArea textArea(String text, int rows, boolean rightToLeft) {
    JTextArea area = new JTextArea(text, rows, 60);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setFont(Core.getMainWindow().getApplicationFont());
    area.setComponentOrientation(
        rightToLeft ? ComponentOrientation.RIGHT_TO_LEFT : ComponentOrientation.LEFT_TO_RIGHT);
    leaveOnTab(area);
    return area;
  }

  public static void leaveOnTab(Component part) {
    part.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    part.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
  }

  public static void onKey(JComponent part, String key, Runnable action) {
    part.registerKeyboardAction(
        pressed -> action.run(), KeyStroke.getKeyStroke(key), JComponent.WHEN_FOCUSED);
  }

  /** To another part, and not for a moment to a menu or to another window. */
  static void onFocusLost(Component part, Runnable action) {
    part.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusLost(FocusEvent lost) {
            if (!lost.isTemporary()) {
              action.run();
            }
          }
        });
  }

  /** A window that Esc closes. */
  public static JDialog window(
      Window owner, String title, JComponent content, int width, int height) {
    JDialog window = new JDialog(owner, title);
    content.setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
    window.setContentPane(content);
    window.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
    // Sizes are for a 12-point font.
    double scale = Math.max(1, UIManager.getFont("Label.font").getSize() / 12.0);
    Rectangle screen = owner.getGraphicsConfiguration().getBounds();
    window.setSize(
        Math.min(screen.width, (int) (width * scale)),
        Math.min(screen.height, (int) (height * scale)));
    window.setLocationRelativeTo(owner);
    StaticUIUtils.setEscapeClosable(window);
    return window;
  }

  public static void onClosed(Window window, Runnable action) {
    window.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosed(WindowEvent closed) {
            window.removeWindowListener(this);
            action.run();
          }
        });
  }

  private static JPanel bordered(
      Component middle, Component first, String firstSide, Component last, String lastSide) {
    JPanel panel = new JPanel(new BorderLayout(GAP, GAP));
    Optional.ofNullable(first).ifPresent(part -> panel.add(part, firstSide));
    Optional.ofNullable(middle).ifPresent(part -> panel.add(part, BorderLayout.CENTER));
    Optional.ofNullable(last).ifPresent(part -> panel.add(part, lastSide));
    return panel;
  }
}
