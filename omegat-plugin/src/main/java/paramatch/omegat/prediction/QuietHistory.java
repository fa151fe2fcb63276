package paramatch.omegat.prediction;

import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.omegat.core.Core;
import org.omegat.gui.editor.autocompleter.AbstractAutoCompleterView;
import org.omegat.gui.editor.autocompleter.AutoCompleter;
import org.omegat.gui.editor.autocompleter.AutoCompleterItem;
import org.omegat.gui.editor.autocompleter.AutoCompleterListView;
import org.omegat.gui.editor.history.HistoryCompleter;
import org.omegat.gui.editor.history.HistoryPredictor;
import org.omegat.util.Log;
import org.omegat.util.Preferences;

/**
 * One of OmegaT's two history lists, kept from opening unasked while we predict. They would open at
 * most words and hide the prediction, which draws on the same translations. Ctrl+Space has them.
 */
final class QuietHistory extends AutoCompleterListView {
  private final AutoCompleterListView history;
  private final String preference;
  private final BooleanSupplier isPredicting;

  private QuietHistory(AutoCompleterListView history, BooleanSupplier isPredicting) {
    super(history.getName());
    this.history = history;
    this.isPredicting = isPredicting;
    preference =
        history instanceof HistoryCompleter
            ? Preferences.AC_HISTORY_COMPLETION_ENABLED
            : Preferences.AC_HISTORY_PREDICTION_ENABLED;
  }

  /** Where OmegaT's internals differ, its lists stay as they are. */
  @SuppressWarnings("unchecked")
  static void install(BooleanSupplier isPredicting) {
    try {
      AutoCompleter completer = (AutoCompleter) Core.getEditor().getAutoCompleter();
      Field views = AutoCompleter.class.getDeclaredField("views");
      views.setAccessible(true);
      ((List<AbstractAutoCompleterView>) views.get(completer))
          .replaceAll(
              view -> {
                if (!(view instanceof HistoryCompleter || view instanceof HistoryPredictor)) {
                  return view;
                }
                QuietHistory quiet = new QuietHistory((AutoCompleterListView) view, isPredicting);
                quiet.setParent(completer);
                return quiet;
              });
    } catch (ReflectiveOperationException | RuntimeException | LinkageError differs) {
      Log.log(differs);
    }
  }

  @Override
  public boolean shouldPopUp() {
    return !isPredicting.getAsBoolean() && history.shouldPopUp();
  }

  @Override
  public List<AutoCompleterItem> computeListData(String typed, boolean contextualOnly) {
    return history.computeListData(typed, contextualOnly);
  }

  @Override
  public String itemToString(AutoCompleterItem item) {
    return history.itemToString(item);
  }

  @Override
  protected boolean isEnabled() {
    return Preferences.isPreference(preference);
  }
}
