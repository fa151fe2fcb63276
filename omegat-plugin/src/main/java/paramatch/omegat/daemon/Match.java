package paramatch.omegat.daemon;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;

/** A match as the daemon sends it; see docs/protocol.md. */
public final class Match {
  public String memory;
  public String source;
  public String target;
  public String suggestion;
  public int score;
  public int plainScore;
  public double similarity;
  public Map<String, Integer> penalties = Map.of();
  public List<Paraphrase> paraphrases = List.of();
  public List<Difference> differences = List.of();
  public List<Repair> repairs = List.of();
  public List<Difference> unrepaired = List.of();
  public String sourceLang;
  public String targetLang;
  public String origin;
  public String changed;
  public String changedBy;
  public boolean unfinished;

  public boolean isRepaired() {
    return !suggestion.equals(target);
  }

  /** One step from the stored wording to the segment's. */
  public static final class Paraphrase {
    public String stored;
    public String query;
    public int[] storedSpan;
    public int[] querySpan;
    public boolean confirmed;
  }

  /** Where the stored source and the segment differ. */
  public static final class Difference {
    public String kind;
    public int[] storedSpan;
    public int[] querySpan;
  }

  /** One change from the stored target to the suggestion. */
  public static final class Repair {
    public String kind;
    public int[] targetSpan;
    public int[] suggestionSpan;
    public String old;

    @SerializedName("new")
    public String replacement;
  }
}
