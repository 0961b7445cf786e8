package org.retigraph.pipeline.util.io;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Records as JSON, with snake_case keys. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_ABSENT))
          .build();

  private Json() {}

  public static String compact(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  public static String readable(Object value) {
    return MAPPER.writer().with(SerializationFeature.INDENT_OUTPUT).writeValueAsString(value)
        + "\n";
  }

  /** The head of each stored format. */
  private record Stamp(@Nullable String format, @Nullable Integer version) {}

  /** Reads a stored format, refusing one from a later release before looking at the rest. */
  public static <T> T read(byte[] json, Class<T> type, int newestVersion, Path file) {
    try {
      Integer version = MAPPER.readValue(json, Stamp.class).version();
      if (version != null && version > newestVersion) {
        throw tooNew(file, version, newestVersion);
      }
      return MAPPER.readValue(json, type);
    } catch (JacksonException e) {
      throw new InputException(
          file + " is damaged (" + e.getOriginalMessage() + "). Copy or make it again.", e);
    }
  }

  public static InputException tooNew(Path file, int version, int newestVersion) {
    return new InputException(
        file
            + " has format version "
            + version
            + ", but this Retigraph reads up to "
            + newestVersion
            + ". Use a newer Retigraph.");
  }
}
