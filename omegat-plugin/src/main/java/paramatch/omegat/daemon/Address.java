package paramatch.omegat.daemon;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** The contents of daemon.json. */
final class Address {
  private static final Pattern LOOPBACK = Pattern.compile("ws://127\\.0\\.0\\.1:\\d{1,5}/?");

  String url;
  String token;
  long pid;

  /** Empty unless the file names this machine, for the user's text is sent there. */
  static Optional<Address> read(Path home) {
    return Json.read(home.resolve("daemon.json"), Address.class)
        .filter(found -> found.token != null && found.url != null)
        .filter(found -> LOOPBACK.matcher(found.url).matches());
  }

  /** After a crash the file stays, and another program may have taken the port. */
  boolean isAlive() {
    return ProcessHandle.of(pid).map(ProcessHandle::isAlive).orElse(false);
  }
}
