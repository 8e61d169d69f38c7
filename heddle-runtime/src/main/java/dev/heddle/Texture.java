package dev.heddle;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.concurrent.CompletableFuture;

/**
 * An image in device memory, or a view of some of its levels and layers.
 *
 * <p>Data lists texels row by row from y = 0, then slice by slice, and covers the first level of
 * the view. A {@link ByteBuffer} holds texels as the format stores them, and must be little-endian
 * unless each channel is one byte. Floats, or ints for an integer format, hold each channel of the
 * format as a shader reads it. A NIO buffer gives or takes what remains in it, which must be the
 * exact amount, and its position does not move.
 */
public interface Texture extends AutoCloseable {
  /** Returns the shape, size, format and levels of this view. */
  TextureSpec spec();

  /** Returns the width, the height, and the depth or number of layers. */
  default Size size() {
    return spec().size();
  }

  /** Returns a view of one mip level. */
  Texture level(int level);

  /** Returns a 2D view of one layer of an array, or one face of a cube: +x, -x, +y, -y, +z, -z. */
  Texture layer(int layer);

  /**
   * Returns a view that is sampled in another way. At first a texture clamps, and is filtered
   * linearly where the device can filter its format.
   */
  Texture withSampler(Sampler sampler);

  /** Replaces all texels. */
  default void write(float[] channels) {
    write(FloatBuffer.wrap(channels));
  }

  /** Replaces all texels. */
  default void write(int[] channels) {
    write(IntBuffer.wrap(channels));
  }

  /** Replaces all texels. */
  default void write(java.nio.Buffer data) {
    write(Region.of(size()), data);
  }

  /** Replaces the texels of a region. */
  void write(Region region, java.nio.Buffer data);

  /** Waits, and returns all texels of a float or normalised format. */
  float[] readFloats();

  /** Waits, and returns all texels of an integer format. */
  int[] readInts();

  /** Waits, and fills the caller's memory with all texels. */
  default void read(java.nio.Buffer destination) {
    read(Region.of(size()), destination);
  }

  /** Waits, and fills the caller's memory with the texels of a region. */
  void read(Region region, java.nio.Buffer destination);

  /** Starts a read of all texels. Work recorded later does not change its result. */
  default <B extends java.nio.Buffer> CompletableFuture<B> readAsync(B destination) {
    return readAsync(Region.of(size()), destination);
  }

  /** Starts a read into the caller's memory, which must be left alone until the read completes. */
  <B extends java.nio.Buffer> CompletableFuture<B> readAsync(Region region, B destination);

  /** Sets every texel of every level to zero. */
  default void clear() {
    clear(0, 0, 0, 0);
  }

  /** Sets every texel of every level to one value, given as a shader would write it. */
  void clear(double red, double green, double blue, double alpha);

  /** Copies every level that both have to a texture of the same size and format. */
  void copyTo(Texture target);

  /** Copies a region of the first level to a place in a texture of the same format. */
  void copyTo(Region region, Texture target, int x, int y, int z);

  /** Fills each further level by scaling down the one before it. */
  void generateMips();

  /** Frees the memory, for all views, once recorded work is done with it. Safe to call twice. */
  @Override
  void close();
}
