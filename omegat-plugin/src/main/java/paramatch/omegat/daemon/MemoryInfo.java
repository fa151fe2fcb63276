package paramatch.omegat.daemon;

import java.util.List;

/** One of the daemon's memories. */
public final class MemoryInfo {
  public String name;
  public String sourceLang;
  public String targetLang;
  public long units;
  public List<String> warnings = List.of();
}
