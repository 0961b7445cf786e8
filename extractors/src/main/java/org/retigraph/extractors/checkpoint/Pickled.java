package org.retigraph.extractors.checkpoint;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The inert stand-ins for what a pickle would import, call or look up. */
sealed interface Pickled {
  /** Python's None. */
  record None() implements Pickled {}

  /** A class or function, as {@code module.name}. */
  record Name(String text) implements Pickled {}

  /** A reference to data that lie outside the pickle. */
  record Persistent(Object id) implements Pickled {}

  /** A call that was not made. It holds items because an OrderedDict is a call that gets filled. */
  record Call(Object function, Object arguments, Dict items) implements Pickled {}

  /** A list, tuple or set. */
  record Sequence(List<Object> items) implements Pickled {}

  /** Only entries with text for keys are kept: hashing others could recurse without end. */
  record Dict(Map<String, Object> entries) implements Pickled {
    Dict() {
      this(new HashMap<>());
    }
  }

  /** The value as a given type; anything else means that the file is not what we took it for. */
  static <T> T as(Class<T> type, @Nullable Object value) throws IOException {
    if (!type.isInstance(value)) {
      throw new IOException(
          "it has something else where a value of type " + type.getSimpleName() + " belongs");
    }
    return type.cast(Objects.requireNonNull(value));
  }

  /** The entries of a dict or an OrderedDict. */
  static Map<String, Object> entriesOf(@Nullable Object value) throws IOException {
    return (value instanceof Call call ? call.items() : as(Dict.class, value)).entries();
  }

  /** The items of a sequence that must have at least {@code least}. */
  static List<Object> itemsOf(Object value, int least) throws IOException {
    List<Object> items = as(Sequence.class, value).items();
    if (items.size() < least) {
      throw new IOException("it has " + items.size() + " items where " + least + " belong");
    }
    return items;
  }
}
