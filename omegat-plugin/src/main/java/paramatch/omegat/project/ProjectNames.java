package paramatch.omegat.project;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * The names of the memories that belong to one project. Two projects never share one: not if they
 * have the same name, not if one is a copy of the other, and not if one takes the other's place.
 */
public final class ProjectNames {
  private static final int READABLE_PART = 24;

  public final String id;
  public final String translations;

  ProjectNames(String folderName, String identity) {
    String digest = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    id = digest.replace("-", "").substring(0, 12);
    String readable = folderName.replaceAll("[^\\p{L}\\p{N}]+", "-");
    int length = Math.min(READABLE_PART, readable.codePointCount(0, readable.length()));
    readable = readable.substring(0, readable.offsetByCodePoints(0, length));
    translations = ("omegat-" + readable + "-" + id).replaceAll("-+", "-");
  }

  public static ProjectNames of(Path root, String sourceLang, String targetLang) {
    Path folder = root.toAbsolutePath().normalize();
    String mark = markOf(folder.resolve("omegat").resolve("paramatch.id"));
    String identity = String.join("\n", folder.toString(), mark, sourceLang, targetLang);
    return new ProjectNames(String.valueOf(folder.getFileName()), identity);
  }

  /** The memory of the files in tm/ that bear this penalty. */
  String tm(int penalty) {
    return translations + "-tm" + (penalty == 0 ? "" : "-penalty-" + penalty);
  }

  public boolean isOwn(String memory) {
    return memory.startsWith(translations);
  }

  private static String markOf(Path file) {
    try {
      if (!Files.exists(file)) {
        Files.writeString(file, UUID.randomUUID() + "\n");
      }
      return Files.readString(file).strip();
    } catch (IOException readOnly) {
      return "";
    }
  }
}
