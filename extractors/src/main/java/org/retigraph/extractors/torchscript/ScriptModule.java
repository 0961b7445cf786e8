package org.retigraph.extractors.torchscript;

import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.ParameterStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.torch.Torch;

/** A loaded TorchScript file. It belongs to the thread that loaded it. */
final class ScriptModule implements AutoCloseable {
  /** One tensor that the network returned, with its last index fastest. */
  record Output(long[] shape, float[] values) {}

  private final Path file;
  private final Model model = Torch.newModel();

  ScriptModule(Path file) {
    this.file = file;
    try {
      // mapLocation brings a network that was saved on a GPU to the CPU.
      model.load(file, null, Map.of("mapLocation", "true"));
    } catch (IOException | MalformedModelException | EngineException e) {
      model.close();
      throw new InputException(
          file
              + " is not a TorchScript network ("
              + reason(e)
              + "). Save it with torch.jit.trace(...).save(FILE), not with torch.save.",
          e);
    }
  }

  List<Output> run(float[] input, long[] shape) {
    try (NDManager manager = model.getNDManager().newSubManager()) {
      NDList arguments = new NDList(manager.create(input, new Shape(shape)));
      try (NDList results =
          model.getBlock().forward(new ParameterStore(manager, false), arguments, false)) {
        Limits.requireFeatures(
            file.toString(),
            results.stream().mapToLong(NDArray::size).sum(),
            "Pool inside the network, or lower torchscript.width and torchscript.height.");
        results.attach(manager);
        return results.stream().map(ScriptModule::copy).toList();
      }
    } catch (EngineException | UnsupportedOperationException | IllegalArgumentException e) {
      // DJL throws the second for results other than tensors, such as a plain number.

      throw new InputException(
          file
              + " failed on an input of shape "
              + Arrays.toString(shape)
              + " ("
              + reason(e)
              + "). It must take one tensor and return tensors; check torchscript.window, .input,"
              + " .channels, .width and .height.",
          e);
    }
  }

  private static Output copy(NDArray result) {
    // DJL wraps text in an array without a native tensor, and converting that crashes the process.
    if (result.getDataType() == DataType.STRING) {
      throw new IllegalArgumentException("it returned text");
    }
    return new Output(
        result.getShape().getShape(), result.toType(DataType.FLOAT32, false).toFloatArray());
  }

  /** PyTorch puts the cause after a long trace of the network's code. */
  private static String reason(Exception failure) {
    return String.valueOf(failure.getMessage())
        .lines()
        .filter(line -> !line.isBlank())
        .reduce("", (earlier, later) -> later)
        .strip();
  }

  @Override
  public void close() {
    model.close();
  }
}
