package org.retigraph.extractors.torchscript;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.network.NetworkExtractor;
import org.retigraph.extractors.network.Pt2;

/** Provides a user's TorchScript network, which PyTorch runs. */
public final class TorchScriptProvider implements ExtractorProvider<TorchScriptSettings> {
  @Override
  public String name() {
    return "torchscript";
  }

  @Override
  public String description() {
    return "the output of your own TorchScript network";
  }

  @Override
  public TorchScriptSettings defaults() {
    return TorchScriptSettings.of(Optional.empty(), 8);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Extractor create(TorchScriptSettings settings, FrameSize size) {
    return create(settings, size, Planes.GREY);
  }

  @Override
  public Extractor create(TorchScriptSettings settings, FrameSize size, List<String> planes) {
    Path file =
        settings
            .file()
            .orElseThrow(
                () ->
                    new InputException(
                        "torchscript needs a network. Save one with"
                            + " torch.jit.trace(...).save(FILE), and name it with --set"
                            + " torchscript.file=FILE. If your PyTorch lacks torch.jit.trace, use"
                            + " the extractor onnx."));
    InputException.requireFile(file);
    Pt2.refuse(file);
    return new NetworkExtractor(
        new NetworkExtractor.Source(
            name(), file, file.toFile().length(), () -> new ScriptModule(file)),
        settings.inputFor(size),
        size,
        planes);
  }
}
