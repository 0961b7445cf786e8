package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which columns of a table of trials are taken for their times. */
class TrialTimesTest extends Binning {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "trial_start,stim_onset/0,0.25/2,2.25/4,4.25|trial_start",
        "start,trial_end,stim_off/0,1.9,1/2,3.9,3/4,5.9,5|trial_end",
        "start,duration,offset/0,1,128/2,1,128/4,1,128|offset",
        "start,start_angle/0,0/2,45/4,90|start_angle",
        "start,bar_offset_um/0,0/2,50/4,100|bar_offset_um",
        "start,stop,duration_ms/0,1,1001/2,3,999/4,5,1000|",
        "start,diode_onset_ms,start_frame/0,7010,0/2,9020,120/4,11010,240|"
      })
  void aDoubtfulTimeOfTrialsIsRuledOutByName(String rows, String doubtful) throws IOException {
    String triggers = "triggers=" + text("trials.csv", rows.replace('/', '\n'));
    Path spikes = times(0.5, 2.5, 4.5);
    String columns = doubtful == null ? "columns=auto" : "columns=ignore:" + doubtful;
    if (doubtful != null) {
      run(spikes, ONE_FRAME, triggers).refused(columns);
    }
    assertThat(bin(spikes, ONE_FRAME, triggers, columns).repeats()).isEqualTo(3);
  }
}
