package dev.heddle;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;

/**
 * The shape, size and format of a texture.
 *
 * @param depth the slices of a 3D texture, or the layers of an array; six for each cube
 */
public record TextureSpec(
    Shape shape, int width, int height, int depth, Format format, int mipLevels) {
  /** A texture's dimensions and layers. */
  public enum Shape {
    D1,
    D1_ARRAY,
    D2,
    D2_ARRAY,
    D3,
    CUBE,
    CUBE_ARRAY
  }

  /** Checks that the size suits the shape. */
  public TextureSpec {
    String size = width + "x" + height + "x" + depth;
    String rule =
        switch (shape) {
          case D1 -> height == 1 && depth == 1 ? null : "a 1D texture is one row";
          case D1_ARRAY -> height == 1 ? null : "each layer of a 1D array is one row";
          case D2 -> depth == 1 ? null : "a 2D texture has one slice";
          case D2_ARRAY, D3 -> null;
          case CUBE -> width == height && depth == 6 ? null : "a cube has six square faces";
          case CUBE_ARRAY ->
              width == height && depth % 6 == 0 ? null : "each cube has six square faces";
        };
    if (width < 1 || height < 1 || depth < 1) {
      rule = "each side is at least 1";
    }
    if (rule != null) {
      throw new HeddleException(ErrorId.OUT_OF_RANGE, "a texture cannot be " + size + ": " + rule);
    }
    int most = mostLevels(shape, width, height, depth);
    if (mipLevels < 1 || mipLevels > most) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE,
          "a " + size + " texture has 1 to " + most + " mip levels, not " + mipLevels);
    }
  }

  /** Returns a 2D texture with one level. */
  public static TextureSpec of2d(int width, int height, Format format) {
    return new TextureSpec(Shape.D2, width, height, 1, format, 1);
  }

  /** Returns a 3D texture with one level. */
  public static TextureSpec of3d(int width, int height, int depth, Format format) {
    return new TextureSpec(Shape.D3, width, height, depth, format, 1);
  }

  /** Returns an array of 2D textures with one level. */
  public static TextureSpec ofArray(int width, int height, int layers, Format format) {
    return new TextureSpec(Shape.D2_ARRAY, width, height, layers, format, 1);
  }

  /** Returns a cube with one level. */
  public static TextureSpec ofCube(int side, Format format) {
    return new TextureSpec(Shape.CUBE, side, side, 6, format, 1);
  }

  /** Returns this with another format. */
  public TextureSpec withFormat(Format other) {
    return new TextureSpec(shape, width, height, depth, other, mipLevels);
  }

  /** Returns this with a number of mip levels. */
  public TextureSpec withMips(int levels) {
    return new TextureSpec(shape, width, height, depth, format, levels);
  }

  /** Returns this with all mip levels, down to one texel. */
  public TextureSpec withMips() {
    return withMips(mostLevels(shape, width, height, depth));
  }

  /** Returns the width, height and depth of the first level. */
  public Size size() {
    return new Size(width, height, depth);
  }

  private static int mostLevels(Shape shape, int width, int height, int depth) {
    int longest = Math.max(Math.max(width, height), shape == Shape.D3 ? depth : 1);
    return Integer.SIZE - Integer.numberOfLeadingZeros(longest);
  }
}
