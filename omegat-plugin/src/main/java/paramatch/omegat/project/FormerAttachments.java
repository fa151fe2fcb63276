package paramatch.omegat.project;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.omegat.util.Preferences;

/** What release 0.1 kept of a project in OmegaT's preferences, for the daemon to take over. */
final class FormerAttachments {
  private FormerAttachments() {}

  /** Null if that release never opened the project. */
  static Map<String, ?> of(Path root, String sourceLang, String targetLang) {
    Path folder = root.toAbsolutePath().normalize();
    Path file = folder.resolve("omegat").resolve("paramatch.id");
    String mark;
    try {
      mark = Files.readString(file).strip();
    } catch (IOException absent) {
      if (Files.isWritable(file.getParent())) {
        return null;
      }
      mark = "";
    }
    String identity = String.join("\n", folder.toString(), mark, sourceLang, targetLang);
    String digest = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    String id = digest.replace("-", "").substring(0, 12);
    List<String> attached =
        Preferences.getPreference("paramatch_attached_" + id)
            .lines()
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toList());
    return Map.of("id", id, "attached", attached);
  }
}
