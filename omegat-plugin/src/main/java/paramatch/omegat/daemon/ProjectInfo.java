package paramatch.omegat.daemon;

import java.util.List;

/** What the daemon knows of a project; see docs/protocol.md. */
public final class ProjectInfo {
  public String name;
  public String client;
  public boolean asked = true;
  public List<String> clients = List.of();
  public List<String> references = List.of();
  public List<String> tm = List.of();
  public String job;
  public List<String> searched = List.of();
  public List<Term> blocked = List.of();
  public Offer offer;
  public long keysSaved;
  public List<String> warnings = List.of();

  /** The attachments of the project that this one was moved or copied from. */
  public static final class Offer {
    public String folder;
    public boolean moved;
    public String client;
    public List<String> references = List.of();
  }
}
