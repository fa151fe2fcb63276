package paramatch.omegat.editor;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.Element;
import javax.swing.text.StyleConstants;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.editor.EditorController;
import org.omegat.gui.editor.EditorTextArea3;

/** The translation that is open in OmegaT's editor. Used on Swing's thread. */
public final class Editor {
  public final EditorTextArea3 area;
  private final List<Consumer<String>> listeners = new ArrayList<>();

  /** Fails on an OmegaT whose internals differ. */
  public Editor() throws ReflectiveOperationException {
    Field field = EditorController.class.getDeclaredField("editor");
    field.setAccessible(true);
    area = (EditorTextArea3) field.get(Core.getEditor());
    DocumentListener changes =
        new DocumentListener() {
          @Override
          public void insertUpdate(DocumentEvent change) {
            tell(read(change.getOffset(), change.getLength()));
          }

          @Override
          public void removeUpdate(DocumentEvent change) {
            tell("");
          }

          @Override
          public void changedUpdate(DocumentEvent styled) {}
        };
    area.getDocument().addDocumentListener(changes);
    area.addPropertyChangeListener(
        "document",
        next -> {
          ((Document) next.getOldValue()).removeDocumentListener(changes);
          ((Document) next.getNewValue()).addDocumentListener(changes);
        });
  }

  /**
   * The listener gets the text put in, anywhere in the editor. It is called in the middle of the
   * change, so it must leave its work for later.
   */
  public void onChange(Consumer<String> listener) {
    listeners.add(listener);
  }

  /** Null if no segment is open. */
  public SourceTextEntry entry() {
    return text() == null ? null : Core.getEditor().getCurrentEntry();
  }

  /** As it stands, with any direction marks. Null if no segment is open. */
  public String text() {
    boolean isOpen = Core.getProject().isProjectLoaded() && area.getOmDocument() != null;
    return isOpen ? Core.getEditor().getCurrentTranslation() : null;
  }

  /** Counted from the start of the translation, and kept within it. */
  public int selectionStart() {
    return within(area.getSelectionStart());
  }

  public int selectionEnd() {
    return within(area.getSelectionEnd());
  }

  public boolean isCaretAtEnd() {
    return area.getSelectionStart() == area.getSelectionEnd()
        && area.getCaretPosition() == start() + length();
  }

  public void select(int from, int to) {
    area.select(start() + from, start() + to);
  }

  /** Puts words in at the caret, with a space on either side where they would run into others. */
  public void insertWords(String words) {
    String text = text();
    if (text != null) {
      Core.getEditor()
          .insertText(
              Spacing.between(
                  text.substring(0, selectionStart()), words, text.substring(selectionEnd())));
    }
  }

  /** Whether an input method is in the middle of a word. */
  public boolean isComposing() {
    int end = start() + length();
    for (int at = start(); at < end; ) {
      Element run = area.getOmDocument().getCharacterElement(at);
      if (run.getAttributes().isDefined(StyleConstants.ComposedTextAttribute)) {
        return true;
      }
      at = run.getEndOffset();
    }
    return false;
  }

  /** What OmegaT shows between the caret and the end of its paragraph: the segment's marker. */
  public String restOfParagraph() {
    int caret = area.getCaretPosition();
    return read(caret, area.getOmDocument().getParagraphElement(caret).getEndOffset() - 1 - caret);
  }

  private int within(int position) {
    return Math.max(0, Math.min(length(), position - start()));
  }

  /** Another thread closes a project, so the text may be gone since the caller last looked. */
  private int length() {
    String text = text();
    return text == null ? 0 : text.length();
  }

  private int start() {
    return area.getOmDocument().getTranslationStart();
  }

  private String read(int offset, int length) {
    try {
      return area.getDocument().getText(offset, length);
    } catch (BadLocationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private void tell(String inserted) {
    listeners.forEach(listener -> listener.accept(inserted));
  }
}
