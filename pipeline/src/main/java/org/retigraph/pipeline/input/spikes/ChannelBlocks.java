package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.retigraph.pipeline.input.text.TextTable;

/**
 * MC_DataTool's export: a table for each channel, whose second heading names it, one below another.
 */
final class ChannelBlocks {
  private ChannelBlocks() {}

  static Optional<SpikeTimes> find(Reading reading) {
    List<String> header = TextTable.headerOf(reading.source().file());
    if (header.size() < 2
        || !header.get(0).startsWith("t (")
        || !header.get(1).startsWith("Spikes ")) {
      return Optional.empty();
    }
    TextTable table = TextTable.ofLists(reading.source().file());

    List<String> channels = new ArrayList<>(List.of(header.get(1)));
    List<DoubleStream.Builder> trains = new ArrayList<>(List.of(DoubleStream.builder()));
    Set<Boolean> parted = new HashSet<>();
    for (int row = 0; row < table.rowCount(); row++) {
      if (table.text(row, 0).equals("t")) {
        channels.add(table.text(row, 1));
        trains.add(DoubleStream.builder());
      } else if (!table.text(row, 0).startsWith("[")) {
        trains.get(trains.size() - 1).add(table.number(row, 0));
        boolean follows = row > 0 && !table.text(row - 1, 0).startsWith("[");
        if (follows) {
          parted.add(table.line(row) > table.line(row - 1) + 1);
        }
        // An empty line ends each spike, so the rows in between are samples of its waveform.
        if (parted.size() > 1
            || (follows
                && header.size() > 2
                && !table.text(row, 2).equals(table.text(row - 1, 2)))) {
          throw reading.refusal(
              "has waveforms or sorted units, as at "
                  + table.place(row)
                  + ". Export only the time stamps, or save a table of channel, unit and time.");
        }
      }
    }
    List<double[]> lists = trains.stream().map(train -> train.build().toArray()).toList();
    return Optional.of(
        new TimeLists(reading).ofTrains(channels, lists, Headings.unitIn(header.get(0))));
  }
}
