package dev.heddle.pipeline.internal.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextEditor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/** Puts a buffer's values into the cells of the CSV file that it was read from. */
public final class CsvEditor {
  private record Change(long line, int column, String text) {}

  private final Sheet sheet;
  private final BufferData data;
  private final long firstLine;
  private final TextEditor editor;
  private final Queue<Change> changes = new ArrayDeque<>();

  /** Where the last field ended. */
  private int end;

  private CsvEditor(Path file, BufferData data) throws IOException {
    this.sheet = Sheet.open(file);
    this.data = data;
    firstLine = sheet.firstRow().line();
    // Latin-1 gives every byte back as it was, whatever code page the file's words are in.
    editor = new TextEditor(file, ISO_8859_1);
  }

  /** Writes the file again, and changes only the cells whose values differ. */
  public static void edit(Path file, BufferData data, OutputStream out) throws IOException {
    CsvEditor csv = new CsvEditor(file, data);
    new CsvInput(csv.sheet, csv::compare).buffer(data.layout());
    try (CsvReader<CsvRecord> reader =
        csv.sheet.dialect().build(Sheet.records(), csv.editor.text())) {
      reader.forEach(csv::apply);
    }
    csv.editor.writeTo(out);
  }

  private void compare(Row row, int column, Scalar type, ByteBuffer read, int at) {
    // Left as 0,1,2 above rows that gain decimal marks, a first row would look like a header.
    boolean mustShowItIsData = type.isFloat() && row.line() == firstLine && row.countsFrom(0);
    Optional<String> text =
        mustShowItIsData
            ? Optional.of(ScalarText.format(type, data.bytes(), at))
            : TextEditor.change(row.cell(column), type, read, data.bytes(), at);
    text.ifPresent(value -> changes.add(new Change(row.line(), column, sheet.spell(value))));
  }

  private void apply(CsvRecord record) {
    int column = 0;
    for (String field : record.getFields()) {
      String cell = field.strip();
      int start = pass(cell);
      Change next = changes.peek();
      if (next != null
          && next.line() == record.getStartingLineNumber()
          && next.column() == column
          && !cell.isEmpty()) {
        boolean needsQuotes =
            next.text().indexOf(sheet.separator()) >= 0
                && !editor.text().startsWith("\"", start - 1);
        editor.replace(start, end, needsQuotes ? '"' + next.text() + '"' : next.text());
        changes.remove();
      }
      column += sheet.separator() == ' ' && cell.isEmpty() ? 0 : 1;
    }
  }

  /**
   * Moves past the next field, and returns where it starts. Only separators, quotes and space lie
   * between fields, so the first match is the right one.
   */
  private int pass(String cell) {
    int start = end;
    for (String piece : cell.split("[\"\r\n]", -1)) {
      start = editor.text().indexOf(piece, end);
      end = start + piece.length();
    }
    return start;
  }
}
