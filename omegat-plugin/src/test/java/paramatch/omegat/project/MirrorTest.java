package paramatch.omegat.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Unit;

class MirrorTest {
  private static final Gson GSON = new Gson();

  private final TreeMap<Long, Unit> stored = new TreeMap<>();
  private final List<String> calls = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private long lastId;
  private boolean losesReplies;
  private final Mirror mirror = newMirror();

  private Mirror newMirror() {
    return new Mirror(new Daemon(this::serve), "memory", warnings::add);
  }

  private JsonElement serve(String method, Object parameters, Duration deadline)
      throws DaemonException {
    calls.add(method);
    JsonObject given = GSON.toJsonTree(parameters).getAsJsonObject();
    if (method.equals("memory.units")) {
      Object[] page =
          stored.tailMap(given.get("after").getAsLong(), false).values().stream()
              .limit(given.get("limit").getAsLong())
              .toArray();
      return GSON.toJsonTree(Map.of("units", page));
    }
    List<Long> ids = new ArrayList<>();
    if (method.equals("memory.remove")) {
      given.getAsJsonArray("ids").forEach(id -> stored.remove(id.getAsLong()));
    } else if (given.toString().contains("too long")) {
      throw new DaemonException.Refused(-32003, "is too long");
    } else {
      for (Unit unit : GSON.fromJson(given.get("units"), Unit[].class)) {
        unit.id = ++lastId;
        stored.put(unit.id, unit);
        ids.add(unit.id);
      }
    }
    if (losesReplies) {
      throw new DaemonException("late");
    }
    return GSON.toJsonTree(Map.of("ids", ids));
  }

  private static Unit unit(String source, String target, String key) {
    Unit unit = new Unit();
    unit.source = source;
    unit.target = target;
    unit.context = key == null ? null : new Context("", null, key);
    return unit;
  }

  private static List<Unit> many(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> unit("s" + n, "t", null))
        .collect(Collectors.toList());
  }

  @Test
  void holdsExactlyWhatIsGivenThroughRandomEdits() throws DaemonException {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<Unit> units = new ArrayList<>();
      for (int n = random.nextInt(12); n > 0; n--) {
        String key = random.nextBoolean() ? null : "k" + random.nextInt(2);
        units.add(unit("s" + random.nextInt(4), "t" + random.nextInt(2), key));
      }
      mirror.hold(units);
      Set<Object> wanted = units.stream().map(Unit::identity).collect(Collectors.toSet());
      assertEquals(
          wanted, stored.values().stream().map(Unit::identity).collect(Collectors.toSet()));
      assertEquals(wanted.size(), stored.size());
    }
  }

  @Test
  void aProjectOpenedAgainSendsOnlyTheDifference() throws DaemonException {
    mirror.hold(many(1200));
    calls.clear();
    newMirror().hold(many(1199));
    calls.removeIf("memory.units"::equals);
    assertEquals(List.of("memory.remove"), calls);
    assertEquals(1199, stored.size());
  }

  @Test
  void aRefusedUnitIsReportedOnceAndKeepsNoOtherOut() throws DaemonException {
    List<Unit> units = many(20);
    units.add(7, unit("too long", "t", null));
    mirror.hold(units);
    mirror.hold(units);
    assertEquals(20, stored.size());
    assertEquals(List.of("is too long"), warnings);
  }

  @Test
  void aUnitWhoseReplyWasLostIsStillRemovedLater() throws DaemonException {
    losesReplies = true;
    assertThrows(DaemonException.class, () -> mirror.hold(many(1)));
    losesReplies = false;
    mirror.hold(List.of());
    assertEquals(Map.of(), stored);
  }
}
