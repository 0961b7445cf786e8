package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.testing.ReferenceData;

/** {@code cells --by}, from a lab's files to its tables. */
class TuningTest {
  @TempDir Path folder;

  /** Cell a fires 2 spikes from 0 s, 4 from 10 s, 6 from 20 s and 8 from 30 s. */
  @BeforeEach
  void writeSpikes() throws IOException {
    StringBuilder text = new StringBuilder("cell,time_ms\n");
    for (int trial = 0; trial < 4; trial++) {
      for (int spike = 0; spike < 2 * trial + 2; spike++) {
        text.append("a,").append(10_000 * trial + 100 * spike).append('\n');
      }
    }
    Files.writeString(folder.resolve("spikes.csv"), text.append("b,45000\n"));
  }

  /** The table's rows are given with a bar between them. */
  private Cli cells(String table, String by, Object... more) throws IOException {
    Path trials = Files.writeString(folder.resolve("trials.csv"), table.replace('|', '\n') + "\n");
    return run(folder.resolve("spikes.csv"), trials, by, more);
  }

  private Cli run(Path spikes, Path trials, String by, Object... more) {
    return Cli.run(
        "cells",
        List.of("--spikes", spikes, "--set", "spikes.triggers=" + trials, "--by", by),
        List.of(more),
        List.of("--no-cache", "--out", folder.resolve("out")));
  }

  private List<Map<String, String>> rows(String name) {
    return Recordings.rows(folder.resolve("out").resolve(name));
  }

  private List<String> curve() {
    return rows("tuning.csv").stream()
        .filter(row -> "a".equals(row.get("cell")))
        .map(row -> row.get("value") + ":" + row.get("rate"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "start_s,stop_s,size|0,1,-5|10,12,20|20,21,-5|30,32,20",
        "start_s,duration_ms,size|30,2000,20|0,1000,-5|20,1000,-5|10,2000,20",
        "start,stop,size,code|0,1000,-5,x|10000,12000,20,y|20000,21000,-5,x|30000,32000,20,y",
        "start_s,stop_s,size|0,1,-5|5,6,|10,12,20|20,21,-5|30,32,20"
      })
  void anyColumnIsAConditionAndTrialsDifferInLength(String table) throws IOException {
    Cli done = cells(table, "Size").succeeded();
    assertThat(curve()).containsExactly("-5:4.0", "20:3.0");
    assertThat(rows("tuning.csv").get(1)).containsEntry("rate_low", "0.0");
    assertThat(Double.parseDouble(rows("tuning.csv").get(1).get("rate_high")))
        .isCloseTo(3 + 12.7062047, within(1e-6));
    assertThat(rows("cells.csv").get(0)).containsEntry("direction_index", "");
    assertThat(done.out()).contains("quality index").doesNotContain("direction index");
    assertThat(done.err()).contains("1 cell fired in no trial");
  }

  @Test
  void aConditionCalledOffsetIsNoStopAndItsRareValuesAreNamed() throws IOException {
    Cli done = cells("start_s,duration,offset|0,1,150|10,1,150|20,1,200", "offset").succeeded();
    assertThat(curve()).containsExactly("150:3.0", "200:6.0");
    assertThat(done.out() + done.err()).contains("offset 200 from the quality index");
  }

  @Test
  void aDurationMayBeBothTheConditionAndTheEnd() throws IOException {
    Cli done = cells("start_s,duration|0,1|10,2|20,1|30,2", "duration").succeeded();
    assertThat(curve()).containsExactly("1:4.0", "2:3.0");
    assertThat(done.out() + done.err()).doesNotContain("from the quality index");
  }

  @Test
  void otherColumnsMustBePickedFromOrPooled() throws IOException {
    String table =
        "start_s,stop_s,stimulus,size|0,1,dark,1|10,11,dark,2|20,21,light,1|30,31,light,2";
    cells(table, "size")
        .refused("values of stimulus (dark, light)", "spikes.stimulus=NAME", "stimulus:none");
    cells(table, "size", "--set", "spikes.stimulus=light").succeeded();
    assertThat(curve()).containsExactly("1:6.0", "2:8.0");
    cells(table, "size", "--set", "spikes.columns=stimulus:none").succeeded();
    assertThat(curve()).containsExactly("1:4.0", "2:6.0");
    cells(table, "stimulus", "--set", "spikes.stimulus=2", "--set", "spikes.offset=0.25")
        .succeeded();
    assertThat(curve()).containsExactly("dark:1.0", "light:5.0");
  }

  @Test
  void namesStayTextAndTrialsAfterTheRecordingAreLeftOut() throws IOException {
    Cli done = cells("start_s,stop_s,kind|0,1,=1+1|10,11,<b>x|90,91,late", "kind").succeeded();
    assertThat(curve()).containsExactlyInAnyOrder("'=1+1:2.0", "<b>x:4.0", "late:");
    assertThat(done.err()).contains("not recorded", "1 of 3 trials");
    assertThat(Files.readString(folder.resolve("out/report.html"))).doesNotContain("<b>x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "start_s,stop_s,sizes|0,1,1|10,11,2; sizes",
        "start_s,size|0,1|10,2; stop or duration",
        "start_s,stop_s,size|0,0,1|10,11,2; does not end after its start",
        "start_s,duration,size|0,1000,1|10,1000,2; lasts into",
        "start_s,stop_s,size|0,1,|10,11,; no trial with a value",
        "start_s,stop_s,size|10000,11000,1|20000,21000,2; spikes.clock-unit"
      })
  void badTablesAreRefused(String table, String cause) throws IOException {
    cells(table, "size").refused(cause);
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() throws IOException {
    String table = "start_s,stop_s,size|0,1,1|10,11,2";
    cells(table, "size", "--groups", 2).refused("--groups");
    cells(table, "size", "--set", "spikes.stimulus=sine").refused("no column of stimuli");
    Cli.run(
            "cells",
            "--spikes",
            folder.resolve("spikes.csv"),
            "--by",
            "size",
            "--out",
            folder.resolve("out"))
        .refused("spikes.triggers=TABLE");
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(strings = {"sine", "square"})
  void realGratingsGiveNumPysIndices(String stimulus) {
    run(
            ReferenceData.file("data/gratings/spikes.npz"),
            ReferenceData.file("data/gratings/trials.csv"),
            "direction",
            "--set",
            "spikes.stimulus=" + stimulus)
        .succeeded();
    List<Map<String, String>> expected =
        Recordings.rows(ReferenceData.file("data/gratings/expected.csv")).stream()
            .filter(row -> stimulus.equals(row.get("stimulus")))
            .toList();
    List<Map<String, String>> found = rows("cells.csv");
    assertThat(found).hasSize(19).hasSameSizeAs(expected);
    // Each is held to the decimals that the expected value has.
    Map<String, Double> tolerances =
        Map.of(
            "cell",
            0.0,
            "direction_index",
            1e-4,
            "orientation_index",
            1e-4,
            "preferred_direction",
            0.051);
    for (int cell = 0; cell < found.size(); cell++) {
      for (Map.Entry<String, Double> column : tolerances.entrySet()) {
        assertThat(Double.parseDouble(found.get(cell).get(column.getKey())))
            .as("%s of cell %s", column.getKey(), cell)
            .isCloseTo(
                Double.parseDouble(expected.get(cell).get(column.getKey())),
                within(column.getValue()));
      }
    }
  }
}
