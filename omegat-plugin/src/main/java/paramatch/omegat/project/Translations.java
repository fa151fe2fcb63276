package paramatch.omegat.project;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.omegat.core.data.EntryKey;
import org.omegat.core.data.IProject;
import org.omegat.core.data.TMXEntry;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Unit;

/**
 * Sends a project's translations to the daemon. OmegaT has no event for a changed translation, so
 * edits, deletions, replace-all and team updates are all found by comparing with those last sent.
 */
final class Translations {
  private static final int BATCH_CHARS = 1_000_000;
  private static final int BATCH_UNITS = 20_000;

  /** Stores a batch. `whole` says that the project has no other translations. */
  interface Sink {
    void confirm(List<Unit> units, boolean whole) throws DaemonException;
  }

  private final Function<String, String> documents;
  private final BiFunction<String, String, List<int[]>> guesses;

  /** By source for a default translation, and by EntryKey for another. Null if none was sent. */
  private Map<Object, TMXEntry> sent;

  /** The functions give a source's file, and a source and target's untouched guesses, or null. */
  Translations(
      Function<String, String> documents, BiFunction<String, String, List<int[]>> guesses) {
    this.documents = documents;
    this.guesses = guesses;
  }

  static Map<Object, TMXEntry> of(IProject project) {
    Map<Object, TMXEntry> entries = new LinkedHashMap<>();
    project.iterateByDefaultTranslations(entries::put);
    project.iterateByMultipleTranslations(entries::put);
    return entries;
  }

  void forget() {
    sent = null;
  }

  /** A project that is closing may look empty, so nothing is withdrawn then. */
  void send(Map<Object, TMXEntry> now, boolean isClosing, Sink sink) throws DaemonException {
    Map<Object, TMXEntry> before = sent == null ? Map.of() : sent;
    List<Unit> changes = new ArrayList<>();
    // OmegaT's entries are immutable: a change makes a new one.
    now.forEach(
        (place, entry) -> {
          if (before.get(place) != entry) {
            changes.add(unit(place, entry, entry.translation == null ? "" : entry.translation));
          }
        });
    before.forEach(
        (place, entry) -> {
          if (!isClosing && !now.containsKey(place)) {
            changes.add(unit(place, entry, ""));
          }
        });
    List<List<Unit>> batches = batches(changes);
    boolean whole = sent == null && !isClosing && batches.size() == 1;
    if (whole || !changes.isEmpty()) {
      for (List<Unit> batch : batches) {
        sink.confirm(batch, whole);
      }
    }
    sent = now;
  }

  private Unit unit(Object place, TMXEntry entry, String target) {
    EntryKey key = place instanceof EntryKey ? (EntryKey) place : null;
    Unit unit = Unit.of(entry.source, target);
    unit.context = key == null ? null : Context.of(key);
    unit.document = key == null ? documents.apply(entry.source) : key.file;
    unit.guesses = guesses.apply(entry.source, target);
    unit.changedBy = entry.changer;
    if (entry.changeDate > 0) {
      unit.changed = Instant.ofEpochSecond(entry.changeDate / 1000).toString();
    }
    return unit;
  }

  /** At least one, and each well within the daemon's limit for a message. */
  static List<List<Unit>> batches(List<Unit> units) {
    List<List<Unit>> batches = new ArrayList<>();
    int start = 0;
    long characters = 0;
    for (int at = 0; at < units.size(); at++) {
      if (characters > BATCH_CHARS || at - start == BATCH_UNITS) {
        batches.add(units.subList(start, at));
        start = at;
        characters = 0;
      }
      characters += units.get(at).source.length() + units.get(at).target.length();
    }
    batches.add(units.subList(start, units.size()));
    return batches;
  }
}
