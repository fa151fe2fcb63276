package paramatch.omegat.daemon;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Hears of a long call's progress, and can cancel it. */
public final class Watch {
  final Consumer<Activity> progress;
  final CompletableFuture<Void> cancelled = new CompletableFuture<>();

  /** The consumer is called on the connection's thread. */
  public Watch(Consumer<Activity> progress) {
    this.progress = progress;
  }

  public void cancel() {
    cancelled.complete(null);
  }

  public boolean isCancelled() {
    return cancelled.isDone();
  }
}
