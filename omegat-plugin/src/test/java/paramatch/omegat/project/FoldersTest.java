package paramatch.omegat.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
  @TempDir Path root;

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private String nameOf(String project, String mark, String targetLang) throws IOException {
    write(project + "/omegat/paramatch.id", mark);
    return ProjectNames.of(root.resolve(project), "en", targetLang).translations;
  }

  @Test
  void aProjectKeepsItsMemoryAndSharesItWithNone() throws IOException {
    String name = nameOf("acme/job", "1", "fr");
    assertEquals(name, nameOf("acme/job", "1", "fr"));
    assertNotEquals(name, nameOf("copy/job", "1", "fr"));
    assertNotEquals(name, nameOf("acme/job", "2", "fr"));
    assertNotEquals(name, nameOf("acme/job", "1", "de"));
  }

  @Test
  void filesAreClassedByOmegatsConventions() throws IOException {
    for (String name :
        List.of(
            "a.TMX",
            "mt/b.tmx.gz",
            "penalty-015/x/c.po",
            "d-penalty-15.tmx",
            "penalty-99999999999/e.tmx",
            "tmx2source/DE.tmx",
            "readme.txt",
            "._a.tmx",
            "~$f.xlsx")) {
      write(name, "");
    }
    Map<String, Integer> penalties = new TreeMap<>();
    new TmFolder(root.toFile())
        .scan()
        .forEach(
            (penalty, files) ->
                files.keySet().forEach(f -> penalties.put(Path.of(f).toFile().getName(), penalty)));
    assertEquals(
        Map.of("a.TMX", 0, "b.tmx.gz", 0, "c.po", 15, "d-penalty-15.tmx", 15, "e.tmx", 100),
        penalties);
  }

  @Test
  void aChangedFileChangesTheScan() throws IOException {
    TmFolder folder = new TmFolder(root.resolve("tm").toFile());
    assertEquals(Map.of(), folder.scan());
    Path file = write("tm/a.tmx", "half");
    Object before = folder.scan();
    assertEquals(before, folder.scan());
    write("tm/a.tmx", "the whole file");
    assertNotEquals(before, folder.scan());
    assertEquals("a.tmx", folder.shortPath(file.toString()));
    assertNull(folder.shortPath(root.resolve("tm2/a.tmx").toString()));
  }
}
