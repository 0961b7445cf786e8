package org.retigraph.pipeline.input.spikes;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.retigraph.pipeline.input.array.NumberedFiles;

/** Tells when two spellings are one id. */
final class Ids {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?\\d{1,30}([.,]\\d{0,30})?([eE][+-]\\d\\d)?");

  private Ids() {}

  /** 7, 007, 7.0 and 7.0e+00 are written 7, but 3.1 and 3.10 may be two units of one electrode. */
  static String written(String text) {
    return number(text)
        .map(BigDecimal::stripTrailingZeros)
        .filter(number -> number.scale() <= 0)
        .map(BigDecimal::toPlainString)
        .orElse(text);
  }

  /** Equal for spellings that plainly are one id: it lacks letter case and doubled spaces. */
  static String key(String text) {
    String plain = written(Normalizer.normalize(text, Normalizer.Form.NFKC).strip());
    return number(plain).isPresent()
        ? plain.replace(',', '.')
        : plain.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
  }

  /** Equal also for those that may be one id or two, as {@code cell_1} and {@code cell01} may. */
  static String looseKey(String text) {
    return number(text).isPresent()
        ? key(text)
        : key(text)
            .replaceAll("</?\\p{L}+>|&nbsp;|\\*|[.,;:]$", "")
            .replaceAll("(?<![\\d.,])0+(?=\\d)", "")
            .replaceAll("(?<=\\d)[ _-]+(?=\\d)", "_")
            .replaceAll("(?<=\\p{L})[ _-]+(?=[\\p{L}\\d])|(?<=\\d)[ _-]+(?=\\p{L})", "");
  }

  /** By value if all are numbers, and else as people number things. */
  static List<String> sorted(Collection<String> ids) {
    Comparator<String> order =
        ids.stream().allMatch(id -> number(id).isPresent())
            ? Comparator.<String, BigDecimal>comparing(id -> number(id).orElseThrow())
                .thenComparing(Comparator.naturalOrder())
            : NumberedFiles.NATURAL_ORDER;
    return ids.stream().sorted(order).toList();
  }

  private static Optional<BigDecimal> number(String text) {
    return Optional.of(text)
        .filter(NUMBER.asMatchPredicate())
        .map(digits -> new BigDecimal(digits.replace(',', '.')));
  }
}
