package paramatch.omegat.daemon;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A match as the daemon sends it; see docs/protocol.md. */
public final class Match {
  public long id;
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
  public String created;
  public String createdBy;
  public Map<String, Object> properties;
  public boolean unfinished;
  public List<Finding> findings = List.of();

  /** Whether it is one of the request's `others`. Its id is then its position among them. */
  public boolean isOmegats() {
    return memory.isEmpty();
  }

  /** Puts the stored words back in the place of one repair, and leaves that place to edit. */
  public void undo(Repair undone) {
    int[] span = undone.suggestionSpan;
    suggestion =
        suggestion.substring(0, Span.start(suggestion, span))
            + undone.old
            + suggestion.substring(Span.end(suggestion, span));
    int end = span[0] + undone.old.codePointCount(0, undone.old.length());
    repairs = repairs.stream().filter(repair -> repair != undone).collect(Collectors.toList());
    findings = List.of();
    Stream.concat(
            repairs.stream().map(one -> one.suggestionSpan),
            unrepaired.stream().map(one -> one.suggestionSpan))
        .filter(Objects::nonNull)
        .forEach(other -> Span.shift(other, span, end));
    Difference left = new Difference();
    left.kind = "words";
    left.storedSpan = undone.storedSpan;
    left.querySpan = undone.querySpan;
    left.suggestionSpan = new int[] {span[0], end};
    unrepaired = Stream.concat(unrepaired.stream(), Stream.of(left)).collect(Collectors.toList());
  }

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

    /** Where to edit the suggestion, or null. */
    public int[] suggestionSpan;
  }

  /** One change from the stored target to the suggestion. */
  public static final class Repair {
    public String kind;
    public boolean sure;
    public int[] storedSpan;
    public int[] querySpan;
    public int[] targetSpan;
    public int[] suggestionSpan;
    public String old;

    @SerializedName("new")
    public String replacement;
  }
}
