package paramatch.omegat.project;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Unit;

/** Makes one of the daemon's memories hold exactly the units given, by sending the difference. */
final class Mirror {
  private static final int BATCH = 500;

  private final Daemon daemon;
  private final String memory;
  private final Consumer<String> warnings;
  private final Set<List<Object>> refused = new HashSet<>();

  /** Null when unknown: at first, and after a call that may or may not have been carried out. */
  private Map<List<Object>, Long> held;

  Mirror(Daemon daemon, String memory, Consumer<String> warnings) {
    this.daemon = daemon;
    this.memory = memory;
    this.warnings = warnings;
  }

  void forget() {
    held = null;
  }

  void hold(List<Unit> units) throws DaemonException {
    Map<List<Object>, Long> ids = held == null ? fetch() : held;
    held = null;
    Map<List<Object>, Unit> wanted = new LinkedHashMap<>();
    units.forEach(unit -> wanted.put(unit.identity(), unit));

    List<Long> stale = new ArrayList<>();
    ids.entrySet().removeIf(e -> !wanted.containsKey(e.getKey()) && stale.add(e.getValue()));
    for (List<Long> batch : batches(stale)) {
      daemon.remove(memory, batch);
    }
    wanted.keySet().removeIf(identity -> ids.containsKey(identity) || refused.contains(identity));
    for (List<Unit> batch : batches(new ArrayList<>(wanted.values()))) {
      add(batch, ids);
    }
    held = ids;
  }

  private Map<List<Object>, Long> fetch() throws DaemonException {
    Map<List<Object>, Long> ids = new HashMap<>();
    long after = 0;
    for (List<Unit> page; !(page = daemon.units(memory, after, BATCH)).isEmpty(); ) {
      page.forEach(unit -> ids.put(unit.identity(), unit.id));
      after = page.get(page.size() - 1).id;
    }
    return ids;
  }

  /** A unit that the daemon refuses must not keep the others out, so a refused batch is halved. */
  private void add(List<Unit> batch, Map<List<Object>, Long> ids) throws DaemonException {
    try {
      List<Long> added = daemon.add(memory, batch);
      for (int i = 0; i < batch.size(); i++) {
        ids.put(batch.get(i).identity(), added.get(i));
      }
    } catch (DaemonException.Refused refusal) {
      if (!refusal.blamesRequest()) {
        throw refusal;
      } else if (batch.size() == 1) {
        refused.add(batch.get(0).identity());
        warnings.accept(refusal.getMessage());
      } else {
        add(batch.subList(0, batch.size() / 2), ids);
        add(batch.subList(batch.size() / 2, batch.size()), ids);
      }
    }
  }

  private static <T> List<List<T>> batches(List<T> items) {
    List<List<T>> batches = new ArrayList<>();
    for (int start = 0; start < items.size(); start += BATCH) {
      batches.add(items.subList(start, Math.min(items.size(), start + BATCH)));
    }
    return batches;
  }
}
