package paramatch.omegat;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import paramatch.omegat.daemon.Activity;

/** The few words in the pane's title that say what a connected daemon is doing. */
final class State {
  private State() {}

  /** Work on other projects' memories is not shown. */
  static String of(List<Activity> activities, Predicate<String> isUsed, boolean preparing) {
    Optional<Activity> work = activities.stream().filter(a -> isUsed.test(a.memory)).findFirst();
    if (work.isEmpty()) {
      return Messages.get(preparing ? "state.preparing" : "state.connected");
    }
    Activity activity = work.get();
    String stage = Messages.term("stage.", activity.stage);
    return activity.total > 0
        ? Messages.get("state.progress", stage, Math.min(100, 100 * activity.done / activity.total))
        : stage;
  }
}
