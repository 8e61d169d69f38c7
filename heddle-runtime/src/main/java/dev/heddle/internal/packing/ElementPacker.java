package dev.heddle.internal.packing;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import org.jspecify.annotations.Nullable;

/** Moves a caller's bulk data to and from buffer elements, adding and dropping padding. */
public final class ElementPacker {
  private final HostData data;
  private final int stride;
  private final @Nullable ScalarRun scattered;
  private final long elements;

  /** Checks that the data is whole elements of the layout. {@code owner} names the buffer. */
  public ElementPacker(BufferLayout layout, HostData data, String owner) {
    this.data = data;
    this.stride = layout.stride();
    int each = stride;
    if (data.isBytes()) {
      scattered = null;
    } else {
      ScalarRun run = new ScalarRun(layout.element(), ScalarRun.Order.COLUMNS);
      for (int i = 0; i < run.length(); i++) {
        if (!run.scalar(i).isStoredLike(data.scalar())
            && !(run.scalar(i) == Scalar.HALF && data.scalar() == Scalar.FLOAT)) {
          throw new HeddleException(
              ErrorId.LAYOUT_MISMATCH,
              owner
                  + " holds "
                  + layout.describe()
                  + ", which "
                  + data.describe()
                  + " cannot stand for, as it has a "
                  + run.scalar(i).glsl()
                  + "; use that type, records or a ByteBuffer");
        }
      }
      each = run.length();
      scattered = run.isDense(stride) && run.isAll(data.scalar()) ? null : run;
    }
    if (data.length() % each != 0) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH,
          owner
              + " holds "
              + layout.describe()
              + ", so data comes in multiples of "
              + each
              + ", not as "
              + data.describe());
    }
    if (mayHoldWideNumbers(layout)) {
      data.checkByteOrder(owner);
    }
    elements = data.length() / each;
  }

  /** Plain bytes bind to any layout. A shader's array of {@code uint8_t} is equal, but not they. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean mayHoldWideNumbers(BufferLayout layout) {
    return layout == Layouts.BYTES || !holdsOnlyBytes(layout.element());
  }

  private static boolean holdsOnlyBytes(DataType type) {
    if (type instanceof DataType.Struct struct) {
      return struct.members().stream().allMatch(member -> holdsOnlyBytes(member.type()));
    } else if (type instanceof DataType.Array array) {
      return holdsOnlyBytes(array.element());
    }
    return (type instanceof DataType.Vector vector ? vector.scalar() : type).size() == 1;
  }

  public long elements() {
    return elements;
  }

  public ChunkCopy toDevice() {
    ScalarRun run = scattered;
    if (run == null) {
      return data.asIs(true);
    }
    byte[] zeros = new byte[stride];
    return (chunk, from) -> {
      int index = (int) (from / stride) * run.length();
      for (int at = 0; at < chunk.limit(); at += stride) {
        chunk.put(at, zeros);
        for (int i = 0; i < run.length(); i++, index++) {
          if (data.scalar().isFloat()) {
            run.scalar(i).put(chunk, at + run.offset(i), data.getDouble(index));
          } else {
            run.scalar(i).put(chunk, at + run.offset(i), data.getLong(index));
          }
        }
      }
    };
  }

  public ChunkCopy fromDevice() {
    ScalarRun run = scattered;
    if (run == null) {
      return data.asIs(false);
    }
    return (chunk, from) -> {
      int index = (int) (from / stride) * run.length();
      for (int at = 0; at < chunk.limit(); at += stride) {
        for (int i = 0; i < run.length(); i++, index++) {
          if (data.scalar().isFloat()) {
            data.putDouble(index, run.scalar(i).getDouble(chunk, at + run.offset(i)));
          } else {
            data.putLong(index, run.scalar(i).getLong(chunk, at + run.offset(i)));
          }
        }
      }
    };
  }
}
