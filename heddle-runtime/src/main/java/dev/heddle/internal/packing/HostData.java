package dev.heddle.internal.packing;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.BiConsumer;

/** What remains in a caller's NIO buffer: plain bytes, or a flat run of scalars. */
public final class HostData {
  private final java.nio.Buffer data;
  private final Scalar scalar;
  private final boolean isBigEndian;

  /** Takes a view, so that the caller's position neither moves nor matters later. */
  public HostData(java.nio.Buffer buffer) {
    if (!buffer.hasRemaining() && buffer.position() > 0) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          "nothing remains in this NIO buffer, as its position is at its limit; call flip() or rewind() first");
    }
    data = buffer.slice();
    // A view of wider numbers gives and takes their values, whatever its order.
    isBigEndian = buffer instanceof ByteBuffer bytes && bytes.order() == ByteOrder.BIG_ENDIAN;
    if (buffer instanceof ByteBuffer) {
      scalar = Scalar.UINT8;
    } else if (buffer instanceof ShortBuffer) {
      scalar = Scalar.INT16;
    } else if (buffer instanceof IntBuffer) {
      scalar = Scalar.INT;
    } else if (buffer instanceof LongBuffer) {
      scalar = Scalar.INT64;
    } else if (buffer instanceof FloatBuffer) {
      scalar = Scalar.FLOAT;
    } else if (buffer instanceof DoubleBuffer) {
      scalar = Scalar.DOUBLE;
    } else {
      throw new HeddleException(
          ErrorId.WRONG_TYPE, "a CharBuffer holds no numbers; use a ShortBuffer");
    }
  }

  /** Returns the data as a destination, which must be writable. */
  public static HostData destination(java.nio.Buffer buffer) {
    if (buffer.isReadOnly()) {
      throw new HeddleException(ErrorId.WRONG_TYPE, "cannot read into a read-only buffer");
    }
    return new HostData(buffer);
  }

  /** Returns the length of a Java array that is to hold this many values. */
  public static int arrayLength(long values) {
    if (values > Integer.MAX_VALUE - 8) {
      throw new HeddleException(
          ErrorId.LIMIT_EXCEEDED,
          values + " values do not fit one Java array; move them in ranges");
    }
    return (int) values;
  }

  /**
   * Refuses bytes in Java's default order, in which each number that the caller puts or gets would
   * be another than the shader's.
   */
  public void checkByteOrder(String owner) {
    if (isBigEndian) {
      throw new HeddleException(
          ErrorId.WRONG_TYPE,
          owner
              + " is little-endian, but this ByteBuffer is big-endian; call order(ByteOrder.LITTLE_ENDIAN) on it before putting or getting numbers, and again after slice() or duplicate()");
    }
  }

  public boolean isBytes() {
    return data instanceof ByteBuffer;
  }

  Scalar scalar() {
    return scalar;
  }

  int length() {
    return data.remaining();
  }

  /** Returns such as {@code 12 floats}. */
  String describe() {
    return length() + " " + (isBytes() ? "byte" : scalar.glsl()) + (length() == 1 ? "" : "s");
  }

  /** Returns the bulk copy for device bytes that are exactly these values. */
  ChunkCopy asIs(boolean upload) {
    return (chunk, from) -> {
      int index = (int) (from / scalar.size());
      int count = chunk.remaining() / scalar.size();
      java.nio.Buffer own = data.slice(index, count);
      if (own instanceof ByteBuffer b) {
        copy(upload, b, chunk, ByteBuffer::put);
      } else if (own instanceof ShortBuffer b) {
        copy(upload, b, chunk.asShortBuffer(), ShortBuffer::put);
      } else if (own instanceof IntBuffer b) {
        copy(upload, b, chunk.asIntBuffer(), IntBuffer::put);
      } else if (own instanceof LongBuffer b) {
        copy(upload, b, chunk.asLongBuffer(), LongBuffer::put);
      } else if (own instanceof FloatBuffer b) {
        copy(upload, b, chunk.asFloatBuffer(), FloatBuffer::put);
      } else {
        copy(upload, (DoubleBuffer) own, chunk.asDoubleBuffer(), DoubleBuffer::put);
      }
    };
  }

  /** Returns a float or double. */
  double getDouble(int index) {
    return data instanceof FloatBuffer floats
        ? floats.get(index)
        : ((DoubleBuffer) data).get(index);
  }

  long getLong(int index) {
    if (data instanceof IntBuffer ints) {
      return ints.get(index);
    }
    return data instanceof ShortBuffer shorts ? shorts.get(index) : ((LongBuffer) data).get(index);
  }

  void putDouble(int index, double value) {
    if (data instanceof FloatBuffer floats) {
      floats.put(index, (float) value);
    } else {
      ((DoubleBuffer) data).put(index, value);
    }
  }

  void putLong(int index, long value) {
    if (data instanceof IntBuffer ints) {
      ints.put(index, (int) value);
    } else if (data instanceof ShortBuffer shorts) {
      shorts.put(index, (short) value);
    } else {
      ((LongBuffer) data).put(index, value);
    }
  }

  private static <B> void copy(boolean upload, B own, B staged, BiConsumer<B, B> put) {
    put.accept(upload ? staged : own, upload ? own : staged);
  }
}
