package paramatch.omegat.prediction;

import java.awt.ComponentOrientation;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JList;
import javax.swing.Popup;
import javax.swing.PopupFactory;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import paramatch.omegat.Colours;

/** The list of other ways to go on, under the caret. The editor keeps the keyboard. */
final class Alternatives {
  private final JTextComponent editor;
  private final JList<String> list = new JList<>();
  private Popup popup;

  Alternatives(JTextComponent editor, Runnable onClick) {
    this.editor = editor;
    DefaultListCellRenderer cell = new DefaultListCellRenderer();
    cell.putClientProperty("html.disable", true);
    list.setCellRenderer(cell);
    list.setName("paramatch.alternatives");
    list.setFocusable(false);
    list.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            onClick.run();
          }
        });
  }

  boolean isOpen() {
    return popup != null;
  }

  int selected() {
    return isOpen() ? Math.max(0, list.getSelectedIndex()) : 0;
  }

  void move(int steps) {
    list.setSelectedIndex(Math.floorMod(selected() + steps, list.getModel().getSize()));
  }

  void open(List<String> texts, int first, boolean rightToLeft) {
    close();
    list.setListData(texts.toArray(String[]::new));
    list.setSelectedIndex(first);
    list.setFont(editor.getFont());
    list.setComponentOrientation(
        rightToLeft ? ComponentOrientation.RIGHT_TO_LEFT : ComponentOrientation.LEFT_TO_RIGHT);
    list.setBorder(
        BorderFactory.createLineBorder(
            Colours.mix(editor.getForeground(), editor.getBackground(), 0.4)));
    list.setPreferredSize(null);
    Dimension size = list.getPreferredSize();
    size.width = Math.min(size.width + 8, editor.getWidth());
    list.setPreferredSize(size);
    Point corner = corner(size, rightToLeft);
    popup = PopupFactory.getSharedInstance().getPopup(editor, list, corner.x, corner.y);
    popup.show();
  }

  void close() {
    if (popup != null) {
      popup.hide();
      popup = null;
    }
  }

  private Point corner(Dimension size, boolean rightToLeft) {
    try {
      Rectangle caret = editor.modelToView2D(editor.getCaretPosition()).getBounds();
      int x =
          Math.min(rightToLeft ? caret.x - size.width : caret.x, editor.getWidth() - size.width);
      Point corner = new Point(Math.max(0, x), caret.y + caret.height);
      SwingUtilities.convertPointToScreen(corner, editor);
      Rectangle screen = editor.getGraphicsConfiguration().getBounds();
      if (corner.y + size.height > screen.getMaxY()) {
        corner.y -= size.height + caret.height;
      }
      return corner;
    } catch (BadLocationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
