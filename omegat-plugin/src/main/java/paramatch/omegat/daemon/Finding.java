package paramatch.omegat.daemon;

/** Something that seems wrong in a translation. Either span may be null. */
public final class Finding {
  public String kind;
  public String message;
  public int[] sourceSpan;
  public int[] targetSpan;
  public double severity;

  /** From `project.check`: the segment's position in the request, and what dismisses this. */
  public int segment;

  public String key;
}
