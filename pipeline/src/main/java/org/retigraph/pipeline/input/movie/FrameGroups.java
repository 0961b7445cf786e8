package org.retigraph.pipeline.input.movie;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/** Stretches of a movie that must share a fold, such as the frames of one scene. */
public final class FrameGroups {
  private final Source source;
  private final TextTable table;

  private FrameGroups(Source source) {
    this.source = source;
    InputException.requireFile(source.file());
    if (!TextTable.recognises(source.file())) {
      throw new InputException(
          source
              + " is no table. For a movie, protocol.groups has the columns start, stop and"
              + " group.");
    }
    table = TextTable.read(source.file());
  }

  /**
   * Reads a table of {@code start}, {@code stop} and {@code group}, and with several training
   * stimuli {@code stimulus}. A stretch ends before its stop, and a frame in none stands alone.
   *
   * @param lengths each stimulus's frames, by name and in the recording's order
   * @param trained the names of those that are trained on
   * @return for each frame of the recording, the first frame of its group
   */
  public static int[] read(
      Source source, Map<String, Integer> lengths, List<String> trained, RunLog log) {
    int[] sources = new FrameGroups(source).sources(lengths, trained);
    log.checksum(source.file());
    return sources;
  }

  private int[] sources(Map<String, Integer> lengths, List<String> trained) {
    int start = column("start");
    int stop = column("stop");
    int group = column(source.variable().orElse("group"));
    OptionalInt named =
        trained.size() > 1 ? OptionalInt.of(column("stimulus")) : table.column("stimulus");
    Map<String, Integer> firsts = new HashMap<>();
    int count = 0;
    for (Map.Entry<String, Integer> stimulus : lengths.entrySet()) {
      firsts.put(stimulus.getKey(), count);
      count += stimulus.getValue();
    }
    String[] groups = new String[count];
    for (int row = 0; row < table.rowCount(); row++) {
      String stimulus = named.isPresent() ? table.text(row, named.getAsInt()) : trained.get(0);
      if (!trained.contains(stimulus)) {
        throw Spelling.unknown("training stimulus in " + source, stimulus, trained);
      }
      int length = lengths.getOrDefault(stimulus, 0);
      int from = frame(row, start, length);
      int to = frame(row, stop, length);
      String name = ClassNames.plain(table.text(row, group));
      if (to <= from || name.isEmpty()) {
        throw refusal(row, "needs a group, and a stop that is after its start");
      }
      for (int frame = from; frame < to; frame++) {
        int at = firsts.getOrDefault(stimulus, 0) + frame;
        if (groups[at] != null && !groups[at].equals(name)) {
          throw refusal(
              row,
              "puts frame " + frame + " in a second group. A stop is the frame after the last");
        }
        groups[at] = name;
      }
    }
    if (table.rowCount() == 0) {
      throw new InputException(
          source + " lists no stretch. Add rows, or leave out protocol.groups.");
    }
    Map<String, Integer> first = new HashMap<>();
    return IntStream.range(0, count)
        .map(t -> groups[t] == null ? t : first.computeIfAbsent(groups[t], unused -> t))
        .toArray();
  }

  private int column(String name) {
    return table
        .column(name)
        .orElseThrow(
            () ->
                new InputException(
                    source
                        + " has no column named "
                        + name
                        + ". For a movie, protocol.groups needs start and stop, in frames, and"
                        + " group; with several training stimuli, also stimulus."));
  }

  private int frame(int row, int column, int length) {
    double frame = table.number(row, column);
    if (frame != Math.rint(frame) || frame < 0 || frame > length) {
      throw refusal(
          row,
          "has '"
              + table.text(row, column)
              + "', but frames are whole numbers from 0 to "
              + length);
    }
    return (int) frame;
  }

  private InputException refusal(int row, String fault) {
    return new InputException(
        source.file() + ", line " + table.line(row) + " " + fault + ". Correct it.");
  }
}
