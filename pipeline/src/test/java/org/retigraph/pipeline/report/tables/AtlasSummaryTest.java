package org.retigraph.pipeline.report.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;

class AtlasSummaryTest {
  /** The screen has 10 rows and 20 columns, and the field's deviations are 3 and 1. */
  @ParameterizedTest
  @CsvSource({
    "5,10,0,false",
    "1,10,0,false",
    "1,10,90,true",
    "5,2,0,true",
    "5,2,90,false",
    "5,17,0,true",
    "9,10,0,true"
  })
  void aFieldIsCutWhereItsOutlinePassesTheScreensEdge(
      double row, double column, double angle, boolean cut) {
    Display display =
        new Display(10, 20, true, true, List.of(""), new int[] {0, 1}, Optional.empty());
    Centre centre =
        new Centre(
            Optional.of(row), Optional.of(column), 3, Optional.of(1.0), Optional.of(angle), 1);

    assertThat(AtlasSummary.cutByEdge(centre, display)).isEqualTo(cut);
  }
}
