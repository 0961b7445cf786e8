package org.retigraph.extractors.slowfast;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.torch.Torch;

/** Provides {@link SlowFast}. */
public final class SlowFastProvider implements ExtractorProvider<SlowFastSettings> {
  /** The address of the trained weights, in the PyTorchVideo model zoo. */
  public static final String CHECKPOINT =
      "https://dl.fbaipublicfiles.com/pytorchvideo/model_zoo/kinetics/SLOWFAST_8x8_R50.pyth";

  public static final String CHECKPOINT_SHA256 =
      "454f39e1c1f985df2bee2aa27887ed53ff56e74ed8b8cca11203a1a1264d7cc2";

  @Override
  public String name() {
    return "slowfast";
  }

  @Override
  public String description() {
    return "samples of the first layer of slowfast-r50's fast pathway";
  }

  @Override
  public SlowFastSettings defaults() {
    return SlowFastSettings.of(Optional.empty());
  }

  @Override
  public Extractor create(SlowFastSettings settings, FrameSize size) {
    return create(settings, size, Planes.GREY);
  }

  /**
   * Three planes go to the network's red, green and blue inputs. Of any others it gets the grey.
   */
  @Override
  public Extractor create(SlowFastSettings settings, FrameSize size, List<String> planes) {
    Path weights =
        settings
            .weights()
            .orElseThrow(
                () ->
                    new InputException(
                        "slowfast needs its trained weights. Run `retigraph fetch slowfast-r50`."
                            + " Without a network, get "
                            + CHECKPOINT
                            + " elsewhere (SHA-256 "
                            + CHECKPOINT_SHA256
                            + "), and name it with --set slowfast.weights=SLOWFAST_8x8_R50.pyth."));
    List<StemChannel> channels =
        StemChannel.read(weights, settings.channelStride(), planes.size() == StemChannel.COLOURS);
    Torch.start();
    return new SlowFast(channels, settings, size);
  }
}
