package paramatch.omegat.ui;

import java.awt.Color;
import java.awt.Font;
import java.text.Bidi;
import java.util.List;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultStyledDocument;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.Style;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyleContext;
import javax.swing.text.StyledDocument;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.project.Directions;

/** Builds styled text. It has no markup, so a segment can only ever be text. */
final class Page {
  /** The attribute that holds a link's Runnable. */
  static final Object ACTION = new Object();

  /** Highlights are thin washes over the theme's background, so they suit light and dark. */
  enum Wash {
    REMOVED(0xE5484D),
    ADDED(0x30A46C),
    PARAPHRASE(0x3E8BFF),
    TO_EDIT(0xFFB000);

    private final Color colour;

    Wash(int rgb) {
      colour = new Color(rgb);
    }
  }

  /** A span of code points to highlight. A later mark covers an earlier one. */
  static final class Mark {
    private final int[] span;
    private final Wash wash;

    Mark(int[] span, Wash wash) {
      this.span = span;
      this.wash = wash;
    }
  }

  final StyledDocument document = new DefaultStyledDocument();
  private final Color foreground;
  private final Color background;
  private int lineStart;

  Page(Font font, Color foreground, Color background) {
    Style base = document.getStyle(StyleContext.DEFAULT_STYLE);
    StyleConstants.setFontFamily(base, font.getFamily());
    StyleConstants.setFontSize(base, font.getSize());
    this.foreground = foreground;
    this.background = background;
  }

  Page text(String text) {
    return append(text, style(foreground));
  }

  Page bold(String text) {
    SimpleAttributeSet style = style(foreground);
    StyleConstants.setBold(style, true);
    return append(text, style);
  }

  Page faint(String text) {
    return append(text, style(mix(foreground, background, 0.65)));
  }

  Page washed(String text, Wash wash) {
    return append(text, washStyle(wash));
  }

  Page link(String text, Runnable action) {
    SimpleAttributeSet style = style(mix(Wash.PARAPHRASE.colour, foreground, 0.7));
    StyleConstants.setUnderline(style, true);
    style.addAttribute(ACTION, action);
    return append(text, style);
  }

  /** A segment as a paragraph of its own, running the way its language does. */
  Page segment(String text, List<Mark> marks, boolean rightToLeft) {
    text(Directions.lead(text, rightToLeft));
    int start = document.getLength();
    text(text);
    for (Mark mark : marks) {
      int from = Span.start(text, mark.span);
      int length = Span.end(text, mark.span) - from;
      document.setCharacterAttributes(start + from, length, washStyle(mark.wash), false);
    }
    return endLine(rightToLeft, 10);
  }

  Page endLine() {
    return endLine(false, 0);
  }

  private Page endLine(boolean rightToLeft, int indent) {
    text("\n");
    SimpleAttributeSet paragraph = Directions.paragraph(rightToLeft);
    StyleConstants.setLeftIndent(paragraph, indent);
    StyleConstants.setSpaceBelow(paragraph, 2);
    document.setParagraphAttributes(lineStart, document.getLength() - lineStart, paragraph, false);
    lineStart = document.getLength();
    return this;
  }

  /** Keeps "a → b" in that order when a and b run right to left. */
  static String isolated(String words) {
    return Bidi.requiresBidi(words.toCharArray(), 0, words.length()) ? words + "\u200e" : words;
  }

  private Page append(String text, AttributeSet style) {
    try {
      document.insertString(document.getLength(), text, style);
    } catch (BadLocationException impossible) {
      throw new IllegalStateException(impossible);
    }
    return this;
  }

  private SimpleAttributeSet washStyle(Wash wash) {
    SimpleAttributeSet style = style(foreground);
    StyleConstants.setBackground(style, mix(wash.colour, background, 0.33));
    return style;
  }

  private static SimpleAttributeSet style(Color colour) {
    SimpleAttributeSet style = new SimpleAttributeSet();
    StyleConstants.setForeground(style, colour);
    return style;
  }

  private static Color mix(Color first, Color second, double share) {
    return new Color(
        (int) (first.getRed() * share + second.getRed() * (1 - share)),
        (int) (first.getGreen() * share + second.getGreen() * (1 - share)),
        (int) (first.getBlue() * share + second.getBlue() * (1 - share)));
  }
}
