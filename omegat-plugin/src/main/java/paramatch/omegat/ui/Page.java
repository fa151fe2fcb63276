package paramatch.omegat.ui;

import java.awt.Color;
import java.awt.Font;
import java.text.Bidi;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultStyledDocument;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.Style;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyleContext;
import javax.swing.text.StyledDocument;
import paramatch.omegat.Colours;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.project.Directions;

/** Builds styled text. It has no markup, so a segment can only ever be text. */
public final class Page {
  /** The attribute that holds a link's Runnable. */
  static final Object ACTION = new Object();

  /**
   * A thin wash over the theme's background. What needs attention has a type style too, so colour
   * is not needed.
   */
  public enum Wash {
    REMOVED(Colours.RED, null),
    ADDED(Colours.GREEN, null),
    GUESS(Colours.VIOLET, StyleConstants.Italic),
    PARAPHRASE(Colours.BLUE, null),
    TO_EDIT(Colours.AMBER, StyleConstants.Bold);

    private final Color colour;
    private final Object typeStyle;

    Wash(Color colour, Object typeStyle) {
      this.colour = colour;
      this.typeStyle = typeStyle;
    }
  }

  /** A span of code points to highlight. A later mark covers an earlier one. */
  public static final class Mark {
    private final int[] span;
    private final Wash wash;

    public Mark(int[] span, Wash wash) {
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

  public Page text(String text) {
    return append(text, style(foreground));
  }

  public Page bold(String text) {
    SimpleAttributeSet style = style(foreground);
    StyleConstants.setBold(style, true);
    return append(text, style);
  }

  public Page faint(String text) {
    return append(text, style(Colours.mix(foreground, background, 0.65)));
  }

  /** Small facts in a row. One that is null or blank is left out. */
  public Page facts(String... facts) {
    return faint(
        Arrays.stream(facts)
            .filter(fact -> fact != null && !fact.isBlank())
            .collect(Collectors.joining(" · ")));
  }

  /** Of a date that may be null. */
  public static String day(String date) {
    return date == null ? "" : date.split("T")[0];
  }

  public Page washed(String text, Wash wash) {
    return append(text, washStyle(wash));
  }

  public Page link(String text, Runnable action) {
    SimpleAttributeSet style = style(Colours.mix(Wash.PARAPHRASE.colour, foreground, 0.7));
    StyleConstants.setUnderline(style, true);
    style.addAttribute(ACTION, action);
    return append(text, style);
  }

  /** A line that says what was just done. The way to undo it may be null. */
  public Page note(String done, Runnable undo) {
    text(done + "  ");
    return (undo == null ? this : link(Messages.get("block.undo"), undo)).text(" ").endLine();
  }

  /** A segment as a paragraph of its own, running the way its language does. */
  public Page segment(String text, List<Mark> marks, boolean rightToLeft) {
    text(Directions.lead(text, rightToLeft));
    int start = document.getLength();
    text(text);
    for (Mark mark : marks) {
      int from = Span.start(text, mark.span);
      int length = Span.end(text, mark.span) - from;
      document.setCharacterAttributes(start + from, length, washStyle(mark.wash), true);
    }
    return endLine(rightToLeft, 10);
  }

  public Page endLine() {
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
  public static String isolated(String words) {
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
    StyleConstants.setBackground(style, Colours.mix(wash.colour, background, 0.33));
    if (wash.typeStyle != null) {
      style.addAttribute(wash.typeStyle, true);
    }
    return style;
  }

  private static SimpleAttributeSet style(Color colour) {
    SimpleAttributeSet style = new SimpleAttributeSet();
    StyleConstants.setForeground(style, colour);
    return style;
  }
}
