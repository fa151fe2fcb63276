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

    private static final int UNKNOWN_MEMORY = -32001;

    private final int code;

    public Refused(int code, String message) {
      super(message);
      this.code = code;
    }

    public boolean isUnknownMemory() {
      return code == UNKNOWN_MEMORY;
    }
  }
}
