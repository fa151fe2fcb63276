package paramatch.omegat;

import java.util.Arrays;
import org.omegat.util.OConsts;
import org.omegat.util.Preferences;

/** The user's choices, kept among OmegaT's own preferences. */
public final class Settings {
  /** Each is on unless the user has turned it off. */
  public enum Switch {
    ENABLED("paramatch_enabled"),
    START_DAEMON("paramatch_start_daemon"),
    OMEGAT_MATCHES("paramatch_omegat_matches"),
    COMPLETE("paramatch_complete"),
    KEYS_SAVED("paramatch_keys_saved"),
    CHECK("paramatch_check");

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

  /** How much of a match is repaired. */
  public enum Repair {
    ALL(true),
    SAFE("safe"),
    NONE(false);

    private static final String KEY = "paramatch_repair";

    /** As the daemon takes it. */
    public final Object value;

    Repair(Object value) {
      this.value = value;
    }

    public static Repair chosen() {
      String stored = Preferences.getPreference(KEY);
      return Arrays.stream(values())
          .filter(one -> one.value.toString().equals(stored))
          .findAny()
          .orElse(ALL);
    }

    public void choose() {
      Preferences.setPreference(KEY, value.toString());
    }

    @Override
    public String toString() {
      return Messages.get("preferences.repair." + value);
    }
  }

  private Settings() {}

  /** OmegaT's own least score for a match. */
  public static int threshold() {
    return Preferences.getPreferenceDefault(
        Preferences.EXT_TMX_FUZZY_MATCH_THRESHOLD, OConsts.FUZZY_MATCH_THRESHOLD);
  }
}
