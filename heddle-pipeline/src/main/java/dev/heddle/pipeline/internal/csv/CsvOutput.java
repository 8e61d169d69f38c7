package dev.heddle.pipeline.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Writes buffers and textures as CSV. */
public final class CsvOutput {
  private CsvOutput() {}

  /** Writes an element on each row. Structs get a header, so that other data stays a plain grid. */
  public static void writeBuffer(BufferData data, OutputStream out) throws IOException {
    ScalarRun run = new ScalarRun(data.layout().element(), ScalarRun.Order.ROWS);
    try (CsvWriter csv = writer(out)) {
      if (data.layout().element() instanceof DataType.Struct) {
        csv.writeRecord(row(run.length(), i -> asText(run.path(i))));
      }
      for (int element = 0; element < data.length(); element++) {
        int at = data.offset(element);
        csv.writeRecord(
            row(
                run.length(),
                i -> ScalarText.format(run.scalar(i), data.bytes(), at + run.offset(i))));
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Writes a row of texels on each row, one slice below the other. */
  public static void writeTexture(TextureData data, OutputStream out) throws IOException {
    TextureSpec spec = data.spec();
    IntFunction<String> channels = data.channelText(spec.format().channels());
    int width = spec.width() * spec.format().channels();
    try (CsvWriter csv = writer(out)) {
      for (int y = 0; y < spec.height() * spec.depth(); y++) {
        int first = y * width;
        csv.writeRecord(row(width, i -> channels.apply(first + i)));
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** A name in SPIR-V can be any text, and a spreadsheet must not take it for a formula. */
  private static String asText(String name) {
    return name.matches("(?s)[-+=@\\s].*") ? "'" + name : name;
  }

  private static String[] row(int width, IntFunction<String> cell) {
    String[] cells = new String[width];
    Arrays.setAll(cells, cell);
    return cells;
  }

  private static CsvWriter writer(OutputStream out) {
    return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
  }
}
