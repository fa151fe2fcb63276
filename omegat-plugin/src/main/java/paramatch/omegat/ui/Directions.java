package paramatch.omegat.ui;

import java.awt.ComponentOrientation;
import java.text.Bidi;
import java.util.Locale;
import org.omegat.util.Language;

/** Which way a project's two languages run. */
final class Directions {
  final boolean source;
  final boolean target;

  Directions(String sourceLang, String targetLang) {
    source = isRightToLeft(sourceLang);
    target = isRightToLeft(targetLang);
  }

  /** A language is written the way that its own name is. */
  private static boolean isRightToLeft(String code) {
    Locale locale = new Language(code).getLocale();
    String name = locale.getDisplayLanguage(locale);
    return !ComponentOrientation.getOrientation(locale).isLeftToRight()
        || !new Bidi(name, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
  }
}
