package org.retigraph.pipeline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.InputException;

class TextTableTest {
  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cell,time\n7,0.5\n8,1.25\n",
        "cell;time\n7;0,5\n8;1,25",
        "cell\ttime\n7\t0,5\n8\t1,25\n",
        "cell time\n 7   0.5\n 8  1.25\n",
        "\ufeffCELL,Time\r\n7,0.5\r\n8,1.25\r\n",
        "\"cell\",\"time\"\n\"7\",\"0,5\"\n\"8\",\"1,25\"\n",
        " cell , \"time\" \n 7 , 0.5 \n\n,\n 8 , 125e-2 \n\n",
        "Retina 3\n\ncell,time\n7,0.5\n8,1.25\n",
        "Retina 3, left eye\ncell,time\n7,0.5\n8,1.25\n",
        "Retina 3;;\nRig;2;\ncell;time;\n7;0,5;\n8;1,25;\n",
        ",cell,time\n0,7,0.5\n1,8,1.25\n",
        "\"\",\"cell\",\"time\"\n\"1\",7,0.5\n\"2\",8,1.25\n",
        "\"cell\" \"time\"\n\"1\" 7 0.5\n\"2\" 8 1.25\n",
        "# cell time\n7.0e+00 5.0e-01\n8.0e+00 1.25e+00\n"
      })
  void readsTheSameTableHoweverItWasSaved(String text) throws IOException {
    TextTable table = TextTable.read(file(text));
    assertThat(table.header())
        .map(name -> name.toLowerCase(Locale.ROOT))
        .containsExactly("cell", "time");
    assertThat(table.column("t", "TIME")).hasValue(1);
    assertThat(table.rowCount()).isEqualTo(2);
    assertThat(
            List.of(table.number(0, 0), table.number(0, 1), table.number(1, 0), table.number(1, 1)))
        .containsExactly(7.0, 0.5, 8.0, 1.25);
  }

  @Test
  void columnsMayBeNamedByNumbers() throws IOException {
    TextTable table = TextTable.read(file("Title\n,0,1,label\n0,0.5,2,cat\n1,1.5,3,dog\n"));
    assertThat(table.header()).containsExactly("0", "1", "label");
    assertThat(table.text(1, 2)).isEqualTo("dog");
    assertThat(table.line(1)).isEqualTo(4);
  }

  @Test
  void oneColumnMayHaveDecimalCommas() throws IOException {
    assertThat(TextTable.read(file("time\n0,5\n1,25\n2,5\n")).number(1, 0)).isEqualTo(1.25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "1e999", "2f", "0x10", "1.2.3", "#N/A"})
  void namesThePlaceOfWhatIsNoNumber(String value) throws IOException {
    TextTable table = TextTable.read(file("cell,time\n\n1,2\n1," + value + "\n"));
    assertThatThrownBy(() -> table.number(1, 1))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("table.csv", "line 4", "column time", value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\tb\n1\t1,234\n", "a;b\n0,5;1.234\n", "a,b\n0.5,\"1,234\"\n"})
  void refusesWhatMayBeThousands(String text) throws IOException {
    TextTable table = TextTable.read(file(text));
    assertThatThrownBy(() -> table.number(0, 1)).hasMessageContainingAll("line 2", "thousands");
  }

  @Test
  void refusesDecimalCommasBetweenCommas() {
    assertThatThrownBy(() -> TextTable.read(file("cell,time\n1,0,5\n2,1,25\n")))
        .hasMessageContainingAll("line 2", "semicolons");
  }

  @Test
  void refusesTwoColumnsOfOneName() {
    assertThatThrownBy(() -> TextTable.read(file("time,Time\n1,2\n")).column("time"))
        .hasMessageContaining("two columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void refusesOtherEncodings(String encoding) throws IOException {
    Path file = Files.write(folder.resolve("t.csv"), "cell,\u00b5s\n1,2\n".getBytes(encoding));
    assertThatThrownBy(() -> TextTable.read(file)).hasMessageContaining("not UTF-8");
  }

  @Test
  void tellsTablesFromOtherFiles() throws IOException {
    assertThat(TextTable.recognises(file("a,b\n1,2\n"))).isTrue();
    assertThat(TextTable.recognises(file("1,2\n3,4\n"))).isFalse();
    assertThat(TextTable.recognises(file("\0\0\0 ftypisom"))).isFalse();
    assertThat(TextTable.recognises(folder)).isFalse();
  }
}
