package paramatch.omegat.project;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.UUID;
import java.util.regex.Pattern;
import org.omegat.util.Preferences;

/**
 * The units of a project's tm folder that the translator has corrected or deleted. Their files are
 * never written, so OmegaT's own search still finds them. Only digests are kept.
 */
public final class Withdrawn {
  /** The two programs number a file's tags differently, and OmegaT may drop them. */
  private static final Pattern TAGS_AND_SPACES = Pattern.compile("</?[a-zA-Z]+\\d+/?>|(?U)\\s");

  private final String key;

  Withdrawn(String folder) {
    key = "paramatch_withdrawn_" + digest(folder);
  }

  public boolean has(String source, String target) {
    return Preferences.getPreference(key).contains(digest(source, target));
  }

  public void set(String source, String target, boolean withdrawn) {
    String digest = digest(source, target) + " ";
    String others = Preferences.getPreference(key).strip() + " ";
    Preferences.setPreference(key, (withdrawn ? digest : "") + others.replace(digest, ""));
    Preferences.save();
  }

  private static String digest(String... texts) {
    String joined = Normalizer.normalize(String.join("\0", texts), Normalizer.Form.NFC);
    byte[] bare = TAGS_AND_SPACES.matcher(joined).replaceAll("").getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(bare).toString().replace("-", "");
  }
}
