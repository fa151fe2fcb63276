package paramatch.omegat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.omegat.util.OConsts;
import org.omegat.util.Preferences;

/** The user's choices, kept among OmegaT's own preferences. */
public final class Settings {
  /** Each is on unless the user has turned it off. */
  public enum Switch {
    ENABLED("paramatch_enabled"),
    START_DAEMON("paramatch_start_daemon"),
    REPAIR("paramatch_repair"),
    OMEGAT_MATCHES("paramatch_omegat_matches"),
    COMPLETE("paramatch_complete");

    public final String key;

    Switch(String key) {
      this.key = key;
    }

    public boolean isOn() {
      return Preferences.isPreferenceDefault(key, true);
    }

    public void set(boolean on) {
      Preferences.setPreference(key, on);
    }
  }

  private static final String ATTACHED = "paramatch_attached_";

  private Settings() {}

  /** OmegaT's own least score for a match. */
  public static int threshold() {
    return Preferences.getPreferenceDefault(
        Preferences.EXT_TMX_FUZZY_MATCH_THRESHOLD, OConsts.FUZZY_MATCH_THRESHOLD);
  }

  /** Kept outside the project, so that a copy of its folder for another client starts with none. */
  public static List<String> attachedMemories(String projectId) {
    return Arrays.stream(Preferences.getPreference(ATTACHED + projectId).split("\n"))
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toList());
  }

  public static void attachMemories(String projectId, List<String> names) {
    Preferences.setPreference(ATTACHED + projectId, String.join("\n", names));
    Preferences.save();
  }
}
