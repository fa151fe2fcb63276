package paramatch.omegat.daemon;

import java.util.Arrays;
import java.util.List;
import org.omegat.core.data.EntryKey;

/** Where a segment stands: its neighbours' sources, or its key in a resource file. */
public final class Context {
  private final String previous;
  private final String next;
  private final String key;

  public Context(String previous, String next, String key) {
    this.previous = previous;
    this.next = next;
    this.key = key;
  }

  public static Context of(EntryKey place) {
    return new Context(place.prev, place.next, place.id);
  }

  /** Absent and empty are the same. */
  static List<String> parts(Context context) {
    Context known = context == null ? new Context(null, null, null) : context;
    String[] parts = {known.previous, known.next, known.key};
    Arrays.setAll(parts, i -> parts[i] == null ? "" : parts[i]);
    return List.of(parts);
  }
}
