package paramatch.omegat;

import javax.swing.KeyStroke;
import org.omegat.core.Core;
import org.omegat.gui.shortcuts.PropertiesShortcuts;
import org.omegat.util.Platform;
import org.omegat.util.Preferences;

/** The plugin's keys. None of the defaults is one that OmegaT uses, on any system. */
public enum Key {
  TAKE_WORD("paramatchTakeWord"),
  TAKE_ALL("paramatchTakeAll"),
  ALTERNATIVES("paramatchAlternatives"),
  NEXT_MARK("paramatchNextMark"),
  STORED_TARGET("paramatchStoredTarget"),
  CONCORDANCE("paramatchConcordance"),
  PANE("paramatchPane");

  /** Its name in Messages.properties and in OmegaT's MainMenuShortcuts.properties. */
  public final String id;

  Key(String id) {
    this.id = id;
  }

  /** Null if the user has taken the key away. */
  public KeyStroke stroke() {
    KeyStroke chosen = chosen();
    return chosen == null ? shortcut(id, usual()) : chosen;
  }

  /** The key chosen in the preferences, or null. */
  public KeyStroke chosen() {
    return KeyStroke.getKeyStroke(Preferences.getPreference(id + "_key"));
  }

  public void choose(KeyStroke stroke) {
    Preferences.setPreference(id + "_key", stroke == null ? "" : stroke.toString());
  }

  /** The key that MainMenuShortcuts.properties gives a command, if it names the command. */
  public static KeyStroke shortcut(String id, KeyStroke otherwise) {
    try {
      return PropertiesShortcuts.getMainMenuShortcuts().getKeyStroke(id);
    } catch (IllegalArgumentException notInTheFile) {
      return otherwise;
    }
  }

  public KeyStroke usual() {
    boolean tabAdvances = Core.getEditor().getSettings().isUseTabForAdvance();
    return usual(tabAdvances, Platform.isMacOSX());
  }

  KeyStroke usual(boolean tabAdvances, boolean isMac) {
    switch (this) {
      case TAKE_WORD: // whichever of the two does not go to the next segment
        return KeyStroke.getKeyStroke(tabAdvances ? "ENTER" : "TAB");
      case TAKE_ALL:
        return KeyStroke.getKeyStroke("RIGHT");
      case ALTERNATIVES:
        return KeyStroke.getKeyStroke("DOWN");
      case NEXT_MARK:
        return KeyStroke.getKeyStroke("F7");
      case STORED_TARGET:
        return KeyStroke.getKeyStroke("F4");
      case PANE:
        return KeyStroke.getKeyStroke("F8");
      default: // on macOS, F3 is OmegaT's overtype key
        return KeyStroke.getKeyStroke(isMac ? "F6" : "F3");
    }
  }
}
