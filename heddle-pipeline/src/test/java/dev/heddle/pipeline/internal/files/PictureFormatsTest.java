package dev.heddle.pipeline.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.ErrorId;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pictures that other programs wrote. {@code make.py} among the resources says how. */
class PictureFormatsTest extends Fixtures {
  private static final TextureTarget FLOAT_TEXELS = target(Shape.D2, Format.RGBA32F);

  private static float ramp(int x, int y, int channel) {
    return (8 + 2 * x + 3 * y + 20 * channel) / 255f;
  }

  private float[] texels(String name) throws IOException {
    return floats(read(sample(name), FLOAT_TEXELS).bytes());
  }

  @ParameterizedTest
  @CsvSource({
    "rle.exr,        11, 35, 4, RGBA16F, 0.0003",
    "zips.exr,       11, 35, 4, RGBA16F, 0.0003",
    "piz.exr,        11, 35, 4, RGBA16F, 0.0003",
    "pxr24.exr,      11, 35, 4, RGBA16F, 0.0003",
    "b44.exr,        11, 35, 4, RGBA16F, 0.004",
    "b44a.exr,       11, 35, 4, RGBA16F, 0.004",
    "dwaa.exr,       11, 35, 4, RGBA16F, 0.008",
    "dwab.exr,       11, 35, 4, RGBA16F, 0.008",
    "dwaa-tiles.exr, 21, 35, 4, RGBA32F, 0.008",
    "xyz.exr,         2,  1, 3, RGBA32F, 0",
    "rle.tga,        11,  5, 4, RGBA8,   0",
    "alpha.bmp,      11,  5, 4, RGBA8,   0",
    "wide.hdr,       11,  5, 3, RGBA32F, 0.002",
    "narrow.hdr,      3,  5, 3, RGBA32F, 0.002",
    "bytes.tif,      11,  5, 3, RGBA8,   0",
    "words.tif,      11,  5, 4, RGBA16,  0",
    "ycbcr.tif,      11,  5, 3, RGBA8,   0.012",
    "turned.tif,     11,  5, 3, RGBA8,   0",
    "lossless.webp,  11,  5, 4, RGBA8,   0",
    "lossy.webp,     11,  5, 4, RGBA8,   0.012",
    "zstd.ktx2,      11,  5, 4, RGBA8,   0",
    "zlib.ktx2,      11,  5, 3, RGBA8,   0",
    "masks.dds,      11,  5, 4, RGBA8,   0",
    "dxt5.dds,       11,  5, 4, RGBA8,   0.03"
  })
  void readsWhatWasWritten(
      String name, int width, int height, int channels, Format format, float tolerance)
      throws IOException {
    assertThat(read(sample(name), undeclared()).spec())
        .isEqualTo(TextureSpec.of2d(width, height, format));
    float[] expected = new float[4 * width * height];
    for (int i = 0; i < expected.length; i++) {
      expected[i] = i % 4 < channels ? ramp(i / 4 % width, i / 4 / width, i % 4) : 1;
    }
    assertThat(texels(name)).containsExactly(expected, within(tolerance + 1e-7f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "#glow", "#Z"})
  void dwaGivesWhatOpenExrDoesToTheLastBitsOfAHalf(String part) throws IOException {
    assertThat(texels("waves.exr" + part))
        .containsExactly(texels("waves-decoded.exr" + part), within(0.008f));
  }

  @ParameterizedTest
  @CsvSource({
    "layers.exr,              3, 4, 5",
    "layers.exr#Albedo,       0, 1, 2",
    "layers.exr#View.Albedo,  0, 1, 2",
    "layers.exr#Depth,        6, 6, 6",
    "layers.exr#View.Albedo.G, 1, 1, 1",
    "xyz.exr#Z,               2, 2, 2",
    "parts.exr,               0, 1, 2"
  })
  void aNameChoosesALayerOrAChannel(String name, int red, int green, int blue) throws IOException {
    assertThat(texels(name)).startsWith(ramp(0, 0, red), ramp(0, 0, green), ramp(0, 0, blue), 1);
  }

  @Test
  void aFurtherPartIsALayer() throws IOException {
    assertThat(texels("parts.exr#second")).startsWith(-ramp(0, 0, 0), -ramp(0, 0, 1));
    assertThat(failure(() -> texels("parts.exr#secnd")).message()).contains("'second'");
  }

  @Test
  void tiffFloatsAreNotClamped() throws IOException {
    assertThat(texels("floats.tif"))
        .startsWith(ramp(0, 0, 0) * 100 - 9, ramp(0, 0, 1) * 100 - 9, ramp(0, 0, 2) * 100 - 9);
  }

  @Test
  void tiffPagesAreSlices() throws IOException {
    TextureData volume = read(sample("pages.tif"), target(Shape.D3, Format.RGBA32F));
    assertThat(volume.spec()).isEqualTo(TextureSpec.of3d(2, 1, 2, Format.RGBA32F));
    assertThat(floats(volume.bytes())[8]).isEqualTo(2 * ramp(0, 0, 0));
    assertThat(failure(() -> texels("pages.tif")).message()).contains("has 2 slices");
  }

  @Test
  void aVariantThatIsNotReadIsNamed() {
    assertThat(failure(() -> texels("cmyk.tif")).message()).contains("CMYK");
    assertThat(failure(() -> texels("lab.tif")).message()).contains("CIELAB");
  }

  @Test
  void aSecondTiffChannelIsAlphaOnlyIfTheFileSaysSo() throws IOException {
    float u = ramp(0, 0, 0);
    float v = ramp(0, 0, 1);
    assertThat(texels("flow.tif")).startsWith(u * 100 - 9, v * 100 - 9, 0, 1);
    assertThat(floats(read(sample("flow.tif"), target(Shape.D2, Format.RG32F)).bytes()))
        .startsWith(u * 100 - 9, v * 100 - 9, ramp(1, 0, 0) * 100 - 9);
    assertThat(texels("grey-alpha.tif")).startsWith(u, u, u, v);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void uncompressedWebpAlphaIsWhatLibwebpGives(int filter) throws IOException {
    byte[] texels = array(read(webpWithAlphaMethod(filter << 2), undeclared()).bytes());
    int[] expected =
        ImageIO.read(sample("noise-alphas.png").toFile())
            .getRaster()
            .getPixels(0, 5 * filter, 7, 5, (int[]) null);
    assertThat(IntStream.range(0, 35).map(i -> texels[4 * i + 3] & 0xff).toArray())
        .isEqualTo(expected);
  }

  @Test
  void webpAlphaOfAnUnknownCompressionIsRefused() {
    assertThat(failure(() -> read(webpWithAlphaMethod(2), undeclared())).message())
        .contains("unknown compression");
  }

  private Path webpWithAlphaMethod(int method) throws IOException {
    byte[] webp = Files.readAllBytes(sample("noise.webp"));
    webp[new String(webp, StandardCharsets.ISO_8859_1).indexOf("ALPH") + 8] = (byte) method;
    return file("a.webp", webp);
  }

  @Test
  void readsPlainRadiancePixelsInWideRows() throws IOException {
    byte[] row = new byte[4 * 8];
    for (int i = 0; i < row.length; i++) {
      row[i] = (byte) (i % 4 == 3 ? 137 : 128 + i);
    }
    byte[] header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n".getBytes("US-ASCII");
    assertThat(floats(read(file("a.hdr", join(header, row, row)), FLOAT_TEXELS).bytes()))
        .startsWith(256, 258, 260, 1)
        .endsWith(312, 314, 316, 1);
  }

  @Test
  void readsABmpOfRuns() throws IOException {
    BufferedImage image = new BufferedImage(4, 1, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setPixels(0, 0, 4, 1, new int[] {7, 7, 7, 200});
    ImageWriter writer = ImageIO.getImageWritersByFormatName("bmp").next();
    ImageWriteParam runs = writer.getDefaultWriteParam();
    runs.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    runs.setCompressionType("BI_RLE8");
    Path file = folder.resolve("a.bmp");
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), runs);
    }
    assertThat(array(read(file, target(Shape.D2, Format.R8)).bytes()))
        .isEqualTo(octets(7, 7, 7, 200));
  }

  /**
   * The stored picture has the blocks 1, 2, 3 above 4, 5, 6. The cases are those of EXIF's table.
   */
  @ParameterizedTest
  @CsvSource({
    "1, 3, 123456", "2, 3, 321654", "3, 3, 654321", "4, 3, 456123",
    "5, 2, 142536", "6, 2, 415263", "7, 2, 635241", "8, 2, 362514"
  })
  void aJpegIsTurnedUpright(int orientation, int across, String blocks) throws IOException {
    BufferedImage image = new BufferedImage(24, 16, BufferedImage.TYPE_BYTE_GRAY);
    for (int i = 0; i < 24 * 16; i++) {
      image.getRaster().setSample(i % 24, i / 24, 0, 32 * (1 + i % 24 / 8 + 3 * (i / 24 / 8)));
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ImageIO.write(image, "jpg", plain);
    byte[] exif =
        join(
            octets(0xff, 0xd8, 0xff, 0xe1, 0, 34, 'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42),
            bytes(
                ByteOrder.BIG_ENDIAN,
                8,
                (short) 1,
                (short) 274,
                (short) 3,
                1,
                orientation << 16,
                0));
    Path file = file("a.jpg", join(exif, Arrays.copyOfRange(plain.toByteArray(), 2, plain.size())));
    TextureData data = read(file, target(Shape.D2, Format.R8));
    assertThat(data.spec().width()).isEqualTo(8 * across);
    StringBuilder seen = new StringBuilder();
    for (int block = 0; block < 6; block++) {
      int at = 8 * (block / across) * data.spec().width() + 8 * (block % across);
      seen.append(Math.round(Byte.toUnsignedInt(data.bytes().get(at)) / 32f));
    }
    assertThat(seen).hasToString(blocks);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dwaa.exr",
        "rle.tga",
        "alpha.bmp",
        "wide.hdr",
        "narrow.hdr",
        "words.tif",
        "lossless.webp",
        "lossy.webp",
        "dxt5.dds",
        "zstd.ktx2"
      })
  void refusesAFileThatIsCutShort(String name) throws IOException {
    byte[] whole = Files.readAllBytes(sample(name));
    // A TGA or TIFF file ends in notes, which a picture can do without.
    for (int length : new int[] {0, 20, name.matches(".*(tga|tif)") ? 100 : whole.length - 9}) {
      Path cut = file("cut-" + name, Arrays.copyOf(whole, length));
      assertThat(failure(() -> read(cut, undeclared())).id()).isEqualTo(ErrorId.INVALID_DATA);
    }
  }

  @Test
  void aFormatThatIsOnlyReadIsNoOutput() {
    assertThat(
            failure(() -> write("a.tga", TextureSpec.of2d(1, 1, Format.R8), octets(0))).message())
        .contains("only reads", ".png");
  }
}
