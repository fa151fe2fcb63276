package paramatch.omegat.review;

import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;

/** Says what is to be done about a difference that no repair carried into the suggestion. */
public final class LeftToEdit {
  private LeftToEdit() {}

  public static String words(Match.Difference left, String storedSource, String query) {
    String stored = Span.cut(storedSource, left.storedSpan);
    String wanted = Span.cut(query, left.querySpan);
    if (left.kind.equals("spacing") && (stored + wanted).matches("(?U)\\s*")) {
      return Messages.get("left.spacing", before(query, left.querySpan));
    }
    if (stored.equals(wanted)) {
      String key =
          left.kind.equals("tag")
              ? (wanted.isEmpty() ? "left.tags" : "left.moveTag")
              : "left.check";
      return Messages.get(key, wanted.isEmpty() ? before(query, left.querySpan) : wanted);
    }
    String action = stored.isEmpty() ? "add" : wanted.isEmpty() ? "remove" : "change";
    return Messages.get("left." + action + (left.kind.equals("tag") ? "Tag" : ""), stored, wanted);
  }

  /** The word before a place, or else the first. */
  private static String before(String text, int[] span) {
    String[] words = text.substring(0, Span.start(text, span)).strip().split("(?U)\\s+");
    return words[0].isEmpty() ? text.strip().split("(?U)\\s+")[0] : words[words.length - 1];
  }
}
