package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.View;

class CopyingMovieTest {
  private static final FrameSize SIZE = new FrameSize(128, 64);

  /** So many that the copies fill more than one block. */
  private static final int FRAMES = 150;

  private static final View HALF = View.whole(SIZE).resized(new FrameSize(64, 32));
  private static final View TINY = View.whole(SIZE).resized(new FrameSize(3, 2));

  private int decoded;

  private final Movie source =
      new Movie() {
        @Override
        public FrameSize size() {
          return SIZE;
        }

        @Override
        public int frameCount() {
          return FRAMES;
        }

        @Override
        public Optional<FrameRate> rate() {
          return Optional.empty();
        }

        @Override
        public List<String> planes() {
          return Planes.RGB;
        }

        @Override
        public FrameReader open() {
          return new FrameReader() {
            private int position;

            @Override
            public Frame next() {
              decoded++;
              return frame(position++);
            }

            @Override
            public void skip(int count) {
              position += count;
            }
          };
        }
      };

  private final Movie movie = new CopyingMovie(source);

  private static Frame frame(int number) {
    float[][] images = new float[4][SIZE.pixels()];
    for (int at = 0; at < 4 * SIZE.pixels(); at++) {
      images[at % 4][at / 4] = (at * 7 + number * 13) % 251;
    }
    return new Frame(128, 64, images[0], List.of(images[1], images[2], images[3]));
  }

  private void read(View view, int from, int to) {
    var filter = view.filter();
    try (FrameReader reader = movie.through(view).open()) {
      reader.skip(from);
      for (int t = from; t < to; t++) {
        Frame actual = reader.next();
        Frame expected = filter.apply(frame(t));
        assertThat(actual.pixels()).isEqualTo(expected.pixels());
        assertThat(actual.planes().toArray()).isEqualTo(expected.planes().toArray());
      }
    }
  }

  @Test
  void viewsThatAreExpectedCostNoSecondDecoding() {
    movie.expect(TINY);
    movie.expect(HALF);
    read(TINY, 0, FRAMES);
    read(HALF, 0, FRAMES);
    assertThat(decoded).isEqualTo(FRAMES);
  }

  @Test
  void framesWithoutACopyAreDecodedAgain() {
    movie.expect(HALF);
    read(TINY, 100, 140);
    read(HALF, 0, FRAMES);
    assertThat(decoded).isEqualTo(FRAMES);
    read(TINY, 0, 10);
    assertThat(decoded).isEqualTo(FRAMES + 10);
  }

  @Test
  void aLargeViewIsNotCopied() {
    View large = View.whole(SIZE).resized(new FrameSize(100, 50));
    movie.expect(large);
    read(TINY, 0, 5);
    read(large, 0, 5);
    assertThat(decoded).isEqualTo(10);
  }
}
