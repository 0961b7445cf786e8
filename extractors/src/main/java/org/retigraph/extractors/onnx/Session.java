package org.retigraph.extractors.onnx;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.network.Network;
import org.retigraph.extractors.network.Tensor;

/** A loaded ONNX file, cut at the wanted layer. It computes on the calling thread alone. */
final class Session implements Network {
  private static final Set<OnnxJavaType> FLOATS =
      Set.of(OnnxJavaType.FLOAT, OnnxJavaType.FLOAT16, OnnxJavaType.BFLOAT16);

  private final Path file;
  private final Axes inputAxes;
  private final Grids grids;
  private final OrtEnvironment runtime;
  private final OrtSession session;

  Session(Path file, OnnxSettings settings, FrameSize input) {
    this.file = file;
    inputAxes = settings.inputAxes();
    grids = new Grids(settings, input);
    byte[] model =
        OnnxFile.read(file, read -> settings.output().map(read::upTo).orElseGet(read::whole));
    runtime = OnnxRuntime.start();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setInterOpNumThreads(1);
      options.addConfigEntry(
          "session.model_external_initializers_file_folder_path",
          file.toAbsolutePath().resolveSibling("").toString());
      session = runtime.createSession(model, options);
    } catch (OrtException e) {
      throw new InputException(
          "ONNX Runtime "
              + runtime.getVersion()
              + " cannot load "
              + file
              + " ("
              + reason(e)
              + "). Export it again, perhaps with a lower opset_version.",
          e);
    }
  }

  @Override
  public List<Output> run(Tensor frames) {
    Tensor input = inputAxes.fromChannelsFirst(frames);
    try (OnnxTensor argument =
            OnnxTensor.createTensor(runtime, FloatBuffer.wrap(input.values()), input.shape());
        OrtSession.Result result =
            session.run(Map.of(session.getInputNames().iterator().next(), argument))) {
      List<Output> outputs = new ArrayList<>();
      result.forEach(
          named -> outputs.add(new Output("", grids.of(copy(named.getKey(), named.getValue())))));
      Limits.requireFeatures(
          file.toString(),
          outputs.stream().mapToLong(output -> output.tensor().values().length).sum(),
          "Set onnx.grid, or choose a later layer with onnx.output.");
      return outputs;
    } catch (OrtException e) {
      throw new InputException(
          file
              + " failed on a float32 input of shape "
              + OnnxFile.format(input.shape())
              + " ("
              + reason(e)
              + "). Check onnx.window, .channels, .width, .height and .input-axes.",
          e);
    }
  }

  private Tensor copy(String name, OnnxValue value) {
    if (!(value instanceof OnnxTensor tensor) || !FLOATS.contains(tensor.getInfo().type)) {
      throw new InputException(
          "The output '"
              + name
              + "' of "
              + file
              + " is not a tensor of float32 or float16. Choose another with onnx.output.");
    }
    FloatBuffer buffer = tensor.getFloatBuffer();
    float[] values = new float[buffer.remaining()];
    buffer.get(values);
    return new Tensor(tensor.getInfo().getShape(), values);
  }

  private static String reason(OrtException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^Error code - \\w+ - message: ", "")
        .replaceAll("\\s+", " ")
        .strip();
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
