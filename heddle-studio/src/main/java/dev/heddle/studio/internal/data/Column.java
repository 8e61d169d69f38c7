package dev.heddle.studio.internal.data;

import dev.heddle.Format;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.data.Columns;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** One scalar of each element of a buffer, or one channel of each texel. */
public record Column(String name, Value value, Text text) {
  /** A wider element is an array in all but name, and no table can show it. */
  private static final int MOST = 256;

  private static final Map<Format, List<Column>> OF_FORMAT = new ConcurrentHashMap<>();

  /** Reads the number of the element that starts at a byte. */
  public interface Value {
    double of(ByteBuffer bytes, int at);
  }

  /** Reads it as a text that keeps every digit. */
  public interface Text {
    String of(ByteBuffer bytes, int at);
  }

  public static List<Column> of(BufferLayout layout) {
    Columns columns = new Columns(layout);
    return IntStream.range(0, Math.min(MOST, columns.names().size()))
        .mapToObj(
            index -> {
              Scalar scalar = columns.run().scalar(index);
              int offset = columns.run().offset(index);
              return new Column(
                  columns.names().get(index),
                  scalar == Scalar.FLOAT
                      ? (bytes, at) -> bytes.getFloat(at + offset)
                      : (bytes, at) -> scalar.getDouble(bytes, at + offset),
                  (bytes, at) -> ScalarText.format(scalar, bytes, at + offset));
            })
        .toList();
  }

  public static List<String> namesOf(Format format) {
    return List.of("r", "g", "b", "a").subList(0, format.channels());
  }

  static List<Column> of(Format format) {
    return OF_FORMAT.computeIfAbsent(
        format,
        unused ->
            IntStream.range(0, format.channels())
                .mapToObj(
                    channel -> {
                      TexelFormat texel = TexelFormat.of(format);
                      Value value = reader(texel, channel);
                      return new Column(
                          namesOf(format).get(channel),
                          value,
                          (bytes, at) -> ScalarText.format(texel.scalar(), value.of(bytes, at)));
                    })
                .toList());
  }

  /** Channels of 8 and 16 bits are looked up, which is quicker than decoding them. */
  private static Value reader(TexelFormat format, int channel) {
    int bits = format.channelBits()[0];
    int offset = channel * bits / Byte.SIZE;
    if (bits == Float.SIZE && format.scalar() == Scalar.FLOAT) {
      return (bytes, at) -> bytes.getFloat(at + offset);
    } else if (bits != Byte.SIZE && bits != Short.SIZE) {
      return (bytes, at) -> format.get(bytes, at, channel);
    }
    float[] values = new float[1 << bits];
    ByteBuffer texel = ByteBuffer.allocate(format.bytes() + 1).order(ByteOrder.LITTLE_ENDIAN);
    for (int raw = 0; raw < values.length; raw++) {
      values[raw] = (float) format.get(texel.putShort(offset, (short) raw), 0, channel);
    }
    return bits == Byte.SIZE
        ? (bytes, at) -> values[Byte.toUnsignedInt(bytes.get(at + offset))]
        : (bytes, at) -> values[Short.toUnsignedInt(bytes.getShort(at + offset))];
  }
}
