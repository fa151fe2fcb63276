package paramatch.omegat.daemon;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A job's words by band, and its price; see docs/protocol.md. */
public final class Quote {
  public Sheet job;
  public Rates rates;
  public List<String> memories;
  public List<String> notes = List.of();

  /** To send back whole, with the fields that the plugin does not know. */
  transient JsonElement asSent;

  static Quote of(JsonElement result) {
    Quote quote = Calls.as(Quote.class, result);
    quote.asSent = result;
    return quote;
  }

  /** The bands and their sum. */
  public static final class Sheet {
    public List<Line> lines;
    public Line total;
  }

  /** One band. A total has no percent. */
  public static final class Line {
    public String band;
    public long segments;
    public long words;
    public Double percent;
    public double weightedWords;
    public double price;
  }

  /** The price of a new word, and each band's share of it. */
  public static final class Rates {
    public double wordPrice;
    public String currency = "";
    public Map<String, Double> percents = new LinkedHashMap<>();

    /** The defaults, if the text is not what {@link #toJson} gave. */
    public static Rates fromJson(String text) {
      return Json.parse(text, Rates.class).orElseGet(Rates::new);
    }

    public String toJson() {
      return Json.GSON.toJson(this);
    }
  }

  /** One source file. */
  public static final class JobFile {
    public String name;
    public List<Segment> segments = new ArrayList<>();
  }

  /** One segment, with OmegaT's own counts. */
  public static final class Segment {
    public String text;
    public Context context;
    public boolean translated;
    public int words;
    public int characters;
  }
}
