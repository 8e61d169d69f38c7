package dev.heddle.pipeline.internal.data;

import dev.heddle.Size;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A texture as a file holds it, before it has a format.
 *
 * @param samples every channel of every texel, row by row and then slice by slice
 * @param isPicture whether the file is made to be looked at. Its whole numbers then span 0 to 1,
 *     and it may have channels only because its file format must.
 */
public record Raster(
    Size size, int channels, Scalar scalar, ByteBuffer samples, boolean isPicture) {
  private static final List<String> AXES = List.of("depth", "height", "width");

  /** Returns the raster in nested arrays of these lengths, the outermost first. */
  public static Raster ofArray(
      List<Integer> axes, Scalar scalar, ByteBuffer samples, TextureTarget target) {
    int rank = target.rank();
    int channels = axes.size() == rank + 1 ? axes.get(rank) : 1;
    if (axes.size() < rank || axes.size() > rank + 1 || channels > 4 || axes.contains(0)) {
      String wanted = String.join(", ", AXES.subList(AXES.size() - rank, AXES.size()));
      throw new HeddleException(
          ErrorId.WRONG_FORMAT,
          "the data has the shape %s, but this texture takes [%s], or [%s, channels] with 1 to 4 channels"
              .formatted(axes, wanted, wanted));
    }
    Size size =
        new Size(axes.get(rank - 1), rank > 1 ? axes.get(rank - 2) : 1, rank > 2 ? axes.get(0) : 1);
    if (target.shape() == TextureSpec.Shape.D1_ARRAY) {
      size = new Size(size.x(), 1, size.y());
    }
    return new Raster(size, channels, scalar, samples, false);
  }

  /** Returns one channel of a texel. */
  public double get(int texel, int channel) {
    return scalar.getDouble(samples, (texel * channels + channel) * scalar.size());
  }

  /**
   * Returns this with each slice turned as a viewer shows it.
   *
   * @param orientation 1 to 8, as EXIF and TIFF number them; any other changes nothing
   */
  public Raster upright(int orientation) {
    if (orientation < 2 || orientation > 8) {
      return this;
    }
    boolean swapsAxes = orientation > 4;
    boolean mirrorsX = List.of(2, 3, 7, 8).contains(orientation);
    boolean mirrorsY = List.of(3, 4, 6, 7).contains(orientation);
    int width = (int) size.x();
    int height = (int) size.y();
    int texelBytes = channels * scalar.size();
    ByteBuffer turned = HostMemory.allocate(samples.limit());
    for (int row = 0; row < height * size.z(); row++) {
      int y = row % height;
      for (int x = 0; x < width; x++) {
        int across = mirrorsX ? width - 1 - x : x;
        int down = mirrorsY ? height - 1 - y : y;
        int to = (row - y) * width + (swapsAxes ? across * height + down : down * width + across);
        turned.put(to * texelBytes, samples, (row * width + x) * texelBytes, texelBytes);
      }
    }
    Size shown = swapsAxes ? new Size(height, width, size.z()) : size;
    return new Raster(shown, channels, scalar, turned, isPicture);
  }

  /**
   * Cuts a flat sheet into the slices of its target, from left to right and then downwards. One
   * that has slices already keeps them.
   */
  public Raster sliced(TextureTarget target) {
    boolean isFlat = target.rank() < 3 && target.shape() != TextureSpec.Shape.D1_ARRAY;
    if (isFlat && size.z() > 1) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT,
          "the file has %d slices, layers or faces, but this texture has one".formatted(size.z()));
    } else if (isFlat || size.z() > 1) {
      return this;
    }
    Size slice = target.size() != null ? target.size() : impliedSize(target);
    if (size.x() % slice.x() != 0 || size.y() % slice.y() != 0 || size.volume() != slice.volume()) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT,
          "%dx%d texels cannot be cut into %d slices of %dx%d"
              .formatted(size.x(), size.y(), slice.z(), slice.x(), slice.y()));
    }
    int across = (int) (size.x() / slice.x());
    int height = (int) slice.y();
    int rowBytes = (int) slice.x() * channels * scalar.size();
    ByteBuffer cut = HostMemory.allocate(samples.limit());
    for (int row = 0; row < height * slice.z(); row++) {
      int z = row / height;
      int from = (z / across * height + row % height) * across + z % across;
      cut.put(row * rowBytes, samples, from * rowBytes, rowBytes);
    }
    return new Raster(slice, channels, scalar, cut, isPicture);
  }

  private Size impliedSize(TextureTarget target) {
    long side = Math.min(size.x(), size.y());
    return switch (target.shape()) {
      case D1, D2 -> size;
      case D1_ARRAY -> new Size(size.x(), 1, size.y());
      case CUBE -> new Size(side, side, 6);
      case CUBE_ARRAY -> new Size(side, side, size.volume() / side / side);
      case D2_ARRAY, D3 ->
          throw new HeddleException(
              ErrorId.WRONG_FORMAT,
              "this file is one sheet of %dx%d texels and does not say how it divides into slices; give the texture's size too (--new NAME=WxHxD)"
                  .formatted(size.x(), size.y()));
    };
  }
}
