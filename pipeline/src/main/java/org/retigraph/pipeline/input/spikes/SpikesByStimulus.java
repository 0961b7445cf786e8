package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.RunLog;

/** A table of spikes with a column of stimuli. Those of different stimuli are never added up. */
record SpikesByStimulus(SpikeTable table, IdColumn shown, SpikeSettings settings, RunLog log)
    implements Spikes {
  @Override
  public List<String> stimuli() {
    return shown.ids();
  }

  @Override
  public Spikes ofStimulus(String name) {
    return TimedSpikes.of(table.source(), table.ofStimulus(shown, name).read(), settings, log);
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
      throw new InputException(
          table.source()
              + " has several stimuli ("
              + PaddingCheck.some(stimuli())
              + "), whose spikes would be added up. Pick one, as in --set "
              + Shell.quoted("spikes.stimulus=" + stimuli().get(0))
              + ", or list them under stimuli: in an experiment file. If they are parts of one"
              + " movie, add --set spikes.columns=stimulus:none.");
    }
    return ofStimulus(stimuli().get(0));
  }
}
