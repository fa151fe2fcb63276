package paramatch.omegat.daemon;

import static paramatch.omegat.daemon.Calls.as;
import static paramatch.omegat.daemon.Calls.list;

import com.google.gson.JsonElement;
import java.util.List;

/** The daemon's methods that the plugin uses; see docs/protocol.md. Each one blocks. */
public final class Daemon {
  /** What `server.info` says. */
  public static final class Info {
    String version;
    int protocol;
    long pid;

    /** The endings of the files that it can read, and write. */
    public List<String> readable = List.of();

    public List<String> writable = List.of();
  }

  private final Calls calls;

  public Daemon(Rpc rpc) {
    this(new Calls(rpc, null));
  }

  private Daemon(Calls calls) {
    this.calls = calls;
  }

  /** The same daemon, whose calls report to the watch. */
  public Daemon watched(Watch watch) {
    return new Daemon(new Calls(calls.rpc, watch));
  }

  public MemoryCalls memories() {
    return new MemoryCalls(calls);
  }

  public ProjectCalls project(String folder) {
    return new ProjectCalls(calls, folder);
  }

  public Info info() throws DaemonException {
    return as(Info.class, calls.quick("server.info"));
  }

  Activity.Report activity() throws DaemonException {
    return as(Activity.Report.class, calls.quick("server.activity"));
  }

  public List<Match> match(Query query) throws DaemonException {
    return list(Match.class, "matches", calls.rpc.call("match", query, Calls.SHORT, null));
  }

  public List<Fragment> fragments(Scope scope, String text) throws DaemonException {
    return list(
        Fragment.class,
        "fragments",
        calls.quick("fragments", "memories", scope.memories, "job", scope.job, "text", text));
  }

  public List<Completion> complete(
      Scope scope, String text, String prefix, List<Term> glossary, int limit)
      throws DaemonException {
    JsonElement result =
        calls.quick(
            "complete",
            "memories",
            scope.memories,
            "languages",
            scope.languages,
            "job",
            scope.job,
            "text",
            text,
            "prefix",
            prefix,
            "glossary",
            glossary,
            "limit",
            limit);
    return list(Completion.class, "completions", result);
  }

  public Hit.Found concordance(Scope scope, String text, boolean inTarget, int limit)
      throws DaemonException {
    String side = inTarget ? "target" : "source";
    return as(
        Hit.Found.class,
        calls.slow(
            "concordance",
            "memories",
            scope.memories,
            "text",
            text,
            "side",
            side,
            "limit",
            limit,
            "loose",
            true));
  }

  public Quote quote(
      Scope scope, List<Quote.JobFile> files, boolean untranslatedOnly, boolean fuzzyRepetitions)
      throws DaemonException {
    return Quote.of(
        calls.slow(
            "quote",
            "memories",
            scope.memories,
            "languages",
            scope.languages,
            "files",
            files,
            "untranslated_only",
            untranslatedOnly,
            "fuzzy_repetitions",
            fuzzyRepetitions));
  }

  /** Saves it too, unless the path is null. */
  public Quote price(Quote quote, Quote.Rates rates, String path) throws DaemonException {
    return Quote.of(calls.slow("quote.price", "quote", quote.asSent, "rates", rates, "path", path));
  }

  public void blockParaphrase(String memory, String a, String b, boolean blocked)
      throws DaemonException {
    String method = blocked ? "paraphrases.block" : "paraphrases.forget";
    calls.slow(method, "memory", memory, "a", a, "b", b);
  }
}
