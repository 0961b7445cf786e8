package org.retigraph.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibrariesTest {
  @ParameterizedTest
  @CsvSource({
    "nu/pattern/opencv/linux/x86_64/libopencv_java490.so, LINUX_X86_64",
    "nu/pattern/opencv/linux/ARMv8/libopencv_java490.so, LINUX_ARM64",
    "nu/pattern/opencv/linux/ARMv7/libopencv_java490.so,",
    "nu/pattern/opencv/osx/x86_64/libopencv_java490.dylib,",
    "nu/pattern/opencv/windows/x86_32/opencv_java490.dll,",
    "ai/onnxruntime/native/linux-x64/libonnxruntime.so, LINUX_X86_64",
    "ai/onnxruntime/native/win-x64/onnxruntime.pdb, WINDOWS_X86_64",
    "ai/onnxruntime/native/osx-aarch64/libonnxruntime.dylib.dSYM/Contents/Info.plist, MACOSX_ARM64",
    "lib/macos/aarch64/libxgboost4j.dylib, MACOSX_ARM64",
    "lib/windows/x86_64/xgboost4j.dll, WINDOWS_X86_64",
    "ortools-linux-x86-64/libortools.so.9, LINUX_X86_64",
    "ortools-darwin-aarch64/libortools.9.dylib, MACOSX_ARM64",
    "org/bytedeco/ffmpeg/macosx-arm64/libavcodec.62.dylib, MACOSX_ARM64",
    "org/bytedeco/openblas/linux-arm64/libgfortran.so.5, LINUX_ARM64",
    "net/jpountz/util/linux/amd64/liblz4-java.so, LINUX_X86_64",
    "com/sun/jna/win32-x86-64/jnidispatch.dll, WINDOWS_X86_64",
    "com/sun/jna/linux-x86/libjnidispatch.so,",
    "com/sun/jna/freebsd-x86-64/libjnidispatch.so,"
  })
  void nativeCodeIsKeptForItsOwnPlatformAlone(String entry, Platform own) {
    assertThat(Arrays.stream(Platform.values()).filter(platform -> platform.needs(entry)))
        .containsExactlyElementsOf(own == null ? List.of() : List.of(own));
  }

  @ParameterizedTest
  @ValueSource(strings = {"com/sun/jna/win32/StdCall.class", "native/libanywhere.so"})
  void allElseIsKept(String entry) {
    assertThat(Platform.values()).allMatch(platform -> platform.needs(entry));
  }

  @Test
  void theFolderHoldsTheJarsOfThisBuildAlone(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("new.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String name : List.of("A.class", "lib/linux/aarch64/a.so", "lib/linux/x86_64/a.so")) {
        out.putNextEntry(new ZipEntry(name));
        out.write(name.getBytes(UTF_8));
      }
    }
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Files.createFile(lib.resolve("old.jar"));
    Path classPath = Files.writeString(folder.resolve("classpath"), jar.toString());

    Libraries.main(new String[] {classPath.toString(), "linux-x86_64", lib.toString()});

    assertThat(lib.toFile().list()).containsExactly("new.jar");
    try (ZipFile copy = new ZipFile(lib.resolve("new.jar").toFile())) {
      assertThat(copy.stream().map(ZipEntry::getName))
          .containsExactly("A.class", "lib/linux/x86_64/a.so");
      assertThat(copy.getInputStream(copy.getEntry("A.class"))).hasContent("A.class");
    }
  }
}
