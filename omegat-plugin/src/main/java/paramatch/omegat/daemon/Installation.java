package paramatch.omegat.daemon;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the daemon keeps its data and how it is started, as `paramatch setup` noted them. */
public final class Installation {
  private static final class Note {
    String home;
    List<String> start;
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

  /** Empty if `paramatch setup` has not been run for this OmegaT. */
  Optional<Process> startDaemon() throws IOException {
    Optional<List<String>> command = Json.read(noteFile, Note.class).map(note -> note.start);
    if (command.isEmpty() || command.get().isEmpty()) {
      return Optional.empty();
    }
    ProcessBuilder builder = new ProcessBuilder(command.get());
    builder.environment().put("PARAMATCH_HOME", home().toString());
    builder.directory(noteFile.getParent().toFile());
    builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    return Optional.of(builder.start());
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
