package org.retigraph.pipeline.input.movie;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;

/**
 * A movie on the same screen with other pixels, and perhaps other frames. Each new value is the
 * mean of the old ones over its area and its time, so enlarging by a whole factor repeats pixels.
 */
record ResampledMovie(Movie movie, FrameSize size, Optional<Retiming> retiming) implements Movie {
  ResampledMovie {
    if (retiming.filter(times -> times.count(movie.frameCount()) == 0).isPresent()) {
      throw new InputException(
          "A movie of "
              + movie.frameCount()
              + " frames at "
              + retiming.get().from()
              + " Hz is shorter than one frame at "
              + retiming.get().to()
              + " Hz. Check the two rates.");
    }
  }

  @Override
  public int frameCount() {
    return retiming.map(times -> times.count(movie.frameCount())).orElseGet(movie::frameCount);
  }

  @Override
  public Optional<FrameRate> rate() {
    return retiming.map(Retiming::to).or(movie::rate);
  }

  @Override
  public List<String> planes() {
    return movie.planes();
  }

  @Override
  public FrameReader open() {
    ImageFilter resize = ImageFilter.areaMean(movie.size(), size);
    FrameReader reader = movie.open();
    return new FrameReader() {
      private @Nullable Frame last;
      private int read;
      private int position;

      @Override
      public Frame next() {
        int frame = position++;
        return retiming
            .map(times -> mean(times.first(frame), times.shares(frame)))
            .orElseGet(() -> old(frame));
      }

      private Frame mean(int first, double[] shares) {
        int planes = planes().size();
        float[] grey = new float[size.pixels()];
        List<float[]> sums = planes == 1 ? List.of() : List.of(new float[planes][grey.length]);
        for (int k = 0; k < shares.length; k++) {
          Frame frame = old(first + k);
          addScaled(grey, shares[k], frame.pixels());
          for (int plane = 0; plane < sums.size(); plane++) {
            addScaled(sums.get(plane), shares[k], frame.planes().get(plane));
          }
        }
        return new Frame(size.width(), size.height(), grey, planes == 1 ? List.of(grey) : sums);
      }

      /** An old frame at the new size: the last one that was asked for, or a later one. */
      private Frame old(int frame) {
        if (last == null || frame >= read) {
          reader.skip(frame - read);
          read = frame + 1;
          last = reader.next().map(size, resize::apply);
        }
        return last;
      }

      @Override
      public void skip(int count) {
        position += count;
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  private static void addScaled(float[] sum, double share, float[] image) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += (float) (share * image[i]);
    }
  }
}
