package paramatch.omegat.daemon;

import java.util.List;

/** A source segment and its translation. A field that is null is not sent. */
public final class Unit {
  public Long id;
  public String source;
  public String target;
  public Context context;
  public String changed;
  public String changedBy;

  /** Only of a stored unit. */
  public String date;

  public String origin;

  /** Only of a project's translation. */
  public String document;

  public List<int[]> guesses;

  public static Unit of(String source, String target) {
    Unit unit = new Unit();
    unit.source = source;
    unit.target = target;
    return unit;
  }
}
