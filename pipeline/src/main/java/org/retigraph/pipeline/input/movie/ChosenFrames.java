package org.retigraph.pipeline.input.movie;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;

/**
 * Some frames of one or more movies of one size that are played one after another.
 *
 * @param chosen ascending
 */
public record ChosenFrames(List<Movie> parts, int[] chosen) implements Movie {
  @Override
  public FrameSize size() {
    return parts.get(0).size();
  }

  @Override
  public int frameCount() {
    return chosen.length;
  }

  @Override
  public Optional<FrameRate> rate() {
    return Optional.empty();
  }

  @Override
  public List<String> planes() {
    return parts.get(0).planes();
  }

  @Override
  public Movie through(View view) {
    return new ChosenFrames(parts.stream().map(part -> part.through(view)).toList(), chosen);
  }

  @Override
  public FrameReader open() {
    return new FrameReader() {
      private FrameReader reader = parts.get(0).open();
      private int part;
      private int partEnd = parts.get(0).frameCount();
      private int position;
      private int delivered;

      @Override
      public Frame next() {
        int wanted = chosen[delivered++];
        while (wanted >= partEnd) {
          FrameReader finished = reader;
          reader = parts.get(++part).open();
          position = partEnd;
          partEnd += parts.get(part).frameCount();
          finished.close();
        }
        reader.skip(wanted - position);
        position = wanted + 1;
        return reader.next();
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}
