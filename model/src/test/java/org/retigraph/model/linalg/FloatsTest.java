package org.retigraph.model.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.rate.Recording;

class FloatsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 11})
  void loopsAgreeWithPlainSums(int count) {
    float[][] a = Recording.noise(count, 37, random);
    float[][] b = Recording.noise(count, 37, random);
    float[] weights = Recording.noise(1, count, random)[0];
    float[] combined = Recording.noise(1, 37, random)[0];
    float[] products = new float[37];
    FloatLoops.combine(combined, 3, a, weights);
    FloatLoops.addProducts(products, a, b);
    float sum = 0;
    float dot = 0;
    for (int i = 0; i < 37; i++) {
      float combination = 3;
      float product = 0;
      for (int j = 0; j < count; j++) {
        combination += weights[j] * a[j][i];
        product += a[j][i] * b[j][i];
      }
      assertThat(combined[i]).isCloseTo(combination, within(1e-5f));
      assertThat(products[i]).isCloseTo(product, within(1e-5f));
      sum += combination;
      dot += combination * product;
    }
    assertThat(FloatLoops.sum(combined)).isCloseTo(sum, within(1e-3f));
    assertThat(FloatLoops.dot(combined, products)).isCloseTo(dot, within(1e-3f));
    assertThat(FloatLoops.dot(combined, products, 0, 6) + FloatLoops.dot(combined, products, 6, 37))
        .isCloseTo(dot, within(1e-3f));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "7, 0", "7, 3", "203, 2"})
  void secondMomentsAgreeWithPlainSums(int size, int parts) {
    float[][] all = Recording.noise(size, 5 * parts, random);
    float[] weights = Recording.noise(1, 5 * parts, random)[0];
    float[][] x = new float[size][5];
    float[] some = new float[5];
    float[][] found =
        new FloatProducts()
            .secondMoments(
                x,
                some,
                parts,
                part -> {
                  Arrays.setAll(x, row -> Arrays.copyOfRange(all[row], 5 * part, 5 * part + 5));
                  System.arraycopy(weights, 5 * part, some, 0, 5);
                });
    for (int i = 0; i < size; i++) {
      float[] plain = new float[size];
      for (int j = 0; j < size; j++) {
        for (int t = 0; t < weights.length; t++) {
          plain[j] += weights[t] * all[i][t] * all[j][t];
        }
      }
      assertThat(found[i]).containsExactly(plain, within(1e-4f));
    }
  }

  @Test
  void theExponentialKeepsItsStatedBounds() {
    float[] y = new float[2000];
    float[] top = new float[y.length];
    for (int i = 0; i < y.length; i++) {
      top[i] = 2;
      y[i] = 2 - i / 16f;
    }
    FloatLoops.expBelow(y, top);
    for (int i = 0; i < y.length; i++) {
      assertThat((double) y[i]).isCloseTo(Math.exp(-i / 16.0), within(1e-5)).isGreaterThan(1e-18);
    }
  }

  @Test
  void productsAgreeWithPlainSumsAsTheirMemoryGrows() {
    FloatProducts products = new FloatProducts();
    for (int rows : new int[] {3, 20, 2}) {
      float[][] a = Recording.noise(rows, 7, random);
      float[][] b = Recording.noise(7, 5, random);
      float[][] plain = new float[rows][5];
      float[][] flipped = new float[rows][5];
      products.times(a, b, plain);
      products.transposedTimes(transposed(a), b, flipped);
      float[][] turned = new float[rows][5];
      products.timesTransposed(a, transposed(b), turned);
      float[][] doubled = transposed(transposed(plain));
      products.addTimesTransposed(a, transposed(b), doubled);
      for (int i = 0; i < rows * 5; i++) {
        float expected = FloatLoops.dot(a[i / 5], transposed(b)[i % 5]);
        assertThat(plain[i / 5][i % 5]).isCloseTo(expected, within(1e-5f));
        assertThat(flipped[i / 5][i % 5]).isCloseTo(expected, within(1e-5f));
        assertThat(turned[i / 5][i % 5]).isCloseTo(expected, within(1e-5f));
        assertThat(doubled[i / 5][i % 5]).isCloseTo(2 * expected, within(1e-5f));
      }
    }
  }

  @Test
  void refusesShapesThatDoNotFit() {
    assertThatThrownBy(
            () -> new FloatProducts().times(new float[2][3], new float[4][5], new float[2][5]))
        .hasMessage("2 x 3 times 4 x 5 does not give 2 x 5");
  }

  private static float[][] transposed(float[][] matrix) {
    float[][] result = new float[matrix[0].length][matrix.length];
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < result.length; j++) {
        result[j][i] = matrix[i][j];
      }
    }
    return result;
  }
}
