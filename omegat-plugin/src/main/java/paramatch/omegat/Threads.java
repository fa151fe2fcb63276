package paramatch.omegat;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Threads that never keep OmegaT from quitting. */
public final class Threads {
  private Threads() {}

  public static ScheduledExecutorService serial(String name) {
    return Executors.newSingleThreadScheduledExecutor(task -> create(name, task));
  }

  public static void start(String name, Runnable task) {
    create(name, task).start();
  }

  private static Thread create(String name, Runnable task) {
    Thread thread = new Thread(task, "paramatch " + name);
    thread.setDaemon(true);
    return thread;
  }
}
