package paramatch.omegat.project;

import java.awt.ComponentOrientation;
import java.awt.font.TextAttribute;
import java.text.Bidi;
import java.util.Locale;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import org.omegat.util.Language;

/** Which way a project's two languages run. */
public final class Directions {
  public final boolean source;
  public final boolean target;

  public Directions(String sourceLang, String targetLang) {
    source = isRightToLeft(sourceLang);
    target = isRightToLeft(targetLang);
  }

  /** The attributes of a paragraph that runs one way or the other. */
  public static SimpleAttributeSet paragraph(boolean rightToLeft) {
    SimpleAttributeSet paragraph = new SimpleAttributeSet();
    paragraph.addAttribute(
        TextAttribute.RUN_DIRECTION,
        rightToLeft ? TextAttribute.RUN_DIRECTION_RTL : TextAttribute.RUN_DIRECTION_LTR);
    StyleConstants.setAlignment(
        paragraph, rightToLeft ? StyleConstants.ALIGN_RIGHT : StyleConstants.ALIGN_LEFT);
    return paragraph;
  }

  public static boolean beginsRightToLeft(String text) {
    return !new Bidi(text, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
  }

  /**
   * Swing goes by a line's first letter. This is the mark, if any, to put before the wrong kind.
   */
  public static String lead(String text, boolean rightToLeft) {
    return beginsRightToLeft(text) == rightToLeft ? "" : rightToLeft ? "\u200f" : "\u200e";
  }

  /** A language is written the way that its own name is. */
  private static boolean isRightToLeft(String code) {
    Locale locale = new Language(code).getLocale();
    String name = locale.getDisplayLanguage(locale);
    return !ComponentOrientation.getOrientation(locale).isLeftToRight() || beginsRightToLeft(name);
  }
}
