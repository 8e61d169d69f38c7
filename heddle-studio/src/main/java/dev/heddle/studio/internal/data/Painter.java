package dev.heddle.studio.internal.data;

import dev.heddle.Format;
import dev.heddle.Region;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.internal.packing.TexelFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes pixels of a table that is laid out in rows.
 *
 * @param rowLength the elements in a row
 * @param step takes every so many elements and rows of the window
 * @param fields the field for each of red, green and blue, or -1; a single one is shown as grey
 * @param low the value that is black
 * @param high the value that is white
 * @param encodes whether the values are linear light, to be encoded as sRGB
 */
public record Painter(
    int rowLength,
    Region window,
    int step,
    List<Integer> fields,
    double low,
    double high,
    boolean encodes) {
  private static final int OPAQUE = 0xff000000;

  // As little-endian RGBA: magenta, yellow and cyan. The page's legend has the same.
  private static final int NAN = 0xffff00ff;
  private static final int POSITIVE_INFINITY = 0xff00ffff;
  private static final int NEGATIVE_INFINITY = 0xffffff00;

  private static final int MOST_PIXELS = 1 << 24;
  private static final int SHADES = 4095;
  private static final int[] SRGB = IntStream.rangeClosed(0, SHADES).map(Painter::encode).toArray();

  /** RGBA pixels, and how many of them mark a NaN or an infinity. */
  public record Picture(int width, int height, ByteBuffer pixels, long marked) {}

  private static int encode(int shade) {
    ByteBuffer texel = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    TexelFormat.of(Format.SRGBA8).put(texel, 0, 0, shade / (double) SHADES);
    return Byte.toUnsignedInt(texel.get(0));
  }

  public Picture paint(Table table) {
    int width = (window.width() + step - 1) / step;
    int height = (window.height() + step - 1) / step;
    if ((long) width * height > MOST_PIXELS
        || window.x() > rowLength - window.width()
        || fields.size() > 3) {
      throw new HeddleException(ErrorId.OUT_OF_RANGE, "no picture can be made of " + window);
    }
    Column.@Nullable Value[] values =
        fields.stream()
            .map(field -> field < 0 ? null : table.column(field).value())
            .toArray(Column.Value[]::new);
    boolean isAsStored =
        table.isRgba8 && fields.equals(List.of(0, 1, 2)) && low == 0 && high == 1 && !encodes;
    ByteBuffer pixels =
        ByteBuffer.allocate(width * height * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    LongAdder marked = new LongAdder();
    table.scan(
        (long) window.y() * rowLength,
        (long) window.height() * rowLength,
        rowLength,
        (bytes, first, count) -> {
          int top = (int) (first / rowLength) - window.y();
          IntStream rows =
              IntStream.range(0, (count + rowLength - 1) / rowLength)
                  .filter(row -> (top + row) % step == 0);
          (isAsStored ? rows : rows.parallel())
              .forEach(
                  row -> {
                    int start = row * rowLength + window.x();
                    int to = (top + row) / step * width * Integer.BYTES;
                    for (int x = 0; x < width && start + x * step < count; x++) {
                      int at = (start + x * step) * table.stride;
                      pixels.putInt(
                          to + x * Integer.BYTES,
                          isAsStored
                              ? bytes.getInt(at) | OPAQUE
                              : colour(values, bytes, at, marked));
                    }
                  });
        });
    return new Picture(width, height, pixels, marked.sum());
  }

  private int colour(Column.@Nullable Value[] values, ByteBuffer bytes, int at, LongAdder marked) {
    int colour = 0;
    for (int channel = 0; channel < values.length; channel++) {
      Column.Value field = values[channel];
      if (field != null) {
        double value = field.of(bytes, at);
        if (!Double.isFinite(value)) {
          marked.increment();
          return Double.isNaN(value) ? NAN : value > 0 ? POSITIVE_INFINITY : NEGATIVE_INFINITY;
        }
        double share = value <= low ? 0 : value >= high ? 1 : (value - low) / (high - low);
        colour |=
            (encodes ? SRGB[(int) (share * SHADES + 0.5)] : (int) (share * 255 + 0.5))
                << (8 * channel);
      }
    }
    return OPAQUE | (values.length == 1 ? colour * 0x010101 : colour);
  }
}
