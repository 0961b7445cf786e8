package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.util.RunLog;

class PageTest {
  @TempDir Path folder;

  @Test
  void aChapterWithNothingToShowIsLeftOutAndAnothersFilesAreWritten() throws Exception {
    Figure figure =
        new Figure("course", "A course.", Figure.SMALL, 50, "cell", "x", "lag", "value");
    figure.rows(List.of("a", 7), new int[] {0, 1}, new double[] {0.5, Double.NaN});
    Chapter blank = new Chapter("Blank").figures(List.of()).notes(List.of()).file("none.txt", "");
    Chapter full = new Chapter("Full").figures(List.of(figure, figure)).file("some.txt", "a < b");
    new Page("a test", List.of(blank, full)).write(folder, Cache.NONE, new RunLog());

    assertThat(folder.resolve("report.html"))
        .content()
        .contains("<a href=\"#c0\">Full</a>", "<h2 id=\"c0\">Full</h2>", "a &lt; b")
        .doesNotContain("Blank");
    assertThat(folder.resolve("some.txt")).hasContent("a < b");
    assertThat(folder.resolve("none.txt")).doesNotExist();
    assertThat(Files.readAllLines(folder.resolve("figures/course-2.csv")))
        .containsExactly("cell,x,lag,value", "a,7,0,0.5", "a,7,1,");
  }
}
