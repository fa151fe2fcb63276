package paramatch.omegat.daemon;

import org.omegat.core.data.EntryKey;

/** Where a segment stands: its neighbours' sources, or its key in a resource file. */
public final class Context {
  final String previous;
  final String next;
  final String key;

  public Context(String previous, String next, String key) {
    this.previous = previous;
    this.next = next;
    this.key = key;
  }

  public static Context of(EntryKey place) {
    return new Context(place.prev, place.next, place.id);
  }
}
