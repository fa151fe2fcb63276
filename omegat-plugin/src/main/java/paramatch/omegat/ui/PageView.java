package paramatch.omegat.ui;

import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.font.TextAttribute;
import java.util.Optional;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextPane;
import javax.swing.SwingUtilities;
import javax.swing.text.Element;
import javax.swing.text.Position;
import javax.swing.text.StyledDocument;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.util.gui.FontFallbackListener;
import org.omegat.util.gui.Styles;

/** Shows a {@link Page} in the editor's font and colours, and follows its links. */
public final class PageView {
  public final JTextPane pane = new JTextPane();
  private final FontFallbackListener fontFallback;

  public PageView(String name) {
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
    Widgets.leaveOnTab(pane);
    Widgets.onKey(pane, "DOWN", () -> selectLink(1));
    Widgets.onKey(pane, "UP", () -> selectLink(-1));
    Widgets.onKey(pane, "ENTER", this::followLink);
    pane.addMouseListener(links);
    pane.addMouseMotionListener(links);
  }

  /** As the detail of a list, under it. */
  public JComponent below(JComponent list) {
    pane.setFocusable(false);
    JScrollPane detail = new JScrollPane(pane);
    list.setPreferredSize(new Dimension());
    detail.setPreferredSize(new Dimension());
    JSplitPane both = new JSplitPane(JSplitPane.VERTICAL_SPLIT, list, detail);
    both.setResizeWeight(0.6);
    return both;
  }

  public Page newPage() {
    Page page = new Page(pane.getFont(), pane.getForeground(), pane.getBackground());
    page.document.addDocumentListener(fontFallback);
    return page;
  }

  public void show(Page page) {
    pane.setStyledDocument(page.document);
    page.document.putProperty(TextAttribute.RUN_DIRECTION, null); // each line has its own
    pane.setCaretPosition(0);
  }

  void selectFirstLink() {
    pane.setCaretPosition(0);
    selectLink(1);
  }

  void followLink() {
    Optional.ofNullable(actionAt(pane.getSelectionStart())).ifPresent(Runnable::run);
  }

  /** The keyboard's way to the links: the next one down, or up. */
  private void selectLink(int step) {
    StyledDocument document = pane.getStyledDocument();
    boolean hasSelection = pane.getSelectionStart() != pane.getSelectionEnd();
    Runnable present = hasSelection ? actionAt(pane.getSelectionStart()) : null;
    for (int at = pane.getSelectionStart(); at >= 0 && at < document.getLength(); at += step) {
      if (actionAt(at) != null && actionAt(at) != present) {
        Element link = document.getCharacterElement(at);
        pane.select(link.getStartOffset(), link.getEndOffset());
        pane.getCaret().setSelectionVisible(true);
        return;
      }
    }
  }

  private Runnable actionAt(MouseEvent event) {
    return actionAt(pane.getUI().viewToModel2D(pane, event.getPoint(), new Position.Bias[1]));
  }

  private Runnable actionAt(int at) {
    return (Runnable)
        pane.getStyledDocument().getCharacterElement(at).getAttributes().getAttribute(Page.ACTION);
  }
}
