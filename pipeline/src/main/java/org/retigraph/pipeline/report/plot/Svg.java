package org.retigraph.pipeline.report.plot;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A figure as SVG that stands alone or inside a page. Its text stays text. */
public final class Svg {
  private Svg() {}

  public static String of(Figure figure) {
    return format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" viewBox=\"0 0"
                + " %1$d %2$d\" role=\"img\" aria-label=\"%3$s\""
                + " font-family=\"Helvetica,Arial,sans-serif\" font-size=\"%4$d\"><rect"
                + " width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            figure.width(), figure.height(), escape(figure.caption()), Mark.Label.SIZE)
        + figure.marks().stream().map(Svg::element).collect(Collectors.joining("\n"))
        + "\n</svg>\n";
  }

  /** Makes any text safe in XML and HTML, inside attributes too. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;")
        .replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "\ufffd");
  }

  private static String element(Mark mark) {
    if (mark instanceof Mark.OfCell own) {
      return format(
          "<g data-cell=\"%1$s\"><title>cell %1$s</title>%2$s</g>",
          escape(own.id()), element(own.mark()));
    }
    if (mark instanceof Mark.Line line) {
      String points =
          IntStream.range(0, line.x().length)
              .mapToObj(
                  i -> Math.rint(10 * line.x()[i]) / 10 + "," + Math.rint(10 * line.y()[i]) / 10)
              .collect(Collectors.joining(" "));
      return format(
          "<polyline points=\"%s\" fill=\"none\" %s stroke-width=\"%.1f\""
              + " stroke-linejoin=\"round\"%s/>",
          points,
          paint("stroke", line.colour()),
          line.width(),
          line.dashed() ? " stroke-dasharray=\"4 3\"" : "");
    }
    if (mark instanceof Mark.Patch patch) {
      return format("<rect %s %s/>", place(patch.box()), paint("fill", patch.colour()));
    }
    if (mark instanceof Mark.Dot dot) {
      return format(
          "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s/>",
          dot.x(),
          dot.y(),
          dot.radius(),
          dot.filled()
              ? paint("fill", dot.colour())
              : "fill=\"none\" stroke-width=\"1.5\" " + paint("stroke", dot.colour()));
    }
    if (mark instanceof Mark.Label label) {
      return format(
          "<text transform=\"translate(%.1f %.1f)%s\" y=\"4\" text-anchor=\"%s\" %s>%s</text>",
          label.x(),
          label.y(),
          label.upright() ? " rotate(-90)" : "",
          List.of("start", "middle", "end").get((int) (2 * label.anchor())),
          paint("fill", Colours.INK),
          escape(label.text()));
    }
    Mark.Raster raster = (Mark.Raster) mark;
    return format(
        "<image %s preserveAspectRatio=\"none\" style=\"image-rendering:pixelated\""
            + " href=\"data:image/png;base64,%s\"/>",
        place(raster.box()), Base64.getEncoder().encodeToString(png(raster)));
  }

  private static byte[] png(Mark.Raster raster) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(raster.image(), "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static String place(Box box) {
    return format(
        "x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"",
        box.left(), box.top(), box.width(), box.height());
  }

  private static String paint(String part, int colour) {
    return format("%s=\"#%06x\"", part, colour & 0xffffff)
        + (colour >>> 24 == 255
            ? ""
            : format(" %s-opacity=\"%.2f\"", part, (colour >>> 24) / 255.0));
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation would be one more dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
