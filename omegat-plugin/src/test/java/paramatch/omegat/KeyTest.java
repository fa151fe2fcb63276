package paramatch.omegat;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import javax.swing.KeyStroke;
import org.junit.jupiter.api.Test;
import org.omegat.core.Core;

class KeyTest {
  /** Of the editor's, those of its auto-completer count only while that is open, and we are not. */
  private static Set<KeyStroke> omegats(boolean isMac, boolean tabAdvances) throws IOException {
    Properties keys = new Properties();
    for (String file : List.of("EditorShortcuts", "MainMenuShortcuts")) {
      String path = "/org/omegat/gui/main/" + file + (isMac ? ".mac" : "") + ".properties";
      try (InputStream text = Core.class.getResourceAsStream(path)) {
        keys.load(text);
      }
    }
    keys.remove(tabAdvances ? "editorNextSegmentNotTab" : "editorNextSegment");
    return keys.stringPropertyNames().stream()
        .filter(name -> !name.startsWith("autocompleter") || name.endsWith("Trigger"))
        .map(name -> KeyStroke.getKeyStroke(keys.getProperty(name)))
        .collect(Collectors.toSet());
  }

  @Test
  void noKeyIsOneOfOmegatsOnAnySystem() throws IOException {
    for (boolean isMac : List.of(false, true)) {
      for (boolean tabAdvances : List.of(false, true)) {
        Set<KeyStroke> taken = omegats(isMac, tabAdvances);
        assertTrue(taken.contains(KeyStroke.getKeyStroke("F2")));
        for (Key key : Key.values()) {
          assertTrue(taken.add(key.usual(tabAdvances, isMac)), key + (isMac ? " on macOS" : ""));
        }
      }
    }
  }
}
