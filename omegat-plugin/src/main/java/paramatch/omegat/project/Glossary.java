package paramatch.omegat.project;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.glossary.GlossaryEntry;
import paramatch.omegat.daemon.Term;

/** The terms of OmegaT's glossaries that are worth sending with a request. Priority first. */
public final class Glossary {
  private static final int MOST_TERMS = 300;

  private Glossary() {}

  /** Those that OmegaT's Glossary pane shows for the segment. */
  public static List<Term> termsIn(SourceTextEntry entry) {
    return terms(Core.getGlossaryManager().searchSourceMatches(entry).stream());
  }

  public static List<Term> termsIn(List<SourceTextEntry> entries) {
    return entries.stream()
        .flatMap(entry -> termsIn(entry).stream())
        .distinct()
        .collect(Collectors.toList());
  }

  /** All of a small glossary; of a big one, the terms that the text holds. */
  public static List<Term> termsFor(String text) {
    return termsFor(Core.getGlossaryManager().getLocalEntries(), text);
  }

  static List<Term> termsFor(List<GlossaryEntry> glossary, String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return terms(
        glossary.stream()
            .filter(
                term ->
                    glossary.size() <= MOST_TERMS
                        || lower.contains(term.getSrcText().toLowerCase(Locale.ROOT))));
  }

  /** OmegaT joins the translations of one term into one entry. */
  private static List<Term> terms(Stream<GlossaryEntry> entries) {
    return entries
        .sorted(Comparator.comparing(entry -> !entry.getPriority()))
        .flatMap(
            entry ->
                Arrays.stream(entry.getLocTerms(true))
                    .map(target -> new Term(entry.getSrcText(), target)))
        .filter(term -> !term.source.isBlank() && !term.target.isBlank())
        .limit(MOST_TERMS)
        .collect(Collectors.toList());
  }
}
