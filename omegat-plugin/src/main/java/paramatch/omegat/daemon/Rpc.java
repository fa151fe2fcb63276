package paramatch.omegat.daemon;

import com.google.gson.JsonElement;
import java.time.Duration;

/** One blocking JSON-RPC call. Never made on Swing's thread. The watch may be null. */
public interface Rpc {
  JsonElement call(String method, Object parameters, Duration deadline, Watch watch)
      throws DaemonException;
}
