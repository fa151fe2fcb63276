package paramatch.probe;

import static paramatch.probe.Windows.button;
import static paramatch.probe.Windows.named;
import static paramatch.probe.Windows.showing;
import static paramatch.probe.Windows.within;

import com.vlsolutions.swing.docking.Dockable;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Point;
import java.awt.Window;
import java.awt.geom.Rectangle2D;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JTextPane;
import javax.swing.text.BadLocationException;
import javax.swing.text.Element;
import javax.swing.text.Highlighter;
import javax.swing.text.JTextComponent;
import javax.swing.text.StyleConstants;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IEntryEventListener;
import org.omegat.core.matching.NearString;
import org.omegat.gui.editor.EditorTextArea3;
import org.omegat.gui.editor.autocompleter.AutoCompleterItem;
import org.omegat.gui.editor.mark.TransparentHighlightPainter;
import org.omegat.gui.matches.MatchesTextArea;

/** What OmegaT's editor and panes show. Used on Swing's thread. */
final class Screen implements IEntryEventListener {
  private final MatchesTextArea pane = (MatchesTextArea) Core.getMatcher();
  private int segment;
  private long activatedAt;
  private Double millisToMatches;

  Screen() {
    CoreEvents.registerEntryEventListener(this);
    pane.addCaretListener(
        moved -> {
          if (millisToMatches == null && pane.getActiveMatch() != null) {
            millisToMatches = (System.nanoTime() - activatedAt) / 1e6;
          }
        });
  }

  @Override
  public void onNewFile(String name) {}

  @Override
  public void onEntryActivated(SourceTextEntry entry) {
    segment = entry.entryNum();
    activatedAt = System.nanoTime();
    millisToMatches = null;
  }

  Map<String, Object> see() throws ReflectiveOperationException, BadLocationException {
    Map<String, Object> seen = new HashMap<>();
    if (Core.getProject().isProjectLoaded() && Core.getEditor().getCurrentEntry() != null) {
      seen.put("project", Core.getProject().getProjectProperties().getProjectRootDir().getPath());
      seen.put("segment", segment);
      seen.put("editor", editorText());
    }
    seen.put("focused", showing(EditorTextArea3.class).anyMatch(Component::isFocusOwner));
    seen.put(
        "completions",
        showing(JList.class)
            .anyMatch(list -> list.getSelectedValue() instanceof AutoCompleterItem));
    seen.put("pane", textOf(pane));
    seeEditor(seen);
    Windows.see(seen);
    seen.put("right_to_left", rightToLeftLines());
    seen.put("matches", matches());
    seen.put("millis", millisToMatches);

    Dockable ours = Core.getMainWindow().getDesktop().getContext().getDockableByKey("PARAMATCH");
    seen.put("title", ours == null ? "" : ours.getDockKey().getName());
    for (String name : List.of("pane", "concordance", "issue", "rewording")) {
      JTextPane view = named("paramatch." + name, JTextPane.class);
      String key = name.equals("pane") ? "explanation" : name;
      seen.put(key, view == null ? "" : textOf(view));
      seen.put(key + "_marks", view == null ? List.of() : highlighted(view));
    }
    seen.put(
        "dialogs",
        Arrays.stream(Window.getWindows())
            .filter(window -> window instanceof Dialog && window.isShowing())
            .map(window -> ((Dialog) window).getTitle())
            .collect(Collectors.toList()));
    return seen;
  }

  private static void seeEditor(Map<String, Object> seen) throws BadLocationException {
    JComponent grey = named("paramatch.prediction", JComponent.class);
    seen.put("prediction", grey == null ? "" : grey.getClientProperty("text"));
    JList<?> list = named("paramatch.alternatives", JList.class);
    int size = list == null ? 0 : list.getModel().getSize();
    seen.put(
        "alternatives",
        IntStream.range(0, size)
            .mapToObj(at -> list.getModel().getElementAt(at))
            .collect(Collectors.toList()));
    List<List<String>> underlines = new ArrayList<>();
    for (EditorTextArea3 editor : showing(EditorTextArea3.class).collect(Collectors.toList())) {
      seen.put("selection", Objects.toString(editor.getSelectedText(), ""));
      for (Highlighter.Highlight mark : editor.getHighlighter().getHighlights()) {
        String painter =
            mark.getPainter() instanceof TransparentHighlightPainter
                ? "WASH"
                : mark.getPainter().toString().replace("paramatch ", "");
        if (painter.matches("[A-Z_]+")) {
          underlines.add(
              List.of(
                  painter,
                  editor.getText(
                      mark.getStartOffset(), mark.getEndOffset() - mark.getStartOffset())));
        }
      }
    }
    seen.put("underlines", underlines);
  }

  /** The place on the screen of some words in a named pane, or of a button if it has no name. */
  List<Integer> find(String paneName, String words) throws BadLocationException {
    if (paneName.isEmpty()) {
      Point corner = button(words).getLocationOnScreen();
      return List.of(corner.x + 10, corner.y + 10);
    }
    JTextPane view = named(paneName, JTextPane.class);
    if (!textOf(view).contains(words)) {
      throw new NoSuchElementException(words + " in " + textOf(view));
    }
    return place(view, textOf(view).indexOf(words) + 1);
  }

  /** The places on the screen where some words in the editor begin and end. */
  List<List<Integer>> ends(String words) throws BadLocationException {
    JTextComponent editor = showing(EditorTextArea3.class).findFirst().orElseThrow();
    int start = textOf(editor).indexOf(words);
    return List.of(place(editor, start), place(editor, start + words.length()));
  }

  private static List<Integer> place(JTextComponent view, int offset) throws BadLocationException {
    Rectangle2D place = view.modelToView2D(offset);
    view.scrollRectToVisible(place.getBounds());
    Point corner = view.getLocationOnScreen();
    return List.of(corner.x + (int) place.getX() + 1, corner.y + (int) place.getCenterY());
  }

  JMenuItem menuItem(String text) {
    return within(Core.getMainWindow().getApplicationFrame().getJMenuBar())
        .filter(item -> item instanceof JMenuItem && ((JMenuItem) item).getText().startsWith(text))
        .map(JMenuItem.class::cast)
        .findFirst()
        .orElseThrow();
  }

  private static String editorText() {
    try {
      return Core.getEditor().getCurrentTranslation();
    } catch (ClassCastException | NullPointerException beforeTheFirstSegment) {
      return null;
    }
  }

  private List<Map<String, Object>> matches() throws ReflectiveOperationException {
    Field field = MatchesTextArea.class.getDeclaredField("matches");
    field.setAccessible(true);
    List<Map<String, Object>> matches = new ArrayList<>();
    for (Object item : (List<?>) field.get(pane)) {
      NearString near = (NearString) item;
      NearString.Scores scores = near.scores[0];
      matches.add(
          Map.of(
              "source",
              near.source,
              "target",
              near.translation,
              "scores",
              List.of(scores.score, scores.scoreNoStem, scores.adjustedScore),
              "selected",
              near == pane.getActiveMatch()));
    }
    return matches;
  }

  private List<String> rightToLeftLines() throws BadLocationException {
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (String line : textOf(pane).split("\n")) {
      if (!line.isEmpty() && pane.modelToView2D(start).getX() > pane.getWidth() / 2.0) {
        lines.add(line);
      }
      start += line.length() + 1;
    }
    return lines;
  }

  private static List<String> highlighted(JTextPane view) throws BadLocationException {
    List<String> runs = new ArrayList<>();
    for (int at = 0; at < view.getDocument().getLength(); ) {
      Element run = view.getStyledDocument().getCharacterElement(at);
      if (run.getAttributes().isDefined(StyleConstants.Background)) {
        runs.add(view.getText(at, run.getEndOffset() - at));
      }
      at = run.getEndOffset();
    }
    return runs;
  }

  private static String textOf(JTextComponent view) throws BadLocationException {
    return view.getText(0, view.getDocument().getLength());
  }
}
