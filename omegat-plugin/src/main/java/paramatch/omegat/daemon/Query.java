package paramatch.omegat.daemon;

import java.util.List;
import java.util.Map;

/** The parameters of the method `match`. */
public final class Query {
  public List<String> memories;
  public String text;
  public Context context;
  public int limit;
  public double minSimilarity;
  public boolean repair;
  public List<Map<String, String>> glossary = List.of();
}
