package org.retigraph.pipeline.report.html;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.report.tables.Column;
import org.retigraph.pipeline.util.io.UniqueNames;

/** One part of a report, with the files that belong to it. Whatever is added to it stays text. */
final class Chapter {
  private static final String TOOLS =
"""
<span class="tools"><button class="enlarge" aria-pressed="false">Enlarge</button> Save as \
<button class="save" value="svg">SVG</button><button class="save" value="png">PNG</button>\
<button class="save" value="csv">CSV</button></span>\
""";

  private final String title;

  /** Begins the names under which the page saves its figures. */
  private final String owner;

  private final StringBuilder body = new StringBuilder();
  private final List<Drawn> figures = new ArrayList<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final UniqueNames videos = new UniqueNames();

  /**
   * A figure with its SVG and its CSV.
   *
   * @param about goes into its files' names; may be empty
   */
  record Drawn(String about, Figure figure, String svg, String numbers) {
    String fileName(UniqueNames names) {
      return about.isEmpty() ? names.of(figure.name()) : names.of(about, figure.name());
    }
  }

  Chapter(String title) {
    this(title, "");
  }

  private Chapter(String title, String owner) {
    this.title = title;
    this.owner = owner;
  }

  /** One cell's card, whose title is its id. */
  static Chapter ofCell(String id) {
    return new Chapter(id, new UniqueNames().of("cell", id) + "_").heading("Cell " + id);
  }

  String title() {
    return title;
  }

  /** All that is under its title; empty if it has nothing to show. */
  String markup() {
    return body.toString();
  }

  List<Drawn> drawn() {
    return figures;
  }

  /** The other files to write beside the page, by their paths from it. */
  Map<String, byte[]> files() {
    return files;
  }

  Chapter heading(String text) {
    return element("h3", "", text);
  }

  Chapter paragraph(String text) {
    return element("p", "", text.replace(" %", "\u00a0%"));
  }

  /** Sentences that the reader must not miss. */
  Chapter answers(List<String> texts) {
    texts.forEach(text -> element("p", "answer", text.replace(" %", "\u00a0%")));
    return this;
  }

  Chapter answer(String text) {
    return answers(List.of(text));
  }

  /** Some figures under a lesser heading, which is left out if there are none. */
  Chapter part(String heading, List<Figure> group) {
    return group.isEmpty() ? this : element("h4", "", heading).figures(group);
  }

  /** Some terms, each with its meaning. */
  Chapter definitions(Map<String, String> meanings) {
    body.append("<dl>\n");
    meanings.forEach((term, meaning) -> element("dt", "", term).element("dd", "", meaning));
    body.append("</dl>\n");
    return this;
  }

  Chapter notes(List<String> texts) {
    texts.forEach(text -> element("p", "note", text));
    return this;
  }

  /** Text that is folded away until it is asked for. */
  Chapter listing(String summary, String text) {
    body.append("<details>");
    element("summary", "", summary);
    element("pre", "", text);
    body.append("</details>\n");
    return this;
  }

  /** A listing that is also written as a file, unless it is empty. */
  Chapter file(String name, String text) {
    if (!text.isEmpty()) {
      listing(name, text);
      files.put(name, text.getBytes(StandardCharsets.UTF_8));
    }
    return this;
  }

  private Chapter element(String tag, String style, String text) {
    String attribute = style.isEmpty() ? "" : " class=\"" + style + "\"";
    body.append("<" + tag + attribute + ">" + Svg.escape(text) + "</" + tag + ">\n");
    return this;
  }

  /** A table whose first row is its header. */
  Chapter table(List<List<String>> rows) {
    return table(Column.of(rows), row -> Optional.empty());
  }

  /** A table in which figures' marks lead to their cells' rows. */
  Chapter table(List<Column> columns, IntFunction<Optional<String>> cells) {
    body.append(HtmlTable.of(columns, cells, List.of()));
    return this;
  }

  /**
   * A table whose first column has the cells' ids, and opens each one's card below it.
   *
   * @param open the card that is shown at first
   * @param packed each row's card
   */
  void cards(List<Column> columns, Card open, List<String> packed) {
    body.append(HtmlTable.of(columns, row -> Optional.of(columns.get(0).texts().get(row)), packed))
        .append(
"""
<p class="controls"><button id="previous">Previous</button> <span id="place"></span>
<button id="next">Next</button> <button id="back">Back to the table</button></p>
<section id="card" tabindex="-1" data-open="%s">%s</section>
"""
                .formatted(Svg.escape(open.id()), open.markup()));
  }

  /** Gzipped and in base64, for the page's script to unpack. */
  static String packed(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  /** Figures side by side, as far as they fit; {@code about} goes into their files' names. */
  Chapter figures(String about, List<Figure> group) {
    if (group.isEmpty()) {
      return this;
    }
    body.append("<div class=\"figures\">\n");
    for (Figure figure : group) {
      Drawn drawn = new Drawn(about, figure, Svg.of(figure), figure.numbers());
      figures.add(drawn);
      int width = figure.width();
      String size = width > Figure.NARROW ? "wide" : width == Figure.SMALL ? "small" : "narrow";
      body.append(
              "<figure class=\"%s\" data-name=\"%s\" data-numbers=\"%s\">"
                  .formatted(
                      size, owner + drawn.fileName(new UniqueNames()), packed(drawn.numbers)))
          .append("<div>" + drawn.svg + "</div><figcaption>" + Svg.escape(figure.caption()))
          .append(TOOLS + "</figcaption></figure>\n");
    }
    body.append("</div>\n");
    return this;
  }

  Chapter figures(List<Figure> group) {
    return figures("", group);
  }

  void video(String name, String caption, byte[] mp4) {
    files.put("figures/" + videos.of(name) + ".mp4", mp4);
    body.append(
            "<figure><video controls loop muted preload=\"metadata\" src=\"data:video/mp4;base64,")
        .append(Base64.getEncoder().encodeToString(mp4))
        .append("\"></video>");
    element("figcaption", "", caption);
    body.append("</figure>\n");
  }
}
