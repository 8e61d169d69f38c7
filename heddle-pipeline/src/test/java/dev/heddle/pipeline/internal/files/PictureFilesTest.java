package dev.heddle.pipeline.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureFilesTest extends Fixtures {
  private static final byte[] RGBA = octets(1, 2, 3, 4, 250, 251, 252, 253);

  private Path picture(String name, int type, int width, int height, int... samples)
      throws IOException {
    BufferedImage image = new BufferedImage(width, height, type);
    image.getRaster().setPixels(0, 0, width, height, samples);
    Path file = folder.resolve(name);
    assertThat(ImageIO.write(image, FileNames.extension(name), file.toFile())).isTrue();
    return file;
  }

  private static int[] samples(Path file) throws IOException {
    BufferedImage image = ImageIO.read(file.toFile());
    return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
  }

  @Test
  void aTextureThatAKernelWritesHas32BitsAndTheSameValues() throws IOException {
    Path file = picture("a.png", BufferedImage.TYPE_INT_RGB, 1, 1, 51, 102, 255);
    assertThat(array(read(file, new TextureTarget(Shape.D2, Scalar.FLOAT, null, null, 1)).bytes()))
        .isEqualTo(bytes(0.2f, 0.4f, 1f, 1f));
    assertThat(array(read(file, new TextureTarget(Shape.D2, Scalar.UINT, null, null, 4)).bytes()))
        .isEqualTo(bytes(51, 102, 255, 255));
    Path array = write("a.npy", TextureSpec.of2d(1, 1, Format.R8), octets(51));
    assertThat(array(read(array, new TextureTarget(Shape.D2, Scalar.FLOAT, null, null, 1)).bytes()))
        .isEqualTo(bytes(0.2f));
  }

  @Test
  void pngKeepsEveryByteWithNoColourConversion() throws IOException {
    Path file = picture("a.png", BufferedImage.TYPE_INT_ARGB, 1, 2, 1, 2, 3, 4, 250, 251, 252, 253);
    assertThat(read(file, undeclared()).spec()).isEqualTo(TextureSpec.of2d(1, 2, Format.RGBA8));
    for (Format format : List.of(Format.RGBA8, Format.SRGBA8, Format.RGBA8UI)) {
      assertThat(array(read(file, target(Shape.D2, format)).bytes())).isEqualTo(RGBA);
      assertThat(samples(write("b.png", TextureSpec.of2d(1, 2, format), RGBA)))
          .isEqualTo(samples(file));
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void pngKeepsSixteenBits() throws IOException {
    Path file = picture("a.png", BufferedImage.TYPE_USHORT_GRAY, 2, 1, 258, 65535);
    assertThat(array(read(file, target(Shape.D2, Format.R16)).bytes()))
        .isEqualTo(shorts(258, 65535));
    assertThat(array(read(file, target(Shape.D2, Format.R32F)).bytes()))
        .isEqualTo(bytes(258f / 65535, 1f));
    assertThat(array(read(file, undeclared()).bytes()))
        .isEqualTo(shorts(258, 258, 258, -1, -1, -1, -1, -1));
    assertThat(
            samples(
                write("b.png", TextureSpec.of2d(1, 1, Format.RGBA16), shorts(1, 258, 65535, 9))))
        .containsExactly(1, 258, 65535, 9);
  }

  @Test
  void sixteenBitsOfNoiseSurviveThePredictionFromRowToRow() throws IOException {
    int[] noise = new Random(1).ints(4 * 7 * 5, 0, 1 << 16).toArray();
    assertThat(samples(write("a.png", TextureSpec.of2d(7, 5, Format.RGBA16), shorts(noise))))
        .containsExactly(noise);
  }

  @Test
  void oneChannelTakesAGreyPictureButNotAColouredOne() throws IOException {
    Path grey = picture("a.png", BufferedImage.TYPE_INT_RGB, 2, 1, 9, 9, 9, 200, 200, 200);
    Path coloured = picture("b.png", BufferedImage.TYPE_INT_RGB, 1, 1, 9, 10, 9);
    assertThat(array(read(grey, target(Shape.D2, Format.R8)).bytes())).isEqualTo(octets(9, 200));
    Diagnostic error = failure(() -> read(coloured, target(Shape.D2, Format.R8)));
    assertThat(error.id()).isEqualTo(ErrorId.WRONG_FORMAT);
    assertThat(error.message()).contains("would lose this picture's green channel");
  }

  @Test
  void floatsAreClampedWithOneWarning() throws IOException {
    Path file =
        write("a.png", TextureSpec.of2d(4, 1, Format.R32F), bytes(-1f, 0.25f, 7f, Float.NaN));
    assertThat(samples(file)).containsExactly(0, 16384, 65535, 0);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("warning[lossy-output]: clamped 3 values");
  }

  @Test
  void flippingTurnsPicturesAndNothingElse() throws IOException {
    TextureTarget target = target(Shape.D2, Format.R8UI);
    Path png = picture("a.png", BufferedImage.TYPE_BYTE_GRAY, 1, 3, 1, 2, 3);
    TextureData data = DataFile.ofTexture(png, true).readTexture(target);
    assertThat(array(data.bytes())).isEqualTo(octets(3, 2, 1));
    DataFile picture = DataFile.ofTexture(folder.resolve("b.png"), true);
    DataFile table = DataFile.ofTexture(folder.resolve("b.csv"), true);
    assertThat(samples(commit(picture, outputs -> picture.write(data, outputs))))
        .containsExactly(1, 2, 3);
    assertThat(commit(table, outputs -> table.write(data, outputs))).hasContent("3\n2\n1");
  }

  @Test
  void slicesAreCutFromLeftToRightAndThenDownwards() throws IOException {
    Path sheet = picture("a.png", BufferedImage.TYPE_BYTE_GRAY, 2, 4, 1, 3, 2, 4, 5, 7, 6, 8);
    TextureData volume = read(sheet, TextureTarget.of(TextureSpec.of3d(1, 2, 4, Format.R8)));
    assertThat(array(volume.bytes())).isEqualTo(octets(1, 2, 3, 4, 5, 6, 7, 8));
    Path strip = picture("b.png", BufferedImage.TYPE_BYTE_GRAY, 6, 1, 1, 2, 3, 4, 5, 6);
    assertThat(read(strip, target(Shape.CUBE, Format.R8)).spec())
        .isEqualTo(TextureSpec.ofCube(1, Format.R8));
    assertThat(failure(() -> read(sheet, target(Shape.CUBE, Format.R8))).id())
        .isEqualTo(ErrorId.WRONG_FORMAT);
  }

  @Test
  void jpegKeepsAColourClosely() throws IOException {
    int[] colour = {200, 100, 50};
    byte[] read =
        array(
            read(picture("a.jpg", BufferedImage.TYPE_INT_RGB, 1, 1, colour), undeclared()).bytes());
    int[] written =
        samples(write("b.jpeg", TextureSpec.of2d(1, 1, Format.RGBA8), octets(200, 100, 50, 9)));
    for (int i = 0; i < colour.length; i++) {
      assertThat(Byte.toUnsignedInt(read[i])).isCloseTo(colour[i], within(3));
      assertThat(written[i]).isCloseTo(colour[i], within(3));
    }
    assertThat(warnings).singleElement().asString().contains("no alpha");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpg", "exr"})
  void refusesAnEmptyOrTruncatedPicture(String extension) throws IOException {
    byte[] whole =
        Files.readAllBytes(write("a." + extension, TextureSpec.of2d(1, 2, Format.RGBA8), RGBA));
    for (int length : List.of(0, 20, whole.length / 2, whole.length - 14)) {
      Path cut = file("cut." + extension, Arrays.copyOf(whole, length));
      assertThat(failure(() -> read(cut, undeclared())).id()).isEqualTo(ErrorId.INVALID_DATA);
    }
  }

  @Test
  void refusesAHugePictureFromItsHeader() throws IOException {
    byte[] png = Files.readAllBytes(picture("a.png", BufferedImage.TYPE_BYTE_GRAY, 1, 1, 0));
    ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 20_000);
    assertThat(failure(() -> read(file("b.png", png), undeclared())).id())
        .isEqualTo(ErrorId.LIMIT_EXCEEDED);
  }
}
