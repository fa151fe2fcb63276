package paramatch.omegat.daemon;

import java.util.List;

/** A concordance hit. On the side not searched, the spans mark the aligned translation. */
public final class Hit {
  public long id;
  public String memory;
  public String source;
  public String target;
  public List<int[]> sourceSpans = List.of();
  public List<int[]> targetSpans = List.of();
  public String origin;
  public String date;
  public boolean exact;

  /** The result of `concordance`. */
  public static final class Found {
    public List<Hit> hits;
    public List<Translation> translations;
  }

  /** One way in which the words were translated. */
  public static final class Translation {
    public String text;
    public int count;
  }
}
