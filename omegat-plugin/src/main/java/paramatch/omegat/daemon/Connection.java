package paramatch.omegat.daemon;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import paramatch.omegat.Messages;

/** JSON-RPC over one WebSocket. Calls from several threads overlap. */
final class Connection implements Rpc, WebSocket.Listener {
  private static final Duration HANDSHAKE = Duration.ofSeconds(10);
  // OmegaT turns on the system's proxies, which must not see the user's text.
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  private final Map<Long, CompletableFuture<JsonElement>> waiting = new ConcurrentHashMap<>();
  private final Map<Long, Watch> watches = new ConcurrentHashMap<>();
  private final AtomicLong lastId = new AtomicLong();
  private final StringBuilder received = new StringBuilder();
  private final Runnable onLost;
  private volatile WebSocket socket;
  private volatile boolean open = true;
  private CompletableFuture<?> sent = CompletableFuture.completedFuture(null);

  Connection(Runnable onLost) {
    this.onLost = onLost;
  }

  void connect(Address address) throws DaemonException {
    socket =
        await(
            CLIENT
                .newWebSocketBuilder()
                .header("Authorization", "Bearer " + address.token)
                .connectTimeout(HANDSHAKE)
                .buildAsync(URI.create(address.url), this),
            HANDSHAKE);
  }

  boolean isOpen() {
    return open;
  }

  void close() {
    open = false;
    if (socket != null) {
      socket.abort();
    }
    waiting.values().forEach(reply -> reply.completeExceptionally(lost()));
  }

  @Override
  public JsonElement call(String method, Object parameters, Duration deadline, Watch watch)
      throws DaemonException {
    long id = lastId.incrementAndGet();
    CompletableFuture<JsonElement> reply = new CompletableFuture<>();
    waiting.put(id, reply);
    try {
      if (!open) {
        throw lost();
      }
      Map<String, ?> request =
          Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", parameters);
      send(request);
      if (watch != null) {
        watches.put(id, watch);
        watch.cancelled.thenRun(
            () -> send(Map.of("jsonrpc", "2.0", "method", "cancel", "params", Map.of("id", id))));
      }
      return await(reply, deadline);
    } finally {
      waiting.remove(id);
      watches.remove(id);
    }
  }

  /** Half a surrogate pair, as a careless selection gives, would close the socket. */
  static String wellFormed(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  /** The JDK's socket takes one message at a time. */
  private synchronized void send(Map<String, ?> request) {
    String message = wellFormed(Json.GSON.toJson(request));
    sent = sent.thenCompose(done -> socket.sendText(message, true));
    sent.exceptionally(
        failure -> {
          onError(socket, failure);
          return null;
        });
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    received.append(part);
    if (last) {
      String message = received.toString();
      received.setLength(0);
      receive(JsonParser.parseString(message).getAsJsonObject());
    }
    from.request(1);
    return null;
  }

  private void receive(JsonObject message) {
    if (message.has("method") && message.get("method").getAsString().equals("progress")) {
      Watch watch = watches.get(message.getAsJsonObject("params").get("id").getAsLong());
      if (watch != null) {
        watch.progress.accept(Json.GSON.fromJson(message.get("params"), Activity.class));
      }
      return;
    }
    JsonElement id = message.get("id");
    CompletableFuture<JsonElement> reply =
        id == null || id.isJsonNull() ? null : waiting.get(id.getAsLong());
    if (reply == null) {
      return; // its caller has given up
    }
    if (message.has("error")) {
      JsonObject error = message.getAsJsonObject("error");
      reply.completeExceptionally(
          new DaemonException.Refused(
              error.get("code").getAsInt(), error.get("message").getAsString()));
    } else {
      reply.complete(message.get("result"));
    }
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
    onError(from, lost());
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    close();
    onLost.run();
  }

  private static <T> T await(CompletableFuture<T> future, Duration deadline)
      throws DaemonException {
    try {
      return future.get(deadline.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof DaemonException
          ? (DaemonException) failure.getCause()
          : lost();
    } catch (TimeoutException late) {
      throw new DaemonException(Messages.get("error.late"));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw lost();
    }
  }

  private static DaemonException lost() {
    return new DaemonException(Messages.get("error.lost"));
  }
}
