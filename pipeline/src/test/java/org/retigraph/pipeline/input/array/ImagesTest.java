package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.util.io.Source;

class ImagesTest {
  @TempDir Path folder;

  private static double[] values(Path path) {
    return Samples.rowMajor(ArrayFiles.open(Source.of(path)));
  }

  private static BufferedImage grey(int first) {
    return Samples.image(BufferedImage.TYPE_BYTE_GRAY, 1, 1, first);
  }

  @Test
  void frame10ComesAfterFrame9AndOtherFilesAreIgnored() throws IOException {
    for (int frame : new int[] {10, 9, 100, 1}) {
      Samples.png(folder.resolve("frame" + frame + ".png"), grey(frame));
    }
    Files.writeString(folder.resolve("._frame1.png"), "resource fork");
    Files.writeString(folder.resolve("notes.txt"), "notes");
    assertThat(values(folder)).containsExactly(1, 9, 10, 100);
  }

  @Test
  void sixteenBitsAreExact() throws IOException {
    BufferedImage deep = Samples.image(BufferedImage.TYPE_USHORT_GRAY, 2, 1, 65_000);
    Path tiff = Samples.tiff(folder.resolve("a.tif"), List.of(deep));
    Samples.png(folder.resolve("b.png"), deep);
    assertThat(ArrayFiles.open(Source.of(tiff)).unsignedBytes()).isFalse();
    assertThat(values(folder)).containsExactly(65_000, 65_001, 65_000, 65_001);
  }

  @Test
  void aFloatTiffIsRefused() throws IOException {
    BufferedImage floats =
        ImageTypeSpecifier.createInterleaved(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                new int[] {0},
                DataBuffer.TYPE_FLOAT,
                false,
                false)
            .createBufferedImage(2, 2);
    Path tiff = Samples.tiff(folder.resolve("a.tif"), List.of(floats));
    assertRefused(() -> values(tiff), "a.tif", "floating-point", ".npy");
    assertRefused(() -> values(folder), "a.tif", "floating-point");
  }

  @Test
  void oneImageInColourGivesAllOfThemThreePlanes() throws IOException {
    BufferedImage red = new BufferedImage(1, 1, BufferedImage.TYPE_3BYTE_BGR);
    red.setRGB(0, 0, 0xc80000);
    byte[] level = {77, 3};
    Samples.png(folder.resolve("0.png"), red);
    Samples.png(
        folder.resolve("1.png"),
        new BufferedImage(
            1, 1, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 2, level, level, level)));
    assertThat(values(folder)).containsExactly(200, 0, 0, 77, 77, 77);
  }

  @Test
  void imagesMustBeAlike() throws IOException {
    Samples.png(folder.resolve("0.png"), grey(0));
    Samples.png(folder.resolve("1.png"), Samples.image(BufferedImage.TYPE_USHORT_GRAY, 1, 1, 0));
    assertRefused(() -> values(folder), "1.png", "16 bits", "8 bits");
  }

  @Test
  void aCutOffJpegIsNotFilledWithGrey() throws IOException {
    Path file = folder.resolve("0.jpg");
    ImageIO.write(Samples.image(BufferedImage.TYPE_BYTE_GRAY, 90, 90, 0), "jpg", file.toFile());
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length * 3 / 4));
    assertRefused(() -> values(folder), "0.jpg", "cut off");
  }

  @Test
  void pagesThatFormALoopAreRefused() throws IOException {
    Path file =
        Files.write(
            folder.resolve("a.tif"), HexFormat.of().parseHex("4d4d002a00000008000000000008"));
    assertRefused(() -> values(file), "loop");
  }
}
