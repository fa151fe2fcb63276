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

  public static boolean isEmpty(int[] span) {
    return span == null || span[0] >= span[1];
  }

  /** The span of these UTF-16 offsets. */
  public static int[] of(String text, int start, int end) {
    return new int[] {text.codePointCount(0, start), text.codePointCount(0, end)};
  }

  /** Moves a span, now that the text of another has been replaced by one with a new end. */
  static void shift(int[] span, int[] replaced, int newEnd) {
    boolean isBefore = span[0] < replaced[0] && span[1] <= replaced[0];
    for (int i = 0; !isBefore && i < 2; i++) {
      span[i] = span[i] >= replaced[1] ? span[i] + newEnd - replaced[1] : Math.min(span[i], newEnd);
    }
  }

  private static int offset(String text, int codePoints) {
    int all = text.codePointCount(0, text.length());
    return text.offsetByCodePoints(0, Math.max(0, Math.min(codePoints, all)));
  }
}
