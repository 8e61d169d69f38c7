package dev.heddle.kernels.internal.image;

import dev.heddle.Format;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.Size;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.graph.TextureRef;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.kernels.internal.Macros;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An argument that is a 2D texture, which a kernel sees as floats.
 *
 * @param role the name of the argument
 */
public record Image(String role, GraphTexture texture) {
  private static final Set<Format> UNSIGNED =
      Set.of(
          Format.R8,
          Format.RG8,
          Format.RGBA8,
          Format.SRGBA8,
          Format.R16,
          Format.RG16,
          Format.RGBA16,
          Format.RGB10_A2,
          Format.R11F_G11F_B10F);

  /** Returns an argument that is sampled or drawn to. */
  public static Image of(LibraryPass.Arguments arguments, String role) {
    Image image = new Image(role, arguments.texture(role));
    if (image.texture.spec().shape() != TextureSpec.Shape.D2) {
      throw image.error(ErrorId.WRONG_FORMAT, "must be a 2D texture, or one layer of an array");
    } else if (TexelFormat.of(image.format()).scalar() != Scalar.FLOAT) {
      throw image.wrongFormat("a float or normalised format");
    }
    return image;
  }

  /** Returns an argument that a kernel writes. */
  public static Image stored(LibraryPass.Arguments arguments, String role) {
    Image image = of(arguments, role);
    if (image.format() == Format.SRGBA8 || image.format() == Format.DEPTH32F) {
      throw image.wrongFormat("a format that a kernel can write");
    }
    return image;
  }

  /** Returns the option {@code edges}: what lies beyond a texture. */
  public static Sampler.Wrap edges(LibraryPass.Arguments arguments, Sampler.Wrap... choices) {
    List<String> names =
        Stream.of(choices).map(wrap -> wrap.name().toLowerCase(Locale.ROOT)).toList();
    return choices[names.indexOf(arguments.choice("edges", names))];
  }

  public Format format() {
    return texture.spec().format();
  }

  public int width() {
    return texture.spec().width();
  }

  public int height() {
    return texture.spec().height();
  }

  /** Tells whether it holds no negative numbers. */
  public boolean isUnsigned() {
    return UNSIGNED.contains(format());
  }

  /** Returns a view that gives whole texels, which every format allows. */
  public GraphTexture texels(Sampler.Wrap wrap) {
    return texture.withSampler(Sampler.of(Sampler.Filter.NEAREST, wrap));
  }

  /** Returns the groups that cover it, each with a tile of texels. */
  public Size tiles(int tileWidth, int tileHeight) {
    return new Size(Macros.tiles(width(), tileWidth), Macros.tiles(height(), tileHeight), 1);
  }

  public Image within(Format... formats) {
    if (!List.of(formats).contains(format())) {
      throw wrongFormat(
          Stream.of(formats).map(Format::toString).collect(Collectors.joining(" or ")));
    }
    return this;
  }

  public Image withChannels(int least) {
    if (format().channels() < least) {
      throw wrongFormat("at least " + least + " channels");
    }
    return this;
  }

  public Image asLargeAs(Image other) {
    if (width() != other.width() || height() != other.height()) {
      throw error(
          ErrorId.WRONG_LENGTH, "is " + size() + ", but '" + other.role + "' is " + other.size());
    }
    return this;
  }

  public boolean overlaps(Image other) {
    return ((TextureRef) texture).overlaps((TextureRef) other.texture);
  }

  public Image apartFrom(Image other) {
    if (overlaps(other)) {
      throw error(ErrorId.GRAPH_ERROR, "cannot be the same texture as '" + other.role + "'");
    }
    return this;
  }

  private String size() {
    return width() + "x" + height();
  }

  private HeddleException wrongFormat(String wanted) {
    return error(ErrorId.WRONG_FORMAT, "needs " + wanted + ", but is " + format());
  }

  private HeddleException error(ErrorId id, String rest) {
    return new HeddleException(id, "'" + role + "' (" + texture + ") " + rest);
  }
}
