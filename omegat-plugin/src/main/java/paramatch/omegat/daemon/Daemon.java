package paramatch.omegat.daemon;

import com.google.gson.JsonElement;
import com.google.gson.reflect.TypeToken;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The daemon's methods that the plugin uses; see docs/protocol.md. Each one blocks. */
public final class Daemon {
  private static final Duration SHORT = Duration.ofSeconds(15);
  private static final Duration LONG = Duration.ofHours(6);

  static final class Info {
    String version;
    int protocol;
  }

  private final Rpc rpc;

  public Daemon(Rpc rpc) {
    this.rpc = rpc;
  }

  Info info() throws DaemonException {
    return Json.GSON.fromJson(rpc.call("server.info", Map.of(), SHORT), Info.class);
  }

  List<Activity> activity() throws DaemonException {
    return list(rpc.call("server.activity", Map.of(), SHORT), "activity", Activity.class);
  }

  public List<MemoryInfo> memories() throws DaemonException {
    return list(rpc.call("memory.list", Map.of(), SHORT), "memories", MemoryInfo.class);
  }

  public void open(String name, String sourceLang, String targetLang, int penalty)
      throws DaemonException {
    rpc.call(
        "memory.open",
        Map.of(
            "name", name, "source_lang", sourceLang, "target_lang", targetLang, "penalty", penalty),
        LONG);
  }

  public MemoryInfo load(String memory) throws DaemonException {
    return Json.GSON.fromJson(
        rpc.call("memory.load", Map.of("memory", memory), LONG), MemoryInfo.class);
  }

  public void delete(String memory) throws DaemonException {
    rpc.call("memory.delete", Map.of("memory", memory), LONG);
  }

  /** Returns the warnings. */
  public List<String> follow(String memory, Collection<String> paths) throws DaemonException {
    JsonElement result = rpc.call("memory.follow", Map.of("memory", memory, "paths", paths), LONG);
    return list(result, "warnings", String.class);
  }

  /** Returns the warnings. */
  public List<String> importFile(String memory, String path) throws DaemonException {
    JsonElement result = rpc.call("memory.import", Map.of("memory", memory, "path", path), LONG);
    return list(result, "warnings", String.class);
  }

  public List<Unit> units(String memory, long after, int limit) throws DaemonException {
    Map<String, ?> page = Map.of("memory", memory, "after", after, "limit", limit);
    return list(rpc.call("memory.units", page, SHORT), "units", Unit.class);
  }

  public List<Long> add(String memory, List<Unit> units) throws DaemonException {
    Map<String, ?> parameters = Map.of("memory", memory, "units", units);
    return list(rpc.call("memory.add", parameters, SHORT), "ids", Long.class);
  }

  public void remove(String memory, List<Long> ids) throws DaemonException {
    rpc.call("memory.remove", Map.of("memory", memory, "ids", ids), SHORT);
  }

  public List<Match> match(Query query) throws DaemonException {
    return list(rpc.call("match", query, SHORT), "matches", Match.class);
  }

  public List<Fragment> fragments(List<String> memories, String text) throws DaemonException {
    Map<String, ?> parameters = Map.of("memories", memories, "text", text);
    return list(rpc.call("fragments", parameters, SHORT), "fragments", Fragment.class);
  }

  public List<Hit> concordance(List<String> memories, String text, boolean inTarget, int limit)
      throws DaemonException {
    String side = inTarget ? "target" : "source";
    Map<String, ?> parameters =
        Map.of("memories", memories, "text", text, "side", side, "limit", limit);
    return list(rpc.call("concordance", parameters, LONG), "hits", Hit.class);
  }

  public void setBlocked(String memory, String a, String b, boolean blocked)
      throws DaemonException {
    String method = blocked ? "paraphrases.block" : "paraphrases.forget";
    rpc.call(method, Map.of("memory", memory, "a", a, "b", b), LONG);
  }

  private static <T> List<T> list(JsonElement result, String field, Class<T> type) {
    return Json.GSON.fromJson(
        result.getAsJsonObject().get(field),
        TypeToken.getParameterized(List.class, type).getType());
  }
}
