package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.util.io.Source;

/** The recognisers of spike times, and the choice among their readings. */
final class Layouts {
  /** Gives the layout that it knows, leaves the source to the next, or refuses it. */
  private interface Recogniser extends Function<Reading, Optional<? extends Layout>> {}

  /** Formats that label their units. */
  private static final List<Recogniser> SORTED = List.of(SorterFolder::find, NwbUnits::find);

  private static final List<Recogniser> FOLDER = List.of(Neighbours::inFolder, UnitFiles::find);
  private static final List<Recogniser> COLUMN =
      List.of(TextLayouts::train, TextLayouts::column, ArrayLayouts::find);

  /** What names say comes before what values suggest. */
  private static final List<Recogniser> TEXT =
      List.of(
          ChannelBlocks::find,
          TextLayouts::stacked,
          TextLayouts::headed,
          TextLayouts::grid,
          ArrayLayouts::find);

  private static final List<Recogniser> ARRAYS = List.of(ArrayLayouts::find);

  /** A reading that is known to work, and what it gives. */
  record Choice(Reading reading, Layout layout, SpikeTimes times) {}

  private Layouts() {}

  /** Empty if the source does not hold times in any layout; it may then hold counts. */
  static Optional<Layout> find(Reading reading) {
    Optional<Layout> sorted = first(SORTED, reading);
    if (sorted.isEmpty() && reading.settings().goodOnly()) {
      throw reading.refusal(
          "is not a sorter's folder or an NWB file, so it has no labels. Leave out"
              + " spikes.good-only.");
    }
    return sorted.or(() -> first(recognisers(reading.source()), reading));
  }

  private static List<Recogniser> recognisers(Source source) {
    if (Format.of(source.file()).filter(Format::hasRows).isPresent()) {
      return source.variable().isPresent() ? COLUMN : TEXT;
    }
    return Files.isDirectory(source.file()) ? FOLDER : ARRAYS;
  }

  private static Optional<Layout> first(List<Recogniser> recognisers, Reading reading) {
    return recognisers.stream().<Layout>flatMap(each -> each.apply(reading).stream()).findFirst();
  }

  /**
   * The reading itself or, if it is refused, the first that works of those that it offers. Each
   * offer fills in a setting, so the search ends. The times are read to their end.
   *
   * @throws InputException the reading's own refusal, if none works
   */
  static Optional<Choice> choose(Reading reading) {
    try {
      return find(reading).map(found -> new Choice(reading, found, found.read()));
    } catch (InputException refusal) {
      Choice other = offered(reading).orElseThrow(() -> refusal);
      other.reading().log().note("The options answer this with a guess: " + refusal.getMessage());
      return Optional.of(other);
    }
  }

  /** A refusal, followed by the options of an offered reading that works, and by what it gives. */
  static InputException advised(Reading reading, InputException refusal) {
    return offered(reading)
        .map(
            other ->
                " With "
                    + String.join(" ", other.reading().options())
                    + " it holds "
                    + other.times().summary(other.reading().settings().unit())
                    + ".")
        .map(advice -> new InputException(refusal.getMessage() + advice, refusal))
        .orElse(refusal);
  }

  private static Optional<Choice> offered(Reading reading) {
    return reading.offers().stream().flatMap(offer -> tried(offer).stream()).findFirst();
  }

  private static Optional<Choice> tried(Reading offer) {
    try {
      return choose(offer);
    } catch (InputException wrongGuess) {
      return Optional.empty();
    }
  }
}
