package dev.heddle.pipeline.internal.data;

import dev.heddle.Format;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.internal.packing.TexelFormat;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first level of a texture, as its format stores it.
 *
 * @param origin where it comes from a file
 */
public record TextureData(TextureSpec spec, ByteBuffer bytes, @Nullable Origin origin) {
  public TextureData(TextureSpec spec, ByteBuffer bytes) {
    this(spec, bytes, null);
  }

  /** Returns zeroed texels. */
  public static TextureData allocate(TextureSpec spec) {
    return new TextureData(spec, HostMemory.allocate(byteSize(spec)));
  }

  /** Returns the bytes of a texture's first level, or the largest long if there are more. */
  public static long byteSize(TextureSpec spec) {
    return (long)
        ((double) spec.width() * spec.height() * spec.depth() * spec.format().texelBytes());
  }

  /** Waits for the device, and returns what a texture holds. */
  public static TextureData download(Texture texture) {
    TextureData data = allocate(texture.spec());
    texture.read(data.bytes);
    return data;
  }

  /** Writes this data to a texture of its size, and fills any further mip levels from it. */
  public void writeTo(Texture texture) {
    texture.write(bytes);
    if (texture.spec().mipLevels() > 1) {
      texture.generateMips();
    }
  }

  public int texelCount() {
    return (int) spec.size().volume();
  }

  /** Tells whether the fourth channel is 1 everywhere. */
  public boolean isOpaque() {
    TexelFormat format = TexelFormat.of(spec.format());
    return IntStream.range(0, texelCount())
        .allMatch(i -> format.get(bytes, i * format.bytes(), 3) == 1);
  }

  /** Returns the lengths of the nested arrays that list some channels, the outermost first. */
  public List<Integer> axes(int channels) {
    List<Integer> axes =
        new ArrayList<>(
            switch (spec.shape()) {
              case D1 -> List.of(spec.width());
              case D1_ARRAY -> List.of(spec.depth(), spec.width());
              case D2 -> List.of(spec.height(), spec.width());
              default -> List.of(spec.depth(), spec.height(), spec.width());
            });
    if (channels > 1) {
      axes.add(channels);
    }
    return axes;
  }

  /** Returns the text of each texel's first channels as a shader reads them, by their index. */
  public IntFunction<String> channelText(int channels) {
    TexelFormat format = TexelFormat.of(spec.format());
    int size = format.bytes();
    return i ->
        ScalarText.format(format.scalar(), format.get(bytes, i / channels * size, i % channels));
  }

  /** Returns the first channels in another format, in which a shader reads the same values. */
  public TextureData converted(Format format) {
    if (format == spec.format()) {
      return this;
    }
    TexelFormat from = TexelFormat.of(spec.format());
    TexelFormat to = TexelFormat.of(format);
    int fromSize = from.bytes();
    int toSize = to.bytes();
    TextureData data = allocate(spec.withFormat(format));
    for (int i = 0, count = texelCount(); i < count; i++) {
      for (int channel = 0; channel < to.channels(); channel++) {
        to.put(data.bytes, i * toSize, channel, from.get(bytes, i * fromSize, channel));
      }
    }
    return data;
  }

  /** Returns a copy in which each slice is upside down. */
  public TextureData flipped() {
    TextureData flipped = allocate(spec);
    int height = spec.height();
    int rowBytes = spec.width() * spec.format().texelBytes();
    for (int row = 0; row < height * spec.depth(); row++) {
      int mirror = row / height * height + height - 1 - row % height;
      flipped.bytes.put(mirror * rowBytes, bytes, row * rowBytes, rowBytes);
    }
    return flipped;
  }
}
