package paramatch.omegat.project;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.omegat.core.data.IProject;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.data.TMXEntry;
import paramatch.omegat.Messages;

/** Where a unit came from, in the translator's terms. */
public final class Origins {
  private Origins() {}

  /** Whether the open project itself holds the unit, as it stands. */
  public static boolean isOwn(Session session, String memory, String source, String target) {
    return memory.equals(session.scope().job) && holds(session.project, source, target);
  }

  /** The segment that has this translation, or null. */
  public static SourceTextEntry segmentOf(IProject project, String source, String target) {
    return project.getAllEntries().stream()
        .filter(entry -> entry.getSrcText().equals(source))
        .filter(entry -> target.equals(project.getTranslationInfo(entry).translation))
        .findFirst()
        .orElse(null);
  }

  /** The origin may be null. */
  public static String describe(
      Session session, String memory, String origin, String source, String target) {
    if (isOwn(session, memory, source, target)) {
      return Messages.get(session.project.isOrphaned(source) ? "origin.orphan" : "origin.project");
    }
    if (origin == null || document(origin).startsWith(memory + ".")) {
      return memory;
    }
    return session.view().project.tm.contains(memory)
        ? shortPath(session, origin)
        : memory + " · " + document(origin);
  }

  /** A file's path from tm/ on, if it is there. */
  public static String shortPath(Session session, String file) {
    String prefix =
        new File(session.project.getProjectProperties().getTMRoot()).getAbsolutePath()
            + File.separator;
    return file.startsWith(prefix) ? file.substring(prefix.length()) : document(file);
  }

  /** An imported file's name, or a project and its document. Null stays null. */
  public static String document(String origin) {
    return origin != null && new File(origin).isAbsolute() ? new File(origin).getName() : origin;
  }

  private static boolean holds(IProject project, String source, String target) {
    List<TMXEntry> found = new ArrayList<>();
    Consumer<TMXEntry> look =
        entry -> {
          if (source.equals(entry.source) && target.equals(entry.translation)) {
            found.add(entry);
          }
        };
    project.iterateByDefaultTranslations((text, entry) -> look.accept(entry));
    project.iterateByMultipleTranslations((place, entry) -> look.accept(entry));
    return !found.isEmpty();
  }
}
