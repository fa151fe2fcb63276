package paramatch.omegat.project;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.omegat.core.Core;
import org.omegat.core.data.IProject;
import org.omegat.core.data.ProjectProperties;
import org.omegat.util.Log;
import paramatch.omegat.Messages;
import paramatch.omegat.Threads;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.DaemonException;
import paramatch.omegat.daemon.ProjectCalls;
import paramatch.omegat.daemon.ProjectInfo;
import paramatch.omegat.daemon.Scope;
import paramatch.omegat.daemon.Unit;

/**
 * One open project on one connection. All its state belongs to one executor, which publishes a
 * {@link View} for other threads. Long calls run beside it and hand their results back, so a big
 * memory never holds up the others: it is searched once it is loaded.
 */
public final class Session {
  private static final int TM_POLL_MS = 1500;
  private static final int PATIENCE_SECONDS = 10;

  /** Called on the session's thread. */
  public interface Listener {
    /** There is more to search, or less. */
    void memoriesChanged();

    void stateChanged();
  }

  /** The session at one moment. */
  public static final class View {
    /** Null until the daemon has opened the project. */
    public final ProjectInfo project;

    public final Scope scope;
    public final List<String> warnings;
    public final boolean isPreparing;

    private View(ProjectInfo project, Scope scope, List<String> warnings, boolean isPreparing) {
      this.project = project;
      this.scope = scope;
      this.warnings = warnings;
      this.isPreparing = isPreparing;
    }
  }

  private interface Step {
    void run() throws DaemonException;
  }

  public final Daemon daemon;
  public final ProjectCalls calls;
  public final IProject project;
  public final String folder;
  public final String sourceLang;
  public final String targetLang;
  public final Directions directions;
  public final Withdrawn withdrawn;

  private final Listener listener;
  private final ScheduledExecutorService thread = Threads.serial("project");
  private volatile View view;

  private final Translations translations;
  private final Map<String, String> documents = new HashMap<>();
  private final Set<String> ready = new HashSet<>();
  private final Set<String> loading = new HashSet<>();
  private final Set<String> unloadable = new HashSet<>();
  private final Map<String, List<String>> warnings = new TreeMap<>();
  private ProjectInfo info;
  private Map<String, Long> tmSizes;
  private long uncountedKeys;

  /** Another memory takes the translations, and has to be sent them all. */
  private boolean isJobNew;

  /** The function gives the untouched guesses in a source's translation, or null. */
  public Session(
      Daemon daemon,
      IProject project,
      BiFunction<String, String, List<int[]>> guesses,
      Listener listener) {
    ProjectProperties properties = project.getProjectProperties();
    this.daemon = daemon;
    this.project = project;
    this.listener = listener;
    folder = properties.getProjectRootDir().toPath().toAbsolutePath().normalize().toString();
    sourceLang = properties.getSourceLanguage().getLanguage();
    targetLang = properties.getTargetLanguage().getLanguage();
    calls = daemon.project(folder);
    directions = new Directions(sourceLang, targetLang);
    withdrawn = new Withdrawn(folder);
    view =
        new View(
            null, new Scope(List.of(), null, List.of(sourceLang, targetLang)), List.of(), true);
    translations = new Translations(documents::get, guesses);
    project
        .getAllEntries()
        .forEach(entry -> documents.putIfAbsent(entry.getSrcText(), entry.getKey().file));
  }

  public void begin() {
    thread.scheduleWithFixedDelay(() -> attempt("project", this::keepUp), 0, 1, TimeUnit.SECONDS);
  }

  /** Sends the last translations first. */
  public void close() {
    post(
        "project",
        () -> {
          keepUp();
          if (!isOpenAgain()) {
            calls.close();
          }
        });
    thread.shutdown();
  }

  /** Returns when the last translations are stored, so that OmegaT may quit. */
  public void finish() throws InterruptedException {
    catchUp();
    thread.shutdown();
    thread.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  public View view() {
    return view;
  }

  /** The only memories that a request for this project may name. */
  public Scope scope() {
    return view.scope;
  }

  /** Sends what has changed in the project. A search that follows sees it. */
  public void catchUp() {
    await(post("project", this::keepUp));
  }

  /** After a memory was attached, renamed, changed or deleted. Returns when the view has it. */
  public void reopen() {
    await(
        post(
            "project",
            () -> {
              unloadable.clear();
              accept(calls.open(null));
              publish();
              listener.memoriesChanged();
            }));
  }

  public boolean uses(String memory) {
    return view.project != null && view.project.searched.contains(memory);
  }

  public void countKeys(int saved) {
    post("keys", () -> uncountedKeys += saved);
  }

  private void keepUp() throws DaemonException {
    if (info == null) {
      accept(calls.open(FormerAttachments.of(Path.of(folder), sourceLang, targetLang)));
      warnings.put("opening", info.warnings);
      readTmFolder();
    }
    if (isJobNew) {
      isJobNew = false;
      translations.forget();
    }
    translations.send(Translations.of(project), !project.isProjectLoaded(), this::confirm);
    if (uncountedKeys != 0) {
      accept(calls.countKeys(uncountedKeys));
      uncountedKeys = 0;
    }
  }

  private void confirm(List<Unit> units, boolean whole) throws DaemonException {
    boolean hadMemory = info.job != null;
    ProjectInfo now = calls.confirm(units, whole);
    if (!hadMemory && now.job != null) {
      ready.add(now.job); // it is new and small, and the very next search needs it
    }
    if (!now.warnings.isEmpty()) {
      warnings.put("translations", now.warnings);
    }
    accept(now);
  }

  /** A reload closes the project and opens it again. */
  private boolean isOpenAgain() {
    IProject now = Core.getProject();
    return now.isProjectLoaded()
        && now.getProjectProperties()
            .getProjectRootDir()
            .equals(project.getProjectProperties().getProjectRootDir());
  }

  private void accept(ProjectInfo now) {
    isJobNew |= info != null && !Objects.equals(info.job, now.job);
    info = now;
    ready.retainAll(now.searched);
    warnings
        .keySet()
        .removeIf(key -> key.startsWith(":") && !now.searched.contains(key.substring(1)));
    for (String memory : now.searched) {
      if (!ready.contains(memory) && !unloadable.contains(memory) && loading.add(memory)) {
        Threads.start("load", () -> load(memory));
      }
    }
  }

  /** Runs beside the session's thread. */
  private void load(String memory) {
    try {
      List<String> found = daemon.memories().load(memory).warnings;
      post("load", () -> loaded(memory, ready, found));
    } catch (DaemonException failure) {
      post("load", () -> loaded(memory, unloadable, List.of(failure.getMessage())));
    }
  }

  private void loaded(String memory, Set<String> outcome, List<String> found) {
    loading.remove(memory);
    outcome.add(memory);
    if (!info.tm.contains(memory)) {
      warnings.put(":" + memory, found);
    }
  }

  private void readTmFolder() {
    Threads.start(
        "tm folder",
        () -> {
          TmReading reading = new TmReading(daemon, calls);
          post("tm folder", () -> tmFolderRead(reading));
        });
  }

  private void tmFolderRead(TmReading reading) throws DaemonException {
    if (!thread.isShutdown()) {
      thread.schedule(this::readTmFolder, TM_POLL_MS, TimeUnit.MILLISECONDS);
    }
    warnings.put("tm", reading.warnings);
    if (!reading.sizes.equals(tmSizes)) {
      tmSizes = reading.sizes;
      ready.addAll(tmSizes.keySet());
      accept(calls.open(null));
      publish();
      listener.memoriesChanged();
    }
  }

  private Future<?> post(String subject, Step step) {
    try {
      return thread.submit(() -> attempt(subject, step));
    } catch (RejectedExecutionException closed) {
      return CompletableFuture.completedFuture(null);
    }
  }

  private static void await(Future<?> step) {
    try {
      step.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException late) {
      // The caller goes on with what is there.
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Runs a step, and shows its failure until a step on the same subject succeeds. */
  private void attempt(String subject, Step step) {
    try {
      step.run();
      warnings.remove(subject);
    } catch (DaemonException failure) {
      warnings.put(subject, List.of(failure.getMessage()));
    } catch (RuntimeException fault) {
      List<String> message = List.of(Messages.get("warning.fault", fault));
      if (!message.equals(warnings.put(subject, message))) {
        Log.log(fault);
      }
    }
    publish();
  }

  private void publish() {
    View before = view;
    List<String> searched = info == null ? List.of() : info.searched;
    view =
        new View(
            info,
            new Scope(
                searched.stream().filter(ready::contains).collect(Collectors.toList()),
                info == null ? null : info.job,
                before.scope.languages),
            warnings.values().stream()
                .flatMap(List::stream)
                .distinct()
                .collect(Collectors.toList()),
            tmSizes == null || !loading.isEmpty());
    if (!view.scope.memories.equals(before.scope.memories)
        || (info == null) != (before.project == null)) {
      listener.memoriesChanged();
    } else if (info != before.project
        || view.isPreparing != before.isPreparing
        || !view.warnings.equals(before.warnings)) {
      listener.stateChanged();
    }
  }
}
