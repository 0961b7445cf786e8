package org.retigraph.extractors.torchscript;

import java.nio.file.Path;
import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;

/** Provides {@link TorchScript}. */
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
  public Extractor create(TorchScriptSettings settings, FrameSize size) {
    Path file =
        settings
            .file()
            .orElseThrow(
                () ->
                    new InputException(
                        "torchscript needs a network. Save one with"
                            + " torch.jit.trace(...).save(FILE), and name it with --set"
                            + " torchscript.file=FILE."));
    InputException.requireFile(file);
    return new TorchScript(file, settings, size);
  }
}
