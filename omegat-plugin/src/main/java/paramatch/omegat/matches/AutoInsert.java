package paramatch.omegat.matches;

import java.util.List;
import org.omegat.core.Core;
import org.omegat.core.data.DataUtils;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.editor.IEditor;
import org.omegat.util.Preferences;
import paramatch.omegat.Messages;

/** OmegaT's "Insert the best fuzzy match", done by the score without paraphrases. */
final class AutoInsert {
  private AutoInsert() {}

  /** The first row that reaches the minimum, or null. */
  static Row choose(List<Row> rows, int minimum) {
    return rows.stream().filter(row -> score(row) >= minimum).findFirst().orElse(null);
  }

  private static int score(Row row) {
    if (row.match == null) {
      return row.shown.scores[0].score;
    }
    return row.match.unfinished ? -1 : row.match.plainScore;
  }

  /** What was repaired, or needs it, always bears a prefix: the user's own, or else ours. */
  static String prefix(Row row, String query, String usersPrefix) {
    String mark =
        row.match == null && !row.shown.source.equals(query)
            ? Messages.get("label.toEdit")
            : row.mark();
    return usersPrefix.isBlank() && !mark.isEmpty() ? mark + " " : usersPrefix;
  }

  static void offer(SourceTextEntry entry, List<Row> rows) {
    if (!Preferences.isPreference(Preferences.BEST_MATCH_INSERT)
        || Core.getProject().getTranslationInfo(entry).isTranslated()) {
      return;
    }
    int minimum =
        Preferences.getPreferenceDefault(
            Preferences.BEST_MATCH_MINIMAL_SIMILARITY,
            Preferences.BEST_MATCH_MINIMAL_SIMILARITY_DEFAULT);
    Row row = choose(rows, minimum);
    if (row == null) {
      return;
    }
    boolean isRepair = row.isRepaired();
    String text = row.shown.translation;
    if (!isRepair && Preferences.isPreference(Preferences.CONVERT_NUMBERS)) {
      text = Core.getMatcher().substituteNumbers(entry.getSrcText(), row.shown.source, text);
    }
    text =
        prefix(
                row,
                entry.getSrcText(),
                Preferences.getPreference(Preferences.BEST_MATCH_EXPLANATORY_TEXT))
            + text;
    IEditor editor = Core.getEditor();
    if (DataUtils.isFromMTMemory(row.shown)) {
      editor.replaceEditTextAndMark(text, "TM:[tm/mt]");
    } else if (isRepair) {
      editor.replaceEditTextAndMark(text, "TM:[repaired]");
    } else {
      editor.replaceEditText(text, "TM: auto");
    }
  }
}
