package org.retigraph.pipeline.report.html;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.util.io.UniqueNames;

/** One part of a report, with the files that belong to it. Whatever is added to it stays text. */
final class Chapter {
  private final String title;
  private final StringBuilder body = new StringBuilder();
  private final List<Drawn> figures = new ArrayList<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final UniqueNames videos = new UniqueNames();

  /**
   * A figure with its SVG.
   *
   * @param about goes into its files' names; may be empty
   */
  record Drawn(String about, Figure figure, String svg) {
    String fileName(UniqueNames names) {
      return about.isEmpty() ? names.of(figure.name()) : names.of(about, figure.name());
    }
  }

  Chapter(String title) {
    this.title = title;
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

  void link(Reports.Link link) {
    body.append(
        "<p class=\"answer\">%s <a href=\"%s\">%s</a></p>\n"
            .formatted(
                Svg.escape(link.sentence()), Svg.escape(link.address()), Svg.escape(link.text())));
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

  /** A table whose first row is its header; a click on a heading sorts by it. */
  Chapter table(List<List<String>> rows) {
    table(rows, false);
    return this;
  }

  private void table(List<List<String>> rows, boolean opensCards) {
    body.append("<div class=\"table\" tabindex=\"0\"><table><thead><tr>");
    rows.get(0).forEach(name -> body.append("<th><button>" + Svg.escape(name) + "</button></th>"));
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
   * @param packed each row's card, gzipped and in base64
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

  /** Figures side by side, as far as they fit; {@code about} goes into their files' names. */
  Chapter figures(String about, List<Figure> group) {
    if (group.isEmpty()) {
      return this;
    }
    body.append("<div class=\"figures\">\n");
    for (Figure figure : group) {
      String svg = Svg.of(figure);
      figures.add(new Drawn(about, figure, svg));
      int width = figure.width();
      String size = width > Figure.NARROW ? "wide" : width == Figure.SMALL ? "small" : "narrow";
      body.append(
          "<figure class=\"%s\"><div>%s</div><figcaption>%s</figcaption></figure>\n"
              .formatted(size, svg, Svg.escape(figure.caption())));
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
