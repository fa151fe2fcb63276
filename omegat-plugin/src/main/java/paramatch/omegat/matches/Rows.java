package paramatch.omegat.matches;

import java.io.File;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.omegat.core.Core;
import org.omegat.core.matching.FuzzyMatcher;
import org.omegat.core.matching.NearString;
import org.omegat.tokenizer.ITokenizer;
import org.omegat.util.Preferences;
import org.omegat.util.TMXProp;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Match;
import paramatch.omegat.project.Origins;
import paramatch.omegat.project.Session;

/** Turns the daemon's matches into entries of OmegaT's pane. */
final class Rows {
  private static final int PARAPHRASES_NAMED = 3;

  private Rows() {}

  static Row of(Match match, String query, Session session) {
    boolean isOwn = Origins.isOwn(session, match.memory, match.source, match.target);
    List<TMXProp> properties = new ArrayList<>();
    properties.add(new TMXProp("sourceLanguage", or(match.sourceLang, session.sourceLang)));
    properties.add(new TMXProp("targetLanguage", or(match.targetLang, session.targetLang)));
    if (match.properties != null) {
      match.properties.forEach((name, value) -> properties.add(new TMXProp(name, joined(value))));
    }
    // OmegaT reads the file to mark text from tm/mt, and to go to a segment of the project.
    NearString shown =
        shown(
            match, query, session, isOwn, isOwn ? "" : or(match.origin, match.memory), properties);
    return new Row(
        shown,
        match,
        Origins.describe(session, match.memory, match.origin, match.source, match.target));
  }

  /** A match that OmegaT found and the daemon judged. All else about it is as OmegaT has it. */
  static Row of(Match match, NearString found, String query, Session session) {
    boolean isOwn = found.comesFrom == NearString.MATCH_SOURCE.MEMORY;
    match.unfinished = found.fuzzyMark;
    match.createdBy = found.creator;
    match.created = date(found.creationDate);
    match.changedBy = found.changer;
    match.changed = date(found.changedDate);
    NearString shown = shown(match, query, session, isOwn, found.projs[0], found.props);
    shown.key = found.key;
    String own = session.project.isOrphaned(match.source) ? "origin.orphan" : "origin.project";
    return new Row(
        shown, match, isOwn ? Messages.get(own) : Origins.shortPath(session, found.projs[0]));
  }

  /** Empty if it has none. */
  static String property(NearString near, String name) {
    return Optional.ofNullable(near.props).stream()
        .flatMap(List::stream)
        .filter(one -> name.equals(one.getType()))
        .map(TMXProp::getValue)
        .findAny()
        .orElse("");
  }

  private static NearString shown(
      Match match,
      String query,
      Session session,
      boolean isOwn,
      String file,
      List<TMXProp> properties) {
    String source = wouldRenumber(match, query) ? query : match.source;
    ITokenizer tokenizer = session.project.getSourceTokenizer();
    byte[] colours =
        FuzzyMatcher.buildSimilarityData(
            tokenizer.tokenizeVerbatim(query.toLowerCase(Locale.ROOT)),
            tokenizer.tokenizeVerbatim(source.toLowerCase(Locale.ROOT)));
    return new NearString(
        null,
        source,
        match.suggestion,
        isOwn ? NearString.MATCH_SOURCE.MEMORY : NearString.MATCH_SOURCE.TM,
        match.unfinished,
        match.score,
        match.plainScore,
        match.plainScore,
        colours,
        file,
        match.createdBy,
        millis(match.created),
        match.changedBy,
        millis(match.changed),
        // Only the template prints them, and it would expand what they hold.
        Stream.ofNullable(properties)
            .flatMap(List::stream)
            .map(one -> new TMXProp(one.getType(), Literal.maskTarget(one.getValue())))
            .collect(Collectors.toList()));
  }

  private static String date(long millis) {
    return millis > 0 ? Instant.ofEpochMilli(millis).toString() : null;
  }

  /** A property that a file repeats comes as a list. */
  private static String joined(Object value) {
    return value instanceof List
        ? ((List<?>) value).stream().map(String::valueOf).collect(Collectors.joining(", "))
        : String.valueOf(value);
  }

  /**
   * On inserting a match, OmegaT may swap the stored source's numbers for the segment's. Done to a
   * repaired text that would undo the repair, so such a row shows the segment as its source.
   */
  private static boolean wouldRenumber(Match match, String query) {
    return match.isRepaired()
        && Preferences.isPreference(Preferences.CONVERT_NUMBERS)
        && !Core.getMatcher()
            .substituteNumbers(query, match.source, match.suggestion)
            .equals(match.suggestion);
  }

  /** What the pane prints after the scores, where OmegaT would print a file's path. */
  static String label(Match match, String origin) {
    List<String> parts = new ArrayList<>();

    if (match.unfinished) {
      parts.add(Messages.get("label.unfinished"));
    }
    if (!match.paraphrases.isEmpty()) {
      String pairs =
          match.paraphrases.stream()
              .map(step -> Messages.get("change", step.stored, step.query))
              .distinct()
              .limit(PARAPHRASES_NAMED)
              .collect(Collectors.joining(", "));
      parts.add(Messages.get("label.paraphrase", pairs));
    }
    parts.add(origin);
    // OmegaT may cut the label as it would a path.
    return String.join(" · ", parts).replace(File.separatorChar, '›');
  }

  static long millis(String date) {
    try {
      return date == null ? 0 : Instant.parse(date).toEpochMilli();
    } catch (DateTimeParseException unknown) {
      return 0;
    }
  }

  private static String or(String value, String otherwise) {
    return value == null ? otherwise : value;
  }
}
