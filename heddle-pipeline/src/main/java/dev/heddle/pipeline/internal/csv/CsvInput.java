package dev.heddle.pipeline.internal.csv;

import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.Columns;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads buffers and textures from CSV. */
public final class CsvInput {
  /** Marks the column of row numbers that pandas and R write under an empty name. */
  private static final int ROW_NUMBERS = -1;

  /** Marks a column of text that names no member. */
  private static final int REMARKS = -2;

  /** Hears of each cell once its value is stored. */
  interface Listener {
    void stored(Row row, int column, Scalar type, ByteBuffer bytes, int at);
  }

  private final Sheet sheet;
  private final Listener listener;
  private final HostMemory bytes = new HostMemory();
  private int count;

  CsvInput(Sheet sheet, Listener listener) throws IOException {
    this.sheet = sheet;
    this.listener = listener;
    sheet.checkFirstRowIsNoHeader();
  }

  private CsvInput(Path file) throws IOException {
    this(Sheet.open(file), (row, column, type, bytes, at) -> {});
  }

  /** Reads an element from each row, or with no names above them, scalars row by row. */
  public static BufferData readBuffer(Path file, BufferLayout layout) throws IOException {
    return new CsvInput(file).buffer(layout);
  }

  /** Returns what a buffer's file holds that a new file would not. */
  public static List<String> extras(Path file, BufferLayout layout) throws IOException {
    Sheet sheet = Sheet.open(file);
    Set<String> extras = new LinkedHashSet<>();
    CsvInput csv =
        new CsvInput(
            sheet,
            (row, column, type, bytes, at) -> {
              if (sheet.isRounded(row.cell(column), type)) {
                extras.add(ScalarText.ROUNDED_DIGITS);
              }
            });
    int length = csv.buffer(layout).length();
    Columns columns = new Columns(layout);
    Optional<Row> header = csv.header(columns);
    int width = sheet.firstRow().width() - csv.firstColumn();
    if (header.isEmpty() && layout.element() instanceof Scalar && width > 1 && length > width) {
      extras.add("its rows of " + width + " values");
    }
    if (header.isPresent()) {
      int[] order = csv.order(header.get(), columns, layout.element());
      for (int i = 0; i < order.length; i++) {
        if (order[i] < 0) {
          String name = ScalarText.quote(header.get().cell(i));
          extras.add(order[i] == ROW_NUMBERS ? "its index" : "the column " + name);
        }
      }
    }
    boolean getsHeader = header.isPresent() && layout.element() instanceof DataType.Struct;
    extras.addAll(sheet.extras(getsHeader ? 1 : 0));
    return List.copyOf(extras);
  }

  /**
   * Returns what a texture's file, whose cells were read as a type, holds that a new one would not.
   */
  public static List<String> extras(Path file, Scalar sample) throws IOException {
    Sheet sheet = Sheet.open(file);
    Set<String> extras = new LinkedHashSet<>(sheet.extras(0));
    sheet.forEachRow(
        row -> {
          if (row.cells().stream().anyMatch(cell -> sheet.isRounded(cell, sample))) {
            extras.add(ScalarText.ROUNDED_DIGITS);
          }
        });
    return List.copyOf(extras);
  }

  BufferData buffer(BufferLayout layout) throws IOException {
    Columns columns = new Columns(layout);
    Optional<Row> header = header(columns);
    if (header.isEmpty() && layout.element() instanceof Scalar scalar) {
      if (!sheet.hasIndex()) {
        sheet.checkRowsAreNotNumbers(scalar);
      }
      grid(scalar, layout.offset(), layout.stride());
    } else {
      int[] order =
          header
              .map(row -> order(row, columns, layout.element()))
              .orElseGet(
                  () ->
                      IntStream.range(sheet.hasIndex() ? ROW_NUMBERS : 0, columns.run().length())
                          .toArray());
      sheet.forEachRow(row -> element(row, order, columns, layout));
    }
    return new BufferData(layout, bytes.first(layout.byteSize(count)));
  }

  /** Reads a row of texels from each row, with their channels side by side. */
  public static Raster readTexture(Path file, TextureTarget target) throws IOException {
    CsvInput csv = new CsvInput(file);
    Row first = csv.sheet.firstRow();
    int width = first.width() - csv.firstColumn();
    if (!csv.sheet.hasIndex()
        && csv.sheet.heading().stream().anyMatch(row -> row.width() > 1 && row.cell(0).isEmpty())) {
      throw first.error(
          ErrorId.INVALID_DATA,
          "the first column has no name, so it may be row numbers; save the texels alone");
    }
    int channels = target.format() == null ? 1 : target.format().channels();
    if (width == 0 || width % channels != 0) {
      throw first.error(
          ErrorId.WRONG_FORMAT,
          "a row of %s is no whole number of %s texels, which have %d each"
              .formatted(DataErrors.count(width, "value"), target.format(), channels));
    }
    Scalar scalar = target.texel();
    // A size that the rows fit says that each holds several numbers.
    if (!csv.sheet.hasIndex() && (target.size() == null || target.size().x() * channels != width)) {
      csv.sheet.checkRowsAreNotNumbers(scalar);
    }
    csv.grid(scalar, 0, scalar.size());
    Size size = new Size(width / channels, csv.count / width, 1);
    ByteBuffer samples = csv.bytes.first((long) csv.count * scalar.size());
    return new Raster(size, channels, scalar, samples, false).sliced(target);
  }

  /** Finds the row that names the most scalars, or else the last that is as wide as the data. */
  private Optional<Row> header(Columns columns) {
    if (sheet.hasIndex()) {
      return Optional.empty();
    }
    Row best = null;
    long mostNames = 0;
    for (Row written : sheet.heading()) {
      Row row = withoutCommentMark(written);
      long names = row.cells().stream().filter(columns::has).count();
      boolean spansData = row.width() >= sheet.firstRow().width() && row.width() > 1;
      if (names > mostNames || (names == mostNames && spansData)) {
        best = row;
        mostNames = names;
      }
    }
    return Optional.ofNullable(best);
  }

  /** NumPy writes its header as a comment. */
  private static Row withoutCommentMark(Row row) {
    boolean standsAlone = row.width() > 1 && row.cells().get(0).equals("#");
    return standsAlone ? new Row(row.line(), row.cells().subList(1, row.width())) : row;
  }

  /** Returns the scalar that each column holds. */
  private int[] order(Row header, Columns columns, DataType element) {
    int[] order = new int[header.width()];
    List<Integer> used = new ArrayList<>();
    for (int i = 0; i < order.length; i++) {
      if (i == 0 && header.cell(i).isEmpty()) {
        order[i] = ROW_NUMBERS;
      } else if (columns.has(header.cell(i)) || sheet.hasNumbers(i)) {
        used.add(i);
      } else {
        order[i] = REMARKS;
      }
    }
    List<String> names = used.stream().map(header::cell).toList();
    boolean isOwnWording =
        !(element instanceof DataType.Struct)
            && names.size() == columns.run().length()
            && names.stream().noneMatch(columns::has);
    try {
      int[] scalars =
          isOwnWording ? IntStream.range(0, names.size()).toArray() : columns.match(names);
      for (int i = 0; i < scalars.length; i++) {
        order[used.get(i)] = scalars[i];
      }
      return order;
    } catch (HeddleException e) {
      throw header.place(e);
    }
  }

  private void element(Row row, int[] order, Columns columns, BufferLayout layout) {
    if (row.width() > order.length
        || (row.width() < order.length && order[order.length - 1] != REMARKS)) {
      List<String> names =
          IntStream.of(order).filter(i -> i >= 0).mapToObj(columns.names()::get).toList();
      throw row.error(
          ErrorId.LAYOUT_MISMATCH,
          "element %d has %s, but needs %d, for %s%s"
              .formatted(
                  count,
                  DataErrors.count(row.width(), "value"),
                  order.length,
                  order[0] == ROW_NUMBERS ? "the index and " : "",
                  Names.list(names)));
    }
    ScalarRun run = columns.run();
    ByteBuffer target = bytes.reserve(layout.byteSize(count + 1L));
    for (int column = 0; column < order.length; column++) {
      int scalar = order[column];
      if (scalar == REMARKS && ScalarText.isValue(row.cell(column))) {
        throw row.error(
            ErrorId.LAYOUT_MISMATCH,
            "column " + (column + 1) + " names no member, yet has a number here");
      }
      if (scalar >= 0) {
        int at = (int) layout.byteSize(count) + run.offset(scalar);
        try {
          sheet.parse(row.cell(column), run.scalar(scalar), target, at);
          listener.stored(row, column, run.scalar(scalar), target, at);
        } catch (HeddleException e) {
          throw row.place(DataErrors.in(DataErrors.element(count, run.path(scalar)), e));
        }
      }
    }
    count++;
  }

  private int firstColumn() {
    return sheet.hasIndex() ? 1 : 0;
  }

  private void grid(Scalar scalar, long offset, long stride) throws IOException {
    sheet.checkHeadingIsNoValue();
    int firstColumn = firstColumn();
    Row first = sheet.firstRow();
    sheet.forEachRow(
        row -> {
          if (row.width() != first.width()) {
            throw row.error(
                ErrorId.LAYOUT_MISMATCH,
                "this row has %s, but line %d has %d; look for a missing value or a comma within a number"
                    .formatted(
                        DataErrors.count(row.width(), "value"), first.line(), first.width()));
          }
          ByteBuffer target = bytes.reserve(offset + (count + (long) row.width()) * stride);
          for (int column = firstColumn; column < row.width(); column++, count++) {
            int at = (int) (offset + count * stride);
            try {
              sheet.parse(row.cells().get(column), scalar, target, at);
              listener.stored(row, column, scalar, target, at);
            } catch (HeddleException e) {
              String place = row.width() > 1 ? "column " + (column + 1) : "element " + count;
              throw row.place(DataErrors.in(place, e));
            }
          }
        });
  }
}
