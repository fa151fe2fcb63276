package paramatch.probe;

import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JProgressBar;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTree;

/** Finds the parts of any window that is showing. Used on Swing's thread. */
final class Windows {
  private Windows() {}

  /** The rows of each table, under its name. OmegaT's own table of issues has none. */
  static void see(Map<String, Object> seen) {
    Map<String, List<List<String>>> tables = new HashMap<>();
    for (JTable table : showing(JTable.class).collect(Collectors.toList())) {
      List<List<String>> rows = new ArrayList<>();
      for (int row = 0; row < table.getRowCount(); row++) {
        int at = row;
        rows.add(
            IntStream.range(0, table.getColumnCount())
                .mapToObj(column -> Objects.toString(table.getValueAt(at, column), ""))
                .collect(Collectors.toList()));
      }
      boolean isIssues = table.getModel().getClass().getName().contains("Issue");
      tables.put(
          isIssues ? "issues" : String.valueOf(table.getName()).replace("paramatch.", ""), rows);
    }
    seen.put("tables", tables);
    Component owner = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
    seen.put(
        "focus",
        owner == null ? "" : Objects.toString(owner.getName(), owner.getClass().getSimpleName()));
    seen.put(
        "status",
        showing(JLabel.class)
            .filter(label -> "paramatch.status".equals(label.getName()))
            .map(JLabel::getText)
            .collect(Collectors.joining("\n")));
    seen.put(
        "buttons",
        showing(AbstractButton.class)
            .map(AbstractButton::getText)
            .filter(text -> text != null && !text.isEmpty())
            .collect(Collectors.toList()));
    seen.put("busy", showing(JProgressBar.class).findAny().isPresent());
    JTextArea doctor = named("paramatch.doctor", JTextArea.class);
    seen.put("doctor", doctor == null ? "" : doctor.getText());
    Window active = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusedWindow();
    active = active != null && active.isShowing() ? active : null; // a closed one may linger
    seen.put(
        "window",
        active instanceof Dialog
            ? ((Dialog) active).getTitle()
            : active instanceof Frame ? ((Frame) active).getTitle() : "");
  }

  /** Of the whole screen, or of the window whose title begins so. */
  static boolean screenshot(String file, String title) throws AWTException, IOException {
    Rectangle area =
        showing(Dialog.class)
            .filter(dialog -> !title.isEmpty() && dialog.getTitle().startsWith(title))
            .map(Dialog::getBounds)
            .findFirst()
            .orElse(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
    return ImageIO.write(new Robot().createScreenCapture(area), "png", new File(file));
  }

  /** A place in a dialog's margin. */
  static List<Integer> corner(String title) {
    Point corner =
        showing(Dialog.class)
            .filter(dialog -> dialog.getTitle().equals(title))
            .findFirst()
            .orElseThrow()
            .getLocationOnScreen();
    return List.of(corner.x + 3, corner.y + 3);
  }

  static void selectInTree(String name) {
    JTree tree = showing(JTree.class).findFirst().orElseThrow();
    for (int row = 0; row < tree.getRowCount(); row++) {
      tree.expandRow(row);
      if (tree.getPathForRow(row).getLastPathComponent().toString().equals(name)) {
        tree.setSelectionRow(row);
      }
    }
  }

  /** Of the newest window that has one whose text begins so. */
  static AbstractButton button(String words) {
    return showing(AbstractButton.class)
        .filter(button -> button.getText() != null && button.getText().startsWith(words))
        .reduce((older, newer) -> newer)
        .orElseThrow();
  }

  static <T extends Component> T named(String name, Class<T> kind) {
    return showing(kind).filter(part -> name.equals(part.getName())).findFirst().orElse(null);
  }

  static <T> Stream<T> showing(Class<T> kind) {
    return Arrays.stream(Window.getWindows())
        .flatMap(Windows::within)
        .filter(component -> kind.isInstance(component) && component.isShowing())
        .map(kind::cast);
  }

  static Stream<Component> within(Component parent) {
    Component[] children = {};
    if (parent instanceof JMenu) {
      children = ((JMenu) parent).getMenuComponents();
    } else if (parent instanceof Container) {
      children = ((Container) parent).getComponents();
    }
    return Stream.concat(Stream.of(parent), Arrays.stream(children).flatMap(Windows::within));
  }
}
