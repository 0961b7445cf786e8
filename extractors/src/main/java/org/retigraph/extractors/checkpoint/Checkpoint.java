package org.retigraph.extractors.checkpoint;

import java.io.EOFException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * Reads chosen float32 tensors from a file that {@code torch.save} wrote, in the zip or the legacy
 * format. It runs nothing in the file and loads no other tensor's data.
 */
public final class Checkpoint {
  private static final Pickled.Name REBUILD_TENSOR =
      new Pickled.Name("torch._utils._rebuild_tensor_v2");

  /** A tensor that the caller needs, and the shape that it must have. */
  public record Wanted(String name, List<Integer> shape) {}

  private Checkpoint() {}

  /**
   * Reads from the dict under the key {@code model_state}, or else from the saved dict itself.
   *
   * @return the values of each wanted tensor in turn, all finite, with the last index fastest
   * @throws InputException if the file is damaged, or lacks a tensor of that name and shape
   */
  public static List<float[]> read(Path file, List<Wanted> wanted) {
    InputException.requireFile(file);
    try (Archive archive = Archive.open(file)) {
      Map<String, Object> state = Pickled.entriesOf(archive.root());
      if (state.containsKey("model_state")) {
        state = Pickled.entriesOf(state.get("model_state"));
      }
      List<float[]> tensors = new ArrayList<>();
      for (Wanted each : wanted) {
        if (!(state.get(each.name()) instanceof Pickled.Call call
            && REBUILD_TENSOR.equals(call.function()))) {
          throw new IOException("it has no tensor " + each.name());
        }
        tensors.add(tensor(archive, Pickled.itemsOf(call.arguments(), 4), each));
      }
      return tensors;
    } catch (IOException e) {
      String cause = e instanceof EOFException ? "it ends too early" : e.getMessage();
      throw new InputException(
          file
              + " is not a usable PyTorch checkpoint: "
              + cause
              + ". Check that it is the right file, or get it again.",
          e);
    }
  }

  /** The arguments are (storage, offset, shape, strides), counted in elements. */
  private static float[] tensor(Archive archive, List<Object> arguments, Wanted wanted)
      throws IOException {
    Storage storage = Storage.of(arguments.get(0));
    long offset = Pickled.as(Long.class, arguments.get(1));
    List<Long> shape = wanted.shape().stream().map(Integer::longValue).toList();
    if (!storage.type().equals(Storage.FLOAT)
        || !shape.equals(Pickled.itemsOf(arguments.get(2), 0))) {
      throw new IOException(wanted.name() + " is not float32 of shape " + shape);
    }
    int[] places = places(wanted, Pickled.itemsOf(arguments.get(3), shape.size()));
    int span = places[places.length - 1] + 1;
    if (offset < 0 || offset > storage.length() - span) {
      throw new IOException(wanted.name() + " lies outside its array");
    }
    FloatBuffer data =
        archive.read(storage, offset * Float.BYTES, span * Float.BYTES).asFloatBuffer();
    float[] values = new float[places.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = data.get(places[i]);
      if (!Float.isFinite(values[i])) {
        throw new IOException(wanted.name() + " holds " + values[i]);
      }
    }
    return values;
  }

  /** Each element's distance from the first within the storage; the last is the farthest. */
  private static int[] places(Wanted wanted, List<Object> strides) throws IOException {
    int most = Archive.MOST_BYTES / Float.BYTES;
    int[] places = {0};
    for (int axis = 0; axis < wanted.shape().size(); axis++) {
      int length = wanted.shape().get(axis);
      long stride = Pickled.as(Long.class, strides.get(axis));
      if (stride < 0 || stride > most || places[places.length - 1] + stride * (length - 1) > most) {
        throw new IOException(wanted.name() + " has a stride of " + stride);
      }
      places =
          Arrays.stream(places)
              .flatMap(place -> IntStream.range(0, length).map(i -> place + i * (int) stride))
              .toArray();
    }
    return places;
  }
}
