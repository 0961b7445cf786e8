package org.retigraph.pipeline.input.text;

import java.util.regex.Pattern;

/**
 * Reads the numbers of one file. Whether 1,234 is a little above one or above a thousand depends on
 * the file's other numbers, so all of them are shown to {@link #observe} first.
 */
final class Decimals {
  private static final Pattern NUMBER =
      Pattern.compile("[+\\-\u2212]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d+)?");
  private static final Pattern MAYBE_THOUSANDS =
      Pattern.compile("[+\\-\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");

  private final boolean semicolons;
  private boolean decimalComma;
  private boolean decimalPoint;

  Decimals(char separator) {
    semicolons = separator == ';';
  }

  static boolean isNumber(String cell) {
    return cell.length() < 400 && NUMBER.matcher(cell).matches();
  }

  /** How NumPy, MATLAB and R write that there is no value. */
  static boolean isMissing(String cell) {
    return cell.equalsIgnoreCase("nan") || cell.equals("NA");
  }

  void observe(String cell) {
    decimalComma = decimalComma || proves(cell, ',');
    decimalPoint = decimalPoint || proves(cell, '.');
  }

  private static boolean proves(String cell, char mark) {
    return cell.indexOf(mark) >= 0 && isNumber(cell) && !MAYBE_THOUSANDS.matcher(cell).matches();
  }

  /**
   * The finite value of a cell.
   *
   * @throws NumberFormatException with the cause and the cure, worded to follow the cell's place
   */
  double parse(String cell) {
    if (!decimalComma && isPlain(cell)) {
      return Double.parseDouble(cell);
    }
    double value =
        isNumber(cell)
            ? Double.parseDouble(cell.replace(',', '.').replace('\u2212', '-'))
            : Double.NaN;
    if (!Double.isFinite(value)) {
      throw new NumberFormatException(
          cell.isEmpty()
              ? "the cell is empty. Fill it in, or remove the row."
              : "'"
                  + cell.substring(0, Math.min(cell.length(), 40))
                  + "' is not a finite number. Write a plain one, such as 1234.5, or remove the"
                  + " row.");
    }
    // Spreadsheets write semicolons where the comma is the decimal mark.
    boolean settled =
        cell.indexOf(',') >= 0 ? (decimalComma || semicolons) && !decimalPoint : !decimalComma;
    if (!settled && MAYBE_THOUSANDS.matcher(cell).matches()) {
      throw new NumberFormatException(
          "'"
              + cell
              + "' may have a decimal mark or a thousands separator. Write every number with a"
              + " decimal point and no separators.");
    }
    return value;
  }

  /** Digits with at most one point: nearly every cell of a large file, and no pattern is needed. */
  private static boolean isPlain(String cell) {
    int points = 0;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == '.') {
        points++;
      } else if (c < '0' || c > '9') {
        return false;
      }
    }
    return points <= 1 && cell.length() > points && cell.length() < 300;
  }
}
