package paramatch.omegat.daemon;

import java.util.List;

/** A source segment and its translation. */
public final class Unit {
  public Long id;
  public String source;
  public String target;
  public Context context;
  public String changed;
  public String changedBy;

  /** What makes two units one to the daemon. */
  public List<Object> identity() {
    return List.of(source, target, Context.parts(context));
  }
}
