package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.Listed;

/** A table of spikes with a column of stimuli. Those of different stimuli are never added up. */
record SpikesByStimulus(SpikeTable table, IdColumn shown) implements Spikes {
  @Override
  public List<String> stimuli() {
    return shown.ids();
  }

  @Override
  public Spikes ofStimulus(String name) {
    return TimedSpikes.of(table.reading(), table.ofStimulus(shown, name).read());
  }

  @Override
  public OptionalInt frames() {
    return only().frames();
  }

  @Override
  public SpikeCounts perFrame(int frames, Optional<FrameRate> rate) {
    return only().perFrame(frames, rate);
  }

  @Override
  public Optional<FrameRate> recordedRate() {
    return only().recordedRate();
  }

  private Spikes only() {
    if (stimuli().size() > 1) {
      throw table
          .reading()
          .refusal(
              "has several stimuli ("
                  + Listed.some(stimuli())
                  + "), whose spikes would be added up. Pick one, as in "
                  + Reading.option("stimulus", stimuli().get(0))
                  + ", or list them under stimuli: in an experiment file. If they are parts of one"
                  + " movie, add --set spikes.columns=stimulus:none.");
    }
    return ofStimulus(stimuli().get(0));
  }
}
