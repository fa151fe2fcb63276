package paramatch.omegat.daemon;

import java.util.List;

/** How far a long piece of the daemon's work has come. A total of 0 is unknown. */
public final class Activity {
  public String memory;
  public String stage;
  public long done;
  public long total;

  /** The result of `server.activity`. */
  static final class Report {
    List<Activity> activity;
    List<String> warnings = List.of();
  }
}
