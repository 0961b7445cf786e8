package org.retigraph.pipeline.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.plugin.Provider;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.label.LabelSet;

/** Stages of users' own, from a jar and from Java. */
class PluginTest {
  private static final Map<Class<?>, Class<?>> SERVICES =
      Map.of(
          Grouping.class, FirstCell.class,
          Protocol.class, LastThird.class,
          Balancer.class, EveryOtherFrame.class);

  @TempDir Path folder;

  /** Gives a test's stage its class's name. */
  public abstract static class Named implements Provider {
    @Override
    public String name() {
      return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    @Override
    public String description() {
      return "a stage of the tests";
    }
  }

  /** Predicts the first cell. */
  public static final class FirstCell extends Named implements Grouping {
    @Override
    public List<Target> targets(SpikeRaster spikes, Request request) {
      return List.of(Target.fixed("first", spikes.anyOf(0)));
    }
  }

  /** Scores the last third, and carelessly trains on all frames. */
  public static final class LastThird extends Named implements Protocol {
    @Override
    public List<Fold> split(CrossValidation design, Labels labels) {
      int[] frames = design.frames();
      return List.of(
          Fold.of(frames, Arrays.copyOfRange(frames, frames.length - 200, frames.length)));
    }
  }

  /** Thins the frames, and weighs those that are left. */
  public static final class EveryOtherFrame extends Named implements Balancer {
    @Override
    public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
      return labels
          .select(IntStream.range(0, labels.frames().length / 2).map(i -> 2 * i).toArray())
          .weighingClasses();
    }
  }

  /** Adds frames that it was not given. */
  public static final class Leaking extends Named implements Balancer {
    @Override
    public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
      return TrainingLabels.of(Rows.all(labels.frames().length), labels.labels());
    }
  }

  /** Joins a node that does not exist. */
  public static final class Astray extends Named implements EdgeRule {
    @Override
    public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
      return new Edges(new int[] {0}, new int[] {nodes.count()});
    }
  }

  private Experiment with(Class<?>... stages) {
    Workspace workspace = Workspace.standard();
    for (Class<?> stage : stages) {
      workspace = workspace.withPlugin(stage);
    }
    return Recordings.experiment(workspace, Recordings.movie(folder));
  }

  @Test
  void aJarSuppliesTheSameStagesAsJavaDoesAndACarelessSplitStillGetsItsGap() throws IOException {
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(plugins.resolve("stages.jar")))) {
      for (Map.Entry<Class<?>, Class<?>> service : SERVICES.entrySet()) {
        jar.putNextEntry(new JarEntry("META-INF/services/" + service.getKey().getName()));
        jar.write(service.getValue().getName().getBytes(StandardCharsets.UTF_8));
      }
    }
    assertThat(Cli.run("list", "--plugins", plugins).succeeded().out())
        .contains("firstcell", "lastthird", "everyotherframe");
    Path out = folder.resolve("out");
    List<Object> choice =
        List.of(
            "--target",
            "firstcell",
            "--protocol",
            "lastthird",
            "--set",
            "protocol.balance=everyotherframe");
    Cli.run(
            "run",
            Recordings.movie(folder),
            Recordings.QUICK,
            choice,
            "--plugins",
            plugins,
            "--out",
            out)
        .succeeded();
    Experiment fromJava =
        ExperimentFile.read(out.resolve("experiment.yaml"))
            .applyTo(with(FirstCell.class, LastThird.class, EveryOtherFrame.class));
    Evaluation result = Pipeline.run(fromJava).evaluations().get(0);
    assertThat(result.verdict()).isNotEqualTo(Verdict.NO_BETTER);
    assertThat(result.heldOut().get(0).predictions())
        .containsExactly(Recordings.column(out.resolve("predictions.csv"), "score"), within(1e-9));
    Job job = result.combination().jobs().get(0);
    assertThat(job.fold().train()).endsWith(Recordings.FRAMES - 200 - 42 - 1);
    assertThat(((LabelSet) job.chain().trainingSet(job)).balanced().frames())
        .hasSize(job.fold().train().length / 2);
  }

  @Test
  void stagesThatMisbehaveAreNamed() {
    assertThatThrownBy(() -> Pipeline.run(with(Leaking.class).with("protocol.balance", "leaking")))
        .hasMessageContaining("protocol.balance=leaking must keep some of the frames");
    assertThatThrownBy(() -> Pipeline.run(with(Astray.class).with("graph.edges", "astray")))
        .hasMessageContaining("graph.edges=astray joined nodes");
    assertThatThrownBy(() -> with(Astray.class, Astray.class)).hasMessageContaining("taken");
    assertThatThrownBy(() -> with(String.class)).hasMessageContaining("is no stage");
    GraphSettings unlisted =
        new GraphSettings(
            new Astray(), Optional.empty(), 0, Optional.empty(), false, 9, Optional.empty());
    assertThatThrownBy(() -> with().with(unlisted)).hasMessageContaining("not registered");
  }

  private static final String SOURCE =
      """
      import java.util.*;
      import org.retigraph.extractors.*;
      import org.retigraph.model.data.*;
      import org.retigraph.model.transform.*;
      public class Own implements ExtractorProvider<Own.Settings>, TransformProvider {
        public record Settings() {}
        public String name() { return "own"; }
        public String description() { return "one pixel"; }
        public int version() { return Integer.getInteger("own.version", 1); }
        public Settings defaults() { return new Settings(); }
        public Extractor create(Settings settings, FrameSize size) {
          return Extractor.overWindows(1, Layout.numbered(1), frames -> FeatureVector.of(frames.get(0).pixels()[PIXEL]));
        }
        public Transform create(OptionalInt argument) { return new Standardise(); }
      }
      """;

  /** Compiles into one and the same folder, as an editor would, and gives the run's results. */
  private Results runEdited(int pixel, String key) throws Exception {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    Recordings.compile(
        Files.writeString(classes.resolve("Own.java"), SOURCE.replace("PIXEL", "" + pixel)));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Workspace workspace =
          Workspace.standard()
              .withCache(Cache.in(folder.resolve("cache")))
              .withPlugin(loader.loadClass("Own"));
      Experiment plain = Recordings.experiment(Recordings.movie(folder)).with("model", "ridge");
      return Pipeline.run(
          Experiment.defaults(workspace)
              .with(plain.inputs())
              .with(plain.design())
              .with(key, "own"));
    }
  }

  private static boolean reused(Results results, String kind) {
    return results.resources().log().notes().stream()
        .anyMatch(note -> note.matches("Reused from the cache:(.*;)? " + kind + ".*"));
  }

  @Test
  void editedCodeOnTheClassPathNeverMeetsItsOldResults() throws Exception {
    Results informative = runEdited(0, "extractor");
    assertThat(reused(runEdited(0, "extractor"), "chunks")).isTrue();
    Results edited = runEdited(5, "extractor");
    assertThat(reused(edited, "chunks")).isFalse();
    assertThat(edited.headline().value()).isLessThan(informative.headline().value() - 0.1);
  }

  @Test
  void aTransformsVersionRenewsItsFits() throws Exception {
    runEdited(0, "transform");
    assertThat(reused(runEdited(0, "transform"), "fits")).isTrue();
    System.setProperty("own.version", "2");
    try {
      assertThat(reused(runEdited(0, "transform"), "fits")).isFalse();
    } finally {
      System.clearProperty("own.version");
    }
  }
}
