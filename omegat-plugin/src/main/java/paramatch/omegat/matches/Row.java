package paramatch.omegat.matches;

import org.omegat.core.matching.NearString;
import paramatch.omegat.daemon.Match;

/** One entry of the Fuzzy Matches pane. */
public final class Row {
  public final NearString shown;

  /** Null for a match that only OmegaT found. */
  public final Match match;

  Row(NearString shown, Match match) {
    this.shown = shown;
    this.match = match;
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
}
