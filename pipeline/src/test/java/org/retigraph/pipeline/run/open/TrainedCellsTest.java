package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/** Three cells, of which the k-th in a table or an array fires when the k-th pixel is bright. */
class TrainedCellsTest extends Opening {
  private static final int FRAMES = 300;

  private final double[] bright =
      new SplittableRandom(1).ints(3 * FRAMES, 0, 2).asDoubleStream().toArray();
  private Path movie;
  private Path array;

  @BeforeEach
  void record() throws IOException {
    movie = Recordings.npy(folder.resolve("m.npy"), bright, FRAMES, 1, 3);
    array = Recordings.npy(folder.resolve("c.npy"), bright, FRAMES, 3);
  }

  private Path table(String ids, boolean byTime) throws IOException {
    StringBuilder rows = new StringBuilder("cell,time_s\n");
    IntStream.range(0, bright.length)
        .map(k -> byTime ? k : k % FRAMES * 3 + k / FRAMES)
        .filter(k -> bright[k] == 1)
        .forEach(
            k ->
                rows.append(
                    ids.split(",", -1)[k % 3] + "," + (Math.floorDiv(k, 3) + 0.5) / 10 + "\n"));
    return Files.writeString(folder.resolve(ids + ".csv"), rows);
  }

  private String[] keys(Path trained, Path tested, String more) {
    return new String[] {
      "movie=" + movie,
      "test-movie=" + movie,
      "rate=10",
      "spikes=" + trained,
      "test-spikes=" + tested,
      (trained.equals(array) ? "" : "test-")
          + "spike-axes="
          + (trained.equals(array) || tested.equals(array) ? "time,cell" : "auto"),
      more
    };
  }

  private static void assertMatched(List<Stimulus> both) {
    SpikeCounts trained = both.get(0).spikes().orElseThrow();
    SpikeCounts tested = both.get(1).spikes().orElseThrow();
    for (int cell = 0; cell < 3; cell++) {
      assertThat(tested.counts()[0][tested.cells().indexOf(trained.cells().get(cell))])
          .isEqualTo(trained.counts()[0][cell]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,2,3", "2,0,1", "b,a,c"})
  void idsAreNotPositionsUnlessTheUserSaysWhich(String ids) throws IOException {
    Path table = table(ids, false);
    String advice = advised(refusal(keys(table, array, "seed=1")));
    assertThat(advice).isEqualTo("spikes.cells=" + ids);
    assertMatched(all(keys(table, array, advice)));
    assertThat(refusal(keys(table, array, "spikes.cells=1,1,2"))).contains("one id of its own");

    String[] turned = {
      "movie=" + movie,
      "test-movie=" + movie,
      "rate=10",
      "spikes=" + array,
      "spike-axes=time,cell",
      "test-spikes=" + table,
      "test-spike-axes=auto",
      "seed=1"
    };
    turned[turned.length - 1] = advised(refusal(turned));
    assertMatched(all(turned));
  }

  @Test
  void idsThatCountFromZeroInOrderArePositions() throws IOException {
    assertMatched(all(keys(table("0,1,2", false), array, "seed=1")));
    assertMatched(all(keys(table("0,1,2", true), array, "seed=1")));
  }

  @Test
  void twoTablesNeedOnlyShareSomeIds() throws IOException {
    assertThat(
            all(keys(table("0,1,2", false), table("2,1,3", false), "seed=1"))
                .get(1)
                .spikes()
                .orElseThrow()
                .cells())
        .containsExactly("1", "2");
    assertThat(log.overview()).last().isEqualTo("Left out: 1 of 3 tested cells, never trained on.");
  }

  @Test
  void aSavedModelKnowsWhetherItsCellsHadIds() throws IOException {
    List<Object> table = List.of("--spikes", table("2,0,1", false));
    List<Object> counts = List.of("--spikes", array, "--spike-axes", "time,cell");
    for (boolean ids : new boolean[] {true, false}) {
      Path out = folder.resolve("out" + ids);
      Cli.run(
              "run",
              "--movie",
              movie,
              ids ? table : counts,
              "--rate=10",
              "--target=cells:0",
              "--extractor=pixels",
              "--model=ridge",
              "--set=protocol.folds=2",
              "--no-cache",
              "--out",
              out)
          .succeeded();
      Path model;
      try (var models = Files.list(out.resolve("models"))) {
        model = models.findFirst().orElseThrow();
      }
      List<Object> predict =
          List.of(
              "predict",
              model,
              movie,
              ids ? counts : table,
              "--no-cache",
              "--out",
              folder.resolve(ids + ".csv"));
      Cli.run(predict).refused("which is which", "spikes.cells=2,0,1");
      assertThat(Cli.run(predict, "--set=spikes.cells=2,0,1").succeeded().out())
          .containsPattern("ridge +(1\\.000|0\\.9)");
    }
  }

  @Test
  void aModelThatDoesNotSayIsTrustedOnlyWithIdsThatItHas() {
    TrainedCells older = new TrainedCells("the model", List.of("0", "1", "2"), Optional.empty());
    SpikeCounts some = new SpikeCounts(List.of("0", "2"), new short[1][2][1]);
    assertThat(older.matched(some, Optional.empty())).isSameAs(some);
    SpikeCounts fromOne = new SpikeCounts(List.of("1", "2", "3"), new short[1][3][1]);
    assertThatThrownBy(() -> older.matched(fromOne, Optional.empty()))
        .hasMessageContaining("spikes.cells=1,2,3");
  }
}
