package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.extract.FeatureBlock;

/** What a run was given, and how it was split: the folds, some spikes, frames and keypoints. */
final class RecordingChapter {
  private RecordingChapter() {}

  /** Videos are encoded in {@code scratch}. */
  static Chapter of(Pipeline.Explained run, Path scratch) throws IOException {
    Results results = run.results();
    Recording recording = results.recording();
    Stream<Figure> frames =
        run.models().stream().limit(1).flatMap(own -> FrameFigures.samples(own).stream());
    Chapter chapter =
        new Chapter("The recording")
            .figures(FoldFigure.of(results).stream().toList())
            .figures(Stream.concat(TimeFigures.raster(results).stream(), frames).toList());
    if (recording.movies().isEmpty() || recording.stills().isPresent()) {
      return chapter;
    }
    Map<String, FeatureBlock> parts = new LinkedHashMap<>();
    results.evaluations().stream()
        .flatMap(model -> model.combination().features().blocks(0).stream())
        .forEach(part -> parts.put(part.info().name(), part));
    for (FeatureBlock part : parts.values()) {
      String name = part.info().name();
      String caption =
          "The first frames in use, at 15 frames a second, with the keypoints that %s chose.";
      KeypointVideo.of(recording.movies().get(0), part, scratch)
          .ifPresent(mp4 -> chapter.video(name + "-keypoints", caption.formatted(name), mp4));
    }
    return chapter;
  }
}
