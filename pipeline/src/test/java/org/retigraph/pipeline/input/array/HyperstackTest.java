package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameRate;

class HyperstackTest {
  private static Hyperstack of(String description, int pages) {
    return Hyperstack.of(Path.of("a.tif"), description, pages);
  }

  @Test
  void imageJStatesItsRateAndCallsAPlainStackSlices() {
    Hyperstack stack =
        of("ImageJ=1.54\nimages=6\nchannels=2\nframes=3\nfinterval=0.033333335\n", 6);
    assertThat(stack.times()).isEqualTo(3);
    assertThat(stack.rate()).contains(new FrameRate(30, 1));
    assertThat(of("ImageJ=1.54\nimages=6\nslices=6\n", 6).times()).isEqualTo(6);
    assertThat(of("ImageJ=1.54\nimages=6\nchannels=6\n", 6).timed()).isFalse();
    assertRefused(() -> of("ImageJ=1.54\nimages=6\nframes=6\n", 1), "only the first");
  }

  @Test
  void omePagesAreFoundInAnyOrder() {
    String pixels =
        "<OME><Pixels DimensionOrder='XYTCZ' SizeT='3' SizeC='2' SizeZ='1' TimeIncrement='20'"
            + " TimeIncrementUnit='ms'>";
    assertThat(of(pixels, 6).pages()).containsExactly(0, 3, 1, 4, 2, 5);
    assertThat(of(pixels, 6).rate()).contains(new FrameRate(50, 1));
    assertThat(
            of(
                    pixels
                        + "<TiffData FirstC='1' IFD='0' PlaneCount='3'/><TiffData IFD='3'"
                        + " PlaneCount='3'/>",
                    6)
                .pages())
        .containsExactly(3, 0, 4, 1, 5, 2);
    assertRefused(() -> of(pixels, 3), "one of several files");
  }

  @Test
  void tifffilesShapeHasATimeOnlyIfItsAxesAreNamed() {
    assertThat(of("{\"shape\": [3, 2, 8, 8]}", 6).timed()).isFalse();
    assertThat(of("{\"shape\": [2, 3, 8, 8], \"axes\": \"CTYX\"}", 6).pages())
        .containsExactly(0, 3, 1, 4, 2, 5);
    assertThat(of("{\"shape\": [6, 8, 8, 3]}", 6).times()).isEqualTo(6);
  }
}
