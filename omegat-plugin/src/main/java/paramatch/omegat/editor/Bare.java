package paramatch.omegat.editor;

import org.omegat.gui.editor.EditorUtils;

/** Text without the direction marks that the editor puts around tags in right-to-left text. */
public final class Bare {
  private Bare() {}

  public static String of(String text) {
    return EditorUtils.removeDirectionChars(text);
  }

  /** The offset in the bare text of an offset in the text. */
  public static int offset(String text, int offset) {
    return of(text.substring(0, offset)).length();
  }

  /** The offset in the text of an offset in the bare text. */
  public static int offsetIn(String text, int bareOffset) {
    if (of(text).length() == text.length()) {
      return Math.min(bareOffset, text.length());
    }
    int at = 0;
    for (int left = bareOffset; left > 0 && at < text.length(); at++) {
      left -= of(text.substring(at, at + 1)).length();
    }
    return at;
  }
}
