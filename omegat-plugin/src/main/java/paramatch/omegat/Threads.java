package paramatch.omegat;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that never keep OmegaT from quitting. */
public final class Threads {
  private Threads() {}

  public static ScheduledExecutorService serial(String name) {
    ScheduledThreadPoolExecutor thread =
        new ScheduledThreadPoolExecutor(1, task -> create(name, task));
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    thread.setKeepAliveTime(1, TimeUnit.MINUTES);
    thread.allowCoreThreadTimeOut(true); // so that an idle one needs no closing
    return thread;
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
