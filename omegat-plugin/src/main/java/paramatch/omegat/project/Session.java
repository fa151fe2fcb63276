package paramatch.omegat.project;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.omegat.core.data.IProject;
import org.omegat.core.data.ProjectProperties;
import org.omegat.util.Log;
import paramatch.omegat.Messages;
import paramatch.omegat.Settings;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.MemoryInfo;

/**
 * One open project on one connection: its translations, its tm/ folder and the memories attached to
 * it. A memory is searched only once it is ready, so a big one never holds up the others.
 */
public final class Session {
  /** Called on any thread. */
  public interface Listener {
    /** There is more to search, or less. */
    void memoriesChanged();

    void stateChanged();
  }

  private interface Job {
    List<String> run() throws DaemonException, IOException;
  }

  public final Daemon daemon;
  public final IProject project;
  public final ProjectNames names;
  public final String sourceLang;
  public final String targetLang;
  public final Directions directions;
  public final TmFolder tmFolder;

  private final Listener listener;
  private final ScheduledExecutorService upkeep = Threads.serial("project");
  private final Mirror mirror;
  private final Set<String> ready = new ConcurrentSkipListSet<>();
  private final Set<String> loading = ConcurrentHashMap.newKeySet();
  private final Map<String, List<String>> warnings = new ConcurrentSkipListMap<>();
  private final Map<Integer, Map<String, String>> followed = new HashMap<>();
  private volatile List<String> attached;
  private volatile String importing;
  private volatile boolean scanned;
  private volatile boolean closed;
  private Translations mirrored;

  public Session(Daemon daemon, IProject project, Listener listener) {
    ProjectProperties properties = project.getProjectProperties();
    this.daemon = daemon;
    this.project = project;
    this.listener = listener;
    sourceLang = properties.getSourceLanguage().getLanguage();
    targetLang = properties.getTargetLanguage().getLanguage();
    directions = new Directions(sourceLang, targetLang);
    names = ProjectNames.of(properties.getProjectRootDir().toPath(), sourceLang, targetLang);
    tmFolder = new TmFolder(new File(properties.getTMRoot()));
    attached = Settings.attachedMemories(names.id);
    mirror =
        new Mirror(
            daemon,
            names.translations,
            reason -> warn("unit", List.of(Messages.get("warning.unit", reason))));
  }

  public void begin() {
    attached.forEach(this::load);
    upkeep.scheduleWithFixedDelay(this::keepUp, 0, 1, TimeUnit.SECONDS);
  }

  public void close() {
    closed = true;
    upkeep.shutdownNow();
  }

  /** The only memories that a request for this project may name. */
  public List<String> searchable() {
    return ready.stream()
        .filter(name -> names.isOwn(name) || attached.contains(name))
        .sorted(Comparator.comparing(name -> !names.isOwn(name))) // the first wins a tie
        .collect(Collectors.toList());
  }

  /** Where a unit came from, in the translator's terms. */
  public String describe(String memory, String origin) {
    if (memory.equals(names.translations)) {
      return Messages.get("origin.project");
    }
    String file = names.isOwn(memory) ? tmFolder.shortPath(origin) : null;
    return file == null ? memory : file;
  }

  public boolean isPreparing() {
    return !scanned || !loading.isEmpty() || importing != null;
  }

  public boolean uses(String memory) {
    return memory != null
        && (names.isOwn(memory) || attached.contains(memory) || memory.equals(importing));
  }

  /**
   * Lets the state show the progress of a memory that will be attached once it is filled. Null ends
   * that.
   */
  public void expect(String memory) {
    importing = memory;
    listener.stateChanged();
  }

  public List<String> warnings() {
    return warnings.values().stream().flatMap(List::stream).distinct().collect(Collectors.toList());
  }

  public List<String> attached() {
    return attached;
  }

  public void attach(List<String> memories) {
    attached.stream().filter(name -> !memories.contains(name)).forEach(warnings::remove);
    attached = List.copyOf(memories);
    Settings.attachMemories(names.id, attached);
    attached.forEach(this::load);
    listener.memoriesChanged();
  }

  /** Sends what has changed in the project. A search that follows sees it. */
  public void catchUp() {
    if (ready.contains(names.translations)) {
      attempt(names.translations, this::mirrorTranslations);
    }
  }

  /** After the daemon has said that a memory is gone: the user has deleted or renamed it. */
  public void startOver() {
    upkeep.execute(
        () -> {
          ready.clear();
          followed.clear();
          scanned = false;
          attached.forEach(this::load);
          keepUp();
        });
  }

  /** Holds in all of this project's memories, or the next one would offer the same paraphrase. */
  public void setBlocked(String memory, String a, String b, boolean blocked)
      throws DaemonException {
    Set<String> memories = new LinkedHashSet<>(List.of(memory));
    ready.stream().filter(names::isOwn).forEach(memories::add);
    for (String name : memories) {
      daemon.setBlocked(name, a, b, blocked);
    }
  }

  private void keepUp() {
    if (ready.contains(names.translations)) {
      catchUp();
    } else if (attempt(names.translations, this::openTranslations)) {
      listener.memoriesChanged();
    }
    attempt("tm", this::followTm);
  }

  private synchronized List<String> openTranslations() throws DaemonException {
    daemon.open(names.translations, sourceLang, targetLang, 0);
    mirror.forget();
    mirrored = null;
    mirrorTranslations();
    daemon.load(names.translations);
    ready.add(names.translations);
    return List.of();
  }

  private synchronized List<String> mirrorTranslations() throws DaemonException {
    Translations now = new Translations(project);
    // A project that is closing looks empty.
    if (!now.isSameAs(mirrored) && project.isProjectLoaded() && !closed) {
      mirrored = null;
      mirror.hold(now.units());
      mirrored = now;
    }
    return List.of();
  }

  private List<String> followTm() throws DaemonException, IOException {
    Map<Integer, Map<String, String>> classes = tmFolder.scan();
    if (scanned && classes.equals(followed)) {
      return List.of();
    }
    for (Map.Entry<Integer, Map<String, String>> files : classes.entrySet()) {
      if (!files.getValue().equals(followed.get(files.getKey()))) {
        String memory = names.tm(files.getKey());
        daemon.open(memory, sourceLang, targetLang, files.getKey());
        List<String> all = new ArrayList<>(daemon.follow(memory, files.getValue().keySet()));
        all.addAll(daemon.load(memory).warnings);
        warn(memory, all);
        followed.put(files.getKey(), files.getValue());
        ready.add(memory);
      }
    }
    emptyAllBut(classes.keySet());
    followed.keySet().retainAll(classes.keySet());
    scanned = true;
    listener.memoriesChanged();
    return List.of();
  }

  /** Emptied and not deleted, so that blocked paraphrases stay blocked when files come back. */
  private void emptyAllBut(Set<Integer> penalties) throws DaemonException {
    Set<String> kept = penalties.stream().map(names::tm).collect(Collectors.toSet());
    for (MemoryInfo memory : daemon.memories()) {
      if (memory.name.startsWith(names.tm(0)) && !kept.contains(memory.name)) {
        ready.remove(memory.name);
        warn(memory.name, daemon.follow(memory.name, List.of()));
      }
    }
  }

  private void load(String memory) {
    if (!ready.contains(memory) && loading.add(memory)) {
      Threads.start(
          "load",
          () -> {
            if (attempt(memory, () -> daemon.load(memory).warnings)) {
              ready.add(memory);
            }
            loading.remove(memory);
            listener.memoriesChanged();
          });
    }
  }

  /** Runs a job and shows its warnings, or its failure, until it runs again. */
  private boolean attempt(String subject, Job job) {
    try {
      warn(subject, job.run());
      return true;
    } catch (DaemonException | IOException failure) {
      warn(subject, List.of(String.valueOf(failure.getMessage())));
    } catch (RuntimeException fault) {
      if (warn(subject, List.of(Messages.get("warning.fault", fault)))) {
        Log.log(fault);
      }
    }
    return false;
  }

  private boolean warn(String subject, List<String> messages) {
    List<String> before = warnings.put(subject, messages);
    boolean changed = !closed && !messages.equals(before == null ? List.of() : before);
    if (changed) {
      listener.stateChanged();
    }
    return changed;
  }
}
