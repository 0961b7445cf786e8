package org.retigraph.pipeline.report.html;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.util.io.UniqueNames;

/** One cell's part of a report, drawn. Whatever text it was given stays text. */
final class Card {
  /** Cards that are held at once, while their figures wait to be zipped. */
  private static final int BATCH = 64;

  private final String id;
  private final String markup;

  /** The text of each figure's SVG and CSV, by file name. */
  private final Map<String, String> files = new LinkedHashMap<>();

  Card(String id, List<String> paragraphs, List<Figure> figures) {
    this.id = id;
    StringBuilder html = new StringBuilder("<h3>Cell " + Svg.escape(id) + "</h3>\n");
    paragraphs.forEach(text -> html.append("<p>").append(Svg.escape(text)).append("</p>\n"));
    html.append("<div class=\"figures\">\n");
    UniqueNames names = new UniqueNames();
    for (Figure figure : figures) {
      String svg = Svg.of(figure);
      html.append(Page.markup(figure, svg));
      String name = names.of(figure.name());
      files.put(name + ".svg", svg);
      files.put(name + ".csv", figure.numbers());
    }
    markup = html.append("</div>\n").toString();
  }

  /** Its markup, gzipped and in base64. */
  String packed() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(markup.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  /**
   * Adds a table of cells and their cards to a page, and writes all their figures into one archive.
   *
   * @param open the cell whose card is shown at first
   */
  static void addAll(
      Page page,
      List<List<String>> rows,
      IntFunction<Card> draw,
      int open,
      Path archive,
      int threads)
      throws IOException {
    List<String> packed = new ArrayList<>();
    UniqueNames folders = new UniqueNames();
    Files.createDirectories(archive.getParent());
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(1);
      for (int first = 0; first < rows.size() - 1; first += BATCH) {
        List<Integer> cells =
            IntStream.range(first, Math.min(rows.size() - 1, first + BATCH)).boxed().toList();
        List<Card> cards = Parallel.map(cells, threads, draw::apply);
        packed.addAll(Parallel.map(cards, threads, Card::packed));
        for (Card card : cards) {
          card.write(zip, folders.of("cell", card.id));
        }
      }
    }
    page.cards(rows, draw.apply(open).markup, open, packed);
  }

  private void write(ZipOutputStream zip, String folder) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      ZipEntry entry = new ZipEntry(folder + "/" + file.getKey());
      // With a fixed date, the same figures are the same archive.
      entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
      zip.putNextEntry(entry);
      zip.write(file.getValue().getBytes(StandardCharsets.UTF_8));
    }
  }
}
