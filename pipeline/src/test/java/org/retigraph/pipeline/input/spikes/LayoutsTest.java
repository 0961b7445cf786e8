package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.input.array.Samples;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Cell;

/** The layouts in which labs keep spike times. The samples hold cells of 30, 20 and 10 spikes. */
class LayoutsTest extends Binning {
  private static String sample(String name) {
    return Samples.resource("layouts") + "/" + name;
  }

  @ParameterizedTest
  @CsvSource({
    "end_to_end.h5:spikes,s,0",
    "end_to_end.h5,s,0",
    "group.npz,s,0",
    "group.npz:t,s,0",
    "one_dataset_each.h5:spiketimes,samples,temp_0",
    "one_dataset_each.h5,samples,temp_0",
    "records.npy,auto,0",
    "two_columns.mat,ms,1",
    "nested.mat:Spikes{1},ms,0",
    "one_column_each.txt,s,ch_1a",
    "stacked.txt,s,cell0_spks",
    "name_and_time.txt,s,cell0",
    "node_ids.csv,ms,0",
    "microseconds.csv,auto,0",
    "spikes.xlsx,s,0",
    "tables.h5:records,auto,n0",
    "tables.h5:link,s,0"
  })
  void eachGivesTheSameCountsAndInspectSaysHow(String name, String unit, String firstId) {
    short[][] expected = bin(sample("microseconds.csv"), TEN_SECONDS).counts()[0];
    SpikeCounts counts = bin(sample(name), TEN_SECONDS, "unit=" + unit, "sample-rate=20000");
    assertThat(totals(counts)).containsExactly(30, 20, 10);
    assertThat(counts.counts()[0]).isDeepEqualTo(expected);
    assertThat(counts.cells()).first().isEqualTo(firstId);
    assertThat(pasted(sample(name.replaceFirst(":Spikes.*", ""))).counts()[0])
        .isDeepEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u1>u2/0.1>0.2/0.3>/0.5>",
        "u1>u2/0.1>0.2/0.3/0.5",
        "u1;u2/0,1;0,2/0,3/0,5",
        "u1,u2/0.1,0.2/0.3,NaN/0.5,NaN",
        "Retina 3//u1,u2/0.1,0.2/0.3,0/0.5,0",
        ",u1,u2/0,0.1,0.2/1,0.3,/2,0.5,",
        "u1 u2/0.1 0.2/0.3 nan/0.5 nan",
        "u1/0.1/0.3/0.5/u2/0.2",
        "Retina 3//u1/0,1/0,3/0,5//u2/0,2",
        "# u1/0.1/0.3/0.5/# u2/0.2",
        "u1 0.1/u2 0.2/u1 0.3/u1 0.5",
        "u2,u1,Remarks/0.2,0.1,/,0.3,doubtful/,0.5,",
        "Spikes of Monday/0,1;u1/0,2;u2/0,3;U1/0,5;u1",
        "u1,0.1,0.3,0.5/u2,0.2",
        "u1 0.1 0.3 0.5/u2 0.2",
        "u1,u2/0.1,0.2/0.3,-1/0.5,-1",
        "u1/Time (s)/0.1/0.3/0.5//u2/Time (s)/0.2",
        "u1/3/0.1/0.3/0.5/u2/1/0.2",
        "u1,u2,AllFile/0.1,0.2,0/0.3,,/0.5,,",
        "cell_name,cell_id,time/ON,u1,0.1/ON,u2,0.2/ON,u1,0.3/ON,u1,0.5",
        "cell_name,unit,time/ON,u1,0.1/ON,u2,0.2/ON,u1,0.3/ON,u1,0.5",
        "spike_id,cell,time/0,u1,0.1/1,u2,0.2/2,u1,0.3/3,u1,0.5",
        "node,channel,time/7,u1,0.1/7,u2,0.2/7,u1,0.3/7,u1,0.5",
        "channel,time,units/u1,0.1,s/u2,0.2,s/u1,0.3,s/u1,0.5,s",
        "# Monday/cell,time/u1,0.1/u2,0.2/# restarted/u1,0.3/u1,0.5"
      })
  void textIsReadHoweverItWasSaved(String rows) throws IOException {
    SpikeCounts counts = bin(lines(rows), ONE_FRAME, "unit=s");
    assertThat(counts.cells()).containsExactly("u1", "u2");
    assertThat(totals(counts)).containsExactly(3, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.1/0.3/0.2|steps back from 0.3 to 0.2",
        "time/0.1/0.3/0.2|steps back",
        "u1 u2/0.1 0.2/0.3/0.5|line 3",
        "0,1/0,2/0,3/0,4|decimal commas",
        "time/0.1/oops/0.2|'oops'",
        "u1/0.1/0.2/U_1/0.1|'u1' and 'U_1'",
        "u1/0.1/0.2x/u2/0.1|line 3",
        "cell,time/cell_1,0.1/cell01,0.2|Spell them alike",
        "0.1,0.2/0.3,0.4|--spike-axes time,cell",
        "u1,#REF!,0.3/u2,0.1,0.2/u3,0.2|line 1",
        "1,inf/2,0.1/1,0.2/1,0.3|line 1",
        "unit,segment,time/1,0,0.1/1,1,0.2|spikes.columns=repeat:segment",
        "cell,cell_id,time/ON,1,0.1/ON,2,0.2|spikes.columns=cell:cell_id",
        "id,time,unit/1,0.1,s/2,0.2,s|nothing says",
        "cell,time/1,0.1/#VALUE!,0.2|'#VALUE!'",
        "cell,time/1,0.1/inf,0.2|'inf'",
        "0.1 -54/0.2 -58/0.3 -54/0.4 -58|cell:none",
        "0.1 54/0.2 58/0.3 54/0.4 58|cell:none"
      })
  void whatIsAmbiguousIsRefusedWithItsCause(String rows, String cause) throws IOException {
    run(lines(rows), ONE_FRAME, "unit=s").refused(cause);
  }

  @Test
  void aSettingNamesTheColumnsAndTheAdviceWorks() throws IOException {
    Path table = lines("onset,who/0.1,4/0.2,9/0.3,4/0.9,4");
    run(table, ONE_FRAME, "unit=s").refused("--set spikes.columns=cell:who,time:onset");
    assertThat(totals(bin(table, ONE_FRAME, "unit=s", "columns=cell:who,time:onset")))
        .containsExactly(3, 1);
    assertThat(bin(table, ONE_FRAME, "unit=s", "columns=repeat:2").repeats()).isEqualTo(2);
    assertThat(pasted(table).cells()).containsExactly("4", "9");
    run(table, ONE_FRAME, "unit=s", "columns=cell:whom").refused("Did you mean 'who'");
  }

  @Test
  void axesSayWhetherAMatrixHasATrainInEachRowOrColumn() throws IOException {
    Path matrix = npy("a.npy", new double[] {0.1, 0.2, 0.3, 0.4, Double.NaN, Double.NaN}, 2, 3);
    assertThat(totals(bin(matrix, ONE_FRAME + " --spike-axes cell,time", "unit=s")))
        .containsExactly(3, 1);
    assertThat(bin(matrix, ONE_FRAME + " --spike-axes time,repeat", "unit=s").repeats())
        .isEqualTo(3);
    assertThat(bin(lines("trial 1,trial 2/0.1,0.2/0.3,"), ONE_FRAME, "unit=s").counts())
        .isDeepEqualTo(new short[][][] {{{2}}, {{1}}});
  }

  @Test
  void aFolderHasAFileForEachUnit() throws IOException {
    Path units = Files.createDirectory(folder.resolve("units"));
    text("units/c10.txt", "0.1\n0.2\n");
    text("units/c9.csv", "time\n0,5\n");
    text("units/c11.txt", "");
    text("units/triggers.txt", "0\n");
    SpikeCounts counts = bin(units, ONE_FRAME, "unit=s");
    assertThat(counts.cells()).containsExactly("c9", "c10", "c11");
    assertThat(totals(counts)).containsExactly(1, 2, 0);
    assertThat(notes).contains("left out: triggers.", "the cells c9, c10, c11");
    text("units/c12.csv", "cell,time\n1,0.1\n2,0.2\n");
    run(units, ONE_FRAME, "unit=s").refused("c12.csv is not one cell's");
  }

  @Test
  void nestedCellsArePickedOrNamedAsAxes() throws IOException {
    run(sample("nested.mat"), TEN_SECONDS, "unit=ms").refused("nested.mat:Spikes{1}'");
    run(sample("nested.mat:Spikes{3}"), TEN_SECONDS, "unit=ms").refused("(2, 1)");
    assertThat(totals(bin(sample("nested.mat:Spikes{2}{2,1}"), TEN_SECONDS, "unit=ms")))
        .containsExactly(20);
    Cell repeats = Mat5.newCell(1, 3).set(0, Mat5.newScalar(0.5));
    Path nested =
        Samples.mat(
            folder.resolve("a.mat"),
            Map.of("c", Mat5.newCell(1, 2).set(0, Mat5.newCell(1, 3)).set(1, repeats)));
    assertThat(bin(nested, ONE_FRAME + " --spike-axes cell,repeat", "unit=s").counts())
        .isDeepEqualTo(new short[][][] {{{0}, {1}}, {{0}, {0}}, {{0}, {0}}});
  }

  @Test
  void spellingsOfOneIdAreMergedWithANote() throws IOException {
    assertThat(
            bin(lines("cell,time_s/007,0.1/7,0.2/Ch1a,0.3/ch1A,0.4/3.1,0.5/3.10,0.6"), ONE_FRAME)
                .cells())
        .containsExactly("3.1", "3.10", "7", "Ch1a");
    assertThat(notes).contains("'7' as '007'", "'ch1A' as 'Ch1a'");
  }

  @Test
  void knownHeadingsComeBeforeAnyOtherReading() throws IOException {
    assertThat(
            bin(lines("cell,time/1,5/mua,7/1,9/mua,9"), "--rate 1 --frames 10", "unit=s").cells())
        .containsExactly("1", "mua");
    assertThat(
            bin(lines("cell_label,unit,sample_index,time_s/ON,1,9,0.1/ON,2,9,0.2"), ONE_FRAME)
                .cells())
        .containsExactly("1", "2");
  }

  @Test
  void textCountsMayBeMissing() throws IOException {
    assertThat(bin(lines("nan 1/2 NaN/0 3"), "--spike-axes time,cell").counts())
        .isDeepEqualTo(new short[][][] {{{-1, 2, 0}, {1, -1, 3}}});
  }
}
