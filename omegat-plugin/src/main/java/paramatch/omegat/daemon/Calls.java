package paramatch.omegat.daemon;

import com.google.gson.JsonElement;
import com.google.gson.reflect.TypeToken;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes calls whose parameters are names and values in turn. A null value is left out. */
final class Calls {
  static final Duration SHORT = Duration.ofSeconds(15);
  static final Duration LONG = Duration.ofHours(6);

  final Rpc rpc;
  private final Watch watch;

  Calls(Rpc rpc, Watch watch) {
    this.rpc = rpc;
    this.watch = watch;
  }

  JsonElement quick(String method, Object... parameters) throws DaemonException {
    return rpc.call(method, named(parameters), SHORT, watch);
  }

  JsonElement slow(String method, Object... parameters) throws DaemonException {
    return rpc.call(method, named(parameters), LONG, watch);
  }

  static <T> T as(Class<T> type, JsonElement result) {
    return Json.GSON.fromJson(result, type);
  }

  static <T> List<T> list(Class<T> type, String field, JsonElement result) {
    return Json.GSON.fromJson(
        result.getAsJsonObject().get(field),
        TypeToken.getParameterized(List.class, type).getType());
  }

  private static Map<String, Object> named(Object... parameters) {
    Map<String, Object> named = new LinkedHashMap<>();
    for (int at = 0; at < parameters.length; at += 2) {
      named.put((String) parameters[at], parameters[at + 1]);
    }
    return named;
  }
}
