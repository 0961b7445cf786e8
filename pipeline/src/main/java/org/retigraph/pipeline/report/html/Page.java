package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.report.plot.Png;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.UniqueNames;

/** A report: one self-contained HTML page. A chapter that has nothing to show is left out. */
record Page(String title, List<Chapter> chapters) {
  /** Nothing may be fetched, even if some text did get through as markup. */
  private static final String POLICY =
      "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'; script-src"
          + " 'unsafe-inline'";

  Page {
    chapters = chapters.stream().filter(chapter -> !chapter.markup().isEmpty()).toList();
  }

  /** The same, with more chapters at its end. */
  Page with(List<Chapter> more) {
    return new Page(title, Stream.concat(chapters.stream(), more.stream()).toList());
  }

  /** Writes {@code report.html}, and each figure as SVG, PNG and CSV under {@code figures/}. */
  void write(Path folder, Cache cache, RunLog log) throws IOException {
    Path figures = Files.createDirectories(folder.resolve("figures"));
    UniqueNames names = new UniqueNames();
    StringBuilder contents = new StringBuilder();
    StringBuilder body = new StringBuilder();
    if (!log.overview().isEmpty()) {
      body.append("<p class=\"read\">" + Svg.escape(String.join(" ", log.overview())) + "</p>\n");
    }
    for (int k = 0; k < chapters.size(); k++) {
      Chapter chapter = chapters.get(k);
      String heading = Svg.escape(chapter.title());
      contents.append("<a href=\"#c" + k + "\">" + heading + "</a>\n");
      body.append("<h2 id=\"c" + k + "\">" + heading + "</h2>\n").append(chapter.markup());
      for (Chapter.Drawn drawn : chapter.drawn()) {
        String name = drawn.fileName(names);
        Files.writeString(figures.resolve(name + ".svg"), drawn.svg());
        Files.writeString(figures.resolve(name + ".csv"), drawn.numbers());
        writePng(drawn, figures.resolve(name + ".png"), cache, log);
      }
      for (Map.Entry<String, byte[]> file : chapter.files().entrySet()) {
        Files.write(folder.resolve(file.getKey()), file.getValue());
      }
    }
    String heading = Svg.escape("Retigraph: " + title);
    String scripts = resource("sort.js") + resource("figures.js") + resource("cards.js");
    Files.writeString(
        folder.resolve("report.html"),
        resource("page.html")
            .formatted(POLICY, heading, resource("page.css"), heading, contents, body, scripts));
  }

  /** What the cache keeps, since drawing takes a fifth of a run that has nothing else to do. */
  record Picture(byte[] png) {}

  private static void writePng(Chapter.Drawn drawn, Path file, Cache cache, RunLog log)
      throws IOException {
    Cache.Key<Picture> key =
        new Cache.Key<>(
            "figures", Picture.class, new Digest().add("png", drawn.svg()).add(Png.VERSION).hex());
    if (cache.holds(key) || Png.possible()) {
      // Two figures of one report may be the same, which is no reuse worth telling of.
      Picture picture =
          cache.computeIfAbsent(key, new RunLog(), () -> new Picture(Png.of(drawn.figure())));
      Files.write(file, picture.png());
    } else {
      log.note(
          "Figures were not saved as PNG, because Java found no fonts. Install fontconfig and"
              + " fonts-dejavu-core.");
    }
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
