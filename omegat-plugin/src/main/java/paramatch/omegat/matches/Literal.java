package paramatch.omegat.matches;

import java.util.regex.Pattern;

/**
 * OmegaT expands `${id}` and `@{name}` even inside a match's text. While it lays out the pane, the
 * signs are swapped for Unicode noncharacters, which keeps every offset.
 */
final class Literal {
  private static final String SIGNS = "$@\\";
  private static final String MASKS = "\ufdd0\ufdd1\ufdd2";
  private static final Pattern TEMPLATE = Pattern.compile("\\$(?=\\{)|@(?=[{\\[])");
  private static final Pattern IN_LABEL = Pattern.compile("[$@\\\\]");
  private static final Pattern IN_SOURCE = Pattern.compile("\\$(?=\\{(diff|sourceText))");

  private Literal() {}

  static String maskTarget(String text) {
    return mask(TEMPLATE, text);
  }

  /** A source is put in last, when few variables are left. A mask would show as a difference. */
  static String maskSource(String text) {
    return mask(IN_SOURCE, text);
  }

  /** A label also serves as the replacement of a regular expression. */
  static String maskLabel(String text) {
    return mask(IN_LABEL, text);
  }

  /** The sign that a character masks, or null. */
  static String unmask(char character) {
    int index = MASKS.indexOf(character);
    return index < 0 ? null : SIGNS.substring(index, index + 1);
  }

  private static String mask(Pattern signs, String text) {
    return signs
        .matcher(text)
        .replaceAll(sign -> String.valueOf(MASKS.charAt(SIGNS.indexOf(sign.group()))));
  }
}
