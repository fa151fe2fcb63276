package paramatch.omegat.daemon;

import java.util.Objects;

/** Some source words and a translation of them. */
public final class Term {
  public final String source;
  public final String target;

  public Term(String source, String target) {
    this.source = source;
    this.target = target;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Term
        && source.equals(((Term) other).source)
        && target.equals(((Term) other).target);
  }

  @Override
  public int hashCode() {
    return Objects.hash(source, target);
  }
}
