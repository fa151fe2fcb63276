package paramatch.omegat.matches;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.omegat.core.data.IProject;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.matching.NearString;
import org.omegat.gui.matches.FindMatchesThread;
import org.omegat.util.Log;
import org.omegat.util.Preferences;

/** OmegaT's own search, with its result handed to us in place of the pane. */
final class OmegatSearch extends FindMatchesThread {
  private final BooleanSupplier isStale;
  private final Consumer<List<NearString>> receiver;

  OmegatSearch(
      FuzzyPane pane,
      IProject project,
      SourceTextEntry entry,
      BooleanSupplier isStale,
      Consumer<List<NearString>> receiver) {
    super(pane.area, project, entry);
    this.isStale = isStale;
    this.receiver = receiver;
    setDaemon(true);
  }

  @Override
  protected boolean isEntryChanged() {
    return isStale.getAsBoolean();
  }

  @Override
  public void run() {
    List<NearString> found = new ArrayList<>();
    try {
      List<NearString> result = search();
      found.addAll(result == null ? List.of() : result);
    } catch (EntryChangedException stale) {
      return;
    } catch (Exception failure) {
      Log.log(failure);
    }
    NearString.SORT_KEY key =
        Preferences.getPreferenceEnumDefault(
            Preferences.EXT_TMX_SORT_KEY, NearString.SORT_KEY.SCORE);
    found.sort(
        Comparator.comparing(
            near -> near.scores[0], new NearString.ScoresComparator(key).reversed()));
    receiver.accept(found);
  }
}
