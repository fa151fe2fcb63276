package paramatch.omegat.daemon;

import java.util.List;

/** The parameters of the method `match`. */
public final class Query {
  public List<String> memories;
  public List<String> languages;
  public String job;
  public String text;
  public Context context;
  public int limit;
  public double minSimilarity;

  /** True, false or "safe". */
  public Object repair = false;

  public List<Term> glossary = List.of();
  public List<Term> blocked = List.of();
  public List<Other> others = List.of();

  /** A unit that OmegaT found. */
  public static final class Other {
    public String source;
    public String target;
    public int penalty;
  }
}
