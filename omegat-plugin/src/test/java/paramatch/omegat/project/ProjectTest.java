package paramatch.omegat.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.omegat.core.data.ITMXEntry;
import org.omegat.core.data.PrepareTMXEntry;
import org.omegat.core.data.TMXEntry;
import org.omegat.gui.glossary.GlossaryEntry;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Term;
import paramatch.omegat.daemon.Unit;

class ProjectTest {
  private final Translations translations =
      new Translations(source -> "a.txt", (source, target) -> null);
  private final Map<String, String> stored = new HashMap<>();
  private final List<Boolean> wholes = new ArrayList<>();

  private static TMXEntry entry(String source, String target) throws ReflectiveOperationException {
    PrepareTMXEntry unit = new PrepareTMXEntry();
    unit.source = source;
    unit.translation = target;
    Constructor<TMXEntry> make =
        TMXEntry.class.getDeclaredConstructor(
            ITMXEntry.class, boolean.class, TMXEntry.ExternalLinked.class);
    make.setAccessible(true);
    return make.newInstance(unit, true, null);
  }

  private void store(List<Unit> units, boolean whole) {
    wholes.add(whole);
    units.forEach(
        unit ->
            stored.compute(unit.source, (same, old) -> unit.target.isEmpty() ? null : unit.target));
  }

  @Test
  void theDaemonHoldsTheProjectsTranslationsThroughEditsAndLostCalls() throws Exception {
    Random random = new Random(1);
    Map<Object, TMXEntry> project = new HashMap<>();
    for (int round = 0; round < 300; round++) {
      String source = "s" + random.nextInt(6);
      project.put(source, entry(source, "t" + random.nextInt(3)));
      project.remove("s" + random.nextInt(12));
      if (round % 5 == 1) {
        project.put("new" + round, entry("new" + round, "t"));
        assertThrows(
            DaemonException.class,
            () ->
                translations.send(
                    Map.copyOf(project),
                    false,
                    (units, whole) -> {
                      throw new DaemonException("late");
                    }));
      }
      translations.send(Map.copyOf(project), false, this::store);
      assertEquals(
          project.values().stream()
              .collect(Collectors.toMap(one -> one.source, one -> one.translation)),
          stored);
    }
    assertEquals(0, wholes.lastIndexOf(true));

    wholes.clear();
    translations.send(Map.copyOf(project), false, this::store);
    translations.send(Map.of(), true, this::store);
    assertEquals(List.of(), wholes); // nothing has changed, and a closing project withdraws nothing
  }

  @Test
  void aBigProjectGoesInBatches() {
    List<List<Unit>> batches =
        Translations.batches(Collections.nCopies(3000, Unit.of("s".repeat(500), "t".repeat(500))));
    assertEquals(
        List.of(1001, 1001, 998), batches.stream().map(List::size).collect(Collectors.toList()));
  }

  @Test
  void ofABigGlossaryOnlyTheSegmentsTermsAreSent() {
    List<GlossaryEntry> glossary = new ArrayList<>();
    for (int n = 0; n < 1000; n++) {
      glossary.add(new GlossaryEntry("term" + n, "terme", "", false, ""));
    }
    glossary.add(new GlossaryEntry("valve", "soupape", "", false, ""));
    glossary.add(new GlossaryEntry("Valve", "vanne", "", true, ""));
    glossary.add(new GlossaryEntry("shut", "", "", true, ""));
    assertEquals(
        List.of(new Term("Valve", "vanne"), new Term("valve", "soupape")),
        Glossary.termsFor(glossary, "Shut the valves."));
  }

  @Test
  void knowsWhichWayALanguageRuns() {
    for (String code : List.of("ar-EG", "he", "fa", "ur", "ps", "yi")) {
      assertTrue(new Directions("en", code).target, code);
    }
    assertFalse(new Directions("zh-CN", "ar").source);
  }
}
