package paramatch.omegat.review;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.editor.Bare;

/**
 * A translation, without direction marks, and the places in it that nobody has touched. Immutable.
 */
final class Marked {
  /** A sure repair is followed so that it can be undone, but is not underlined. */
  enum Kind {
    SURE,
    GUESS,
    TO_EDIT,
    FINDING
  }

  /** Offsets are UTF-16. An empty place is where words are missing. */
  static final class Place {
    static final Comparator<Place> IN_ORDER =
        Comparator.comparingInt((Place place) -> place.start).thenComparingInt(place -> place.end);

    final int start;
    final int end;
    final Kind kind;
    final String note;

    /** What a repair replaced, or null. */
    final String old;

    Place(int start, int end, Kind kind, String note, String old) {
      this.start = start;
      this.end = end;
      this.kind = kind;
      this.note = note;
      this.old = old;
    }

    private Place moved(int by) {
      return new Place(start + by, end + by, kind, note, old);
    }

    /**
     * Typing next to a guess leaves it a guess, but may well be the edit that a place waits for.
     */
    private boolean isTouchedBy(int from, int to) {
      return kind == Kind.TO_EDIT || start == end
          ? from <= end && to >= start
          : from < end && to > start;
    }
  }

  final String text;
  final List<Place> places;

  Marked(String text, List<Place> places) {
    this.text = text;
    this.places = places.stream().sorted(Place.IN_ORDER).collect(Collectors.toUnmodifiableList());
  }

  /** The text holds the match's suggestion from `offset` on. */
  static Marked ofSuggestion(String text, int offset, Match match, String query) {
    List<Place> places = new ArrayList<>();
    for (Match.Repair repair : match.repairs) {
      String note = Messages.get("mark.guess", Span.cut(query, repair.querySpan), repair.old);
      places.add(
          place(
              match.suggestion,
              repair.suggestionSpan,
              repair.sure ? Kind.SURE : Kind.GUESS,
              note,
              repair.old));
    }
    for (Match.Difference left : match.unrepaired) {
      String note = Messages.get("mark.toEdit", LeftToEdit.words(left, match.source, query));
      // Stored words that must go or change stand somewhere, so an empty span has not found them.
      boolean isLost =
          left.kind.equals("words")
              && !Span.isEmpty(left.storedSpan)
              && Span.isEmpty(left.suggestionSpan);
      places.add(
          place(match.suggestion, isLost ? null : left.suggestionSpan, Kind.TO_EDIT, note, null));
    }
    for (Finding finding : match.findings) {
      places.add(place(match.suggestion, finding.targetSpan, Kind.TO_EDIT, finding.message, null));
    }
    return new Marked(
        text, places.stream().map(place -> place.moved(offset)).collect(Collectors.toList()));
  }

  static Marked ofFindings(String target, List<Finding> findings) {
    return new Marked(
        Bare.of(target),
        findings.stream()
            .map(one -> place(target, one.targetSpan, Kind.FINDING, one.message, null))
            .collect(Collectors.toList()));
  }

  /** With no span, the place is all of the text. */
  private static Place place(String text, int[] span, Kind kind, String note, String old) {
    int start = Bare.offset(text, span == null ? 0 : Span.start(text, span));
    int end = Bare.offset(text, span == null ? text.length() : Span.end(text, span));
    return new Place(start, end, kind, note, old);
  }

  /** Takes the change to be one edit: all between the parts that the two texts share. */
  Marked after(String edited) {
    if (edited.equals(text)) {
      return this;
    }
    int shorter = Math.min(text.length(), edited.length());
    int head = 0;
    while (head < shorter && text.charAt(head) == edited.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && text.charAt(text.length() - 1 - tail) == edited.charAt(edited.length() - 1 - tail)) {
      tail++;
    }
    List<Place> kept = new ArrayList<>();
    for (Place place : places) {
      if (!place.isTouchedBy(head, text.length() - tail)) {
        kept.add(place.end <= head ? place : place.moved(edited.length() - text.length()));
      }
    }
    return new Marked(edited, kept);
  }

  Marked without(Place gone) {
    return new Marked(
        text, places.stream().filter(place -> place != gone).collect(Collectors.toList()));
  }

  Marked with(List<Place> more) {
    return new Marked(
        text, Stream.concat(places.stream(), more.stream()).collect(Collectors.toList()));
  }

  List<Place> underlined() {
    return places.stream().filter(place -> place.kind != Kind.SURE).collect(Collectors.toList());
  }
}
