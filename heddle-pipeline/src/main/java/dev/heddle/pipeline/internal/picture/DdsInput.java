package dev.heddle.pipeline.internal.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;

import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the first mip level of a DirectDraw Surface: a picture, a cube, an array or a volume. */
public final class DdsInput {
  // Where the fields of the header lie.
  private static final int HEIGHT = 12;
  private static final int WIDTH = 16;
  private static final int DEPTH = 24;
  private static final int LEVELS = 28;
  private static final int PIXEL_FLAGS = 80;
  private static final int FOUR_CC = 84;
  private static final int PIXEL_BITS = 88;
  private static final int MASKS = 92;
  private static final int SHAPE_FLAGS = 112;
  private static final int HEADER_END = 128;
  private static final int DXGI_FORMAT = 128;
  private static final int DXGI_FLAGS = 136;
  private static final int DXGI_LAYERS = 140;
  private static final int DXGI_END = 148;

  private static final int HAS_ALPHA = 0x3;
  private static final int HAS_FOUR_CC = 0x4;
  private static final int IS_LUMINANCE = 0x20000;
  private static final int IS_YUV_OR_SIGNED_OR_PALETTE = 0x80220;
  private static final int CUBE_FACES = 0xfc00;
  private static final int IS_VOLUME = 0x200000;
  private static final int DXGI_IS_CUBE = 0x4;
  private static final int ALPHA = 3;

  /** Vulkan's number for each DXGI format, each four-letter code and each Direct3D 9 format. */
  private static final Map<String, Integer> FORMATS =
      Stream.of(
              """
              DXGI2=109 DXGI3=107 DXGI4=108 DXGI6=106 DXGI10=97 DXGI11=91 DXGI12=95 DXGI13=92
              DXGI14=96 DXGI16=103 DXGI17=101 DXGI18=102 DXGI24=64 DXGI25=68 DXGI26=122 DXGI27=37
              DXGI28=37 DXGI29=43 DXGI30=41 DXGI31=38 DXGI32=42 DXGI34=83 DXGI35=77 DXGI36=81
              DXGI37=78 DXGI38=82 DXGI40=100 DXGI41=100 DXGI42=98 DXGI43=99 DXGI49=16 DXGI50=20
              DXGI51=17 DXGI52=21 DXGI54=76 DXGI56=70 DXGI57=74 DXGI58=71 DXGI59=75 DXGI61=9
              DXGI62=13 DXGI63=10 DXGI64=14 DXGI70=133 DXGI71=133 DXGI72=134 DXGI73=135 DXGI74=135
              DXGI75=136 DXGI76=137 DXGI77=137 DXGI78=138 DXGI79=139 DXGI80=139 DXGI81=140
              DXGI82=141 DXGI83=141 DXGI84=142 DXGI87=44 DXGI91=50 DXGI94=143 DXGI95=143 DXGI96=144
              DXGI97=145 DXGI98=145 DXGI99=146
              DXT1=133 DXT2=135 DXT3=135 DXT4=137 DXT5=137 ATI1=139 BC4U=139 BC4S=140 ATI2=141
              BC5U=141 BC5S=142
              D3D36=91 D3D110=92 D3D111=76 D3D112=83 D3D113=97 D3D114=100 D3D115=103 D3D116=109
              """
                  .split("\\s+", 0))
          .map(pair -> pair.split("=", 0))
          .collect(toMap(pair -> pair[0], pair -> Integer.parseInt(pair[1])));

  private final ByteBuffer file;
  private final int width;
  private final int height;

  private DdsInput(ByteBuffer file) {
    this.file = file;
    if (file.limit() < HEADER_END || !letters(0).equals("DDS ")) {
      throw invalid("it does not start like one");
    }
    width = file.getInt(WIDTH);
    height = file.getInt(HEIGHT);
    if (width < 1 || height < 1 || (isDxgi() && file.limit() < DXGI_END)) {
      throw invalid("its header is damaged");
    }
  }

  /** Reads every slice, layer or face. */
  public static Raster readTexture(Path file, TextureTarget target) throws IOException {
    DdsInput dds = new DdsInput(HostMemory.read(file));
    return (dds.has(PIXEL_FLAGS, HAS_FOUR_CC) ? dds.named() : dds.masked(target)).sliced(target);
  }

  private Raster named() {
    int code = file.getInt(FOUR_CC);
    String name =
        isDxgi()
            ? "DXGI" + file.getInt(DXGI_FORMAT)
            : code >>> Byte.SIZE == 0 ? "D3D" + code : letters(FOUR_CC);
    GpuTexels texels =
        GpuTexels.of(FORMATS.getOrDefault(name, 0))
            .orElseThrow(() -> unread("the format " + ScalarText.quote(name)));
    return texels.decode(width, height, slices(texels::sliceBytes));
  }

  /** Older files give the bits of each channel as a mask. */
  private Raster masked(TextureTarget target) {
    int bits = file.getInt(PIXEL_BITS);
    if (has(PIXEL_FLAGS, IS_YUV_OR_SIGNED_OR_PALETTE) || !List.of(8, 16, 24, 32).contains(bits)) {
      throw unread("YUV, signed or indexed pixels");
    }
    int size = bits / Byte.SIZE;
    boolean isGrey = has(PIXEL_FLAGS, IS_LUMINANCE);
    int[] masks =
        new int[isGrey && !has(PIXEL_FLAGS, HAS_ALPHA) && Pictures.takesGrey(target) ? 1 : 4];
    for (int i = 0; i < masks.length; i++) {
      boolean isThere = i != ALPHA || has(PIXEL_FLAGS, HAS_ALPHA);
      masks[i] = isThere ? file.getInt(MASKS + (isGrey && i != ALPHA ? 0 : i) * Integer.BYTES) : 0;
    }
    boolean isWide = IntStream.of(masks).anyMatch(mask -> Integer.bitCount(mask) > Byte.SIZE);
    Scalar scalar = isWide ? Scalar.UINT16 : Scalar.UINT8;
    long most = isWide ? 0xffff : 0xff;
    List<ByteBuffer> slices = slices((across, down) -> across * down * size);
    Size sides = new Size(width, height, slices.size());
    ByteBuffer samples = HostMemory.allocate(sides.volume() * masks.length * scalar.size());
    int to = 0;
    for (ByteBuffer slice : slices) {
      while (slice.hasRemaining()) {
        long pixel = 0;
        for (int shift = 0; shift < bits; shift += Byte.SIZE) {
          pixel |= Byte.toUnsignedLong(slice.get()) << shift;
        }
        for (int i = 0; i < masks.length; i++, to += scalar.size()) {
          long mask = Integer.toUnsignedLong(masks[i]);
          long missing = i == ALPHA ? most : 0;
          scalar.put(samples, to, mask == 0 ? missing : ((pixel & mask) * most + mask / 2) / mask);
        }
      }
    }
    return new Raster(sides, masks.length, scalar, samples, true);
  }

  /** Each layer or face comes with all its mip levels, and a volume has its slices together. */
  private List<ByteBuffer> slices(LongBinaryOperator sliceBytes) {
    long depth = has(SHAPE_FLAGS, IS_VOLUME) ? Math.max(1, file.getInt(DEPTH)) : 1;
    long layers =
        isDxgi()
            ? Math.max(1, file.getInt(DXGI_LAYERS)) * (has(DXGI_FLAGS, DXGI_IS_CUBE) ? 6L : 1L)
            : Math.max(1, Integer.bitCount(file.getInt(SHAPE_FLAGS) & CUBE_FACES));
    Pictures.checkSize(width, height * Math.max(depth, layers));
    long first = sliceBytes.applyAsLong(width, height);
    long step = first;
    for (int level = 1;
        depth == 1 && level < Math.min(file.getInt(LEVELS), Integer.SIZE);
        level++) {
      step += sliceBytes.applyAsLong(Math.max(1, width >> level), Math.max(1, height >> level));
    }
    List<ByteBuffer> slices = new ArrayList<>();
    long at = isDxgi() ? DXGI_END : HEADER_END;
    for (long i = 0; i < depth * layers; i++, at += step) {
      if (at + first > file.limit()) {
        throw invalid("it is cut short");
      }
      slices.add(file.slice((int) at, (int) first));
    }
    return slices;
  }

  private boolean isDxgi() {
    return has(PIXEL_FLAGS, HAS_FOUR_CC) && letters(FOUR_CC).equals("DX10");
  }

  private boolean has(int field, int flags) {
    return (file.getInt(field) & flags) != 0;
  }

  private String letters(int at) {
    return ISO_8859_1.decode(file.slice(at, Integer.BYTES)).toString();
  }

  private static HeddleException unread(String what) {
    return invalid("it has " + what + "; save it as RGBA, as floats or as one of BC1 to BC7");
  }

  private static HeddleException invalid(String reason) {
    return new HeddleException(ErrorId.INVALID_DATA, "cannot read this as a DDS file: " + reason);
  }
}
