package dev.heddle.pipeline.internal.picture;

import be.twofold.tinybcdec.BlockDecoder;
import dev.heddle.Format;
import dev.heddle.Size;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.Samples;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An encoding of texels in DDS and KTX2 files, found by its number in Vulkan.
 *
 * @param format how a texel is stored, once blocks are decoded
 * @param channels how many of that format's are there
 * @param blockBytes the size of a block of 4x4, if a decoder is given
 */
record GpuTexels(
    Format format, int channels, boolean isBgr, @Nullable BlockDecoder decoder, int blockBytes) {
  private static final int BLOCK_SIDE = 4;
  private static final Map<Integer, GpuTexels> TABLE = new HashMap<>();

  static {
    for (Format format : Format.values()) {
      plain(format, format.channels(), false, TexelFormat.of(format).vulkanFormat());
    }
    // Colour is never converted, so an sRGB encoding is read as its plain twin is.
    plain(Format.R8, 1, false, 15);
    plain(Format.RG8, 2, false, 22);
    plain(Format.RGBA8, 3, false, 23, 29);
    plain(Format.RGBA8, 3, true, 30, 36);
    plain(Format.RGBA8, 4, true, 44, 50);
    plain(Format.RGBA16, 3, false, 84);
    plain(Format.RGBA16F, 3, false, 90);
    plain(Format.RGBA32F, 3, false, 106);
    blocks(Format.RGBA8, 4, BlockDecoder.bc1(true), 8, 131, 132);
    blocks(Format.RGBA8, 4, BlockDecoder.bc1(false), 8, 133, 134);
    blocks(Format.RGBA8, 4, BlockDecoder.bc2(), 16, 135, 136);
    blocks(Format.RGBA8, 4, BlockDecoder.bc3(), 16, 137, 138);
    blocks(Format.R8, 1, BlockDecoder.bc4(false), 8, 139);
    blocks(Format.R8_SNORM, 1, BlockDecoder.bc4(true), 8, 140);
    blocks(Format.RG8, 2, BlockDecoder.bc5(false), 16, 141);
    blocks(Format.RG8_SNORM, 2, BlockDecoder.bc5(true), 16, 142);
    blocks(Format.RGBA16F, 3, BlockDecoder.bc6h(false), 16, 143);
    blocks(Format.RGBA16F, 3, BlockDecoder.bc6h(true), 16, 144);
    blocks(Format.RGBA8, 4, BlockDecoder.bc7(), 16, 145, 146);
  }

  static Optional<GpuTexels> of(int vulkanFormat) {
    return Optional.ofNullable(TABLE.get(vulkanFormat));
  }

  /** Returns the bytes of one slice. */
  long sliceBytes(long width, long height) {
    return decoder == null
        ? width * height * texelBytes()
        : blocks(width) * blocks(height) * blockBytes;
  }

  /** Returns the texels of some slices, in floats where files have no type for them. */
  Raster decode(int width, int height, List<ByteBuffer> slices) {
    Size size = new Size(width, height, slices.size());
    ByteBuffer stored = HostMemory.allocate(size.volume() * texelBytes());
    for (ByteBuffer slice : slices) {
      byte[] bytes = new byte[slice.limit()];
      slice.get(0, bytes);
      stored.put(decoder == null ? bytes : decoder.decode(bytes, 0, width, height));
    }
    stored.flip();
    int texelBytes = texelBytes();
    for (int at = 0; isBgr && at < stored.limit(); at += texelBytes) {
      byte blue = stored.get(at);
      stored.put(at, stored.get(at + 2)).put(at + 2, blue);
    }
    Optional<Scalar> scalar = Samples.storedAs(format);
    if (scalar.isPresent()) {
      return new Raster(size, channels, scalar.get(), stored, true);
    }
    TexelFormat texel = TexelFormat.of(format);
    ByteBuffer floats = HostMemory.allocate(size.volume() * channels * Float.BYTES);
    for (int at = 0; at < stored.limit(); at += texelBytes) {
      for (int channel = 0; channel < channels; channel++) {
        floats.putFloat((float) texel.get(stored, at, channel));
      }
    }
    return new Raster(size, channels, Scalar.FLOAT, floats.flip(), true);
  }

  private int texelBytes() {
    return format.texelBytes() * channels / format.channels();
  }

  private static long blocks(long texels) {
    return (texels + BLOCK_SIDE - 1) / BLOCK_SIDE;
  }

  private static void plain(Format format, int channels, boolean isBgr, int... numbers) {
    for (int number : numbers) {
      TABLE.put(number, new GpuTexels(format, channels, isBgr, null, 0));
    }
  }

  private static void blocks(
      Format format, int channels, BlockDecoder decoder, int blockBytes, int... numbers) {
    for (int number : numbers) {
      TABLE.put(number, new GpuTexels(format, channels, false, decoder, blockBytes));
    }
  }
}
