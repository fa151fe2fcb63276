package paramatch.omegat.daemon;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;

/**
 * Keeps a connection to the daemon. It starts the daemon when asked and after a crash, but leaves
 * alone one that the user has stopped, perhaps to upgrade it.
 */
public final class Link {
  private static final int PROTOCOL = 1;
  private static final Duration BETWEEN_RESTARTS = Duration.ofSeconds(30);
  private static final int ATTEMPTS_BEFORE_RESTART = 4;

  /** Called on the link's own thread. */
  public interface Listener {
    void connected(Daemon daemon);

    /** What the daemon is doing in the background; sent every second. */
    void working(List<Activity> activities);

    /** What is wrong in the background, such as a backup that failed. */
    default void warned(List<String> warnings) {}

    void starting();

    /** The problem is null if the daemon is merely not running. */
    void disconnected(String problem);
  }

  private final ScheduledExecutorService thread = Threads.serial("link");
  private final Installation installation;
  private final Listener listener;
  private boolean enabled;
  private boolean restarts;
  private Connection connection;
  private Daemon daemon;
  private Process starter;
  private long nextRestart = System.nanoTime();
  private int failedAttempts;
  private String problem;
  private String misfitToken;

  public Link(Installation installation, Listener listener) {
    this.installation = installation;
    this.listener = listener;
  }

  public void begin() {
    thread.scheduleWithFixedDelay(this::check, 0, 1, TimeUnit.SECONDS);
  }

  public void configure(boolean enable, boolean restart) {
    thread.execute(
        () -> {
          enabled = enable;
          restarts = restart;
          check();
        });
  }

  /** Starts the daemon unless it is running. */
  public void startDaemon() {
    thread.execute(
        () -> {
          check();
          if (enabled && connection == null && misfitToken == null) {
            start();
            check();
          }
        });
  }

  private void check() {
    if (connection != null && !(enabled && connection.isOpen())) {
      connection.close();
      connection = null;
      listener.disconnected(null);
    }
    if (connection == null && enabled) {
      Optional<Address> address = Address.read(installation.home());
      if (address.isEmpty() || !address.get().token.equals(misfitToken)) {
        misfitToken = null;
        address.ifPresentOrElse(this::reach, this::forgetAttempts);
      }
    }
    if (connection != null) {
      reportWork();
    } else if (isStarting()) {
      listener.starting();
    } else {
      listener.disconnected(problem);
    }
  }

  private void reach(Address address) {
    boolean isAlive = installation.isSandboxed() || address.isAlive();
    if (isAlive) {
      connect(address);
    }
    // A crashed daemon's process id may linger, or go to another program.
    failedAttempts = connection == null && misfitToken == null ? failedAttempts + 1 : 0;
    boolean hasCrashed = !isAlive || failedAttempts >= ATTEMPTS_BEFORE_RESTART;
    if (hasCrashed && restarts && System.nanoTime() - nextRestart >= 0) {
      nextRestart = System.nanoTime() + BETWEEN_RESTARTS.toNanos();
      start();
    }
  }

  /** A daemon that was caught in the act of stopping is no problem. */
  private void forgetAttempts() {
    if (failedAttempts > 0) {
      failedAttempts = 0;
      problem = null;
    }
  }

  private void connect(Address address) {
    Connection attempt = new Connection(() -> thread.execute(this::check));
    try {
      attempt.connect(address);
      daemon = new Daemon(attempt);
      Daemon.Info info = daemon.info();
      if (installation.isSandboxed() && info.pid != address.pid) {
        throw new DaemonException(Messages.get("problem.unreachable"));
      }
      problem = misfit(info);
      if (problem == null) {
        connection = attempt;
        starter = null;
        listener.connected(daemon);
        return;
      }
      misfitToken = address.token;
    } catch (DaemonException | IllegalArgumentException failure) {
      problem = failedAttempts > 0 ? Messages.get("problem.unreachable") : null;
    }
    attempt.close();
  }

  static String misfit(Daemon.Info info) {
    return info.protocol == PROTOCOL ? null : Messages.get("problem.version", info.version);
  }

  private void reportWork() {
    try {
      Activity.Report report = daemon.activity();
      listener.working(report.activity);
      listener.warned(report.warnings);
    } catch (DaemonException busyOrGone) {
      // A closed connection is dealt with by the next check.
    }
  }

  private void start() {
    if (isStarting()) {
      return;
    }

    try {
      starter = installation.startDaemon().orElse(null);
      String unable = installation.isSandboxed() ? "problem.sandboxed" : "problem.setup";
      problem = starter == null ? Messages.get(unable) : null;
    } catch (IOException failure) {
      problem = Messages.get("problem.start");
    }
  }

  private boolean isStarting() {
    if (starter != null && !starter.isAlive()) {
      problem = starter.exitValue() == 0 ? problem : Messages.get("problem.start");
      starter = null;
    }
    return starter != null;
  }
}
