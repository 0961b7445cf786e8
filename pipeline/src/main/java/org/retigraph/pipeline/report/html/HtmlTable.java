package org.retigraph.pipeline.report.html;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Svg;
import org.retigraph.pipeline.report.tables.Column;

/** A table as markup. A click on a heading sorts by it. */
final class HtmlTable {
  /** A table with more rows scrolls in a box. */
  private static final int MOST_SHOWN = 20;

  private HtmlTable() {}

  /**
   * Writes it.
   *
   * @param cells for each row the id of its cell, if it is one cell's
   * @param cards each row's packed card, which its first column opens; none if there are no cards
   */
  static String of(List<Column> columns, IntFunction<Optional<String>> cells, List<String> cards) {
    int rows = columns.get(0).texts().size();
    String style = rows > MOST_SHOWN ? "table long" : "table";
    StringBuilder html =
        new StringBuilder("<div class=\"" + style + "\" tabindex=\"0\"><table><thead><tr>");
    columns.forEach(
        own -> html.append("<th><button>" + Svg.escape(own.heading()) + "</button></th>"));
    html.append("</tr></thead><tbody>\n");
    for (int row : Rows.all(rows)) {
      Optional<String> id = cells.apply(row);
      html.append("<tr")
          .append(id.map(own -> attribute("cell", own)).orElse(""))
          .append(cards.isEmpty() ? "" : attribute("card", cards.get(row)))
          .append(">");
      for (int c = 0; c < columns.size(); c++) {
        html.append(entry(columns.get(c), row, c == 0 && !cards.isEmpty() ? id : Optional.empty()));
      }
      html.append("</tr>\n");
    }
    return html
        + "</tbody></table></div>\n"
        + (rows > MOST_SHOWN
            ? "<p class=\"read\">Scroll the table for all its " + rows + " rows.</p>\n"
            : "");
  }

  /** It holds its heading too, which a narrow screen shows above it. */
  private static String entry(Column column, int row, Optional<String> opens) {
    String text = Svg.escape(column.texts().get(row));
    return "<td"
        + attribute("heading", column.heading())
        + (column.values().isEmpty() ? "" : attribute("value", column.values().get(row).toString()))
        + ">"
        + opens.map(id -> "<a href=\"" + address(id) + "\">" + text + "</a>").orElse(text)
        + "</td>";
  }

  private static String address(String id) {
    return "#cell-" + URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
  }

  private static String attribute(String name, String value) {
    return " data-" + name + "=\"" + Svg.escape(value) + "\"";
  }
}
