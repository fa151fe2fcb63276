package paramatch.omegat.daemon;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** JSON as the daemon spells it. */
final class Json {
  static final Gson GSON =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .disableHtmlEscaping()
          .create();

  private Json() {}

  /** Empty if the file is absent or half written. */
  static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return parse(Files.readString(file), type);
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  static <T> Optional<T> parse(String text, Class<T> type) {
    try {
      return Optional.ofNullable(GSON.fromJson(text, type));
    } catch (JsonParseException malformed) {
      return Optional.empty();
    }
  }
}
