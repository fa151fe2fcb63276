package paramatch.omegat.daemon;

import java.util.List;

/** The memories that a request may draw on, and the one of them that is the job in hand. */
public final class Scope {
  public final List<String> memories;
  public final String job;

  /** Of the source and the target, for when there is no memory yet. */
  public final List<String> languages;

  public Scope(List<String> memories, String job, List<String> languages) {
    this.languages = languages;
    this.memories = memories;
    this.job = job != null && memories.contains(job) ? job : null;
  }
}
