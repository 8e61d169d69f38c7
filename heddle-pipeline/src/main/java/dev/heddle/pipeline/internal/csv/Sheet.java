package dev.heddle.pipeline.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows of a CSV file, with the separator and the decimal mark that its first rows show. */
final class Sheet {
  private static final String SEPARATORS = ",;\t| ";
  private static final int SAMPLED_ROWS = 64;
  private static final int LONGEST_BYTE_ORDER_MARK = 4;
  private static final int MOST_COLUMNS = 1 << 22;
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+([eE][-+]?\\d+)?");
  private static final Pattern FLOAT = Pattern.compile("-?(\\d+[.,e][-+e\\d]+|inf)");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+([.,]0)?");
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}([,.'\\h]\\d{3})+([.,]\\d+)?");

  private final Path file;
  private final char separator;
  private final List<Row> sample = new ArrayList<>();
  private final boolean decimalComma;
  private final boolean hasIndex;

  private Sheet(Path file, char separator) throws IOException {
    this.file = file;
    this.separator = separator;
    scan(SAMPLED_ROWS, sample::add);
    decimalComma = cells().anyMatch(c -> hasDecimalComma(c) && !GROUPED.matcher(c).matches());
    List<Row> rows = firstRows(titles());
    hasIndex = rows.size() > 1 && rows.get(0).cell(0).isEmpty() && rows.get(0).countsFrom(1);
  }

  /** Opens a file with the separator that makes the most rows into numbers. */
  static Sheet open(Path file) throws IOException {
    List<Sheet> readings = new ArrayList<>();
    List<HeddleException> failures = new ArrayList<>();
    for (int i = 0; i < SEPARATORS.length(); i++) {
      try {
        readings.add(new Sheet(file, SEPARATORS.charAt(i)));
      } catch (HeddleException quotesDoNotFit) {
        failures.add(quotesDoNotFit);
      }
    }
    return readings.stream()
        // Text has spaces too, so they separate only where that gives whole rows of numbers.
        .filter(sheet -> sheet.separator != ' ' || sheet.numericRows() > 0)
        .max(
            Comparator.comparingLong(Sheet::numericRows)
                .thenComparing(sheet -> sheet.separator != ' ')
                .thenComparingLong(sheet -> sheet.cells().filter(Sheet::isNumeric).count())
                .thenComparingInt(sheet -> -SEPARATORS.indexOf(sheet.separator)))
        .orElseThrow(() -> failures.get(0));
  }

  /** Returns the titles and headers above the data. */
  List<Row> heading() {
    int end = titles().size();
    return sample.subList(0, hasIndex ? sample.indexOf(firstRows(titles()).get(0)) + 1 : end);
  }

  /**
   * Tells whether the header is {@code ,0,1,2}, as pandas writes it for an index and columns with
   * no names. Under an empty first cell those numbers can be nothing else.
   */
  boolean hasIndex() {
    return hasIndex;
  }

  /** Refuses a first row such as {@code 0,1} that could as well be a header as data. */
  void checkFirstRowIsNoHeader() throws IOException {
    Row first = firstRow();
    if (heading().stream().noneMatch(row -> row.width() == first.width() && !row.isComment())
        && first.countsFrom(0)
        && hasFloatColumns(firstRows())
        && (first.width() > 1 || spellsWholeNumbersAsPandas())) {
      throw first.error(
          ErrorId.INVALID_DATA,
          ScalarText.quote(text(first))
              + " could be data, or the header that pandas writes for columns with no names;"
              + " if it is data, write its 0 as 0.0, and if not, delete it or save with header=False");
    }
  }

  /**
   * Tells a column of pandas from a time axis that starts at 0. Only pandas writes {@code 1.0}
   * below a bare {@code 0}: any other program spells the two alike.
   */
  private boolean spellsWholeNumbersAsPandas() throws IOException {
    long first = firstRow().line();
    Set<Boolean> haveMarks = new HashSet<>();
    forEachRow(
        row -> {
          String cell = row.cell(0);
          if (row.line() > first && WHOLE.matcher(cell).matches()) {
            haveMarks.add(FLOAT.matcher(cell).matches());
          }
        });
    return haveMarks.equals(Set.of(true));
  }

  /** Returns what the file holds beside its numbers and its header, and how it spells those. */
  List<String> extras(int headerRows) throws IOException {
    Set<String> extras = new LinkedHashSet<>();
    if (heading().size() > headerRows) {
      extras.add(headerRows == 0 ? "its header or titles" : "its titles");
    }
    long first = firstRow().line();
    scan(
        Long.MAX_VALUE,
        row -> {
          if (row.line() > first && row.isComment()) {
            extras.add("its comments");
          }
        });
    if (decimalComma) {
      extras.add("its decimal commas");
    } else if (separator != ',' && firstRow().width() > 1) {
      extras.add("its separator");
    }
    return List.copyOf(extras);
  }

  /** Returns a number with the file's decimal mark. */
  String spell(String number) {
    return decimalComma ? number.replace('.', ',') : number;
  }

  char separator() {
    return separator;
  }

  /** Returns a builder of readers that divide a text as this one's is divided. */
  CsvReader.CsvReaderBuilder dialect() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(true);
  }

  static CsvRecordHandler records() {
    return CsvRecordHandler.of(limits -> limits.maxFields(MOST_COLUMNS));
  }

  /**
   * Tells whether floats lie below the first row as pandas writes them: it gives every float a
   * decimal mark, so a column that mixes them with bare whole numbers is from another program.
   */
  private static boolean hasFloatColumns(List<Row> rows) {
    boolean hasFloats = false;
    for (int column = 0; column < rows.get(0).width(); column++) {
      int floats = 0;
      for (Row row : rows.subList(1, rows.size())) {
        floats += FLOAT.matcher(row.cell(column)).matches() ? 1 : 0;
      }
      if (floats > 0 && floats < rows.size() - 1) {
        return false;
      }
      hasFloats |= floats > 0;
    }
    return hasFloats;
  }

  /** Returns the rows of text at the top. */
  private List<Row> titles() {
    int end = 0;
    for (int i = 0; i < sample.size() && sample.get(i).isText(); i++) {
      end = sample.get(i).isGap() ? end : i + 1;
    }
    return sample.subList(0, end);
  }

  /** Returns the first row of data. */
  Row firstRow() {
    return firstRows().stream()
        .findFirst()
        .orElseThrow(() -> new HeddleException(ErrorId.INVALID_DATA, "the file holds no numbers"));
  }

  /** Tells whether a column has any number in its first rows. */
  boolean hasNumbers(int column) {
    return firstRows().stream().anyMatch(row -> isNumeric(row.cell(column)));
  }

  /** Passes on each row of data. */
  void forEachRow(Consumer<Row> action) throws IOException {
    long first = firstRow().line();
    scan(
        Long.MAX_VALUE,
        row -> {
          if (row.line() >= first && !row.isComment()) {
            action.accept(row);
          }
        });
  }

  /** Refuses a grid in which each row could as well be one number, as {@code 1,5} could. */
  void checkRowsAreNotNumbers(Scalar type) {
    List<Row> rows = firstRows();
    if (rows.size() > 1
        && firstRow().width() > 1
        && rows.stream().allMatch(row -> couldBeOneNumber(row, type))) {
      throw firstRow()
          .error(
              ErrorId.INVALID_DATA,
              ScalarText.quote(text(firstRow()))
                  + " could be one number or several; write one number as 1234.5, or put semicolons between several");
    }
  }

  /** Refuses a heading such as {@code about 1.5}, which could as well be a column's first value. */
  void checkHeadingIsNoValue() {
    List<Row> heading = heading();
    if (firstRow().width() == 1 && !heading.isEmpty()) {
      Row last = heading.get(heading.size() - 1);
      boolean isAdjacent = last.line() + 1 == firstRow().line();
      if (isAdjacent
          && !last.isComment()
          && Stream.of(text(last).split(" ", -1)).anyMatch(Sheet::isNumeric)) {
        throw last.error(
            ErrorId.INVALID_DATA,
            ScalarText.quote(text(last)) + " could be a title or a value; start a title with '# '");
      }
    }
  }

  /** Stores the value of a cell. */
  void parse(String cell, Scalar type, ByteBuffer bytes, int at) {
    if (cell.isEmpty()) {
      throw new HeddleException(ErrorId.INVALID_DATA, "the cell is empty");
    }
    boolean hasOtherMark = cell.indexOf(decimalComma ? '.' : ',') >= 0;
    if (hasOtherMark && (isNumeric(cell) || GROUPED.matcher(cell).matches())) {
      throw new HeddleException(
          ErrorId.INVALID_DATA,
          "cannot tell the decimal mark from a thousands separator in "
              + ScalarText.quote(cell)
              + "; write all numbers as 1234.5");
    }
    ScalarText.parse(plain(cell), type, bytes, at);
  }

  /** Tells whether a cell has digits that a type does not keep. */
  boolean isRounded(String cell, Scalar type) {
    return ScalarText.isRounded(plain(cell), type);
  }

  private String plain(String cell) {
    // Typeset text has a minus sign of its own.
    String text = cell.replace('\u2212', '-');
    return decimalComma ? text.replace(',', '.') : text;
  }

  private List<Row> firstRows() {
    return firstRows(heading());
  }

  private List<Row> firstRows(List<Row> above) {
    return sample.stream().skip(above.size()).filter(row -> !row.isComment()).toList();
  }

  private boolean couldBeOneNumber(Row row, Scalar type) {
    String text = text(row);
    return row.width() == 1
        || GROUPED.matcher(text).matches()
        || (type.isFloat() && hasDecimalComma(text));
  }

  private String text(Row row) {
    return String.join(String.valueOf(separator), row.cells());
  }

  private Stream<String> cells() {
    return sample.stream().flatMap(row -> row.cells().stream());
  }

  private long numericRows() {
    return sample.stream().filter(row -> row.cells().stream().allMatch(Sheet::isNumeric)).count();
  }

  private static boolean isNumeric(String cell) {
    return ScalarText.isValue(cell) || hasDecimalComma(cell);
  }

  private static boolean hasDecimalComma(String cell) {
    return DECIMAL_COMMA.matcher(cell).matches();
  }

  private void scan(long mostRows, Consumer<Row> action) throws IOException {
    try (CsvReader<CsvRecord> reader =
        dialect()
            // FastCSV 4.1 garbles a file shorter than the longest mark when it looks for one.
            .detectBomHeader(Files.size(file) >= LONGEST_BYTE_ORDER_MARK)
            .build(records(), file)) {
      reader.stream().map(this::row).filter(row -> row.width() > 0).limit(mostRows).forEach(action);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      throw new HeddleException(
          ErrorId.INVALID_DATA, "this is not valid CSV: " + reason.getMessage());
    }
  }

  private Row row(CsvRecord record) {
    List<String> cells = new ArrayList<>(record.getFieldCount());
    for (String field : record.getFields()) {
      String cell = field.replace('\u00a0', ' ').strip();
      if (separator != ' ' || !cell.isEmpty()) {
        cells.add(cell);
      }
    }
    boolean isGap = record.getFields().equals(Row.GAP);
    while (!isGap && !cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new Row(record.getStartingLineNumber(), cells);
  }
}
