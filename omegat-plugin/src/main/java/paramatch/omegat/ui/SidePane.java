package paramatch.omegat.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.main.DockableScrollPane;
import org.omegat.gui.main.MainWindowUI;
import org.omegat.util.StaticUtils;
import org.omegat.util.gui.StaticUIUtils;
import org.omegat.util.gui.UIDesignManager;
import paramatch.omegat.Key;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.daemon.Fragment;
import paramatch.omegat.editor.Editor;
import paramatch.omegat.matches.Lookup;
import paramatch.omegat.matches.Row;
import paramatch.omegat.project.Session;
import paramatch.omegat.review.Checks;
import paramatch.omegat.review.Review;

/**
 * The dockable pane: the state in its title; below, the selected match explained, and fragments.
 */
public final class SidePane {
  private static final String KEY = "PARAMATCH";
  private static final int GOOD_MATCH = 75;
  private static final int USEFUL_MATCH = 50;
  private static final int KEYS_TO_LEARN_IT = 300;
  private static final int FINDINGS_SHOWN = 3;
  private static final int WARNINGS_SHOWN = 5;

  private final PageView view = new PageView("paramatch.pane");
  private final DockableScrollPane dockable =
      new DockableScrollPane(KEY, Messages.get("name"), view.pane, true);

  /** What the last click did, and its undoing. They are shown until the next segment. */
  private String note;

  private Runnable undo;
  private Lookup noted;
  private Editor editor;
  private Review review;
  private Checks checks;
  private List<String> dismissed = List.of();
  private Runnable redraw = () -> {};

  /** Must run before OmegaT restores its layout, which names this pane. */
  public void install() {
    view.pane.setFocusable(false); // a click on a link leaves the caret in the editor
    Widgets.onFocusLost(view.pane, () -> view.pane.setFocusable(false));
    Widgets.onKey(view.pane, "ESCAPE", this::leave);
    Widgets.onKey(
        view.pane,
        "ENTER",
        () -> {
          leave();
          view.followLink();
        });
    showState(Messages.get("state.off"));
    Core.getMainWindow().getDesktop().registerDockable(dockable);
    Layout.placeBelowEditor(Path.of(StaticUtils.getConfigDir(), MainWindowUI.UI_LAYOUT_FILE), KEY);
  }

  public void connect(Editor newEditor, Review newReview, Checks newChecks) {
    editor = newEditor;
    review = newReview;
    checks = newChecks;
  }

  /** Shows the pane, and gives it the keyboard until Esc is pressed or a link is followed. */
  public void enter() {
    // Restoring the window, or a project's own layout, leaves the pane out.
    UIDesignManager.ensureDockablesVisible(Core.getMainWindow().getDesktop());
    StaticUIUtils.requestVisible(dockable);
    view.pane.setFocusable(true);
    view.pane.requestFocus();
    view.selectFirstLink();
  }

  private void leave() {
    view.pane.setFocusable(false);
    Dialogs.mainWindow().toFront(); // the pane may float
    Core.getEditor().requestFocus();
  }

  public void showState(String state) {
    dockable.setName(Messages.get("title", state));
  }

  /** With no session. The action, if any, starts the daemon. */
  public void showNotice(String notice, Runnable start) {
    Page page = view.newPage().text(notice);
    if (start != null) {
      page.text("  ").link(Messages.get("notice.start"), start).text(" ");
    }
    view.show(page.endLine());
  }

  /** The lookup and the row may be null. */
  public void show(Session session, Lookup lookup, Row row, List<String> daemonWarnings) {
    redraw = () -> show(session, lookup, row, daemonWarnings);
    Page page = view.newPage();
    Session.View state = session.view();
    warnings(
        page,
        Stream.concat(state.warnings.stream(), daemonWarnings.stream())
            .collect(Collectors.toList()));
    if (state.project != null && !state.project.asked) {
      ClientQuestion.write(page, session, state.project);
    }
    findings(page, session);
    if (lookup != null) {
      notes(page, lookup);
      boolean offersFragments = lookup.bestScore() < GOOD_MATCH && !lookup.fragments().isEmpty();
      boolean leadsWithFragments = offersFragments && lookup.bestScore() < USEFUL_MATCH;
      if (leadsWithFragments) {
        fragments(page, lookup.fragments());
      }
      if (row != null && row.match != null) {
        new Explanation(
                page,
                row.match,
                lookup.entry.getSrcText(),
                session.directions,
                actions(session, lookup, row))
            .write(row.origin);
      } else if (lookup.isAnswered() && !offersFragments) {
        String none = state.isPreparing ? "explain.noneYet" : "explain.none";
        page.faint(Messages.get(row == null ? none : "explain.omegats")).endLine();
      }
      if (offersFragments && !leadsWithFragments) {
        fragments(page, lookup.fragments());
      }
    }
    if (state.project != null && Settings.Switch.COMPLETE.isOn()) {
      keys(page, state.project.keysSaved);
    }
    view.show(page);
  }

  public MatchActions actions(Session session, Lookup lookup, Row row) {
    return new MatchActions(
        session,
        lookup,
        review,
        row,
        (done, undoing) -> {
          noted = lookup;
          note = done;
          undo = undoing;
          lookup.ask();
        });
  }

  private static void keys(Page page, long saved) {
    if (saved < KEYS_TO_LEARN_IT) {
      Object[] names =
          Stream.of(Key.TAKE_WORD, Key.TAKE_ALL, Key.ALTERNATIVES)
              .map(key -> KeyField.name(key.stroke()))
              .toArray();
      page.faint(Messages.get("keys.hint", names)).endLine();
    }
    if (saved > 0 && Settings.Switch.KEYS_SAVED.isOn()) {
      page.faint(Messages.get("keys.saved", saved)).endLine();
    }
  }

  /** Of the segment just left. */
  private void findings(Page page, Session session) {
    SourceTextEntry entry = checks.entry();
    for (Finding finding :
        checks.findings().subList(0, Math.min(FINDINGS_SHOWN, checks.findings().size()))) {
      page.link(
          Messages.get("check.segment", entry.entryNum()),
          () -> Core.getEditor().gotoEntry(entry.entryNum()));
      page.text(" ").washed(finding.message, Page.Wash.TO_EDIT).text("  ");
      page.link(Messages.get("warning.dismiss"), () -> checks.dismiss(session, entry, finding))
          .text(" ")
          .endLine();
    }
  }

  private void warnings(Page page, List<String> warnings) {
    if (warnings.isEmpty() || dismissed.containsAll(warnings)) {
      return;
    }
    warnings.stream()
        .limit(WARNINGS_SHOWN)
        .forEach(warning -> page.washed(warning, Page.Wash.TO_EDIT).endLine());
    if (warnings.size() > WARNINGS_SHOWN) {
      page.text(Messages.get("warning.more", warnings.size() - WARNINGS_SHOWN) + "  ");
    }
    Runnable dismiss =
        () -> {
          dismissed = warnings;
          redraw.run();
        };
    page.link(Messages.get("warning.dismiss"), dismiss).endLine();
  }

  private void notes(Page page, Lookup lookup) {
    if (lookup.failure() != null) {
      page.washed(lookup.failure(), Page.Wash.TO_EDIT).endLine();
    }
    if (noted == lookup && note != null) {
      page.note(note, undo);
    }
  }

  private void fragments(Page page, List<Fragment> fragments) {
    Map<String, List<Fragment>> byKind = new LinkedHashMap<>();
    fragments.forEach(one -> byKind.computeIfAbsent(one.kind, kind -> new ArrayList<>()).add(one));
    byKind.forEach(
        (kind, found) -> {
          page.bold(Messages.get("fragments.heading", Messages.term("fragment.", kind)));
          for (Fragment fragment : found) {
            page.faint(fragment == found.get(0) ? " " : "  |  ");
            page.text(Page.isolated(fragment.source) + " → ");
            page.link(Page.isolated(fragment.target), () -> editor.insertWords(fragment.target));
          }
          page.endLine();
        });
  }
}
