package paramatch.omegat.daemon;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import paramatch.omegat.Messages;

/** Where the daemon keeps its data and how it is started, as `paramatch setup` noted them. */
public final class Installation {
  private static final class Note {
    String home;
    List<String> start;
    List<String> doctor;
    boolean sandboxed;
  }

  private final Path noteFile;
  private final Map<String, String> environment;

  public Installation(Path configFolder, Map<String, String> environment) {
    this.noteFile = configFolder.resolve("paramatch.json");
    this.environment = environment;
  }

  Path home() {
    return variable("PARAMATCH_HOME")
        .or(() -> Json.read(noteFile, Note.class).map(note -> note.home).map(Path::of))
        .orElseGet(() -> userData().resolve("paramatch"));
  }

  /** Whether OmegaT, as under Flatpak, can neither see the daemon's process nor start it. */
  boolean isSandboxed() {
    return Json.read(noteFile, Note.class).map(note -> note.sandboxed).orElse(false);
  }

  /** Empty if `paramatch setup` has not been run for this OmegaT. */
  Optional<Process> startDaemon() throws IOException {
    return run(note -> note.start, List.of(), ProcessBuilder.Redirect.DISCARD);
  }

  /** What `paramatch doctor` says. It takes some seconds. */
  public String doctor(boolean repair) throws IOException {
    List<String> flags = repair ? List.of("--repair") : List.of();
    Optional<Process> doctor = run(note -> note.doctor, flags, ProcessBuilder.Redirect.PIPE);
    if (doctor.isEmpty()) {
      return Messages.get(isSandboxed() ? "doctor.sandboxed" : "problem.setup");
    }
    try (InputStream output = doctor.get().getInputStream()) {
      return new String(output.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private Optional<Process> run(
      Function<Note, List<String>> which, List<String> flags, ProcessBuilder.Redirect output)
      throws IOException {
    Optional<List<String>> command = Json.read(noteFile, Note.class).map(which);
    if (command.isEmpty() || command.get().isEmpty()) {
      return Optional.empty();
    }
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command.get()));
    builder.command().addAll(flags);
    // Named without need, it would make the doctor think that this is another installation.
    if (!home().equals(userData().resolve("paramatch"))) {
      builder.environment().put("PARAMATCH_HOME", home().toString());
    }
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    builder.directory(noteFile.getParent().toFile());
    return Optional.of(builder.redirectErrorStream(true).redirectOutput(output).start());
  }

  private Path userData() {
    String user = System.getProperty("user.home");
    String system = System.getProperty("os.name");
    if (system.startsWith("Windows")) {
      return variable("LOCALAPPDATA").orElse(Path.of(user, "AppData", "Local"));
    }
    if (system.startsWith("Mac")) {
      return Path.of(user, "Library", "Application Support");
    }
    return variable("XDG_DATA_HOME").orElse(Path.of(user, ".local", "share"));
  }

  private Optional<Path> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(v -> !v.isBlank()).map(Path::of);
  }
}
