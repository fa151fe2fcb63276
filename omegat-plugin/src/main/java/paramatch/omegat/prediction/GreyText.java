package paramatch.omegat.prediction;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.text.AttributedString;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import javax.swing.text.StyledDocument;
import paramatch.omegat.Colours;

/**
 * Paints a prediction after the caret. It lies over the editor and is no part of its document. It
 * has the rest of the caret's line and the blank line under the segment, and draws the segment's
 * marker after itself where there is room.
 */
final class GreyText extends JComponent {
  private static final long serialVersionUID = 1L;
  private static final double INK = 0.58;

  /** OmegaT writes numbers and tags in grey too, so a tint tells the prediction from them. */
  private static final double TINT = 0.07;

  /** One line's text, and the room for it in the editor's coordinates. */
  private static final class Line {
    final Rectangle room;
    TextLayout text;

    Line(Rectangle room) {
      this.room = room;
    }
  }

  private final JTextComponent editor;
  private final transient List<Line> lines = new ArrayList<>();
  private boolean rightToLeft;

  GreyText(JTextComponent editor) {
    this.editor = editor;
    setName("paramatch.prediction");
    setVisible(false);
    editor.add(this);
  }

  /** Returns as much of the prediction as there is room for. */
  String show(String prediction, int firstWord, String marker, boolean runsLeft) {
    rightToLeft = runsLeft;
    lines.clear();
    try {
      measureRoom(marker.length());
    } catch (BadLocationException impossible) {
      throw new IllegalStateException(impossible);
    }
    String shown = prediction.substring(0, lay(prediction, firstWord, marker));
    if (shown.isBlank()) {
      clear();
      return "";
    }
    setBounds(lines.stream().map(line -> line.room).reduce(Rectangle::union).orElseThrow());
    putClientProperty("text", shown);
    setVisible(true);
    repaint();
    return shown;
  }

  void clear() {
    setVisible(false);
  }

  private void measureRoom(int markerLength) throws BadLocationException {
    int at = editor.getCaretPosition();
    Rectangle caret = editor.modelToView2D(at).getBounds();
    if (rightToLeft && editor.getText(at - 1, 1).isBlank()) {
      caret.x -= editor.getFontMetrics(editor.getFont()).charWidth(' '); // Swing gives it no room
    }
    int left = editor.getInsets().left;
    int right = editor.getWidth() - editor.getInsets().right;
    lines.add(
        new Line(
            rightToLeft
                ? new Rectangle(left, caret.y, caret.x - left, caret.height)
                : new Rectangle(caret.x + 1, caret.y, right - caret.x - 1, caret.height)));
    // The marker may itself wrap. After its paragraph comes a blank line, or the end.
    int next = at + markerLength + 1;
    StyledDocument document = (StyledDocument) editor.getDocument();
    boolean isBlankBelow = next >= document.getLength() || document.getText(next, 1).equals("\n");
    int lowest = editor.modelToView2D(at + markerLength).getBounds().y;
    int bottom = (int) editor.getVisibleRect().getMaxY();
    for (int y = caret.y + caret.height;
        y <= lowest || isBlankBelow && y <= lowest + caret.height && y + caret.height <= bottom;
        y += caret.height) {
      lines.add(new Line(new Rectangle(left, y, right - left, caret.height)));
    }
  }

  /** Returns how many of the prediction's characters fit. */
  private int lay(String prediction, int firstWord, String marker) {
    int fits = fill(styled(prediction, firstWord, marker), prediction.length() + marker.length());
    if (fits < prediction.length() + marker.length()) {
      fits = fill(styled(prediction, firstWord, ""), prediction.length());
    }
    return Math.min(fits, prediction.length());
  }

  private int fill(AttributedString text, int length) {
    LineBreakMeasurer measurer = new LineBreakMeasurer(text.getIterator(), context());
    for (Line line : lines) {
      boolean hasMore = measurer.getPosition() < length;
      line.text = hasMore ? measurer.nextLayout(line.room.width, length, true) : null;
    }
    return measurer.getPosition();
  }

  private AttributedString styled(String prediction, int firstWord, String marker) {
    Font font = editor.getFont();
    if (font.canDisplayUpTo(prediction) >= 0) {
      font = new Font(Font.DIALOG, font.getStyle(), font.getSize());
    }
    Color grey = Colours.mix(editor.getForeground(), editor.getBackground(), INK);
    AttributedString text = new AttributedString(prediction + marker, font.getAttributes());
    text.addAttribute(TextAttribute.RUN_DIRECTION, rightToLeft);
    text.addAttribute(TextAttribute.FOREGROUND, grey);
    Color tint = Colours.mix(editor.getForeground(), editor.getBackground(), TINT);
    text.addAttribute(TextAttribute.BACKGROUND, tint, 0, prediction.length());
    // The underline shows what the first key takes.
    text.addAttribute(TextAttribute.UNDERLINE, TextAttribute.UNDERLINE_LOW_DOTTED, 0, firstWord);
    if (!marker.isEmpty()) {
      int from = prediction.length();
      int to = from + marker.length();
      text.addAttribute(TextAttribute.FOREGROUND, editor.getForeground(), from, to);
      text.addAttribute(TextAttribute.WEIGHT, TextAttribute.WEIGHT_BOLD, from, to);
    }
    return text;
  }

  private FontRenderContext context() {
    return editor.getFontMetrics(editor.getFont()).getFontRenderContext();
  }

  /** The mouse goes through to the editor. */
  @Override
  public boolean contains(int x, int y) {
    return false;
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Graphics2D canvas = (Graphics2D) graphics.create();
    canvas.translate(-getX(), -getY());
    canvas.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, context().getAntiAliasingHint());
    int descent = editor.getFontMetrics(editor.getFont()).getDescent();
    for (Line line : lines) {
      Rectangle room = line.room;
      canvas.setColor(editor.getBackground());
      canvas.fill(room);
      if (line.text != null) {
        float x = rightToLeft ? room.x + room.width - line.text.getAdvance() : room.x;
        line.text.draw(canvas, x, room.y + room.height - descent);
      }
    }
    canvas.dispose();
  }
}
