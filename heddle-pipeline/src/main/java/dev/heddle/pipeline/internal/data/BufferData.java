package dev.heddle.pipeline.internal.data;

import dev.heddle.Buffer;
import dev.heddle.Kernel;
import dev.heddle.compiler.internal.layout.BufferLayout;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a buffer, as the shader sees them.
 *
 * @param origin where they come from a file
 */
public record BufferData(BufferLayout layout, ByteBuffer bytes, @Nullable Origin origin) {
  public BufferData(BufferLayout layout, ByteBuffer bytes) {
    this(layout, bytes, null);
  }

  /** Waits for the device, and returns what a buffer holds. */
  public static BufferData download(Buffer<?> buffer, BufferLayout layout) {
    return download(buffer, layout, buffer.byteSize());
  }

  /** Waits for the device, and returns the first bytes of a buffer. */
  public static BufferData download(Buffer<?> buffer, BufferLayout layout, long size) {
    ByteBuffer bytes = HostMemory.allocate(size);
    buffer.asBytes().read(0, bytes);
    return new BufferData(layout, bytes);
  }

  /** Makes a buffer for a binding that starts with this data and is zero after it. */
  public Buffer<?> upload(Kernel kernel, String binding, long length) {
    Buffer<?> buffer = kernel.newBuffer(binding, length);
    buffer.asBytes().write(0, bytes);
    return buffer;
  }

  /** Returns the number of whole elements. */
  public int length() {
    int held = Math.max(0, bytes.limit() - layout.offset()) / layout.stride();
    return layout.fixedLength() > 0 ? Math.min(held, layout.fixedLength()) : held;
  }

  /** Returns where an element starts. */
  public int offset(int element) {
    return (int) layout.byteSize(element);
  }
}
