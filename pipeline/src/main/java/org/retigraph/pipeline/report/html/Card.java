package org.retigraph.pipeline.report.html;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.pipeline.report.tables.Column;
import org.retigraph.pipeline.util.io.UniqueNames;

/**
 * One cell's part of a report, drawn.
 *
 * @param files the text of each figure's SVG and CSV, by file name
 */
record Card(String id, String markup, Map<String, String> files) {
  /** Cards that are held at once, while their figures wait to be zipped. */
  private static final int BATCH = 64;

  /** Takes a chapter whose title is the cell's id. */
  static Card of(Chapter chapter) {
    Map<String, String> files = new LinkedHashMap<>();
    UniqueNames names = new UniqueNames();
    for (Chapter.Drawn drawn : chapter.drawn()) {
      String name = drawn.fileName(names);
      files.put(name + ".svg", drawn.svg());
      files.put(name + ".csv", drawn.numbers());
    }
    return new Card(chapter.title(), chapter.markup(), files);
  }

  /**
   * Adds a table of cells and their cards to a chapter, and writes all their figures into one
   * archive.
   *
   * @param open the cell whose card is shown at first
   */
  static void addAll(
      Chapter chapter,
      List<Column> columns,
      IntFunction<Card> draw,
      int open,
      Path archive,
      int threads)
      throws IOException {
    int count = columns.get(0).texts().size();
    List<String> packed = new ArrayList<>();
    UniqueNames folders = new UniqueNames();
    Files.createDirectories(archive.getParent());
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(1);
      for (int first = 0; first < count; first += BATCH) {
        List<Integer> cells =
            IntStream.range(first, Math.min(count, first + BATCH)).boxed().toList();
        List<Card> cards = Parallel.map(cells, threads, draw::apply);
        packed.addAll(Parallel.map(cards, threads, card -> Chapter.packed(card.markup)));
        for (Card card : cards) {
          card.write(zip, folders.of("cell", card.id));
        }
      }
    }
    chapter.cards(columns, draw.apply(open), packed);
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
