package paramatch.omegat.review;

import java.awt.Graphics;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.text.JTextComponent;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.editor.UnderlineFactory;
import org.omegat.gui.editor.mark.IMarker;
import org.omegat.gui.editor.mark.Mark;
import org.omegat.util.StringUtil;
import paramatch.omegat.Colours;
import paramatch.omegat.editor.Bare;

/**
 * Draws the marked places in OmegaT's editor. Each kind has a line of its own, so colour is not
 * needed. OmegaT takes markers before its window exists, and calls them on threads of its own.
 */
public final class Underlines implements IMarker {
  /** By source. */
  final Map<String, Marked> suggestions = new ConcurrentHashMap<>();

  final Map<String, Marked> findings = new ConcurrentHashMap<>();

  /** One style of line. */
  private static final class Line extends UnderlineFactory.Underliner {
    private final Marked.Kind kind;

    Line(Marked.Kind kind) {
      this.kind = kind;
    }

    @Override
    protected void paint(Graphics graphics, Rectangle words, JTextComponent editor) {
      int y = words.y + words.height - 3;
      if (kind == Marked.Kind.GUESS) {
        graphics.setColor(Colours.VIOLET);
        for (int x = 0; x < words.width; x += 7) {
          graphics.fillRect(words.x + x, y + 1, Math.min(4, words.width - x), 2);
        }
      } else if (kind == Marked.Kind.TO_EDIT) {
        graphics.setColor(Colours.AMBER);
        graphics.fillRect(words.x, y, words.width, 3);
      } else {
        graphics.setColor(Colours.RED);
        graphics.fillRect(words.x, y, words.width, 1);
        graphics.fillRect(words.x, y + 2, words.width, 1);
      }
    }

    @Override
    public String toString() {
      return "paramatch " + kind;
    }
  }

  /** The places of a translation that is being edited, or that was left as it is. */
  List<Marked.Place> places(String source, String bare, boolean isActive) {
    return Stream.of(suggestions.get(source), findings.get(source))
        .filter(marked -> marked != null && (isActive || marked.text.equals(bare)))
        .flatMap(marked -> marked.after(bare).underlined().stream())
        .sorted(Marked.Place.IN_ORDER)
        .collect(Collectors.toList());
  }

  @Override
  public List<Mark> getMarksForEntry(
      SourceTextEntry entry, String source, String translation, boolean isActive) {
    List<Mark> marks = new ArrayList<>();
    if (translation == null || translation.isEmpty()) {
      return marks;
    }
    for (Marked.Place place : places(entry.getSrcText(), Bare.of(translation), isActive)) {
      int gap = place.start == place.end ? 1 : 0; // shown under the characters on either side
      int start = Bare.offsetIn(translation, Math.max(0, place.start - gap));
      Mark mark =
          new Mark(Mark.ENTRY_PART.TRANSLATION, start, Bare.offsetIn(translation, place.end + gap));
      mark.painter = new Line(place.kind);
      mark.toolTipText = StringUtil.makeValidXML(place.note); // OmegaT shows it as HTML
      marks.add(mark);
    }
    return marks;
  }
}
