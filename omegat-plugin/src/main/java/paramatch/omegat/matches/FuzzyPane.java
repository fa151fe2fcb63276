package paramatch.omegat.matches;

import java.awt.font.TextAttribute;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import javax.swing.text.AbstractDocument;
import javax.swing.text.BadLocationException;
import javax.swing.text.StyledDocument;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.matching.NearString;
import org.omegat.gui.matches.MatchesTextArea;
import org.omegat.util.Preferences;
import paramatch.omegat.project.Directions;

/**
 * OmegaT's Fuzzy Matches pane. It has no extension point, so all that depends on its internals is
 * here and in {@link OmegatSearch}. Used on Swing's thread.
 */
public final class FuzzyPane {
  /** The pane sorts the list that it is given by score. This one keeps its order. */
  private static final class Ordered extends ArrayList<NearString> {
    private static final long serialVersionUID = 1L;

    @Override
    public void sort(Comparator<? super NearString> byScore) {}
  }

  final MatchesTextArea area;
  private final Method setFoundResult;

  private List<Row> rows = List.of();

  /** Fails on an OmegaT whose internals differ. */
  public FuzzyPane() throws ReflectiveOperationException {
    area = (MatchesTextArea) Core.getMatcher();
    setFoundResult =
        MatchesTextArea.class.getDeclaredMethod(
            "setFoundResult", SourceTextEntry.class, List.class);
    setFoundResult.setAccessible(true);
  }

  /** Selecting a match moves the pane's caret, which is the only sign of it. */
  public void onSelection(Runnable listener) {
    area.addCaretListener(moved -> listener.run());
  }

  /** Stops the search that the pane has just begun, and removes the last segment's matches. */
  void takeOver() {
    area.onNewFile("");
    area.clear();
    rows = List.of();
  }

  void handBack(SourceTextEntry entry) {
    area.onEntryActivated(entry);
  }

  /** Null if none is selected. */
  public Row selected() {
    NearString active = area.getActiveMatch();
    return active == null
        ? null
        : rows.stream().filter(row -> row.shown == active).findAny().orElse(Row.ofOmegat(active));
  }

  /** Shows the rows in their order. A match that the translator has moved to stays selected. */
  void show(SourceTextEntry entry, List<Row> next, Directions directions) {
    Row chosen = rows.isEmpty() ? null : selected();
    boolean hasChosen = chosen != null && chosen.shown != rows.get(0).shown;
    List<Runnable> restore = new ArrayList<>();
    List<NearString> list = new Ordered();
    for (Row row : next) {
      restore.add(disguise(row, directions));
      list.add(row.shown);
    }
    rows = next;
    // The pane would insert its first match over whatever has been typed; AutoInsert takes care.
    boolean inserts = Preferences.isPreference(Preferences.BEST_MATCH_INSERT);
    try {
      if (inserts) {
        Preferences.setPreference(Preferences.BEST_MATCH_INSERT, false);
      }
      setFoundResult.invoke(area, entry, list);
      unmask();
    } catch (IllegalAccessException | InvocationTargetException | BadLocationException failure) {
      throw new IllegalStateException(failure);
    } finally {
      if (inserts) {
        Preferences.setPreference(Preferences.BEST_MATCH_INSERT, true);
      }
      restore.forEach(Runnable::run);
    }
    if (directions.source || directions.target) {
      turnLines();
    }
    for (int i = 0; hasChosen && i < next.size(); i++) {
      if (next.get(i).storedSource().equals(chosen.storedSource())
          && next.get(i).storedTarget().equals(chosen.storedTarget())) {
        area.setActiveMatch(i);
        break;
      }
    }
  }

  /** Gives a match the form in which it is to be printed, and returns the way back. */
  private static Runnable disguise(Row row, Directions directions) {
    NearString near = row.shown;
    String source = near.source;
    String translation = near.translation;
    String[] files = near.projs;
    near.source = Literal.maskSource(source);
    String mark = row.mark().isEmpty() ? "" : row.mark() + " ";
    String shown = mark + Literal.maskTarget(translation);
    near.translation = Directions.lead(shown, directions.target) + shown;
    // The pane reads a byte for each token, and changing case or masking may change their number.
    near.attr = Arrays.copyOf(near.attr, Math.max(near.attr.length, source.length()));
    if (row.match != null) {
      near.projs = new String[] {Literal.maskLabel(Rows.label(row.match, row.origin))};
    }
    return () -> {
      near.source = source;
      near.translation = translation;
      near.projs = files;
    };
  }

  /** The pane runs every line left to right, which scrambles Arabic that holds a Latin word. */
  private void turnLines() {
    StyledDocument document = area.getStyledDocument();
    document.putProperty(TextAttribute.RUN_DIRECTION, null);
    int start = 0;
    for (String line : area.getText().split("\r?\n")) {
      document.setParagraphAttributes(
          start, 0, Directions.paragraph(Directions.beginsRightToLeft(line)), false);
      start += line.length() + 1;
    }
  }

  private void unmask() throws BadLocationException {
    StyledDocument document = area.getStyledDocument();
    String text = document.getText(0, document.getLength());
    for (int at = 0; at < text.length(); at++) {
      String sign = Literal.unmask(text.charAt(at));
      if (sign != null) {
        ((AbstractDocument) document)
            .replace(
                at, 1, sign, document.getCharacterElement(at).getAttributes().copyAttributes());
      }
    }
  }
}
