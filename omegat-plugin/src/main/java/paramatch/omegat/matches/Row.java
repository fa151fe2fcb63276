package paramatch.omegat.matches;

import java.util.Arrays;
import java.util.List;
import org.omegat.core.matching.NearString;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;

/** One entry of the Fuzzy Matches pane. */
public final class Row {
  public final NearString shown;

  /** Null if the daemon has not judged it. */
  public final Match match;

  /** Where it came from, in the translator's terms. Null if the daemon has not judged it. */
  public final String origin;

  Row(NearString shown, Match match, String origin) {
    this.shown = shown;
    this.match = match;
    this.origin = origin;
  }

  static Row ofOmegat(NearString shown) {
    return new Row(shown, null, null);
  }

  /** What stands before its text in the pane. It is empty if the text can be taken as it is. */
  String mark() {
    if (match == null) {
      return "";
    }
    if (!match.unrepaired.isEmpty() || !match.findings.isEmpty()) {
      return Messages.get("label.toEdit");
    }
    if (match.repairs.stream().anyMatch(repair -> !repair.sure)) {
      return Messages.get("label.guessed");
    }
    return isRepaired() ? Messages.get("label.repaired") : "";
  }

  boolean isRepaired() {
    return match != null && match.isRepaired();
  }

  public String storedSource() {
    return match == null ? shown.source : match.source;
  }

  public String storedTarget() {
    return match == null ? shown.translation : match.target;
  }

  /** Two rows with the same look need no redrawing. */
  List<Object> look() {
    return Arrays.asList(
        storedSource(),
        storedTarget(),
        shown.translation,
        shown.scores[0].toString(),
        mark(),
        origin,
        match == null ? null : List.of(match.id, match.paraphrases.size()));
  }
}
