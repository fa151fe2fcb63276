package paramatch.omegat.daemon;

import java.util.List;

/** A concordance hit. On the side not searched, the spans mark the aligned translation. */
public final class Hit {
  public String memory;
  public String source;
  public String target;
  public List<int[]> sourceSpans = List.of();
  public List<int[]> targetSpans = List.of();
  public String origin;
}
