package paramatch.omegat.daemon;

import static paramatch.omegat.daemon.Calls.as;
import static paramatch.omegat.daemon.Calls.list;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The daemon's methods for managing memories and correcting their units. */
public final class MemoryCalls {
  /** What an import, a merge or the following of files brought. */
  public static final class Intake {
    public long added;
    public List<String> warnings = List.of();

    /** Only of a merge. */
    public String undo;
  }

  /** Units, the newest first. `next` asks for the next page, and is null on the last. */
  public static final class Page {
    public List<Unit> units;
    public Long next;
  }

  /** A term to replace in the translations. */
  public static final class TermChange {
    public String old;
    public String replacement;
    public String whereSource;
    public boolean wholeWords;
    public boolean matchCase;

    public List<Object> parts() {
      return List.of(old, replacement, whereSource, wholeWords, matchCase);
    }
  }

  /** What replacing a term would change. */
  public static final class Preview {
    public long total;
    public List<Rewording> changes;
    long upTo;
  }

  /** One unit of a preview. */
  public static final class Rewording {
    public long id;
    public String source;
    public String target;
    public String reworded;
  }

  /** What a clean-up found, the worst first. */
  public static final class Problems {
    public List<Fault> faults;
    public List<Conflict> conflicts;
  }

  /** A unit in which `check` finds something. */
  public static final class Fault {
    public Unit unit;
    public List<Finding> findings;
  }

  /** Several translations of one source. */
  public static final class Conflict {
    public List<Unit> units;
  }

  /** The policy of the automatic backups. */
  public static final class Backups {
    public boolean enabled;
    public String folder;
  }

  private final Calls calls;

  MemoryCalls(Calls calls) {
    this.calls = calls;
  }

  public List<MemoryInfo> all() throws DaemonException {
    return list(MemoryInfo.class, "memories", calls.quick("memory.list"));
  }

  /** Makes it if it is new. A penalty that is null stays as it is. */
  public void open(String name, String sourceLang, String targetLang, Integer penalty)
      throws DaemonException {
    calls.slow(
        "memory.open",
        "name",
        name,
        "source_lang",
        sourceLang,
        "target_lang",
        targetLang,
        "penalty",
        penalty);
  }

  public MemoryInfo load(String memory) throws DaemonException {
    return as(MemoryInfo.class, calls.slow("memory.load", "memory", memory));
  }

  public void rename(String memory, String name) throws DaemonException {
    calls.slow("memory.rename", "memory", memory, "name", name);
  }

  public void delete(String memory) throws DaemonException {
    calls.slow("memory.delete", "memory", memory);
  }

  public Intake importFile(String memory, String path) throws DaemonException {
    return as(Intake.class, calls.slow("memory.import", "memory", memory, "path", path));
  }

  public Intake follow(String memory, List<String> paths) throws DaemonException {
    return as(Intake.class, calls.slow("memory.follow", "memory", memory, "paths", paths));
  }

  public Intake merge(String memory, String into) throws DaemonException {
    return as(Intake.class, calls.slow("memory.merge", "memory", memory, "into", into));
  }

  public void export(String memory, String path) throws DaemonException {
    calls.slow("memory.export", "memory", memory, "path", path);
  }

  public void backUp(String memory, String path) throws DaemonException {
    calls.slow("memory.backup", "memory", memory, "path", path);
  }

  public void restore(String path, String name) throws DaemonException {
    calls.slow("memory.restore", "path", path, "name", name);
  }

  /** Returns how many came back. */
  public int restoreProjects(String path) throws DaemonException {
    return as(JsonObject.class, calls.slow("project.restore", "path", path))
        .get("projects")
        .getAsInt();
  }

  /** The path of the newest automatic backup, of any memory. */
  public Optional<String> newestBackup() throws DaemonException {
    return list(JsonObject.class, "backups", calls.quick("memory.backups")).stream()
        .map(backup -> backup.get("path").getAsString())
        .findFirst();
  }

  /** Changes what is not null. */
  public Backups automaticBackups(Boolean enabled, String folder) throws DaemonException {
    return as(Backups.class, calls.quick("server.backups", "enabled", enabled, "folder", folder));
  }

  /** `field` is one that `memory.browse` filters by. */
  public Page browse(String memory, String field, String words, Long before, int limit)
      throws DaemonException {
    String wanted = words.isBlank() ? null : words;
    return as(
        Page.class,
        calls.slow(
            "memory.browse", "memory", memory, field, wanted, "before", before, "limit", limit));
  }

  /** Returns its new id. */
  public long replace(String memory, long id, Unit unit) throws DaemonException {
    return calls
        .slow("memory.replace", "memory", memory, "id", id, "unit", unit)
        .getAsJsonObject()
        .get("id")
        .getAsLong();
  }

  /** Returns what undoes it. */
  public String remove(String memory, List<Long> ids) throws DaemonException {
    return undoOf(calls.slow("memory.remove", "memory", memory, "ids", ids, "undoable", true));
  }

  public Preview preview(String memory, TermChange change) throws DaemonException {
    return as(Preview.class, calls.slow("memory.preview_term", parameters(memory, change)));
  }

  /** Changes no unit that is newer than the preview. Returns what undoes it. */
  public String replaceTerm(String memory, TermChange change, Preview seen, List<Long> skip)
      throws DaemonException {
    return undoOf(
        calls.slow(
            "memory.replace_term", parameters(memory, change, "up_to", seen.upTo, "skip", skip)));
  }

  public void undo(String memory, String undo) throws DaemonException {
    calls.slow("memory.undo", "memory", memory, "undo", undo);
  }

  public void forgetUndo(String memory, String undo) throws DaemonException {
    calls.quick("memory.forget_undo", "memory", memory, "undo", List.of(undo));
  }

  public Problems cleanUp(String memory, int limit) throws DaemonException {
    return as(Problems.class, calls.slow("memory.clean_up", "memory", memory, "limit", limit));
  }

  private static Object[] parameters(String memory, TermChange change, Object... more) {
    Object[] own = {
      "memory",
      memory,
      "old",
      change.old,
      "new",
      change.replacement,
      "where_source",
      change.whereSource,
      "whole_words",
      change.wholeWords,
      "match_case",
      change.matchCase
    };
    return Stream.concat(Arrays.stream(own), Arrays.stream(more)).toArray();
  }

  private static String undoOf(JsonElement result) {
    return result.getAsJsonObject().get("undo").getAsString();
  }
}
