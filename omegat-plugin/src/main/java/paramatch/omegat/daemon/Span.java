package paramatch.omegat.daemon;

/** The daemon's spans count code points; Java's strings count UTF-16 units. */
public final class Span {
  private Span() {}

  public static int start(String text, int[] span) {
    return offset(text, span[0]);
  }

  public static int end(String text, int[] span) {
    return offset(text, Math.max(span[0], span[1]));
  }

  public static String cut(String text, int[] span) {
    return text.substring(start(text, span), end(text, span));
  }

  private static int offset(String text, int codePoints) {
    int all = text.codePointCount(0, text.length());
    return text.offsetByCodePoints(0, Math.max(0, Math.min(codePoints, all)));
  }
}
