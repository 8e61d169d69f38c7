package dev.heddle;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A row of elements in device memory, which knows their layout.
 *
 * <p>Bulk data comes in two forms. A {@link ByteBuffer} holds the bytes as the shader sees them,
 * padding included, and must be little-endian unless the shader declares only 8-bit numbers. A
 * primitive array or any other NIO buffer holds the elements' scalars without padding, matrices
 * column by column. Either covers whole elements. A NIO buffer gives or takes what remains in it,
 * and its position does not move.
 *
 * <p>A write has taken its data when it returns. A read sees all work recorded before it.
 *
 * @param <T> the Java type of an element; see {@link #as}
 */
public interface Buffer<T> extends AutoCloseable {
  /** Returns the number of elements. */
  long length();

  /** Returns the bytes from one element to the next. */
  int stride();

  long byteSize();

  /**
   * Returns a view of the same memory whose elements are a record, a JOML type, a boxed number or
   * an array. {@code Object.class} gives boxed numbers, lists, and a map for each struct.
   */
  <U> Buffer<U> as(Class<U> type);

  /** Returns a view of the same memory as plain bytes, which binds to any layout. */
  Buffer<Byte> asBytes();

  /** Replaces elements, from the one at {@code first}. */
  void write(long first, List<? extends T> elements);

  /** Replaces elements, from the one at {@code first}. */
  default void write(long first, float[] scalars) {
    write(first, FloatBuffer.wrap(scalars));
  }

  /** Replaces elements, from the one at {@code first}. */
  default void write(long first, int[] scalars) {
    write(first, IntBuffer.wrap(scalars));
  }

  /** Replaces elements, from the one at {@code first}. */
  void write(long first, java.nio.Buffer data);

  /**
   * Sets a member that stands before the elements, as {@code count} in {@code {uint count; T
   * a[];}}.
   */
  void writeField(String name, Object value);

  /** Waits, and returns all elements. */
  default List<T> read() {
    return read(0, length());
  }

  /** Waits, and returns a range of elements. */
  List<T> read(long first, long count);

  /** Waits, and fills the caller's memory with elements, from the one at {@code first}. */
  void read(long first, java.nio.Buffer destination);

  /** Waits, and returns the scalars of all elements, which must be {@code float}s. */
  float[] readFloats();

  /**
   * Waits, and returns the scalars of all elements, which must be {@code int}s or {@code uint}s.
   */
  int[] readInts();

  /** Waits, and returns a member that stands before the elements. */
  <V> V readField(String name, Class<V> type);

  /** Starts a read of all elements. Work recorded later does not change its result. */
  default CompletableFuture<List<T>> readAsync() {
    return readAsync(0, length());
  }

  /** Starts a read of a range of elements. */
  CompletableFuture<List<T>> readAsync(long first, long count);

  /** Starts a read into the caller's memory, which must be left alone until the read completes. */
  <B extends java.nio.Buffer> CompletableFuture<B> readAsync(long first, B destination);

  /**
   * Sets the hidden counter, which HLSL's {@code Append}, {@code Consume}, {@code IncrementCounter}
   * and {@code DecrementCounter} move. Every buffer has one, which all its views share. It starts
   * at zero, and nothing else changes it.
   */
  void setCounter(long count);

  /** Waits, and returns the counter. Appends that found no room count too. */
  long readCounter();

  /**
   * Copies the counter, on the device, to the integer at the start of an element of a buffer, such
   * as the arguments of an indirect dispatch.
   */
  void copyCounterTo(Buffer<?> target, long element);

  /** Sets every byte to zero. */
  void clear();

  /** Copies all of this buffer, fields too, to the start of another of the same layout. */
  void copyTo(Buffer<?> target);

  /** Copies a range of elements. Within one buffer, the ranges may overlap. */
  void copyTo(long first, Buffer<?> target, long targetFirst, long count);

  /** Frees the memory, for all views, once recorded work is done with it. Safe to call twice. */
  @Override
  void close();
}
