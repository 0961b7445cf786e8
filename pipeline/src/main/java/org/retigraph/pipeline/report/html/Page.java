package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Png;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.UniqueNames;

/** One self-contained HTML page under construction. Whatever is added to it stays text. */
final class Page {
  /** Nothing may be fetched, even if some text did get through as markup. */
  private static final String POLICY =
      "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'; script-src"
          + " 'unsafe-inline'";

  private final String title;
  private final StringBuilder body = new StringBuilder();
  private final List<String> chapters = new ArrayList<>();
  private final UniqueNames names = new UniqueNames();
  private final Map<String, Figure> figures = new LinkedHashMap<>();
  private final Map<String, byte[]> videos = new LinkedHashMap<>();

  Page(String title) {
    this.title = title;
  }

  /** Begins a part that the page's contents link to. */
  void chapter(String heading) {
    body.append("<h2 id=\"c")
        .append(chapters.size())
        .append("\">")
        .append(Svg.escape(heading))
        .append("</h2>\n");
    chapters.add(heading);
  }

  void heading(String text) {
    element("h3", "", text);
  }

  void paragraph(String text) {
    element("p", "", text.replace(" %", "\u00a0%"));
  }

  /** A sentence that the reader must not miss. */
  void answer(String text) {
    element("p", "answer", text.replace(" %", "\u00a0%"));
  }

  void link(Reports.Link link) {
    body.append(
        "<p class=\"answer\">%s <a href=\"%s\">%s</a></p>\n"
            .formatted(
                Svg.escape(link.sentence()), Svg.escape(link.address()), Svg.escape(link.text())));
  }

  void note(String text) {
    element("p", "note", text);
  }

  /** Text that is folded away until it is asked for. */
  void listing(String summary, String text) {
    body.append("<details>");
    element("summary", "", summary);
    element("pre", "", text);
    body.append("</details>\n");
  }

  private void element(String tag, String style, String text) {
    body.append('<')
        .append(tag)
        .append(style.isEmpty() ? "" : " class=\"" + style + "\"")
        .append('>')
        .append(Svg.escape(text))
        .append("</")
        .append(tag)
        .append(">\n");
  }

  /** A table whose first row is its header; a click on a heading sorts by it. */
  void table(List<List<String>> rows) {
    table(rows, false);
  }

  private void table(List<List<String>> rows, boolean opensCards) {
    body.append("<div class=\"table\" tabindex=\"0\"><table><thead><tr>");
    rows.get(0)
        .forEach(
            heading ->
                body.append("<th><button>").append(Svg.escape(heading)).append("</button></th>"));
    body.append("</tr></thead><tbody>\n");
    for (int k = 1; k < rows.size(); k++) {
      List<String> row = rows.get(k);
      body.append("<tr>");
      if (opensCards) {
        body.append(
            "<td><a href=\"#card-%s\">%s</a></td>".formatted(k - 1, Svg.escape(row.get(0))));
      }
      row.stream().skip(opensCards ? 1 : 0).forEach(cell -> element("td", "", cell));
      body.append("</tr>");
    }
    body.append("</tbody></table></div>\n");
  }

  /**
   * A table whose first column opens each row's card below it.
   *
   * @param open the markup of the card that is shown at first, and its row
   * @param packed each row's card, as {@link Card#packed} gives it
   */
  void cards(List<List<String>> rows, String open, int openRow, List<String> packed) {
    table(rows, true);
    body.append(
        """
        <p class="controls"><button id="previous">Previous</button> <button id="next">Next</button>
        <button id="back">Back to the table</button></p>
        <section id="card" tabindex="-1" data-row="%s">%s</section>
        <script type="text/plain" id="cards">%s</script>
        """
            .formatted(openRow, open, String.join("\n", packed)));
  }

  /** A figure that is drawn already, with its caption. */
  static String markup(Figure figure, String svg) {
    return "<figure class=\"%s\"><div>%s</div><figcaption>%s</figcaption></figure>\n"
        .formatted(
            figure.width() > Figure.NARROW
                ? "wide"
                : figure.width() == Figure.SMALL ? "small" : "narrow",
            svg,
            Svg.escape(figure.caption()));
  }

  /** Figures side by side, as far as they fit; {@code about} goes into their files' names. */
  void figures(String about, List<Figure> group) {
    body.append("<div class=\"figures\">\n");
    for (Figure figure : group) {
      figures.put(
          about.isEmpty() ? names.of(figure.name()) : names.of(about, figure.name()), figure);
      body.append(markup(figure, Svg.of(figure)));
    }
    body.append("</div>\n");
  }

  void video(String name, String caption, byte[] mp4) {
    videos.put(names.of(name), mp4);
    body.append(
            "<figure><video controls loop muted preload=\"metadata\" src=\"data:video/mp4;base64,")
        .append(Base64.getEncoder().encodeToString(mp4))
        .append("\"></video>");
    element("figcaption", "", caption);
    body.append("</figure>\n");
  }

  /** Writes {@code report.html}, and each figure as SVG, PNG and CSV under {@code figures/}. */
  void write(Path folder, RunLog log) throws IOException {
    Path drawn = Files.createDirectories(folder.resolve("figures"));
    boolean png = Png.possible();
    if (!png) {
      log.note(
          "Figures were not saved as PNG, because Java found no fonts. Install fontconfig and"
              + " fonts-dejavu-core.");
    }
    for (Map.Entry<String, Figure> figure : figures.entrySet()) {
      Files.writeString(drawn.resolve(figure.getKey() + ".svg"), Svg.of(figure.getValue()));
      Files.writeString(drawn.resolve(figure.getKey() + ".csv"), figure.getValue().numbers());
      if (png) {
        Png.write(figure.getValue(), drawn.resolve(figure.getKey() + ".png"));
      }
    }
    for (Map.Entry<String, byte[]> video : videos.entrySet()) {
      Files.write(drawn.resolve(video.getKey() + ".mp4"), video.getValue());
    }
    String contents =
        IntStream.range(0, chapters.size())
            .mapToObj(k -> "<a href=\"#c" + k + "\">" + Svg.escape(chapters.get(k)) + "</a>")
            .collect(Collectors.joining("\n"));
    Files.writeString(
        folder.resolve("report.html"),
        resource("page.html")
            .formatted(
                POLICY,
                Svg.escape(title),
                resource("page.css"),
                Svg.escape(title),
                contents,
                body,
                resource("sort.js") + resource("cards.js")));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
