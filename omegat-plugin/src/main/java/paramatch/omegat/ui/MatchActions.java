package paramatch.omegat.ui;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import javax.swing.SwingUtilities;
import org.omegat.core.Core;
import org.omegat.core.data.DataUtils;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Span;
import paramatch.omegat.daemon.Term;
import paramatch.omegat.matches.Lookup;
import paramatch.omegat.matches.Row;
import paramatch.omegat.project.Session;
import paramatch.omegat.review.Review;
import paramatch.omegat.windows.Corrections;

/** What can be done about one match, from the pane or the menu. */
public final class MatchActions implements Explanation.Actions {
  /** Blocks something, or allows it again. */
  private interface Blocking {
    void set(boolean blocked) throws DaemonException;
  }

  private final Session session;
  private final Lookup lookup;
  private final Review review;
  private final Row row;
  private final Corrections.Listener notes;

  public MatchActions(
      Session session, Lookup lookup, Review review, Row row, Corrections.Listener notes) {
    this.session = session;
    this.lookup = lookup;
    this.review = review;
    this.row = row;
    this.notes = notes;
  }

  /** It holds in all of this project's memories, or the next would offer the same paraphrase. */
  @Override
  public void block(Match.Paraphrase step) {
    Set<String> memories = new LinkedHashSet<>(session.view().project.tm);
    memories.add(row.match.memory);
    memories.add(session.scope().job);
    memories.retainAll(session.scope().memories);
    block(
        step.stored,
        step.query,
        true,
        blocked -> {
          for (String memory : memories) {
            session.daemon.blockParaphrase(memory, step.stored, step.query, blocked);
          }
        });
  }

  @Override
  public void block(Match.Repair repair) {
    Term wording =
        new Term(Span.cut(lookup.entry.getSrcText(), repair.querySpan), repair.replacement);
    review.undo(repair);
    block(
        wording.source,
        wording.target,
        true,
        blocked -> {
          session.calls.block(wording, blocked);
          session.reopen();
        });
  }

  @Override
  public void undo(Match.Repair repair) {
    review.undo(repair);
    lookup.undo(row.match, repair);
  }

  @Override
  public void edit() {
    corrections().ifPresent(Corrections::edit);
  }

  @Override
  public void delete() {
    corrections().ifPresent(Corrections::delete);
  }

  @Override
  public void useStored() {
    useStored(row);
  }

  public static void useStored(Row row) {
    if (DataUtils.isFromMTMemory(row.shown)) {
      Core.getEditor().replaceEditTextAndMark(row.storedTarget(), "TM:[tm/mt]");
    } else {
      Core.getEditor().replaceEditText(row.storedTarget(), "TM:[generic]");
    }
  }

  private Optional<Corrections> corrections() {
    Match match = row.match;
    if (match == null || match.isOmegats()) {
      Dialogs.tell(Messages.get("unit.omegats"));
      return Optional.empty();
    }
    return Optional.of(
        new Corrections(session, match.memory, match.id, match.source, match.target, notes));
  }

  private void block(String from, String to, boolean blocked, Blocking blocking) {
    Dialogs.inBackground(
        () -> {
          blocking.set(blocked);
          String done = blocked ? Messages.get("block.done", from, to) : Messages.get("undo.done");
          SwingUtilities.invokeLater(
              () -> notes.accept(done, blocked ? () -> block(from, to, false, blocking) : null));
        });
  }
}
