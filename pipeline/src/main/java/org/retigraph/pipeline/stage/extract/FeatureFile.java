package org.retigraph.pipeline.stage.extract;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.Layout;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Sidecar;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** Ready-made vectors: an array with one for each frame, or what {@code extract} wrote. */
public final class FeatureFile implements FeatureSource {
  private static final String OPTION = "--feature-axes";
  private static final int VALUES_IN_CHUNK = 1 << 20;

  private final OrientedArray array;
  private final Optional<FeatureDescription> description;
  private final FeatureInfo info;
  private final String fingerprint;

  /**
   * Opens the file.
   *
   * @param frames how many frames there are, if the spikes say so; it may settle the axes
   */
  public FeatureFile(
      Source source,
      Optional<Names> axes,
      OptionalInt frames,
      FeatureSettings settings,
      RunLog log) {
    NumericArray stored = ArrayFiles.open(source);
    description =
        stored.conventional() && source.variable().isEmpty()
            ? FeatureDescription.beside(source.file())
            : Optional.empty();
    Names order =
        axes.orElseGet(
            () -> settle(source, stored, description.isPresent() ? OptionalInt.empty() : frames));
    array = new OrientedArray(source, stored, order, List.of("time", "feature"), OPTION);
    Memory.require(200L * array.length("feature"), "The names of the features in " + source);
    info =
        description
            .map(FeatureDescription::info)
            .orElseGet(
                () ->
                    new FeatureInfo(
                        source.variable().orElse(source.stem()),
                        array.length("time"),
                        0,
                        settings.window(),
                        Layout.numbered(array.length("feature")),
                        Optional.empty()));
    if (info.count() != array.length("time") || info.layout().size() != array.length("feature")) {
      throw new InputException(
          source
              + " has shape "
              + stored.shapeText()
              + ", but "
              + Sidecar.of(source.file())
              + " describes ("
              + info.count()
              + ", "
              + info.layout().size()
              + "). Extract again, or remove the description.");
    }
    fingerprint =
        new Digest()
            .add(log.checksum(source.file()), source.variable().orElse(""), order.toString())
            .add(info.firstFrame())
            .hex();
  }

  private static Names settle(Source source, NumericArray array, OptionalInt frames) {
    int[] shape = array.shape();
    if (shape.length == 1) {
      return Names.parse("time");
    }
    if (shape.length == 2) {
      boolean rowsFit = frames.equals(OptionalInt.of(shape[0]));
      boolean columnsFit = frames.equals(OptionalInt.of(shape[1]));
      if (columnsFit && !rowsFit) {
        return Names.parse("feature,time");
      }
      // If neither fits, the message about differing lengths says more than one about axes.
      if (array.conventional() || (frames.isPresent() && !columnsFit)) {
        return Names.parse("time,feature");
      }
    }
    throw OrientedArray.ambiguous(source, array, OPTION, "time,feature");
  }

  @Override
  public Optional<FeatureDescription> description() {
    return description;
  }

  @Override
  public FeatureInfo info() {
    return info;
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public List<Chunk> chunks() {
    int length = Math.max(1, VALUES_IN_CHUNK / info.layout().size());
    return IntStream.iterate(info.firstFrame(), t -> t < info.frames(), t -> t + length)
        .mapToObj(first -> new Chunk(first, Math.min(length, info.frames() - first)))
        .toList();
  }

  @Override
  public void stream(List<Chunk> wanted, Consumer<FeatureChunk> receiver) {
    Set<Integer> blank =
        new HashSet<>(description.map(FeatureDescription::blankRows).orElse(List.of()));
    Map<Integer, List<Keypoint>> keypoints =
        description.map(FeatureDescription::keypoints).orElseGet(TreeMap::new);
    Iterator<double[]> rows = array.rows();
    int row = 0;
    for (Chunk chunk : wanted) {
      List<FeatureVector> vectors = new ArrayList<>();
      for (; vectors.size() < chunk.length(); row++) {
        double[] values = rows.next();
        if (info.firstFrame() + row >= chunk.first()) {
          vectors.add(
              new FeatureVector(
                  narrow(values, row),
                  keypoints.getOrDefault(row, List.of()),
                  blank.contains(row)));
        }
      }
      receiver.accept(FeatureChunk.of(chunk, vectors, Optional.empty()));
    }
  }

  private float[] narrow(double[] values, int row) {
    float[] narrow = new float[values.length];
    for (int c = 0; c < values.length; c++) {
      narrow[c] = (float) values[c];
      if (Float.isInfinite(narrow[c])) {
        throw array.refusal(
            values[c], row, c, "That is too large for single precision: scale the features down");
      }
    }
    return narrow;
  }
}
