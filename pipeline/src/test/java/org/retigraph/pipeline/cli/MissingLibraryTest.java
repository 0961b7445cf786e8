package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.InputException;

class MissingLibraryTest {
  private static final String NO_OPENMP =
      "/tmp/libxgboost4j1.so: libgomp.so.1: cannot open shared object file: No such file or"
          + " directory";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        NO_OPENMP + " | libgomp.so.1 is missing. Install the package libgomp1",
        "/a b/libjni.so: libstdc++.so.6: cannot open shared object file | package libstdc++6",
        "/jdk/libfontmanager.so: libfreetype.so.6: cannot open shared object file | libfreetype6",
        "/a/libjni.so: libva-drm.so.2: cannot open shared object file | apt-file search"
            + " libva-drm.so.2",
        "dlopen(libxgboost4j.dylib): Library not loaded: /opt/libomp/lib/libomp.dylib | libomp"
            + " (Homebrew)",
        "/lib/libm.so.6: version `GLIBC_2.35' not found (required by libavutil.so) | lack"
            + " GLIBC_2.35",
        "C:\\torch_cpu.dll: Can't find dependent libraries | Visual C++",
        "no jniopenblas in java.library.path | built on this platform"
      })
  void namesTheCure(String complaint, String cure) {
    assertThat(MissingLibrary.advice(new UnsatisfiedLinkError(complaint)).orElseThrow())
        .contains(cure);
  }

  @Test
  void looksInsideWrappers() {
    Throwable cause = new UnsatisfiedLinkError(NO_OPENMP);
    List<Throwable> wrappers =
        List.of(
            new ExceptionInInitializerError(cause),
            new InputException(
                "PyTorch could not be started.", new IllegalStateException("no", cause)),
            new UnsatisfiedLinkError("no jni in java.library.path").initCause(cause),
            new NoClassDefFoundError("Could not initialize class")
                .initCause(new ExceptionInInitializerError("Exception " + cause)));
    assertThat(wrappers)
        .allSatisfy(
            failure ->
                assertThat(MissingLibrary.advice(failure).orElseThrow()).contains("libgomp1"));
  }

  @Test
  void leavesOtherFailuresAlone() {
    List<Throwable> others =
        List.of(
            new NoClassDefFoundError("org/example/Plugin"),
            new IllegalStateException(),
            new InputException(
                "Set DJL_CACHE_DIR.", new UnsatisfiedLinkError("failed to map segment")));
    assertThat(others).allSatisfy(failure -> assertThat(MissingLibrary.advice(failure)).isEmpty());
  }
}
