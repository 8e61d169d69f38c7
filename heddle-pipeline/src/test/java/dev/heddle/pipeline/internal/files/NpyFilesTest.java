package dev.heddle.pipeline.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NpyFilesTest extends Fixtures {
  /** Returns a file of format version 1, with its data at a multiple of 64 bytes. */
  private static byte[] npy(String descr, String shape, boolean fortran, byte[] data) {
    String text =
        "{'descr': %s, 'fortran_order': %s, 'shape': %s, }"
            .formatted(descr, fortran ? "True" : "False", shape);
    text += " ".repeat(63 - (10 + text.length()) % 64) + "\n";
    return join(
        octets(0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0),
        shorts(text.length()),
        text.getBytes(UTF_8),
        data);
  }

  static Stream<byte[]> twoVectors() {
    return Stream.of(
        npy("'<f4'", "(2, 3)", false, bytes(1f, 2f, 3f, 4f, 5f, 6f)),
        npy("'>f8'", "(2, 3)", false, bytes(ByteOrder.BIG_ENDIAN, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0)),
        npy("'<i8'", "(2, 3)", true, bytes(1L, 4L, 2L, 5L, 3L, 6L)),
        npy("'|u1'", "(1, 2, 3)", true, octets(1, 4, 2, 5, 3, 6)),
        npy("'<f2'", "(2, 3)", false, shorts(0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600)),
        npy("[('z', '<i2'), ('x', '<i2'), ('y', '<i2')]", "(2,)", false, shorts(3, 1, 2, 6, 4, 5)));
  }

  @ParameterizedTest
  @MethodSource("twoVectors")
  void readsAnyNumericDtypeByteOrderAndAxisOrder(byte[] contents) throws IOException {
    assertThat(read(file("a.npy", contents), VEC3S)).isEqualTo(bytes(1f, 2f, 3f, 0, 4f, 5f, 6f, 0));
  }

  @Test
  void anArchiveGivesItsOnlyArrayOrTheOneThatIsNamed() throws IOException {
    assertThat(read(archive("mass"), FLOATS)).isEqualTo(bytes(4f));
    Path two = archive("mass", "speed");
    assertThat(read(Path.of(two + "#speed"), FLOATS)).isEqualTo(bytes(5f));
    assertThat(failure(() -> read(two, FLOATS)).message()).contains("'mass', 'speed'", "#mass");
    assertThat(failure(() -> read(Path.of(two + "#sped"), FLOATS)).id())
        .isEqualTo(ErrorId.UNKNOWN_NAME);
    assertThat(failure(() -> read(file("b.npz", "text"), FLOATS)).id())
        .isEqualTo(ErrorId.INVALID_DATA);
  }

  /** Each array holds the length of its name. */
  private Path archive(String... names) throws IOException {
    Path file = folder.resolve("a.npz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name + ".npy"));
        Files.copy(write("a.npy", FLOATS, bytes((float) name.length())), zip);
      }
    }
    return file;
  }

  @Test
  void matchesAStructuredDtypeByNameAndSkipsItsGaps() throws IOException {
    String descr = "[('id', '<u4'), ('', '|V4'), ('size', '<f8', (2,)), ('position', '<f4', (3,))]";
    byte[] data = bytes(7, 99, 0.5, -1.5, 1f, 2f, 3f, -1, 99, 0.1, 1e10, 4f, 5f, 6f);
    assertThat(read(file("a.npy", npy(descr, "(2,)", false, data)), BOIDS)).isEqualTo(TWO_BOIDS);
  }

  @Test
  void writesStructsWithAStructuredDtypeAndMatricesByRows() {
    String descr =
        "[(\"position\", '<f4', (3,)), (\"id\", '<u4'), (\"size\", '<f4', (2,)), (\"_pad\", '<f4')]";
    byte[] packed = bytes(1f, 2f, 3f, 7, 0.5f, -1.5f, 0, 4f, 5f, 6f, -1, 0.1f, 1e10f, 0);
    assertThat(write("a.npy", BOIDS, TWO_BOIDS))
        .hasBinaryContent(npy(descr, "(2,)", false, packed));
    assertThat(write("b.npy", MATRICES, bytes(1f, 4f, 2f, 5f, 3f, 6f)))
        .hasBinaryContent(npy("'<f4'", "(1, 2, 3)", false, bytes(1f, 2f, 3f, 4f, 5f, 6f)));
  }

  static Stream<Arguments> badFiles() {
    byte[] six = bytes(1f, 2f, 3f, 4f, 5f, 6f);
    return Stream.of(
        Arguments.of(npy("'<f4'", "(3, 2)", false, six), ErrorId.LAYOUT_MISMATCH, "need (n, 3)"),
        Arguments.of(npy("'<f4'", "(3, 3)", false, six), ErrorId.INVALID_DATA, "takes 36 bytes"),
        Arguments.of(npy("'<c8'", "(3,)", false, six), ErrorId.INVALID_DATA, "the dtype '<c8'"),
        Arguments.of(npy("'|O'", "(3,)", false, six), ErrorId.INVALID_DATA, "the dtype '|O'"),
        Arguments.of(npy("'<f4'", "(-2, 3)", false, six), ErrorId.INVALID_DATA, "damaged"),
        Arguments.of(
            npy("'<f4'", "(99999, 99999, 3)", false, six), ErrorId.LIMIT_EXCEEDED, "2 GiB"),
        Arguments.of(
            npy("'<f8'", "(1, 3)", false, bytes(1.0, 1e300, 0.0)),
            ErrorId.WRONG_TYPE,
            "element 0, y"),
        Arguments.of(six, ErrorId.INVALID_DATA, "not a NumPy array"));
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void refusesAnArrayThatIsDamagedOrDoesNotFit(byte[] contents, ErrorId id, String message) {
    Diagnostic error = failure(() -> read(file("a.npy", contents), VEC3S));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.message()).contains(message);
  }

  @Test
  void aSignedValueNeverWrapsIntoAnUnsignedBuffer() {
    byte[] contents = npy("'<i4'", "(2,)", false, bytes(1, -1));
    assertThat(
            failure(() -> read(file("a.npy", contents), BufferLayout.of(Scalar.UINT, 4))).message())
        .startsWith("element 1: '-1' does not fit");
  }

  @Test
  void bytesArePixelsUnlessTheFormatHoldsFloats() throws IOException {
    Path file = file("a.npy", npy("'|u1'", "(1, 1, 3)", false, octets(10, 20, 255)));
    TextureData pixels = read(file, undeclared());
    assertThat(pixels.spec().format()).isEqualTo(Format.RGBA8);
    assertThat(array(pixels.bytes())).isEqualTo(octets(10, 20, 255, 255));
    assertThat(array(read(file, target(Shape.D2, Format.RGBA32F)).bytes()))
        .isEqualTo(bytes(10f, 20f, 255f, 1f));
  }

  @Test
  void writesATextureAsSlicesRowsColumnsAndChannels() {
    byte[] texels = shorts(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    assertThat(write("a.npy", TextureSpec.of3d(3, 1, 2, Format.RG16F), texels))
        .hasBinaryContent(npy("'<f2'", "(2, 1, 3, 2)", false, texels));
    assertThat(write("b.npy", TextureSpec.of2d(2, 1, Format.R8_SNORM), octets(127, -127)))
        .hasBinaryContent(npy("'<f4'", "(1, 2)", false, bytes(1f, -1f)));
  }
}
