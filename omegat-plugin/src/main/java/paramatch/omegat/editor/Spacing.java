package paramatch.omegat.editor;

import java.util.regex.Pattern;

/** The spaces that words need when they are put between others. */
final class Spacing {
  private static final String SPACELESS =
      "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}ー";
  private static final Pattern END =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}.,;:!?)»”%،&&[^" + SPACELESS + "]]\\z");
  private static final Pattern START = Pattern.compile("[\\p{L}\\p{N}(«“&&[^" + SPACELESS + "]]");

  private Spacing() {}

  static String between(String before, String words, String after) {
    return gap(before, words) + words + gap(words, after);
  }

  private static String gap(String left, String right) {
    return END.matcher(Bare.of(left)).find() && START.matcher(Bare.of(right)).lookingAt()
        ? " "
        : "";
  }
}
