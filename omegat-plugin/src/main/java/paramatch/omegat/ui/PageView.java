package paramatch.omegat.ui;

import java.awt.Cursor;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.font.TextAttribute;
import javax.swing.JTextPane;
import javax.swing.SwingUtilities;
import javax.swing.text.Position;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.util.gui.FontFallbackListener;
import org.omegat.util.gui.Styles;

/** Shows a {@link Page} in the editor's font and colours, and follows its links. */
final class PageView {
  final JTextPane pane = new JTextPane();
  private final FontFallbackListener fontFallback;

  PageView(String name) {
    pane.setName(name);
    pane.setEditable(false);
    pane.setFont(Core.getMainWindow().getApplicationFont());
    CoreEvents.registerFontChangedEventListener(pane::setFont);
    fontFallback = new FontFallbackListener(pane);
    pane.setForeground(Styles.EditorColor.COLOR_FOREGROUND.getColor());
    pane.setBackground(Styles.EditorColor.COLOR_BACKGROUND.getColor());
    MouseAdapter links =
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            Runnable action = actionAt(click);
            if (action != null
                && SwingUtilities.isLeftMouseButton(click)
                && click.getClickCount() == 1) {
              action.run();
            }
          }

          @Override
          public void mouseMoved(MouseEvent move) {
            int shape = actionAt(move) == null ? Cursor.TEXT_CURSOR : Cursor.HAND_CURSOR;
            pane.setCursor(Cursor.getPredefinedCursor(shape));
          }
        };
    pane.addMouseListener(links);
    pane.addMouseMotionListener(links);
  }

  Page newPage() {
    Page page = new Page(pane.getFont(), pane.getForeground(), pane.getBackground());
    page.document.addDocumentListener(fontFallback);
    return page;
  }

  void show(Page page) {
    pane.setStyledDocument(page.document);
    page.document.putProperty(TextAttribute.RUN_DIRECTION, null); // each line has its own
    pane.setCaretPosition(0);
  }

  private Runnable actionAt(MouseEvent event) {
    int at = pane.getUI().viewToModel2D(pane, event.getPoint(), new Position.Bias[1]);
    return (Runnable)
        pane.getStyledDocument().getCharacterElement(at).getAttributes().getAttribute(Page.ACTION);
  }
}
