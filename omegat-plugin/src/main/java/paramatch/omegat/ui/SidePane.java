package paramatch.omegat.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.gui.main.DockableScrollPane;
import org.omegat.gui.main.MainWindowUI;
import org.omegat.util.StaticUtils;
import org.omegat.util.gui.StaticUIUtils;
import org.omegat.util.gui.UIDesignManager;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Fragment;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.matches.Lookup;
import paramatch.omegat.matches.Row;
import paramatch.omegat.project.Directions;
import paramatch.omegat.project.Session;

/**
 * The dockable pane: the state in its title; below, the selected match explained, and fragments.
 */
public final class SidePane {
  private static final String KEY = "PARAMATCH";
  private static final int GOOD_MATCH = 75;
  private static final int USEFUL_MATCH = 50;
  private static final int WARNINGS_SHOWN = 5;

  private final PageView view = new PageView("paramatch.pane");
  private final DockableScrollPane dockable =
      new DockableScrollPane(KEY, Messages.get("name"), view.pane, true);

  /** What the last click on "block" did. It is shown until the next segment. */
  private String note;

  private Runnable undo;
  private Lookup noted;
  private List<String> dismissed = List.of();
  private Runnable redraw = () -> {};

  /** Must run before OmegaT restores its layout, which names this pane. */
  public void install() {
    view.pane.setFocusable(false); // a click on a link leaves the caret in the editor
    showState(Messages.get("state.off"));
    Core.getMainWindow().getDesktop().registerDockable(dockable);
    Layout.placeBelowEditor(Path.of(StaticUtils.getConfigDir(), MainWindowUI.UI_LAYOUT_FILE), KEY);
  }

  /** Restoring the window, or a project's own layout, leaves the pane out. */
  public void reveal() {
    UIDesignManager.ensureDockablesVisible(Core.getMainWindow().getDesktop());
    StaticUIUtils.requestVisible(dockable);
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
  public void show(Session session, Lookup lookup, Row row) {
    redraw = () -> show(session, lookup, row);
    Page page = view.newPage();
    warnings(page, session.warnings());
    if (lookup != null) {
      notes(page, lookup);
      boolean offersFragments = lookup.bestScore() < GOOD_MATCH && !lookup.fragments().isEmpty();
      boolean leadsWithFragments = offersFragments && lookup.bestScore() < USEFUL_MATCH;
      if (leadsWithFragments) {
        fragments(page, lookup.fragments());
      }
      if (row != null && row.match != null) {
        explain(page, session, lookup, row.match);
      } else if (lookup.isAnswered() && !offersFragments) {
        String none = session.isPreparing() ? "explain.noneYet" : "explain.none";
        page.faint(Messages.get(row == null ? none : "explain.omegats")).endLine();
      }
      if (offersFragments && !leadsWithFragments) {
        fragments(page, lookup.fragments());
      }
    }
    view.show(page);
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
      page.text(note);
      if (undo != null) {
        page.text("  ").link(Messages.get("block.undo"), undo);
      }
      page.endLine();
    }
  }

  private static void fragments(Page page, List<Fragment> fragments) {
    Map<String, List<Fragment>> byKind = new LinkedHashMap<>();
    fragments.forEach(one -> byKind.computeIfAbsent(one.kind, kind -> new ArrayList<>()).add(one));
    byKind.forEach(
        (kind, found) -> {
          page.bold(Messages.get("fragments.heading", Messages.term("fragment.", kind)));
          for (Fragment fragment : found) {
            page.faint(fragment == found.get(0) ? " " : "  |  ");
            page.text(Page.isolated(fragment.source) + " → ");
            page.link(
                Page.isolated(fragment.target), () -> Core.getEditor().insertText(fragment.target));
          }
          page.endLine();
        });
  }

  private void explain(Page page, Session session, Lookup lookup, Match match) {
    Directions directions = session.directions;
    new Explanation(page, match, lookup.entry.getSrcText(), directions)
        .write(
            session.describe(match.memory, match.origin),
            step -> setBlocked(session, lookup, match.memory, step, true),
            () -> Core.getEditor().replaceEditText(match.target, "TM:[generic]"));
  }

  private void setBlocked(
      Session session, Lookup lookup, String memory, Match.Paraphrase step, boolean blocked) {
    Threads.start(
        "block",
        () -> {
          try {
            session.setBlocked(memory, step.stored, step.query, blocked);
            String done = blocked ? Messages.get("block.done", step.stored, step.query) : null;
            note(lookup, done, () -> setBlocked(session, lookup, memory, step, false));
          } catch (DaemonException failure) {
            note(lookup, failure.getMessage(), null);
          }
        });
  }

  private void note(Lookup lookup, String text, Runnable undoing) {
    SwingUtilities.invokeLater(
        () -> {
          noted = lookup;
          note = text;
          undo = undoing;
          lookup.ask();
        });
  }
}
