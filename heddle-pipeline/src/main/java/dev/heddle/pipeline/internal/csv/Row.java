package dev.heddle.pipeline.internal.csv;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A row that is not empty, with no space around its cells and no empty cells at its end. */
record Row(long line, List<String> cells) {
  /** A row of just {@code ""}, which is how a single column marks a missing value. It is kept. */
  static final List<String> GAP = List.of("");

  /** A number with a slip or a unit, such as {@code 1.o} or {@code 3 kg}. */
  private static final Pattern NEARLY_A_NUMBER =
      Pattern.compile("[^\\p{L}\\p{Nd}#]{0,3}\\p{Nd}[^ ]*( \\S{1,3}){0,4}");

  /** What programs write in the place of a number that they lack. */
  private static final Pattern MISSING =
      Pattern.compile("(?i)#?n/?a|null|none|-+|\\?|#[A-Z/0]+[!?]");

  /** Tells whether this is a title or a header. A mistyped or missing number is neither. */
  boolean isText() {
    return isComment() || cells.stream().noneMatch(Row::isData);
  }

  /** Tells whether the cells from a column on are 0, 1, 2 and so on, as pandas names columns. */
  boolean countsFrom(int column) {
    return width() > column
        && IntStream.range(column, width())
            .allMatch(i -> cell(i).equals(String.valueOf(i - column)));
  }

  boolean isGap() {
    return cells.equals(GAP);
  }

  /** Returns a cell, which is empty beyond the row's end. */
  String cell(int column) {
    return column < width() ? cells.get(column) : "";
  }

  boolean isComment() {
    return cells.get(0).equals("#") || cells.get(0).startsWith("# ");
  }

  int width() {
    return cells.size();
  }

  HeddleException error(ErrorId id, String message) {
    return place(new HeddleException(id, message));
  }

  HeddleException place(HeddleException error) {
    return DataErrors.at(line, 0, error);
  }

  private static boolean isData(String cell) {
    return ScalarText.isValue(cell)
        || NEARLY_A_NUMBER.matcher(cell).matches()
        || MISSING.matcher(cell).matches();
  }
}
