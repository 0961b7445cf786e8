package org.retigraph.pipeline.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;

class MovedProjectTest {
  @TempDir Path folder;

  private static void assertRunsAgain(String command, Path result, Path again) {
    Cli.run(command, result.resolve("experiment.yaml"), "--quiet", "--out", again).succeeded();
    assertThat(again.resolve("predictions.csv"))
        .hasSameBinaryContentAs(result.resolve("predictions.csv"));
  }

  @Test
  void aFolderOfDataAndResultsRunsAgainWhereverItIsMoved() throws IOException {
    Path project = folder.resolve("project");
    Path data = Files.createDirectories(project.resolve("my data"));
    List<Object> options = List.of(Recordings.movie(data), Recordings.QUICK, "--model", "ridge");
    Path copy = Files.copy(data.resolve("movie.npy"), data.resolve("copy.npy"));
    Cli.run("run", options, "--out", project.resolve("out/run")).succeeded();
    Cli.run("sweep", options, "--vary", "movie=" + copy, "--out", project.resolve("out/sweep"))
        .succeeded();
    Path moved = Files.move(project, folder.resolve("elsewhere"));
    assertThat(moved.resolve("out/run/experiment.yaml"))
        .content()
        .contains("../../my data/movie.npy")
        .doesNotContain(folder.toString());
    assertRunsAgain("run", moved.resolve("out/run"), folder.resolve("first"));
    Cli.run("sweep", moved.resolve("out/sweep/experiment.yaml"), "--out", folder.resolve("second"))
        .succeeded();
    assertThat(Recordings.score(folder.resolve("second"), "ridge", "auc"))
        .isEqualTo(Recordings.score(moved.resolve("out/sweep"), "ridge", "auc"));
  }

  @Test
  void aResultThatIsReachedThroughALinkStillFindsItsInputs() throws IOException {
    Path deep = Files.createDirectories(folder.resolve("big/disk/results"));
    Path link = Files.createSymbolicLink(folder.resolve("out"), deep);
    Cli.run(
            "run",
            Recordings.movie(folder),
            Recordings.QUICK,
            "--model",
            "ridge",
            "--out",
            link.resolve("run"))
        .succeeded();
    assertRunsAgain("run", link.resolve("run"), folder.resolve("first"));
    assertRunsAgain("run", deep.resolve("run"), folder.resolve("second"));
  }

  @Test
  void downloadsAreNamedWithoutThisMachinesFolder() throws IOException {
    Experiment experiment = Experiment.defaults().with("movie", "@downloads/fish.mat:frames");
    assertThat(ExperimentFile.format(experiment, experiment.groupsInUse(), Map.of(), folder))
        .contains("@downloads/fish.mat:frames")
        .doesNotContain(experiment.workspace().downloads().toString());
  }
}
