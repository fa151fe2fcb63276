package paramatch.omegat.project;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.omegat.core.data.EntryKey;
import org.omegat.core.data.IProject;
import org.omegat.core.data.TMXEntry;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.Unit;

/**
 * A project's translations at one moment. OmegaT has no event for a changed translation, so edits,
 * deletions, replace-all and team updates are all found by comparing two of these.
 */
final class Translations {
  private final List<TMXEntry> entries = new ArrayList<>();

  /** Null for a default translation. */
  private final List<EntryKey> places = new ArrayList<>();

  Translations(IProject project) {
    project.iterateByDefaultTranslations((source, entry) -> add(null, entry));
    project.iterateByMultipleTranslations(this::add);
  }

  private void add(EntryKey place, TMXEntry entry) {
    places.add(place);
    entries.add(entry);
  }

  /** Quick, since OmegaT's entries are immutable: a change makes a new one. */
  boolean isSameAs(Translations other) {
    if (other == null || other.entries.size() != entries.size()) {
      return false;
    }
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i) != other.entries.get(i)) {
        return false;
      }
    }
    return true;
  }

  List<Unit> units() {
    List<Unit> units = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      TMXEntry entry = entries.get(i);
      if (entry.translation == null || entry.translation.isBlank() || entry.source.isBlank()) {
        continue;
      }
      Unit unit = new Unit();
      unit.source = entry.source;
      unit.target = entry.translation;
      unit.context = places.get(i) == null ? null : Context.of(places.get(i));
      unit.changedBy = entry.changer;
      if (entry.changeDate > 0) {
        unit.changed = Instant.ofEpochSecond(entry.changeDate / 1000).toString();
      }
      units.add(unit);
    }
    return units;
  }
}
