package dev.heddle.pipeline.internal.data;

import dev.heddle.Format;
import dev.heddle.Size;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Packs a file's raster into a texture's format. It may round, but never clamps or drops data. */
public final class RasterPacker {
  private static final int ALPHA = 3;
  private static final List<String> CHANNELS = List.of("red", "green", "blue", "alpha");

  private final Raster raster;
  private final TextureSpec spec;
  private final Format format;

  /** The sample of an opaque alpha. */
  private final double opaque;

  private RasterPacker(Raster raster, TextureSpec spec) {
    this.raster = raster;
    this.spec = spec;
    this.format = spec.format();
    this.opaque =
        switch (raster.scalar()) {
          case UINT8 -> 0xff;
          case UINT16 -> 0xffff;
          default -> 1;
        };
  }

  /**
   * Returns the texels in the target's format. Where it has none, they get one that fits the file,
   * or 32 bits for each channel if a kernel may write finer or larger values than the file has.
   */
  public static TextureData pack(Raster raster, TextureTarget target) {
    Size size = raster.size();
    if (target.size() != null && !target.size().equals(size)) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT, "the file has " + size + " texels, not " + target.size());
    }
    Format format = formatOfFile(raster, target);
    TextureSpec spec = target.spec(size, format);
    RasterPacker packer = new RasterPacker(raster, spec);
    TextureData data = packer.pack();
    if (target.format() != null || target.writtenChannels() == 0) {
      return data;
    }
    // A kernel that writes one channel of a grey picture must not leave it red.
    boolean staysGrey =
        target.writtenChannels() == 1
            && raster.isPicture()
            && IntStream.range(1, raster.channels()).allMatch(packer::isRedundant);
    int channels = staysGrey ? 1 : format.channels();
    return data.converted(Samples.formatFor(target.texel(), channels, target.texel()));
  }

  /** Returns the format that says what the samples mean, which {@link #pack} may then widen. */
  public static Format formatOfFile(Raster raster, TextureTarget target) {
    return target.format() != null
        ? target.format()
        : Samples.formatFor(raster.scalar(), raster.channels(), target.texel());
  }

  private TextureData pack() {
    checkChannels();
    boolean isStored = Samples.storedAs(format).orElse(null) == raster.scalar();
    if (isStored && raster.channels() == format.channels()) {
      return new TextureData(spec, raster.samples());
    }
    boolean isPixels = isStored || raster.isPicture();
    TexelFormat texel = isPixels ? Samples.unconverted(format) : TexelFormat.of(format);
    double scale = isPixels && texel.scalar() == Scalar.FLOAT ? opaque : 1;
    TextureData data = TextureData.allocate(spec);
    int size = texel.bytes();
    for (int i = 0; i < data.texelCount(); i++) {
      for (int channel = 0; channel < texel.channels(); channel++) {
        double missing = channel == ALPHA ? 1 : 0;
        double value = channel < raster.channels() ? raster.get(i, channel) / scale : missing;
        if (!fits(texel, channel, value)) {
          throw new HeddleException(
              ErrorId.WRONG_FORMAT,
              "%s: %s does not fit the format %s%s"
                  .formatted(
                      place(i), ScalarText.format(raster.scalar(), value), format, range(texel)));
        }
        texel.put(data.bytes(), i * size, channel, value);
      }
    }
    return data;
  }

  private void checkChannels() {
    int given = raster.channels();
    int wanted = format.channels();
    boolean lacksOnlyAlpha = given == ALPHA && wanted == ALPHA + 1;
    if (given != wanted && !lacksOnlyAlpha && !raster.isPicture()) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT,
          "each texel has %s, but the format %s has %d"
              .formatted(DataErrors.count(given, "channel"), format, wanted));
    }
    for (int channel = wanted; channel < given; channel++) {
      if (!isRedundant(channel)) {
        throw new HeddleException(
            ErrorId.WRONG_FORMAT,
            "the format %s would lose this picture's %s channel; save the picture %s"
                .formatted(format, CHANNELS.get(channel), channel == ALPHA ? "opaque" : "in grey"));
      }
    }
  }

  /** Tells whether a channel is opaque alpha, all black, or a copy of red as in a grey picture. */
  private boolean isRedundant(int channel) {
    if (channel == ALPHA) {
      return allTexels(i -> raster.get(i, ALPHA) == opaque);
    }
    return allTexels(i -> Double.compare(raster.get(i, channel), raster.get(i, 0)) == 0)
        || allTexels(i -> raster.get(i, channel) == 0);
  }

  private boolean allTexels(IntPredicate test) {
    return IntStream.range(0, (int) spec.size().volume()).allMatch(test);
  }

  private static boolean fits(TexelFormat texel, int channel, double value) {
    return switch (texel.encoding()) {
      case UNORM, SRGB -> value >= 0 && value <= 1;
      case SNORM -> value >= -1 && value <= 1;
      case INT, UINT -> texel.holds(channel, value);
      case FLOAT ->
          switch (texel.channelBits()[channel]) {
            case 32 -> Scalar.FLOAT.holds(value);
            case 16 -> Scalar.HALF.holds(value);
            default -> Double.isNaN(value) || (value >= 0 && Scalar.HALF.holds(value));
          };
    };
  }

  private static String range(TexelFormat texel) {
    return switch (texel.encoding()) {
      case UNORM, SRGB -> ", which holds 0 to 1";
      case SNORM -> ", which holds -1 to 1";
      default -> "";
    };
  }

  private String place(int texel) {
    int row = texel / spec.width();
    String slice = spec.depth() > 1 ? ", " + row / spec.height() : "";
    return "texel (" + texel % spec.width() + ", " + row % spec.height() + slice + ")";
  }
}
