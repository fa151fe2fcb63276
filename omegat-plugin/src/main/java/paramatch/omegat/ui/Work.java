package paramatch.omegat.ui;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingUtilities;
import org.omegat.util.Log;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Activity;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Watch;

/**
 * A window's status line. It runs the window's long calls, one at a time, with progress and Cancel.
 */
public final class Work {
  /** Runs off Swing's thread. */
  public interface Call<T> {
    T run(Daemon daemon) throws DaemonException;
  }

  private final Daemon daemon;
  private final JLabel status = Widgets.literal(new JLabel(" "));
  private final JProgressBar bar = new JProgressBar(0, 100);
  private final JButton cancel = Widgets.button("work.cancel", this::cancel);
  public final JPanel panel = Widgets.line(null, status, Widgets.row(bar, cancel));
  private final Executor thread = Threads.serial("work");
  private final Deque<Watch> running = new ArrayDeque<>();

  public Work(Daemon daemon) {
    this.daemon = daemon;
    status.setName("paramatch.status");
    panel.setPreferredSize(panel.getPreferredSize());
    showBusy();
  }

  public void say(String message) {
    status.setText(message);
  }

  /** Stops the call that is running, which then has changed nothing. */
  public void cancel() {
    running.forEach(Watch::cancel);
  }

  /** `done` is called on Swing's thread, unless the call fails or is cancelled. */
  public <T> void run(Call<T> call, Consumer<T> done) {
    Watch watch = new Watch(progress -> SwingUtilities.invokeLater(() -> show(progress)));
    running.add(watch);
    showBusy();
    thread.execute(
        () -> {
          Runnable outcome = outcome(call, watch, done);
          SwingUtilities.invokeLater(
              () -> {
                running.remove(watch);
                showBusy();
                outcome.run();
              });
        });
  }

  private <T> Runnable outcome(Call<T> call, Watch watch, Consumer<T> done) {
    try {
      T result = call.run(daemon.watched(watch));
      return () -> done.accept(result);
    } catch (DaemonException failure) {
      return watch.isCancelled()
          ? () -> say(Messages.get("work.cancelled"))
          : () -> Dialogs.tell(failure.getMessage());
    } catch (RuntimeException fault) {
      Log.log(fault);
      return () -> Dialogs.tell(Messages.get("warning.fault", fault));
    }
  }

  private void show(Activity progress) {
    bar.setIndeterminate(progress.total == 0 && !running.isEmpty());
    bar.setValue(progress.total == 0 ? 0 : (int) (100 * progress.done / progress.total));
    bar.setString(Messages.term("stage.", progress.stage));
    bar.setStringPainted(true);
  }

  private void showBusy() {
    bar.setStringPainted(false);
    bar.setIndeterminate(!running.isEmpty());
    bar.setVisible(!running.isEmpty());
    cancel.setVisible(!running.isEmpty());
  }
}
