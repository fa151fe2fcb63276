package paramatch.omegat.windows;

import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.text.DecimalFormat;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JCheckBox;
import javax.swing.JDialog;
import javax.swing.JFormattedTextField;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.data.IProject;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.statistics.StatCount;
import org.omegat.util.Preferences;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.Quote;
import paramatch.omegat.daemon.Scope;
import paramatch.omegat.project.Session;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.FileDialogs;
import paramatch.omegat.ui.Table;
import paramatch.omegat.ui.Widgets;
import paramatch.omegat.ui.Work;

/** Counts the open project against the memories that the editor uses. The daemon does the sums. */
public final class QuoteWindow {
  private static final String RATES = "paramatch_rates";

  private final Session session;
  private final Work work;
  private final Table<Quote.Line> table = new Table<>("paramatch.quote");
  private final JFormattedTextField wordPrice =
      new JFormattedTextField(new DecimalFormat("0.00##"));
  private final JTextField currency = new JTextField(4);
  private final JCheckBox untranslatedOnly = Widgets.named(new JCheckBox(), "quote.untranslated");
  private final JCheckBox fuzzyRepetitions =
      Widgets.named(new JCheckBox(), "quote.fuzzyRepetitions");
  private final JTextArea notes = Widgets.textArea("", 3, false);
  private final Quote.Rates rates = Quote.Rates.fromJson(Preferences.getPreference(RATES));
  private Quote quote;

  public static void open(Session session) {
    Core.getEditor().commitAndLeave();
    new QuoteWindow(session);
  }

  private QuoteWindow(Session session) {
    this.session = session;
    work = new Work(session.daemon);
    table
        .column("column.band", 150, line -> line.band)
        .figures("column.segments", 90, line -> Messages.get("figure", line.segments))
        .figures("column.words", 90, line -> Messages.get("figure", line.words))
        .column("column.rate", 90, Double.class, line -> line.percent, this::setPercent)
        .figures(
            "column.weighted", 120, line -> Messages.get("figure.weighted", line.weightedWords))
        .figures(
            "column.price",
            100,
            line -> rates.wordPrice == 0 ? "" : Messages.get("figure.price", line.price));
    wordPrice.setColumns(6);
    wordPrice.setValue(rates.wordPrice);
    wordPrice.addPropertyChangeListener("value", changed -> price(null));
    wordPrice.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusGained(FocusEvent gained) {
            SwingUtilities.invokeLater(wordPrice::selectAll);
          }
        });
    currency.setText(rates.currency);
    currency.getDocument().addUndoableEditListener(typed -> price(null));
    untranslatedOnly.addActionListener(ticked -> count());
    fuzzyRepetitions.addActionListener(ticked -> count());
    notes.setEditable(false);
    notes.setFocusable(false);
    notes.setName("paramatch.quoteNotes");
    JPanel top =
        Widgets.stack(
            Widgets.row(
                Widgets.label("quote.wordPrice", wordPrice),
                wordPrice,
                Widgets.label("quote.currency", currency),
                currency),
            Widgets.row(untranslatedOnly, fuzzyRepetitions),
            null);
    JPanel buttons =
        Widgets.row(
            Widgets.button("quote.savePage", () -> save(List.of(".html"))),
            Widgets.button("quote.saveSheet", () -> save(List.of(".xlsx", ".csv"))));
    JPanel content =
        Widgets.stack(
            top,
            Widgets.stack(null, table.scroller, new JScrollPane(notes)),
            Widgets.stack(buttons, work.panel, null));
    JDialog window =
        Widgets.window(
            Dialogs.mainWindow(),
            Messages.get("quote.title", session.view().project.name),
            content,
            720,
            560);
    Widgets.onClosed(window, work::cancel);
    count();
    window.setModal(true);
    window.setVisible(true);
  }

  private void count() {
    boolean untranslated = untranslatedOnly.isSelected();
    boolean fuzzy = fuzzyRepetitions.isSelected();
    work.run(
        daemon -> {
          session.catchUp();
          List<String> memories = daemon.project(session.folder).readTmFolder().searched;
          return daemon.quote(
              new Scope(memories, null, session.scope().languages), files(), untranslated, fuzzy);
        },
        counted -> {
          quote = counted;
          price(null);
        });
  }

  private List<Quote.JobFile> files() {
    List<Quote.JobFile> files = new ArrayList<>();
    for (IProject.FileInfo file : session.project.getProjectFiles()) {
      Quote.JobFile counted = new Quote.JobFile();
      counted.name = file.filePath;
      for (SourceTextEntry entry : file.entries) {
        StatCount count = new StatCount(entry);
        Quote.Segment segment = new Quote.Segment();
        segment.text = entry.getSrcText();
        segment.context = Context.of(entry.getKey());
        segment.translated = session.project.getTranslationInfo(entry).isTranslated();
        segment.words = count.words;
        segment.characters = count.charsWithoutSpaces;
        counted.segments.add(segment);
      }
      files.add(counted);
    }
    return files;
  }

  private void setPercent(Quote.Line line, Object percent) {
    if (percent != null) {
      rates.percents.put(line.band, (Double) percent);
      price(null);
    }
  }

  private void save(List<String> endings) {
    String path =
        quote == null
            ? null
            : FileDialogs.save(
                "quote.saveTitle",
                Messages.get("quote.file", session.view().project.name),
                endings);
    if (path != null) {
      price(path);
    }
  }

  /** Saves it too, unless the path is null. */
  private void price(String path) {
    if (quote == null) {
      return;
    }
    rates.wordPrice = ((Number) wordPrice.getValue()).doubleValue();
    rates.currency = currency.getText().strip();
    Quote counted = quote;
    String wanted = rates.toJson();
    work.run(
        daemon -> daemon.price(counted, Quote.Rates.fromJson(wanted), path),
        priced -> {
          Preferences.setPreference(RATES, wanted);
          show(priced);
          if (path != null) {
            work.say(Messages.get("files.saved", path));
          }
        });
  }

  private void show(Quote priced) {
    List<Quote.Line> lines = new ArrayList<>(priced.job.lines);
    lines.add(priced.job.total);
    table.show(lines);
    String searched =
        priced.memories.isEmpty()
            ? Messages.get("quote.noMemory")
            : Messages.get("quote.memories", String.join(", ", priced.memories));
    notes.setText(searched + "\n" + String.join("\n", priced.notes));
    Quote.Line total = priced.job.total;
    work.say(
        Messages.get(
            rates.wordPrice == 0 ? "quote.words" : "quote.total",
            total.words,
            total.weightedWords,
            total.price,
            rates.currency));
  }
}
