package org.retigraph.pipeline.spikes;

import java.util.Optional;
import org.retigraph.pipeline.array.ArrayFiles;
import org.retigraph.pipeline.array.NumericArray;
import org.retigraph.pipeline.io.Source;
import org.retigraph.pipeline.settings.Names;
import org.retigraph.pipeline.support.Journal;

/** Opens spikes in any format that we read. */
public final class SpikeFiles {
  private SpikeFiles() {}

  public static Spikes open(
      Source source, Optional<Names> axes, SpikeSettings settings, Journal journal) {
    NumericArray array = ArrayFiles.open(source);
    Optional<CountsFile> description =
        array.conventional() ? CountsFile.beside(source.file()) : Optional.empty();
    Spikes spikes =
        BinnedSpikes.read(
            source,
            array,
            axes.or(() -> description.map(CountsFile::axes).map(Names::new)),
            description.map(CountsFile::cells));
    journal.checksum(source.file());
    return spikes;
  }
}
