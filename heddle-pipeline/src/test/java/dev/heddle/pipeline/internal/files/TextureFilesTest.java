package dev.heddle.pipeline.internal.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.ErrorId;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** DDS files that are spelt out by hand, and KTX2 files that Khronos's libktx wrote. */
class TextureFilesTest extends Fixtures {
  private static final int TEXTURE_2D = 3;

  private Path dds(int dxgi, int side, int levels, int flags, byte[] texels) throws IOException {
    return file(
        "a.dds",
        join(
            "DDS ".getBytes(US_ASCII),
            bytes(124, 0x21007, side, side, 0, 0, levels),
            new byte[44],
            bytes(32, 4),
            "DX10".getBytes(US_ASCII),
            new byte[40],
            bytes(dxgi, TEXTURE_2D, flags, 1, 0),
            texels));
  }

  @Test
  void eachFaceOfADdsCubeIsFollowedByItsMipLevels() throws IOException {
    byte[] faces = new byte[6 * 5];
    for (int i = 0; i < faces.length; i++) {
      faces[i] = (byte) (i % 5 == 4 ? 99 : i / 5);
    }
    TextureData cube = read(dds(61, 2, 2, 4, faces), target(Shape.CUBE, Format.R8));
    assertThat(cube.spec()).isEqualTo(TextureSpec.ofCube(2, Format.R8));
    assertThat(array(cube.bytes())).startsWith(0, 0, 0, 0, 1).endsWith(4, 5, 5, 5, 5);
  }

  @Test
  void ddsChannelsGoWhereAShaderFindsThem() throws IOException {
    assertThat(array(read(dds(87, 1, 1, 0, octets(1, 2, 3, 4)), undeclared()).bytes()))
        .isEqualTo(octets(3, 2, 1, 4));
    assertThat(floats(read(dds(51, 1, 1, 0, octets(127, -127)), undeclared()).bytes()))
        .containsExactly(1, -1);
    assertThat(floats(read(dds(41, 1, 1, 0, bytes(-7f)), target(Shape.D2, Format.RGBA32F)).bytes()))
        .containsExactly(-7, 0, 0, 1);
  }

  @Test
  void blocksAreDecoded() throws IOException {
    // BC5 has two ends for each channel, and an index of 0 takes the first.
    byte[] block = join(octets(200, 9), new byte[6], octets(50, 9), new byte[6]);
    assertThat(array(read(dds(83, 1, 1, 0, block), undeclared()).bytes()))
        .isEqualTo(octets(200, 50));
  }

  @Test
  void anEncodingThatIsNotReadIsNamed() {
    assertThat(failure(() -> read(dds(103, 1, 1, 0, new byte[8]), undeclared())).message())
        .contains("DXGI103");
    assertThat(failure(() -> read(sample("basis.ktx2"), undeclared())).message()).contains("Basis");
    assertThat(failure(() -> read(sample("astc.ktx2"), undeclared())).message()).contains("ASTC");
    assertThat(failure(() -> read(file("b.ktx2", new byte[200]), undeclared())).id())
        .isEqualTo(ErrorId.INVALID_DATA);
  }

  @Test
  void aHugeDdsFileIsRefusedFromItsHeader() {
    assertThat(failure(() -> read(dds(28, 1 << 20, 1, 0, new byte[4]), undeclared())).id())
        .isEqualTo(ErrorId.LIMIT_EXCEEDED);
  }

  @Test
  void ktxLayersAreThoseOfTheFirstLevel() throws IOException {
    TextureData layers = read(sample("layers.ktx2"), target(Shape.D2_ARRAY, Format.R8));
    assertThat(layers.spec()).isEqualTo(TextureSpec.ofArray(2, 1, 2, Format.R8));
    assertThat(array(layers.bytes())).isEqualTo(octets(8, 10, 11, 13));
  }

  @Test
  void aKtxFileWhoseRowsGoUpIsTurned() throws IOException {
    assertThat(array(read(sample("up.ktx2"), undeclared()).bytes())).isEqualTo(octets(11, 8));
  }
}
