package paramatch.omegat.daemon;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
  @TempDir Path folder;

  private void write(String name, Map<String, ?> json) throws IOException {
    Files.writeString(folder.resolve(name), Json.GSON.toJson(json));
  }

  /** Only reads the file: nothing is contacted. */
  private boolean accepts(String url) throws IOException {
    write("daemon.json", Map.of("url", url, "token", "secret", "pid", 1));
    return Address.read(folder).isPresent();
  }

  @Test
  void onlyAnAddressOnThisMachineIsAccepted() throws IOException {
    assertTrue(accepts("ws://127.0.0.1:4000"));
    assertFalse(accepts("ws://example.invalid:4000"));
    assertFalse(accepts("ws://127.0.0.1:4000@example.invalid"));
    assertFalse(accepts("ws://127.0.0.1.example.invalid:4000"));
  }

  @Test
  void aHalfWrittenFileIsNoAddress() throws IOException {
    for (String text : List.of("", "{\"url\": \"ws://127", "[]", "{}")) {
      Files.writeString(folder.resolve("daemon.json"), text);
      assertTrue(Address.read(folder).isEmpty(), text);
    }
  }

  @Test
  void theVariableBeatsTheNoteOfSetup() throws IOException {
    write("paramatch.json", Map.of("home", folder.resolve("noted").toString()));
    assertEquals(folder.resolve("noted"), new Installation(folder, Map.of()).home());
    Map<String, String> variables = Map.of("PARAMATCH_HOME", folder.toString());
    assertEquals(folder, new Installation(folder, variables).home());
  }

  @Test
  void anotherProtocolIsNamedWithTheRemedy() {
    assertNull(Link.misfit(Json.GSON.fromJson("{version: '0.9', protocol: 1}", Daemon.Info.class)));
    String problem =
        Link.misfit(Json.GSON.fromJson("{version: '3.0', protocol: 2}", Daemon.Info.class));
    assertTrue(problem.contains("3.0") && problem.contains("paramatch setup"), problem);
  }

  @Test
  void saysWhyTheDaemonCannotBeStarted() throws Exception {
    BlockingQueue<String> problems = new LinkedBlockingQueue<>();
    Link link =
        new Link(
            new Installation(folder, Map.of("PARAMATCH_HOME", folder.toString())),
            new Link.Listener() {
              @Override
              public void connected(Daemon daemon) {}

              @Override
              public void working(List<Activity> activities) {}

              @Override
              public void starting() {}

              @Override
              public void disconnected(String problem) {
                if (problem != null) {
                  problems.add(problem);
                }
              }
            });
    link.configure(true, true);
    link.startDaemon();
    assertTrue(problems.poll(30, TimeUnit.SECONDS).contains("paramatch setup"));

    write("paramatch.json", Map.of("start", List.of(folder.resolve("uninstalled").toString())));
    link.startDaemon();
    problems.poll(30, TimeUnit.SECONDS);
    assertTrue(problems.poll(30, TimeUnit.SECONDS).contains("could not be started"));
  }

  @Test
  void halfASurrogatePairIsNotSent() {
    assertEquals("😀 ?", Connection.wellFormed("😀 \ud83d"));
  }
}
