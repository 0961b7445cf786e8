package org.retigraph.pipeline.saved;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.Json;
import org.retigraph.pipeline.util.settings.Names;

/**
 * A model as one zip file that {@code numpy.load} opens too: {@code model.json}, {@code
 * explanation.json}, after a run on rates {@code atlas.json}, and float64 arrays named {@code
 * model/NAME.npy} and {@code transformK/NAME.npy}.
 */
public final class ModelFile {
  private static final String CARD = "model.json";
  private static final String EXPLANATION = "explanation.json";
  private static final String ATLAS = "atlas.json";
  private static final Pattern ARRAY = Pattern.compile("(?:model|transform(\\d{1,2}))/(.+)\\.npy");

  private ModelFile() {}

  public static void write(SavedModel model, Path file) {
    AtomicFile.write(
        file,
        partial -> {
          try (ZipOutputStream zip =
              new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
            zip.setLevel(1);
            begin(zip, CARD).write(Json.readable(model.card()).getBytes(StandardCharsets.UTF_8));
            begin(zip, EXPLANATION)
                .write(Json.compact(model.explanation()).getBytes(StandardCharsets.UTF_8));
            if (model.atlas().isPresent()) {
              begin(zip, ATLAS)
                  .write(Json.compact(model.atlas().get()).getBytes(StandardCharsets.UTF_8));
            }
            for (int k = 0; k < model.states().size(); k++) {
              String stage = k == model.states().size() - 1 ? "model/" : "transform" + k + "/";
              for (Map.Entry<String, DMatrixRMaj> array :
                  model.states().get(k).matrices().entrySet()) {
                writeArray(array.getValue(), begin(zip, stage + array.getKey() + ".npy"));
              }
            }
          }
        });
  }

  /** Begins an entry with a fixed date, so that the same content is the same file. */
  public static OutputStream begin(ZipOutputStream zip, String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(java.time.LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
    return zip;
  }

  /** Writes a matrix as a {@code .npy} array. */
  public static void writeArray(DMatrixRMaj matrix, OutputStream out) throws IOException {
    out.write(NpyHeader.encode("<f8", matrix.numRows, matrix.numCols));
    ByteBuffer row =
        ByteBuffer.allocate(Double.BYTES * matrix.numCols).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < matrix.numRows; i++) {
      row.asDoubleBuffer().put(matrix.data, i * matrix.numCols, matrix.numCols);
      out.write(row.array());
    }
  }

  /**
   * Reads a model. Nothing in the file is run.
   *
   * @throws InputException if it is damaged or from a later release
   */
  public static SavedModel read(Path file) {
    InputException.requireFile(file);
    try (ZipFile zip = new ZipFile(file.toFile())) {
      double unpacked = zip.stream().mapToDouble(entry -> Math.abs((double) entry.getSize())).sum();
      Memory.require((long) (4 * unpacked), "The contents of " + file);
      ModelCard card = Json.read(bytes(zip, CARD), ModelCard.class, ModelCard.VERSION, file);
      Explanation explanation =
          Json.read(bytes(zip, EXPLANATION), Explanation.class, ModelCard.VERSION, file);
      Optional<Atlas> atlas =
          zip.getEntry(ATLAS) == null
              ? Optional.empty()
              : Optional.of(Json.read(bytes(zip, ATLAS), Atlas.class, ModelCard.VERSION, file));
      return new SavedModel(card, states(zip, card, file), explanation, atlas);
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(
          file
              + " is damaged or is not a Retigraph model ("
              + e.getMessage()
              + "). Copy or train it again.",
          e);
    }
  }

  private static List<State> states(ZipFile zip, ModelCard card, Path file) throws IOException {
    int transforms =
        (int)
            Names.parse(card.settings().getOrDefault("transform", "none")).list().stream()
                .filter(name -> !name.equals("none"))
                .count();
    List<State> states = new ArrayList<>(Collections.nCopies(transforms + 1, State.EMPTY));
    for (ZipEntry entry : zip.stream().toList()) {
      Matcher name = ARRAY.matcher(entry.getName());
      if (name.matches()
          && (name.group(1) == null || Integer.parseInt(name.group(1)) < transforms)) {
        int stage = name.group(1) == null ? transforms : Integer.parseInt(name.group(1));
        states.set(
            stage,
            states
                .get(stage)
                .with(
                    name.group(2),
                    matrix(bytes(zip, entry.getName()), file + ":" + entry.getName())));
      }
    }
    if (!card.arrays().equals(arrayNames(states))) {
      throw new ZipException("its arrays are not those that it lists");
    }
    return states;
  }

  /** The names of some states' arrays, by stage. */
  static List<List<String>> arrayNames(List<State> states) {
    return states.stream().map(state -> List.copyOf(state.matrices().keySet())).toList();
  }

  private static DMatrixRMaj matrix(byte[] bytes, String name) throws IOException {
    NpyHeader header = NpyHeader.read(new ByteArrayInputStream(bytes), bytes.length, name);
    if (header.shape().length != 2 || header.columnMajor()) {
      throw new ZipException(name + " is not a matrix");
    }
    DMatrixRMaj matrix = new DMatrixRMaj(header.shape()[0], header.shape()[1]);
    header.decode(
        ByteBuffer.wrap(bytes).position(header.length()), matrix.data, 0, matrix.data.length);
    if (!Arrays.stream(matrix.data).allMatch(Double::isFinite)) {
      throw new ZipException(name + " is not finite");
    }
    return matrix;
  }

  /** No more than the entry says that it holds, and checked, which {@code ZipFile} does not do. */
  private static byte[] bytes(ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new ZipException("it has no " + name);
    }
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) Math.min(Integer.MAX_VALUE, entry.getSize()));
      CRC32 crc = new CRC32();
      crc.update(bytes);
      if (crc.getValue() != entry.getCrc()) {
        throw new ZipException(name + " fails its checksum");
      }
      return bytes;
    }
  }
}
