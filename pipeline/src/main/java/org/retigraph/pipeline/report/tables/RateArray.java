package org.retigraph.pipeline.report.tables;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.retigraph.pipeline.input.array.FloatArray;

/** The JSON beside a float32 {@code .npy} of firing rates by (cell, frame); format version 1. */
public record RateArray(String format, int version, List<String> axes, List<String> cells) {
  /** Takes, for a cell's position, its expected spikes in each frame; NaN where there are none. */
  public static void write(Path file, List<String> cells, int frames, IntFunction<float[]> rates) {
    RateArray description = new RateArray("retigraph-rates", 1, List.of("cell", "time"), cells);
    FloatArray.write(file, cells.size(), frames, rates, description);
  }
}
