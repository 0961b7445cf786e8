package org.retigraph.pipeline.input.array;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The NumPy arrays that are not plain numbers but need no pickle: records and text. */
final class NpyRecords {
  private static final String TYPE = "'([<>|=])(b1|[iu][1248]|f[248]|[SUV]\\d{1,5})'";
  private static final Pattern FIELD = Pattern.compile("\\('([^']*)',\\s*" + TYPE + "\\),?\\s*");
  private static final Pattern FIELDS = Pattern.compile("'descr'\\s*:\\s*\\[(.*)\\]");
  private static final Pattern TEXT = Pattern.compile("'descr'\\s*:\\s*()'([<>|=])([SU]\\d{1,5})'");

  private NpyRecords() {}

  /**
   * A variable for each field; none if the array is of another kind.
   *
   * @param size the bytes in the array's file
   * @param name the array's name inside the file
   */
  static List<Variable> variables(Callable<InputStream> open, long size, Path file, String name) {
    String header =
        Damage.guard(
            file,
            () -> {
              try (InputStream in = open.call()) {
                return NpyHeader.text(in, file.toString());
              }
            });
    Matcher list = FIELDS.matcher(header);
    List<MatchResult> fields =
        list.find() && FIELD.matcher(list.group(1)).replaceAll("").isBlank()
            ? FIELD.matcher(list.group(1)).results().toList()
            : TEXT.matcher(header).results().toList();
    if (fields.isEmpty()) {
      return List.of();
    }
    int[] shape = NpyHeader.shape(header, file.toString());
    int recordBytes = fields.stream().mapToInt(NpyRecords::itemBytes).sum();
    double total = SizeLimits.product(shape) * recordBytes;
    SizeLimits.requireStored(total, size, file);
    Callable<ByteBuffer> load =
        () -> {
          try (InputStream in = open.call()) {
            NpyHeader.text(in, file.toString());
            return BufferArray.rest(in, total, file);
          }
        };
    Records records =
        new Records(
            name,
            shape,
            NpyHeader.columnMajor(header, file.toString()),
            recordBytes,
            () -> Damage.guard(file, load));
    List<Variable> variables = new ArrayList<>();
    int offset = 0;
    for (MatchResult field : fields) {
      char kind = field.group(3).charAt(0);
      // V is the padding between aligned fields.
      if (kind != 'V') {
        ByteOrder order =
            field.group(2).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        variables.add(records.field(field.group(1), offset, kind, itemBytes(field), order));
      }
      offset += itemBytes(field);
    }
    return variables;
  }

  private static int itemBytes(MatchResult field) {
    return Integer.parseInt(field.group(3).substring(1)) * (field.group(3).startsWith("U") ? 4 : 1);
  }
}
