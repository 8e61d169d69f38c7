package dev.heddle.internal.packing;

import dev.heddle.Format;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Moves a caller's bulk data to and from texels, converting channels to and from their format. */
public final class TexelPacker {
  private final Format name;
  private final TexelFormat format;
  private final HostData data;

  /** Checks that the data is exactly this many texels. */
  public TexelPacker(Format name, long texels, HostData data) {
    this.name = name;
    this.format = TexelFormat.of(name);
    this.data = data;
    if (!data.isBytes() && !data.scalar().isStoredLike(format.scalar())) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT,
          "a texture of "
              + name
              + " holds "
              + format.scalar().glsl()
              + "s, not "
              + data.scalar().glsl()
              + "s; use those, or a ByteBuffer");
    }
    int each = data.isBytes() ? format.bytes() : format.channels();
    if (data.length() != texels * each) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          texels
              + " texels of "
              + name
              + " take "
              + each
              + " each and "
              + texels * each
              + " in all, not "
              + data.describe());
    } else if (Arrays.stream(format.channelBits()).anyMatch(bits -> bits != Byte.SIZE)) {
      data.checkByteOrder("a texture of " + name);
    }
  }

  /** Refuses an integer that a channel cannot store. */
  public static void checkChannel(Format name, int channel, double value) {
    if (!TexelFormat.of(name).holds(channel, value)) {
      throw new HeddleException(
          ErrorId.WRONG_TYPE, "a texture of " + name + " cannot hold " + Numbers.show(value));
    }
  }

  /** Checks four channels, and returns them as the bits of the floats or integers of a clear. */
  public static int[] clearValue(Format name, double... channels) {
    boolean isFloat = TexelFormat.of(name).scalar() == Scalar.FLOAT;
    int[] bits = new int[4];
    for (int i = 0; i < name.channels(); i++) {
      checkChannel(name, i, channels[i]);
      bits[i] = isFloat ? Float.floatToRawIntBits((float) channels[i]) : (int) (long) channels[i];
    }
    return bits;
  }

  public ChunkCopy toDevice() {
    if (isAsIs()) {
      return data.asIs(true);
    }
    boolean isFloat = data.scalar().isFloat();
    for (int i = 0; !isFloat && i < data.length(); i++) {
      checkChannel(name, i % format.channels(), (double) data.getLong(i));
    }
    return convert(
        (chunk, at, channel, index) ->
            format.put(
                chunk,
                at,
                channel,
                isFloat ? data.getDouble(index) : (double) data.getLong(index)));
  }

  public ChunkCopy fromDevice() {
    if (isAsIs()) {
      return data.asIs(false);
    }
    return data.scalar().isFloat()
        ? convert(
            (chunk, at, channel, index) -> data.putDouble(index, format.get(chunk, at, channel)))
        : convert(
            (chunk, at, channel, index) ->
                data.putLong(index, (long) format.get(chunk, at, channel)));
  }

  private interface ChannelCopy {
    void copy(ByteBuffer chunk, int at, int channel, int index);
  }

  private ChunkCopy convert(ChannelCopy each) {
    int bytes = format.bytes();
    return (chunk, from) -> {
      int index = (int) (from / bytes) * format.channels();
      for (int at = 0; at < chunk.limit(); at += bytes) {
        for (int channel = 0; channel < format.channels(); channel++) {
          each.copy(chunk, at, channel, index++);
        }
      }
    };
  }

  private boolean isAsIs() {
    return data.isBytes() || format.channelBits()[0] == Integer.SIZE;
  }
}
