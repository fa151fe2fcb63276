package paramatch.omegat.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.omegat.gui.editor.autocompleter.AutoCompleterItem;
import org.omegat.gui.editor.autocompleter.AutoCompleterListView;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.Fragment;

/** Offers the translations of the segment's fragments in OmegaT's auto-completer. */
public final class FragmentCompleter extends AutoCompleterListView {
  /** More than most articles have. */
  private static final int LETTERS_BEFORE_POPPING_UP = 4;

  private final Supplier<List<Fragment>> fragments;

  public FragmentCompleter(Supplier<List<Fragment>> fragments) {
    super(Messages.get("fragments.completer"));
    this.fragments = fragments;
  }

  @Override
  public List<AutoCompleterItem> computeListData(String typed, boolean contextualOnly) {
    return items(fragments.get(), typed, contextualOnly);
  }

  static List<AutoCompleterItem> items(List<Fragment> all, String typed, boolean unasked) {
    List<AutoCompleterItem> begun = new ArrayList<>();
    List<AutoCompleterItem> others = new ArrayList<>();
    for (Fragment fragment : all) {
      int length = begunLength(typed, fragment.target);
      if (length == fragment.target.length()) {
        continue;
      }
      // The translator's own capitals stay.
      String text = typed.substring(typed.length() - length) + fragment.target.substring(length);
      boolean isBegun =
          unasked ? letters(text.substring(0, length)) >= LETTERS_BEFORE_POPPING_UP : length > 0;
      (isBegun ? begun : others)
          .add(new AutoCompleterItem(text, new String[] {fragment.source}, length));
    }
    return unasked || !begun.isEmpty() ? begun : others;
  }

  private static int letters(String text) {
    return text.codePoints()
        .filter(Character::isLetterOrDigit)
        .map(c -> Character.isIdeographic(c) ? 2 : 1)
        .sum();
  }

  /** How much of the target has just been typed, from the start of a word. */
  private static int begunLength(String typed, String target) {
    for (int length = Math.min(typed.length(), target.length()); length > 0; length--) {
      int start = typed.length() - length;
      if (typed.regionMatches(true, start, target, 0, length) && startsWord(typed, start)) {
        return length;
      }
    }
    return 0;
  }

  private static boolean startsWord(String text, int at) {
    if (at == 0) {
      return true;
    }
    int before = text.codePointBefore(at);
    return !Character.isLetterOrDigit(before) || Character.isIdeographic(before);
  }

  @Override
  public boolean shouldPopUp() {
    return Settings.Switch.COMPLETE.isOn() && super.shouldPopUp();
  }

  /** The list's cells are labels, which read text as HTML if it begins with a tag. */
  @Override
  public String itemToString(AutoCompleterItem item) {
    return "\u200e" + Messages.get("fragments.item", item.payload, item.extras[0]);
  }
}
