package paramatch.omegat;

import java.text.MessageFormat;
import java.util.ResourceBundle;

/** The plugin's strings. Arguments are put in as they are, never read as a pattern. */
public final class Messages {
  private static final ResourceBundle BUNDLE =
      ResourceBundle.getBundle("paramatch.omegat.Messages");

  private Messages() {}

  public static String get(String key, Object... arguments) {
    return MessageFormat.format(BUNDLE.getString(key), arguments);
  }

  /** For a word that the daemon chose: one that we do not know is shown as it came. */
  public static String term(String prefix, String word) {
    return BUNDLE.containsKey(prefix + word) ? get(prefix + word) : word;
  }
}
