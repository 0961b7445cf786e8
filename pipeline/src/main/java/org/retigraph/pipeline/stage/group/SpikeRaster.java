package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.util.Digest;

/** Which cells fired in which frames, and the responses that can be made of that. Thread-safe. */
public final class SpikeRaster {
  private final SpikeCounts spikes;
  private final Optional<Integer> repeat;

  /** Indexed (repeat, cell). */
  private final BitSet[][] fired;

  private final Map<List<Integer>, Response.Firing> responses = new ConcurrentHashMap<>();
  private final Map<String, CellGraph> graphs = new ConcurrentHashMap<>();

  /**
   * Looks at a recording's spikes.
   *
   * @param repeat the one repeat to use; if empty, all are pooled
   */
  public SpikeRaster(SpikeCounts spikes, Optional<Integer> repeat) {
    if (repeat.orElse(0) >= spikes.repeats()) {
      throw new InputException(
          "There is no repeat "
              + repeat.get()
              + ": the spikes have "
              + spikes.repeats()
              + ", counted from 0. Change protocol.repeat.");
    }
    this.spikes = spikes;
    this.repeat = repeat;
    fired =
        Arrays.stream(spikes.counts())
            .map(cells -> Arrays.stream(cells).map(SpikeRaster::bits).toArray(BitSet[]::new))
            .toArray(BitSet[][]::new);
  }

  private static BitSet bits(short[] counts) {
    BitSet bits = new BitSet(counts.length);
    for (int t = 0; t < counts.length; t++) {
      if (counts[t] > 0) {
        bits.set(t);
      }
    }
    return bits;
  }

  public List<String> ids() {
    return spikes.cells();
  }

  public int size() {
    return spikes.cells().size();
  }

  private int[] usedRepeats() {
    return repeat.map(r -> new int[] {r}).orElseGet(() -> Rows.all(fired.length));
  }

  /** Whether any of some cells fired. */
  public Response.Firing anyOf(int... cells) {
    return responses.computeIfAbsent(
        Arrays.stream(cells).boxed().toList(),
        key -> {
          List<BitSet> all =
              Arrays.stream(fired)
                  .map(
                      repeated -> {
                        BitSet union = new BitSet();
                        Arrays.stream(cells).forEach(cell -> union.or(repeated[cell]));
                        return union;
                      })
                  .toList();
          List<BitSet> used = Arrays.stream(usedRepeats()).mapToObj(all::get).toList();
          return new Response.Firing(
              shares(used, spikes.frames()),
              cells,
              used,
              all.size() > 1
                  ? Optional.of(Ceiling.of(used, tally(all, spikes.frames())))
                  : Optional.empty());
        });
  }

  private static int[] tally(List<BitSet> repeats, int frames) {
    int[] tally = new int[frames];
    repeats.forEach(bits -> bits.stream().forEach(t -> tally[t]++));
    return tally;
  }

  /** By frame, the share of some repeats that fired. */
  public static double[] shares(List<BitSet> repeats, int frames) {
    return Arrays.stream(tally(repeats, frames))
        .mapToDouble(count -> (double) count / repeats.size())
        .toArray();
  }

  /** The cells that fired, each counted with its weight. Its scale owes nothing to the spikes. */
  public Response.Graded weighted(double[] weights) {
    int frames = spikes.frames();
    double[] sum = new double[frames];
    double[] squares = new double[frames];
    double[] chosen = sum;
    int[] counted = IntStream.range(0, size()).filter(cell -> weights[cell] != 0).toArray();
    for (int r = 0; r < fired.length; r++) {
      double[] value = new double[frames];
      for (int cell : counted) {
        fired[r][cell].stream().forEach(t -> value[t] += weights[cell]);
      }
      for (int t = 0; t < frames; t++) {
        sum[t] += value[t];
        squares[t] += value[t] * value[t];
      }
      chosen = repeat.equals(Optional.of(r)) ? value : chosen;
    }
    int used = usedRepeats().length;
    Scale scale =
        new Scale(
            Arrays.stream(weights).filter(w -> w < 0).sum(),
            Arrays.stream(weights).filter(w -> w > 0).sum());
    Optional<double[]> noise =
        fired.length < 2
            ? Optional.empty()
            : Optional.of(
                IntStream.range(0, frames)
                    .mapToDouble(
                        t ->
                            (squares[t] - sum[t] * sum[t] / fired.length)
                                / (fired.length - 1)
                                / used)
                    .toArray());
    return new Response.Graded(
        Arrays.stream(chosen).map(total -> scale.share(total / used)).toArray(),
        weights,
        scale,
        noise);
  }

  /** Row t holds, for each cell, the share of the repeats in use in which it fired in frame t. */
  public Vectors pattern() {
    int[] used = usedRepeats();
    return Vectors.view(
        spikes.frames(),
        size(),
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, size());
          for (int r : used) {
            for (int cell = 0; cell < size(); cell++) {
              for (int i = 0; i < rows.length; i++) {
                block.data[i * size() + cell] +=
                    fired[r][cell].get(rows[i]) ? 1.0 / used.length : 0;
              }
            }
          }
          return block;
        });
  }

  /** One cell's mean spike count in some frames. */
  double[] meanCounts(int cell, int[] frames) {
    return spikes.meanCounts(cell, usedRepeats(), frames);
  }

  /** Row t holds each cell's mean spike count in frame t. */
  public Vectors meanCounts() {
    int[] frames = Rows.all(spikes.frames());
    return Vectors.of(
        CommonOps_DDRM.transpose(
            new DMatrixRMaj(
                IntStream.range(0, size())
                    .mapToObj(cell -> meanCounts(cell, frames))
                    .toArray(double[][]::new)),
            null));
  }

  /** The cell graph as some frames alone show it. */
  public CellGraph graph(int[] frames) {
    return graphs.computeIfAbsent(
        new Digest().add(frames).hex(),
        key ->
            CellGraph.of(
                IntStream.range(0, size()).mapToObj(cell -> meanCounts(cell, frames)).toList()));
  }

  /** The cells from the most informative down, as some frames alone show it. */
  public int[] ranked(int[] frames) {
    return Rows.sortedBy(
        IntStream.range(0, size())
            .mapToDouble(cell -> -information(meanCounts(cell, frames)))
            .toArray());
  }

  /** Equation 87, in bits for each spike; 0 for a silent cell. */
  public static double information(double[] rates) {
    double mean = Arrays.stream(rates).average().orElse(0);
    return Arrays.stream(rates)
            .filter(rate -> rate > 0)
            .map(rate -> rate / mean * Math.log(rate / mean))
            .sum()
        / Math.log(2)
        / rates.length;
  }
}
