package paramatch.omegat.daemon;

import java.util.List;

/** One of the daemon's memories. Only a list of them has the title and the kind. */
public final class MemoryInfo {
  public String name;
  public String title;
  public String kind;
  public String sourceLang;
  public String targetLang;
  public long units;
  public Tuning settings = new Tuning();
  public List<String> following = List.of();
  public List<String> warnings = List.of();

  /** The part of its settings that the plugin shows. */
  public static final class Tuning {
    public int penalty;
  }

  /** Whether it only mirrors some project's tm folder. */
  public boolean isTmFolder() {
    return "tm".equals(kind);
  }

  @Override
  public String toString() {
    return title;
  }
}
