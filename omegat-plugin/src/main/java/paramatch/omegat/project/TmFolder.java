package paramatch.omegat.project;

import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A project's tm/ folder, read by OmegaT's conventions. */
public final class TmFolder {
  private static final Pattern PENALTY = Pattern.compile("penalty-(\\d+)");
  private static final Pattern READABLE =
      Pattern.compile(
          "(?!\\.|~\\$).*\\.((tmx|xlf|(sdl|mq|m)?xliff|txlf|po|tsv|csv)(\\.gz)?|xlsx|tmx\\.zip|mqxlz)",
          Pattern.CASE_INSENSITIVE);

  private final Path root;

  TmFolder(File root) {
    this.root = root.toPath().toAbsolutePath().normalize();
  }

  /** For each penalty, the files that bear it, each with a stamp that changes when it does. */
  Map<Integer, Map<String, String>> scan() throws IOException {
    Map<Integer, Map<String, String>> classes = new TreeMap<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
            if (about.isRegularFile() && isForMatching(file)) {
              classes
                  .computeIfAbsent(penalty(file), penalty -> new TreeMap<>())
                  .put(file.toString(), about.size() + " " + about.lastModifiedTime());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException goneOrLooping) {
            return FileVisitResult.CONTINUE;
          }
        });
    return classes;
  }

  /** The file's path from tm/ on, or null if it is elsewhere. */
  public String shortPath(String file) {
    String prefix = root + File.separator;
    return file != null && file.startsWith(prefix) ? file.substring(prefix.length()) : null;
  }

  private boolean isForMatching(Path file) {
    return !file.startsWith(root.resolve("tmx2source"))
        && READABLE.matcher(file.getFileName().toString()).matches();
  }

  /** As in OmegaT, the first one anywhere in the path counts. */
  private static int penalty(Path file) {
    Matcher found = PENALTY.matcher(file.toString());
    return found.find()
        ? new BigInteger(found.group(1)).min(BigInteger.valueOf(100)).intValue()
        : 0;
  }
}
