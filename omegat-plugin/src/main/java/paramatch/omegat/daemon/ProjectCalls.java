package paramatch.omegat.daemon;

import static paramatch.omegat.daemon.Calls.as;
import static paramatch.omegat.daemon.Calls.list;

import java.util.List;
import java.util.Map;

/** The daemon's methods for one project. */
public final class ProjectCalls {
  private final Calls calls;
  private final String folder;

  ProjectCalls(Calls calls, String folder) {
    this.calls = calls;
    this.folder = folder;
  }

  /** `former` is what release 0.1 of the plugin kept, or null. */
  public ProjectInfo open(Map<String, ?> former) throws DaemonException {
    return as(ProjectInfo.class, calls.slow("project.open", "project", folder, "former", former));
  }

  public ProjectInfo readTmFolder() throws DaemonException {
    return as(ProjectInfo.class, calls.slow("project.refresh", "project", folder));
  }

  /** What is null stays as it is. An empty client is nobody. */
  public ProjectInfo attach(String client, List<String> references) throws DaemonException {
    return as(
        ProjectInfo.class,
        calls.slow("project.set", "project", folder, "client", client, "references", references));
  }

  public void acceptOffer() throws DaemonException {
    calls.slow("project.set", "project", folder, "accept_offer", true);
  }

  public ProjectInfo confirm(List<Unit> units, boolean whole) throws DaemonException {
    return as(
        ProjectInfo.class,
        calls.slow("project.confirm", "project", folder, "units", units, "whole", whole));
  }

  public void block(Term wording, boolean blocked) throws DaemonException {
    calls.quick(
        "project.block",
        "project",
        folder,
        "source",
        wording.source,
        "target",
        wording.target,
        "blocked",
        blocked);
  }

  public ProjectInfo countKeys(long keys) throws DaemonException {
    return as(
        ProjectInfo.class, calls.quick("project.count_keys", "project", folder, "keys", keys));
  }

  public List<Finding> check(List<Unit> segments, List<Term> glossary) throws DaemonException {
    return list(
        Finding.class,
        "findings",
        calls.slow("project.check", "project", folder, "segments", segments, "glossary", glossary));
  }

  public void dismiss(Finding finding, boolean dismissed) throws DaemonException {
    calls.quick("project.dismiss", "project", folder, "key", finding.key, "dismissed", dismissed);
  }

  public void close() throws DaemonException {
    calls.quick("project.close", "project", folder);
  }
}
