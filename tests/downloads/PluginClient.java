import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import paramatch.omegat.daemon.Activity;
import paramatch.omegat.daemon.Daemon;
import paramatch.omegat.daemon.Installation;
import paramatch.omegat.daemon.Link;
import paramatch.omegat.daemon.Query;

/** Starts the daemon as the plugin does, and prints its suggestion for a memory and a text. */
public final class PluginClient implements Link.Listener {
  private final CompletableFuture<Daemon> reached = new CompletableFuture<>();

  public static void main(String[] arguments) {
    try {
      System.out.write(suggest(arguments[0], arguments[1]).getBytes(StandardCharsets.UTF_8));
      System.out.flush();
      System.exit(0);
    } catch (Exception failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  private static String suggest(String memory, String text) throws Exception {
    Path settings = Path.of(System.getProperty("user.home"), "AppData", "Roaming", "OmegaT");
    PluginClient client = new PluginClient();
    Link link = new Link(new Installation(settings, System.getenv()), client);
    link.configure(true, true);
    link.begin();
    link.startDaemon();
    Daemon daemon = client.reached.get(5, TimeUnit.MINUTES);
    daemon.memories().load(memory);

    Query query = new Query();
    query.memories = List.of(memory);
    query.text = text;
    query.limit = 1;
    query.minSimilarity = 0.5;
    query.repair = true;
    return daemon.match(query).get(0).suggestion;
  }

  @Override
  public void connected(Daemon daemon) {
    reached.complete(daemon);
  }

  @Override
  public void working(List<Activity> activities) {}

  @Override
  public void starting() {}

  @Override
  public void disconnected(String problem) {
    if (problem != null) {
      reached.completeExceptionally(new IllegalStateException(problem));
    }
  }
}
