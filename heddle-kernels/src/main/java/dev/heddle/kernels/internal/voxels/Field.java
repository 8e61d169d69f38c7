package dev.heddle.kernels.internal.voxels;

import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Size;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import org.jspecify.annotations.Nullable;

/**
 * The textures that a mesh is made from.
 *
 * @param margin the texels on each side that serve only for normals
 */
record Field(GraphTexture density, @Nullable GraphTexture materials, int margin) {
  /** Each cell may have 15 indices, which are counted in 32 bits. */
  private static final long MOST_TEXELS = 1L << 28;

  private static final int WIDEST_MARGIN = 64;

  static Field of(LibraryPass.Arguments arguments) {
    GraphTexture density = volume(arguments, "density", Scalar.FLOAT);
    Size size = density.size();
    if (size.volume() > MOST_TEXELS) {
      throw error(
          ErrorId.LIMIT_EXCEEDED,
          "density",
          density,
          "is " + size + ", and may have " + MOST_TEXELS + " texels; mesh it in chunks");
    }
    int margin = Options.whole(arguments, "margin", 0, 0, WIDEST_MARGIN);
    if (Math.min(size.x(), Math.min(size.y(), size.z())) <= 2L * margin) {
      throw error(
          ErrorId.OUT_OF_RANGE,
          "density",
          density,
          "is " + size + ", so a 'margin' of " + margin + " leaves nothing of it");
    }
    GraphTexture materials =
        arguments.has("materials") ? volume(arguments, "materials", Scalar.UINT) : null;
    if (materials != null && !materials.size().equals(size)) {
      throw error(
          ErrorId.WRONG_LENGTH,
          "materials",
          materials,
          "is " + materials.size() + ", but 'density' is " + size);
    }
    return new Field(density, materials, margin);
  }

  /** Returns the texels within the margin. */
  Size samples() {
    Size size = density.size();
    return new Size(size.x() - 2L * margin, size.y() - 2L * margin, size.z() - 2L * margin);
  }

  /** Returns the samples in runs of 32 along x. */
  Size runs() {
    Size samples = samples();
    return new Size(Macros.tiles(samples.x(), Integer.SIZE), samples.y(), samples.z());
  }

  private static GraphTexture volume(LibraryPass.Arguments arguments, String role, Scalar texel) {
    GraphTexture texture = arguments.texture(role);
    if (texture.spec().shape() != TextureSpec.Shape.D3) {
      throw error(ErrorId.WRONG_FORMAT, role, texture, "must be a 3D texture");
    } else if (TexelFormat.of(texture.spec().format()).scalar() != texel) {
      throw error(
          ErrorId.WRONG_FORMAT,
          role,
          texture,
          "must hold " + texel.glsl() + "s, but is " + texture.spec().format());
    }
    return texture;
  }

  private static HeddleException error(ErrorId id, String role, GraphTexture texture, String rest) {
    return new HeddleException(id, "'" + role + "' (" + texture + ") " + rest);
  }
}
