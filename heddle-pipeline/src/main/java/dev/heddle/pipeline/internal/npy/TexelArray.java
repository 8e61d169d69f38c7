package dev.heddle.pipeline.internal.npy;

import dev.heddle.Format;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Samples;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The first channels of a texture's texels, as the items of a plain NumPy array. */
record TexelArray(Dtype.Field type, ByteBuffer items) {
  /** How far float arithmetic, such as {@code 1 - x}, may leave a value from a normalised step. */
  private static final double ROUNDING = 0x1p-22;

  /** Returns the channels as they are stored, or where NumPy has no such type, as they are read. */
  static TexelArray of(TextureData data, int channels) {
    Format format = data.spec().format();
    Scalar scalar = Samples.storedAs(format).orElse(TexelFormat.of(format).scalar());
    return in(Dtype.Field.of(scalar), format, data, channels).orElseThrow();
  }

  /**
   * Returns the channels in a type if that holds them all, and else as {@link #of} does.
   *
   * @param readAs the format that items of that type were read as, which may have normalised them
   */
  static TexelArray preferring(Dtype.Field type, Format readAs, TextureData data, int channels) {
    return in(type, readAs, data, channels).orElseGet(() -> of(data, channels));
  }

  void write(List<Integer> shape, OutputStream out) throws IOException {
    NpyHeader.write(type.descr(), shape, out);
    HostMemory.write(items, out);
  }

  private static Optional<TexelArray> in(
      Dtype.Field type, Format readAs, TextureData data, int channels) {
    Format format = data.spec().format();
    Scalar scalar = type.scalar();
    boolean isStored = isStoredAs(format, scalar) && !type.isBool();
    if (isStored && channels == format.channels()) {
      return Optional.of(new TexelArray(type, data.bytes()));
    }
    TexelFormat texel = isStored ? Samples.unconverted(format) : TexelFormat.of(format);
    boolean isNormalised =
        !scalar.isFloat()
            && texel.scalar() == Scalar.FLOAT
            && (isStored
                || (isStoredAs(readAs, scalar) && TexelFormat.of(readAs).scalar() == Scalar.FLOAT));
    double scale = isNormalised ? (1 << (scalar.size() * Byte.SIZE)) - 1 : 1;
    int count = data.texelCount();
    int size = texel.bytes();
    ByteBuffer items = HostMemory.allocate((long) count * channels * scalar.size());
    for (int i = 0, at = 0; i < count; i++) {
      for (int channel = 0; channel < channels; channel++, at += scalar.size()) {
        double value = texel.get(data.bytes(), i * size, channel);
        // A shader reads floats, whatever the precision that a format is decoded with here.
        double item =
            isNormalised
                ? Math.rint(value * scale)
                : texel.scalar().isFloat() ? (float) value : value;
        if (!type.holds(item)) {
          return Optional.empty();
        }
        scalar.put(items, at, item);
        double kept = scalar.getDouble(items, at);
        if (isNormalised ? Math.abs(kept / scale - value) > ROUNDING : kept < item || kept > item) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(new TexelArray(type, items));
  }

  private static boolean isStoredAs(Format format, Scalar scalar) {
    return Samples.storedAs(format).orElse(null) == scalar;
  }
}
