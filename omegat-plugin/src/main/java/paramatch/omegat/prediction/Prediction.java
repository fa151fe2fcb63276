package paramatch.omegat.prediction;

import java.awt.KeyboardFocusManager;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.KeyStroke;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.editor.EditorUtils;
import paramatch.omegat.Key;
import paramatch.omegat.Settings.Switch;
import paramatch.omegat.daemon.Completion;
import paramatch.omegat.editor.Editor;
import paramatch.omegat.project.Session;

/** Predicts the translation as it is typed, and takes the keys for that. On Swing's thread. */
public final class Prediction {
  /** Below this, reading a prediction costs more than it saves. */
  private static final double WORTH_READING = 0.15;

  private final Editor editor;
  private final Consumer<Runnable> guard;
  private final GreyText grey;
  private final Alternatives alternatives;
  private Session session;
  private Completer completer;
  private boolean refreshQueued;

  /** The editor's text when it was last looked at. */
  private String text;

  /** Set by moving the caret or by Esc, until the next edit: an arrow key must then only move. */
  private boolean paused;

  /** The completions of `text`, and the part of the selected one that is on the screen. */
  private List<Completion> completions = List.of();

  private String shown = "";

  /** The guard runs a step and deals with its faults. */
  public Prediction(Editor editor, Consumer<Runnable> guard) {
    this.editor = editor;
    this.guard = guard;
    grey = new GreyText(editor.area);
    alternatives = new Alternatives(editor.area, () -> take(selected()));
  }

  public void install() {
    QuietHistory.install(this::isOn);
    editor.onChange(inserted -> refreshLater());
    editor.area.addCaretListener(moved -> refreshLater());
    MenuSelectionManager.defaultManager().addChangeListener(popUp -> refreshLater());
    editor.area.addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent resized) {
            refreshLater();
          }
        });
    editor.area.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusLost(FocusEvent lost) {
            alternatives.close();
            refreshLater();
          }
        });
    KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(this::dispatch);
  }

  /** Begins on a segment, or again when the memories have changed. Either may be null. */
  public void follow(Session next, SourceTextEntry entry) {
    if (completer != null) {
      completer.cancel();
    }
    boolean isSame = completer != null && completer.entry == entry && session == next;
    session = next;
    boolean canAsk = next != null && entry != null && Switch.COMPLETE.isOn();
    completer = canAsk ? new Completer(next, entry, this::receive) : null;
    if (!isSame || !canAsk) {
      text = null;
      completions = List.of();
    } else if (text != null && !paused) {
      completer.ask(prefix());
    }
    refresh();
  }

  private boolean isOn() {
    return completer != null && editor.entry() == completer.entry;
  }

  private void refreshLater() {
    if (!refreshQueued) {
      refreshQueued = true;
      SwingUtilities.invokeLater(
          () -> {
            refreshQueued = false;
            guard.accept(this::refresh);
          });
    }
  }

  /** Brings what is shown in line with the editor, and asks the daemon if the text has changed. */
  private void refresh() {
    String now = isOn() && !editor.isComposing() ? editor.text() : null;
    boolean isAtEnd = now != null && editor.isCaretAtEnd();
    if (!Objects.equals(now, text)) {
      completions = stillTrue(now);
      text = now;
      paused = !isAtEnd;
      alternatives.close();
      if (isAtEnd) {
        completer.ask(prefix());
      }
    }
    paused |= !isAtEnd;
    draw();
  }

  /** While the translator types along a prediction, the rest of it needs no waiting for. */
  private List<Completion> stillTrue(String now) {
    if (now == null || text == null || shown.isEmpty() || !now.startsWith(text)) {
      return List.of();
    }
    Completion followed = completions.get(alternatives.selected());
    String typed = now.substring(text.length());
    return followed.text.startsWith(typed) && followed.text.length() > typed.length()
        ? List.of(new Completion(followed.text.substring(typed.length()), followed.confidence))
        : List.of();
  }

  private String prefix() {
    return EditorUtils.removeDirectionCharsAroundTags(text, completer.entry);
  }

  private void receive(String prefix, List<Completion> reply) {
    guard.accept(
        () -> {
          refresh();
          if (text != null && prefix.equals(prefix())) {
            completions = reply;
            if (alternatives.isOpen()) {
              openAlternatives(0);
            }
            draw();
          }
        });
  }

  private boolean hasOffer() {
    return !paused
        && !completions.isEmpty()
        && MenuSelectionManager.defaultManager().getSelectedPath().length == 0;
  }

  private String selected() {
    return completions.get(alternatives.selected()).text.split("[\r\n]", -1)[0];
  }

  private void draw() {
    if (!hasOffer()) {
      alternatives.close();
    }
    boolean isWorthIt =
        hasOffer() && (alternatives.isOpen() || completions.get(0).confidence >= WORTH_READING);
    if (isWorthIt && !selected().isBlank()) {
      int word = Words.first(selected()).stripTrailing().length();
      shown = grey.show(selected(), word, editor.restOfParagraph(), session.directions.target);
    } else {
      shown = "";
      grey.clear();
    }
  }

  private void openAlternatives(int first) {
    alternatives.close();
    if (!completions.isEmpty()) {
      String begun = text.replaceFirst("(?s)^.*?(\\p{L}{0,20})$", "$1");
      List<String> texts =
          completions.stream().map(one -> (begun + one.text).strip()).collect(Collectors.toList());
      alternatives.open(texts, Math.min(first, texts.size() - 1), session.directions.target);
    }
  }

  private boolean dispatch(KeyEvent press) {
    if (press.getID() == KeyEvent.KEY_PRESSED && press.getComponent() == editor.area) {
      guard.accept(
          () -> {
            refresh(); // keys may come faster than the screen is brought up to date
            if (text != null && obey(KeyStroke.getKeyStrokeForEvent(press))) {
              press.consume();
            }
          });
      return press.isConsumed();
    }
    return false;
  }

  /** Returns whether the key was ours. */
  private boolean obey(KeyStroke key) {
    if (key.equals(Key.TAKE_WORD.stroke())) {
      boolean isOurs = !shown.isEmpty() || isStrayTab(key);
      take(Words.first(shown));
      return isOurs;
    } else if (!hasOffer()) {
      return false;
    } else if (key.equals(takeAllKey()) && !shown.isEmpty()) {
      take(alternatives.isOpen() ? selected() : shown);
    } else if (alternatives.isOpen()) {
      return obeyInList(key);
    } else if (key.equals(Key.ALTERNATIVES.stroke())) {
      openAlternatives(shown.isEmpty() ? 0 : 1);
      draw();
    } else {
      paused = is(key, "ESCAPE"); // not ours alone: on macOS it opens OmegaT's auto-completer
      draw();
      return false;
    }
    return true;
  }

  private boolean obeyInList(KeyStroke key) {
    if (is(key, "ENTER")) {
      take(selected());
    } else if (is(key, "ESCAPE")) {
      alternatives.close();
    } else if (is(key, "UP") || is(key, "DOWN") || key.equals(Key.ALTERNATIVES.stroke())) {
      alternatives.move(is(key, "UP") ? -1 : 1);
    } else {
      return false;
    }
    draw();
    return true;
  }

  /** One Tab too many must not leave a tab character, which nobody sees, in the translation. */
  private boolean isStrayTab(KeyStroke key) {
    return is(key, "TAB")
        && !Core.getEditor().getSettings().isUseTabForAdvance()
        && !completer.entry.getSrcText().contains("\t");
  }

  /** The arrow that points onwards. */
  private KeyStroke takeAllKey() {
    KeyStroke key = Key.TAKE_ALL.stroke();
    return session.directions.target && is(key, "RIGHT") ? KeyStroke.getKeyStroke("LEFT") : key;
  }

  private static boolean is(KeyStroke key, String name) {
    return KeyStroke.getKeyStroke(name).equals(key);
  }

  private void take(String words) {
    if (!words.isEmpty()) {
      Core.getEditor().insertText(words);
      session.countKeys(words.codePointCount(0, words.length()) - 1);
      refresh();
    }
  }
}
