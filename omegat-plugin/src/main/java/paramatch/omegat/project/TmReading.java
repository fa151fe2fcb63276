package paramatch.omegat.project;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryInfo;
import paramatch.omegat.daemon.ProjectCalls;
import paramatch.omegat.daemon.ProjectInfo;

/** Has the daemon read what has changed in a project's tm folder, and load it. It may take long. */
final class TmReading {
  /** The number of units in each of the folder's memories. */
  final Map<String, Long> sizes = new HashMap<>();

  final List<String> warnings = new ArrayList<>();

  TmReading(Daemon daemon, ProjectCalls calls) {
    try {
      ProjectInfo project = calls.readTmFolder();
      warnings.addAll(project.warnings);
      for (String memory : project.tm) {
        MemoryInfo held = daemon.memories().load(memory);
        sizes.put(memory, held.units);
        warnings.addAll(held.warnings);
      }
    } catch (DaemonException failure) {
      warnings.add(failure.getMessage());
    }
  }
}
