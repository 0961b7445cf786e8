package org.retigraph.pipeline.stage.extract;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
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
    Memory.require(
        (4L * array.length("feature") + 64) * array.length("time") + 200L * array.length("feature"),
        "The features in " + source);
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
            .add(log.checksum(source.file()), source.toString(), order.toString())
            .add(info.window())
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
  public FeatureBlock load() {
    Set<Integer> blank =
        new HashSet<>(description.map(FeatureDescription::blankRows).orElse(List.of()));
    Map<Integer, List<Keypoint>> keypoints =
        description.map(FeatureDescription::keypoints).orElseGet(TreeMap::new);
    List<FeatureVector> vectors = new ArrayList<>();
    array
        .rows()
        .forEachRemaining(
            row -> {
              float[] values = new float[row.length];
              for (int c = 0; c < row.length; c++) {
                values[c] = (float) row[c];
                if (Float.isInfinite(values[c])) {
                  throw array.refusal(
                      row[c],
                      vectors.size(),
                      c,
                      "That is too large for single precision: scale the features down");
                }
              }
              vectors.add(
                  new FeatureVector(
                      values,
                      keypoints.getOrDefault(vectors.size(), List.of()),
                      blank.contains(vectors.size())));
            });
    return new FeatureBlock(info, vectors);
  }
}
