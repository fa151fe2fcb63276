package paramatch.omegat.matches;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.omegat.core.matching.NearString;

/** Puts the daemon's matches and OmegaT's own in one list. */
final class Merge {
  /** As many as Ctrl+1 to Ctrl+5 reach. */
  static final int ROWS = 5;

  /** The two programs number a file's tags differently, and OmegaT may drop them. */
  private static final Pattern TAGS_AND_SPACES = Pattern.compile("</?[a-zA-Z]+\\d+/?>|(?U)\\s");

  private Merge() {}

  /**
   * Ours keep their order, less those that add nothing. OmegaT's follow while there is room, and
   * beyond that only if they are closer than our weakest. An identical source that the daemon lacks
   * goes first.
   */
  static List<Row> of(String query, List<Row> ours, List<NearString> omegats, int threshold) {
    List<Row> rows = new ArrayList<>();
    for (Row row : ours) {
      if (rows.size() < ROWS && rows.stream().noneMatch(earlier -> covers(earlier, row))) {
        rows.add(row);
      }
    }
    Set<List<String>> seen = new HashSet<>();
    ours.forEach(row -> seen.add(likeness(row)));
    int weakest = rows.stream().mapToInt(row -> row.match.score).min().orElse(0);
    int best = ours.stream().mapToInt(row -> row.match.score).max().orElse(0);
    int leading = 0;
    for (NearString near : omegats) {
      Row row = new Row(near, null);
      NearString.Scores scores = near.scores[0];
      // OmegaT's third score counts spaces, and lets unrelated sentences through.
      boolean isNoise =
          Math.max(scores.score, scores.scoreNoStem) < threshold && !near.source.equals(query);
      if (isNoise || seen.contains(likeness(row))) {
        continue;
      }
      if (near.source.equals(query) && scores.score > best && !ours.isEmpty()) {
        rows.add(leading++, row);
      } else if (rows.size() < ROWS || isCloser(scores, weakest)) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** Many units may be repaired into one text. */
  private static boolean covers(Row earlier, Row row) {
    return earlier.match.suggestion.equals(row.match.suggestion)
        && (row.match.unfinished || !earlier.match.unfinished)
        && earlier.match.score >= row.match.score
        && earlier.match.plainScore >= row.match.plainScore;
  }

  /** With a margin, as OmegaT's scores pass over numbers and punctuation. */
  private static boolean isCloser(NearString.Scores scores, int score) {
    return Math.min(scores.scoreNoStem, scores.adjustedScore) > score + 10;
  }

  private static List<String> likeness(Row row) {
    return List.of(bare(row.storedSource()), bare(row.storedTarget()));
  }

  private static String bare(String text) {
    return TAGS_AND_SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFC)).replaceAll("");
  }
}
