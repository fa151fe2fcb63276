package paramatch.omegat.daemon;

/** A call failed. The message is fit to show. */
public class DaemonException extends Exception {
  private static final long serialVersionUID = 1L;

  public DaemonException(String message) {
    super(message);
  }

  /** The daemon answered, with an error. */
  public static final class Refused extends DaemonException {
    private static final long serialVersionUID = 1L;

    private static final int INVALID_PARAMETER = -32602;
    private static final int UNKNOWN_MEMORY = -32001;
    private static final int PAST_LIMIT = -32003;

    private final int code;

    public Refused(int code, String message) {
      super(message);
      this.code = code;
    }

    /** Whether the same request would fail again, unlike one that met a full disk. */
    public boolean blamesRequest() {
      return code == INVALID_PARAMETER || code == PAST_LIMIT;
    }

    public boolean isUnknownMemory() {
      return code == UNKNOWN_MEMORY;
    }
  }
}
