package org.retigraph.pipeline.report.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A figure as PNG, at twice its size for sharp print. */
public final class Png {
  private static final int SCALE = 2;

  private Png() {}

  /** Raise this whenever the same figure would be drawn otherwise. */
  public static final int VERSION = 1;

  /** Whether this machine has the fonts that drawing text takes; slim servers do not. */
  public static boolean possible() {
    try {
      return new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB)
              .createGraphics()
              .getFontMetrics()
              .stringWidth("x")
          > 0;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  /** The bytes of its file. */
  public static byte[] of(Figure figure) {
    BufferedImage image =
        new BufferedImage(
            SCALE * figure.width(), SCALE * figure.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.fillRect(0, 0, image.getWidth(), image.getHeight());
    pen.scale(SCALE, SCALE);
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    // Java's sans-serif is often wider than a browser's.
    pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, Mark.Label.SIZE - 1));
    figure.marks().forEach(mark -> draw(mark, pen));
    pen.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void draw(Mark mark, Graphics2D pen) {
    if (mark instanceof Mark.OfCell own) {
      draw(own.mark(), pen);
    } else if (mark instanceof Mark.Line line && line.x().length > 0) {
      Path2D path = new Path2D.Double();
      path.moveTo(line.x()[0], line.y()[0]);
      IntStream.range(1, line.x().length).forEach(i -> path.lineTo(line.x()[i], line.y()[i]));
      fill(
          pen,
          new BasicStroke(
                  (float) line.width(),
                  BasicStroke.CAP_BUTT,
                  BasicStroke.JOIN_ROUND,
                  1,
                  line.dashed() ? new float[] {4, 3} : null,
                  0)
              .createStrokedShape(path),
          line.colour());
    } else if (mark instanceof Mark.Patch patch) {
      fill(
          pen,
          new Rectangle2D.Double(
              patch.box().left(), patch.box().top(), patch.box().width(), patch.box().height()),
          patch.colour());
    } else if (mark instanceof Mark.Dot dot) {
      Shape disc =
          new Ellipse2D.Double(
              dot.x() - dot.radius(), dot.y() - dot.radius(), 2 * dot.radius(), 2 * dot.radius());
      fill(pen, dot.filled() ? disc : new BasicStroke(1.5f).createStrokedShape(disc), dot.colour());
    } else if (mark instanceof Mark.Label label) {
      Shape text =
          pen.getFont().createGlyphVector(pen.getFontRenderContext(), label.text()).getOutline();
      AffineTransform place = AffineTransform.getTranslateInstance(label.x(), label.y());
      place.quadrantRotate(label.upright() ? -1 : 0);
      place.translate(-label.anchor() * text.getBounds2D().getMaxX(), 4);
      fill(pen, place.createTransformedShape(text), Colours.INK);
    } else if (mark instanceof Mark.Raster raster) {
      BufferedImage image = raster.image();
      Box box = raster.box();
      pen.drawImage(
          image,
          new AffineTransform(
              box.width() / image.getWidth(),
              0,
              0,
              box.height() / image.getHeight(),
              box.left(),
              box.top()),
          null);
    }
  }

  private static void fill(Graphics2D pen, Shape shape, int colour) {
    pen.setColor(new Color(colour, true));
    pen.fill(shape);
  }
}
