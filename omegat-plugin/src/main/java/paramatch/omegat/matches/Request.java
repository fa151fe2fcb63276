package paramatch.omegat.matches;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.glossary.GlossaryEntry;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Query;
import paramatch.omegat.project.Session;

/** Asks the daemon for one segment's matches, on OmegaT's terms. */
final class Request {
  private static final int MOST_TERMS = 300;

  private Request() {}

  static List<Row> rows(Session session, SourceTextEntry entry) throws DaemonException {
    session.catchUp();
    int threshold = Settings.threshold();
    Query query = new Query();
    query.memories = session.searchable();
    query.text = entry.getSrcText();
    query.context = Context.of(entry.getKey());
    query.limit = 2 * Merge.ROWS; // some may be repeats, or the segment's own translation
    query.minSimilarity = Math.max(0, Math.min(100, threshold)) / 100.0;
    query.repair = Settings.Switch.REPAIR.isOn();

    String own = session.project.getTranslationInfo(entry).translation;

    List<Row> rows = new ArrayList<>();
    for (Match match : matches(session, query)) {
      boolean isItself =
          match.memory.equals(session.names.translations)
              && match.source.equals(query.text)
              && match.target.equals(own);
      if (!isItself && match.score >= threshold) {
        rows.add(Rows.of(match, query.text, session));
      }
    }
    return rows;
  }

  /** To swap one term for another, repair needs the stored source's terms too. */
  private static List<Match> matches(Session session, Query query) throws DaemonException {
    List<GlossaryEntry> glossary =
        query.repair ? Core.getGlossaryManager().getLocalEntries() : List.of();
    query.glossary = terms(glossary, query.text);
    List<Match> matches = session.daemon.match(query);
    if (query.glossary.isEmpty()) {
      return matches;
    }
    String sources = matches.stream().map(match -> match.source).collect(Collectors.joining("\n"));
    List<Map<String, String>> more = terms(glossary, query.text + "\n" + sources);
    if (more.equals(query.glossary)) {
      return matches;
    }
    query.glossary = more;
    return session.daemon.match(query);
  }

  /** All of a small glossary; of a big one, the terms that the text holds. Priority first. */
  static List<Map<String, String>> terms(List<GlossaryEntry> glossary, String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return glossary.stream()
        .filter(term -> !term.getSrcText().isBlank() && !term.getLocText().isBlank())
        .filter(
            term ->
                glossary.size() <= MOST_TERMS
                    || lower.contains(term.getSrcText().toLowerCase(Locale.ROOT)))
        .sorted(Comparator.comparing(term -> !term.getPriority()))
        .limit(MOST_TERMS)
        .map(term -> Map.of("source", term.getSrcText(), "target", term.getLocText()))
        .collect(Collectors.toList());
  }
}
