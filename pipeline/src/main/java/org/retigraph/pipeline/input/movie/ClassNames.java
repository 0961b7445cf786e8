package org.retigraph.pipeline.input.movie;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/** Matches the labels of images with the classes that were asked for, however each is spelled. */
final class ClassNames {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d{1,30}");

  private ClassNames() {}

  /**
   * The class of each label that has one. Letter case, a last full stop, and spaces against
   * underscores and hyphens, make no difference unless they tell the two classes apart. Leading
   * zeros may be part of an id, so labels that differ only in them are refused.
   */
  static Map<String, String> match(
      Collection<String> labels, List<String> classes, Source source, RunLog log) {
    Set<String> distinct = new TreeSet<>(labels);
    boolean exact = plain(classes.get(0)).equals(plain(classes.get(1)));
    Map<String, String> classOf = new TreeMap<>();
    for (String name : classes) {
      List<String> spellings =
          distinct.stream()
              .filter(label -> exact ? label.equals(name) : plain(label).equals(plain(name)))
              .toList();
      if (spellings.isEmpty()) {
        throw Spelling.unknown("class", name, distinct);
      }
      String listed = source + " has '" + String.join("' and '", spellings) + "'";
      // The capital and the small form of a single letter are two classes in sets of handwriting.
      if (spellings.size() > 1
          && (WHOLE_NUMBER.matcher(plain(name)).matches() || name.length() == 1)) {
        throw new InputException(
            listed
                + ", which may be one class or several. Spell them alike, or give them names that"
                + " differ more.");
      }
      if (!spellings.equals(List.of(name))) {
        log.note(listed + ", taken to be the class " + name + ".");
      }
      spellings.forEach(label -> classOf.put(label, name));
    }
    return classOf;
  }

  /** Equal for all spellings of one name. */
  static String plain(String label) {
    String text =
        Normalizer.normalize(label, Normalizer.Form.NFKC)
            .strip()
            .replaceFirst("\\.$", "")
            .toLowerCase(Locale.ROOT);
    return WHOLE_NUMBER.matcher(text).matches()
        ? new BigInteger(text).toString()
        : text.replaceAll("(?<=\\S)[\\s_-]+(?=\\S)", " ");
  }
}
