package paramatch.omegat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import paramatch.omegat.daemon.Activity;

class StateTest {
  private static String state(String memory, String stage, long done, long total) {
    Activity activity = new Activity();
    activity.memory = memory;
    activity.stage = stage;
    activity.done = done;
    activity.total = total;
    return State.of(List.of(activity), "ours"::equals, false);
  }

  @Test
  void showsProgressWhereTheTotalIsKnown() {
    assertEquals("importing 40%", state("ours", "importing", 4_000_000_000L, 10_000_000_000L));
    assertEquals("learning", state("ours", "learning", 7, 0));
    assertEquals("{0} musing", state("ours", "{0} musing", 0, 0));
  }

  @Test
  void hidesOtherProjectsWork() {
    assertEquals("connected", state("theirs", "importing", 1, 2));
    assertEquals("preparing", State.of(List.of(), name -> true, true));
  }
}
