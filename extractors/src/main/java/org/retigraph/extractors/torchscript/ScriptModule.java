package org.retigraph.extractors.torchscript;

import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.JniUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.network.Network;
import org.retigraph.extractors.network.Tensor;
import org.retigraph.extractors.torch.Torch;

/** A loaded TorchScript file. */
final class ScriptModule implements Network {
  private final Path file;
  private final Model model = Torch.newModel();

  ScriptModule(Path file) {
    this.file = file;
    try {
      // mapLocation brings a network that was saved on a GPU to the CPU.
      model.load(file, null, Map.of("mapLocation", "true"));
      // A network that was saved while training must not drop out or learn its statistics.
      JniUtils.enableInferenceMode(block());
    } catch (IOException | MalformedModelException | EngineException e) {
      model.close();
      throw new InputException(
          file
              + " is not a TorchScript network ("
              + reason(e)
              + "). Save it with torch.jit.trace(...).save(FILE), not with torch.save, or use the"
              + " extractor onnx.",
          e);
    }
  }

  private PtSymbolBlock block() {
    return (PtSymbolBlock) model.getBlock();
  }

  @Override
  public List<Output> run(Tensor input) {
    try (PtNDManager manager = (PtNDManager) model.getNDManager().newSubManager();
        IValue argument =
            IValue.from((PtNDArray) manager.create(input.values(), new Shape(input.shape())));
        IValue result = block().forward(argument)) {
      List<Output> outputs = new ArrayList<>();
      collect(result, "", manager, outputs);
      return outputs;
    } catch (EngineException | IllegalArgumentException e) {
      throw new InputException(
          file
              + " failed on an input of shape "
              + Arrays.toString(input.shape())
              + " ("
              + reason(e)
              + "). It must take one tensor and return tensors; check torchscript.window, .input,"
              + " .channels, .width and .height.",
          e);
    }
  }

  /** Copies the tensors of a result, however deep they lie in tuples, lists and dictionaries. */
  private void collect(IValue result, String key, PtNDManager manager, List<Output> outputs) {
    if (result.isTensor()) {
      NDArray tensor = result.toTensor(manager);
      Limits.requireFeatures(
          file.toString(),
          tensor.size()
              + outputs.stream().mapToLong(output -> output.tensor().values().length).sum(),
          "Pool inside the network, or lower torchscript.width and torchscript.height.");
      outputs.add(
          new Output(
              key,
              new Tensor(
                  tensor.getShape().getShape(),
                  tensor.toType(DataType.FLOAT32, false).toFloatArray())));
      return;
    }
    List<IValue> parts = parts(result);
    try {
      for (int i = 0; i < parts.size(); i++) {
        if (!result.isMap()) {
          collect(parts.get(i), key, manager, outputs);
        } else if (i % 2 == 1) {
          IValue name = parts.get(i - 1);
          collect(
              parts.get(i),
              name.isString() ? key + name.toStringValue() + "_" : key,
              manager,
              outputs);
        }
      }
    } finally {
      parts.forEach(IValue::close);
    }
  }

  private static List<IValue> parts(IValue result) {
    if (result.isMap()) {
      return Dictionaries.entries(result);
    }
    if (!result.isTuple() && !result.isList()) {
      throw new IllegalArgumentException("it returned a value of the type " + result.getType());
    }
    return List.of(result.isTuple() ? result.toIValueTuple() : result.toIValueArray());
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
