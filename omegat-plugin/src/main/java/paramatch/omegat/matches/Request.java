package paramatch.omegat.matches;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.matching.NearString;
import org.omegat.util.Preferences;
import paramatch.omegat.Settings;
import paramatch.omegat.daemon.Context;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.daemon.Query;
import paramatch.omegat.daemon.Term;
import paramatch.omegat.project.Glossary;
import paramatch.omegat.project.Session;

/** Asks the daemon for one segment's matches, on OmegaT's terms. */
final class Request {
  /** As many as Ctrl+1 to Ctrl+5 reach. */
  private static final int ROWS = 5;

  private static final int MOST_OTHERS = 10;
  private static final Pattern PENALTY = Pattern.compile("penalty-0*(\\d{1,3})");

  private Request() {}

  /** The daemon's matches and OmegaT's, in the daemon's order. */
  static List<Row> rows(Session session, SourceTextEntry entry, List<NearString> omegats)
      throws DaemonException {
    Session.View view = session.view();
    int threshold = Settings.threshold();
    Query query = new Query();
    query.memories = view.scope.memories;
    query.languages = view.scope.languages;
    query.job = view.scope.job;
    query.text = entry.getSrcText();
    query.context = Context.of(entry.getKey());
    query.limit = ROWS + 1; // one may be the segment's own translation
    query.minSimilarity = Math.max(0, Math.min(100, threshold)) / 100.0;
    query.repair = Settings.Repair.chosen().value;
    query.blocked = view.project.blocked;
    query.others = omegats.stream().map(Request::other).collect(Collectors.toList());

    String own = session.project.getTranslationInfo(entry).translation;
    List<Row> rows = new ArrayList<>();
    for (Match match : matches(session, query)) {
      boolean isItself =
          match.memory.equals(query.job)
              && match.source.equals(query.text)
              && match.target.equals(own);
      if (match.isOmegats()) {
        rows.add(Rows.of(match, omegats.get((int) match.id), query.text, session));
      } else if (!isItself && match.score >= threshold) {
        rows.add(Rows.of(match, query.text, session));
      }
    }
    return rows.subList(0, Math.min(ROWS, rows.size()));
  }

  /** OmegaT's third score counts spaces, and lets unrelated sentences through. */
  static List<NearString> worthSending(List<NearString> omegats, String query) {
    return omegats.stream()
        .filter(near -> !near.translation.isBlank() && !near.source.isBlank())
        .filter(
            near ->
                Math.max(near.scores[0].score, near.scores[0].scoreNoStem) >= Settings.threshold()
                    || near.source.equals(query))
        .limit(MOST_OTHERS)
        .collect(Collectors.toList());
  }

  /** OmegaT does not say what penalty it gave, so it is found again as OmegaT finds it. */
  private static Query.Other other(NearString near) {
    Query.Other other = new Query.Other();
    other.source = near.source;
    other.target = near.translation;
    Matcher inPath = PENALTY.matcher(near.projs[0]);
    int penalty = inPath.find() ? Integer.parseInt(inPath.group(1)) : 0;
    if (Rows.property(near, "foreignMatch").equals("true")) {
      penalty +=
          Preferences.getPreferenceDefault(
              Preferences.PENALTY_FOR_FOREIGN_MATCHES,
              Preferences.PENALTY_FOR_FOREIGN_MATCHES_DEFAULT);
    }
    other.penalty = Math.min(100, penalty);
    return other;
  }

  /** To swap one term for another, repair needs the stored source's terms too. */
  private static List<Match> matches(Session session, Query query) throws DaemonException {
    boolean usesTerms = query.repair.equals(true);
    query.glossary = usesTerms ? Glossary.termsFor(query.text) : List.of();
    List<Match> matches = session.daemon.match(query);
    if (query.glossary.isEmpty()) {
      return matches;
    }
    String sources = matches.stream().map(match -> match.source).collect(Collectors.joining("\n"));
    List<Term> more = Glossary.termsFor(query.text + "\n" + sources);
    if (more.equals(query.glossary)) {
      return matches;
    }
    query.glossary = more;
    return session.daemon.match(query);
  }
}
