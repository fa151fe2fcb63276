package paramatch.omegat.daemon;

/** A stored segment, or a frequent phrase, found inside the segment. */
public final class Fragment {
  public String kind;
  public String source;
  public String target;
}
