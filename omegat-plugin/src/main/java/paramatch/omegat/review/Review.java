package paramatch.omegat.review;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.editor.Bare;
import paramatch.omegat.editor.Editor;
import paramatch.omegat.matches.Row;

/**
 * Follows a suggestion from the moment that it is put in the editor, by whatever key, so that its
 * guesses and the places left to edit stay underlined until they are touched. On Swing's thread.
 */
public final class Review {
  private final Editor editor;
  private final Underlines underlines;
  private final Supplier<List<Row>> rows;

  /** The supplier gives the rows of the Fuzzy Matches pane, the selected one first. */
  public Review(
      Editor editor, Underlines underlines, Supplier<List<Row>> rows, Consumer<Runnable> later) {
    this.editor = editor;
    this.underlines = underlines;
    this.rows = rows;
    editor.onChange(inserted -> later.accept(() -> follow(Bare.of(inserted))));
  }

  public void clear() {
    underlines.suggestions.clear();
    underlines.findings.clear();
  }

  /** The spans of the untouched guesses, or null if nothing is known. From any thread. */
  public List<int[]> guesses(String source, String target) {
    Marked marked = underlines.suggestions.get(source);
    return marked == null
        ? null
        : marked.after(Bare.of(target)).places.stream()
            .filter(place -> place.kind == Marked.Kind.GUESS)
            .map(
                place ->
                    Span.of(
                        target,
                        Bare.offsetIn(target, place.start),
                        Bare.offsetIn(target, place.end)))
            .collect(Collectors.toList());
  }

  /** Selects the next underlined place, going round at the end. */
  public void next() {
    String text = editor.text();
    if (text == null) {
      return;
    }
    List<Marked.Place> places = underlines.places(editor.entry().getSrcText(), Bare.of(text), true);
    if (places.isEmpty()) {
      return;
    }
    int from = Bare.offset(text, editor.selectionStart());
    int to = Bare.offset(text, editor.selectionEnd());
    Marked.Place next =
        places.stream()
            .filter(place -> place.start > from || place.start == from && place.end > to)
            .findFirst()
            .orElse(places.get(0));
    editor.select(Bare.offsetIn(text, next.start), Bare.offsetIn(text, next.end));
  }

  /** Puts the stored words back, if the repair stands untouched in the editor. */
  public void undo(Match.Repair repair) {
    SourceTextEntry entry = editor.entry();
    Marked marked = entry == null ? null : underlines.suggestions.get(entry.getSrcText());
    if (marked == null) {
      return;
    }
    for (Marked.Place place : marked.places) {
      if (repair.old.equals(place.old)
          && marked.text.substring(place.start, place.end).equals(Bare.of(repair.replacement))) {
        editor.select(
            Bare.offsetIn(editor.text(), place.start), Bare.offsetIn(editor.text(), place.end));
        Core.getEditor().insertText(repair.old);
        int end = place.start + Bare.of(repair.old).length();
        Marked.Place left =
            new Marked.Place(
                place.start, end, Marked.Kind.TO_EDIT, Messages.get("mark.undone"), null);
        underlines.suggestions.put(
            entry.getSrcText(),
            marked.without(place).after(Bare.of(editor.text())).with(List.of(left)));
        return;
      }
    }
  }

  private void follow(String inserted) {
    SourceTextEntry entry = editor.entry();
    if (entry == null) {
      return;
    }
    String source = entry.getSrcText();
    String text = Bare.of(editor.text());
    underlines.findings.computeIfPresent(source, (same, marked) -> marked.after(text));
    underlines.suggestions.computeIfPresent(source, (same, marked) -> marked.after(text));
    for (Row row : rows.get()) {
      String suggestion = row.match == null ? "" : Bare.of(row.match.suggestion);
      int at =
          suggestion.isEmpty() || !inserted.endsWith(suggestion)
              ? -1
              : text.lastIndexOf(suggestion);
      if (at >= 0) {
        underlines.suggestions.put(source, Marked.ofSuggestion(text, at, row.match, source));
        Core.getEditor().remarkOneMarker(Underlines.class.getName());
        return;
      }
    }
  }
}
