package dev.heddle.pipeline.internal.files;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An output that goes to a file which was an input. */
class OverwriteTest extends Fixtures {
  private static final BufferLayout MOONS =
      BufferLayout.of(
          struct(
              "Moon",
              new Member("at", 0, new DataType.Vector(Scalar.FLOAT, 2)),
              new Member("rank", 8, Scalar.INT)),
          12);

  /** What a kernel makes of (0.1, 2, 3) and (4, 5, 6). */
  private static final byte[] MOVED = bytes(0.1f, 2.5f, 3, 4f, 5f, -60);

  private void overwrite(Path file, BufferLayout layout, byte[] values) {
    Origin origin = DataFile.ofBuffer(file).readBuffer(layout).origin();
    DataFile output = DataFile.ofBuffer(file).asOutput(List.of(origin), origin);
    commit(output, files -> output.write(new BufferData(layout, direct(values)), files));
  }

  private void overwrite(Path file, TextureTarget target) {
    TextureData data = read(file, target);
    DataFile output =
        DataFile.ofTexture(file, false).asOutput(List.of(data.origin()), data.origin());
    commit(output, files -> output.write(data, files));
  }

  /** Each text has {@code <old|new>} where it is to change. */
  static Stream<String> tables() {
    return Stream.of(
        "name,at.x,at.y,rank\nIo,0.1,<2|2.5>,3\nTitan,4,5,<6|-60>\n",
        "Moons of 2024\r\n\r\nrank;at.y;Name;at.x\r\n3;<2|2,5>;Z\u00fcrich;0,1\r\n# a note\r\n<6|-60>;5;B;4",
        ",at.x,at.y,rank\n7,0.10000000001,<2.00|2.5>,3\n9,4e0,5,<6|-60>\n",
        "note,at.x,at.y,rank\n\"a \"\"2\"\",\r\n2 b\", 0.1 ,\"<2|2.5>\",3\n\",\",4,5,<6|-60>\n",
        "at.x,at.y,rank\n\"0,1\",<2|\"2,5\">,3\n4,5,<6|-60>\n",
        "  0.1   <2|2.5>  3\n  4     5  <6|-60>\n");
  }

  @ParameterizedTest
  @MethodSource("tables")
  void onlyTheCellsWhoseValuesDifferChange(String text) throws IOException {
    for (String name : List.of("UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM")) {
      assertEdit("a.csv", text, Charset.forName(name));
    }
    assertEdit("a.csv", "\ufeff" + text, Charset.forName("UTF-8"));
  }

  @Test
  void jsonKeepsItsCommentsAndItsSpelling() throws IOException {
    assertEdit(
        "a.json",
        """
        \ufeff[ // \u00e9t\u00e9
          {"Rank": 3, "at": {"y": <"2"|2.5>, "x": 0.10000000001}},
          {"at": [4, 5], "rank": <6|-60>}, /* more */ ]
        """,
        Charset.forName("UTF-8"));
  }

  private void assertEdit(String name, String text, Charset charset) throws IOException {
    Path file = file(name, text.replaceAll("<(.*?)\\|.*?>", "$1").getBytes(charset));
    overwrite(file, MOONS, MOVED);
    assertThat(file).hasBinaryContent(text.replaceAll("<.*?\\|(.*?)>", "$1").getBytes(charset));
  }

  @Test
  void aFirstRowThatCountsDoesNotTurnIntoAHeader() throws IOException {
    Path file = file("a.csv", "0,1,2\n3,4,5\n");
    byte[] values = bytes(0f, 1f, 2f, 6f, 8f, 10f);
    overwrite(file, FLOATS, values);
    assertThat(read(file, FLOATS)).isEqualTo(values);
  }

  @Test
  void anArrayKeepsItsShapeOrderAndDoubles() throws IOException {
    String text = "{'descr': '>f8', 'fortran_order': True, 'shape': (2, 2), }\n";
    byte[] header =
        join("\u0093NUMPY".getBytes(ISO_8859_1), shorts(1, text.length()), text.getBytes(US_ASCII));
    Path file = file("a.npy", join(header, bytes(BIG_ENDIAN, 0.1, 3.0, 2.0, 4.0)));
    overwrite(file, FLOATS, bytes(0.1f, 2.5f, 3f, 4f));
    assertThat(file).hasBinaryContent(join(header, bytes(BIG_ENDIAN, 0.1, 3.0, 2.5, 4.0)));
    assertThat(failure(() -> overwrite(file, FLOATS, bytes(1f))).message()).contains("rounded off");
    assertThat(failure(() -> overwrite(file, undeclared())).message()).contains("64-bit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv  | name,at.x,at.y,rank~Io,1,2,3    | the column 'name'
          a.csv  | Moons~at.x,at.y,rank~1,2,3      | its titles
          a.csv  | at.x;at.y;rank~1;2;3            | its separator
          a.csv  | ,0,1,2~0,1,2,3                  | its header
          a.json | [{"at": [1, 2], "rank": 3}] //  | its comments
          a.csv  | 1.123456789012,2,3              | rounded off
          a.json | [{"at": [1, 1e-60], "rank": 3}] | rounded off
          """)
  void anotherNumberOfElementsIsRefusedWhereItWouldLoseAnything(
      String name, String text, String lost) throws IOException {
    Path file = file(name, text.replace('~', '\n'));
    Diagnostic error = failure(() -> overwrite(file, MOONS, MOVED));
    assertThat(error.id()).isEqualTo(ErrorId.LOSSY_OUTPUT);
    assertThat(error.message()).contains(lost);
    assertThat(file).hasContent(text.replace('~', '\n'));
  }

  @Test
  void aFileWithNothingMoreTakesAnyNumberOfElements() throws IOException {
    Path file = file("a.csv", "at.x,at.y,rank\n1,2,3\n");
    overwrite(file, MOONS, MOVED);
    assertThat(read(file, MOONS)).isEqualTo(MOVED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0.1", "0.100000001", "1.000000000000000056e-01", "1.000000014901161194e-01"})
  void aLongerSpellingOfAFloatIsNoLoss(String number) throws IOException {
    Path file = file("a.csv", number);
    overwrite(file, FLOATS, bytes(0.1f, 0f));
    assertThat(file).hasContent("0.1\n0.0\n");
  }

  @Test
  void aGridAndATexturesDigitsAreNotLost() {
    assertThat(failure(() -> overwrite(file("a.csv", "1;2\n3;4"), FLOATS, bytes(1f))).message())
        .contains("its rows of 2 values");
    assertThat(failure(() -> overwrite(file("a.csv", "1.123456789012"), undeclared())).message())
        .contains("rounded off");
    assertThat(
            failure(() -> overwrite(file("a.json", "[[1.123456789012]]"), undeclared())).message())
        .contains("rounded off");
  }

  /** Returns a file as NumPy's description of the format lays it out. */
  private static byte[] npy(String descr, String shape, byte[] items) {
    String text = "{'descr': %s, 'fortran_order': False, 'shape': %s, }".formatted(descr, shape);
    String header = text + " ".repeat(117 - text.length()) + "\n";
    return join(
        "\u0093NUMPY".getBytes(ISO_8859_1), shorts(1, 118), header.getBytes(US_ASCII), items);
  }

  static Stream<Arguments> narrowArrays() {
    return Stream.of(
        Arguments.of("'<f2'", shorts(0x3c00, 0), shorts(0, 0x3c00), 0.1f),
        Arguments.of("'|u1'", octets(1, 0), octets(0, 1), 256f),
        Arguments.of("'|b1'", octets(1, 0), octets(0, 1), 2f),
        Arguments.of("'<i8'", bytes(1L, 0L), bytes(0L, 1L), 0.5f));
  }

  @ParameterizedTest
  @MethodSource("narrowArrays")
  void anArrayKeepsItsShapeAndWidensOnlyWhereItMust(
      String descr, byte[] before, byte[] after, float tooMuch) throws IOException {
    Path file = file("a.npy", npy(descr, "(2, 1)", before));
    overwrite(file, FLOATS, bytes(0f, 1f));
    assertThat(file).hasBinaryContent(npy(descr, "(2, 1)", after));
    assertThat(warnings).isEmpty();
    assertThat(failure(() -> overwrite(file, FLOATS, bytes(1f))).message())
        .contains("its dtype", "its shape (2, 1)");

    overwrite(file, FLOATS, bytes(1f, tooMuch));
    assertThat(file).hasBinaryContent(npy("'<f4'", "(2, 1)", bytes(1f, tooMuch)));
    assertThat(warnings.get(0).message()).contains("now float32");
  }

  @Test
  void aStructuredArrayThatCannotHoldAValueIsLeftAlone() throws IOException {
    byte[] old = npy("[('at', '<f4', (2,)), ('rank', '|u1')]", "(1,)", bytes(1f, 2f, (byte) 3));
    Path file = file("a.npy", old);
    assertThat(failure(() -> overwrite(file, MOONS, bytes(1f, 2f, -3))).id())
        .isEqualTo(ErrorId.LOSSY_OUTPUT);
    assertThat(file).hasBinaryContent(old);
  }

  /** Reads a texture for a kernel that can write it, and saves what that leaves in it. */
  private void paint(Path input, Path output, Format given, byte[] texels) {
    TextureData data = read(input, new TextureTarget(Shape.D2, Scalar.FLOAT, given, null, 4));
    DataFile file =
        DataFile.ofTexture(output, false).asOutput(List.of(data.origin()), data.origin());
    commit(file, files -> file.write(new TextureData(data.spec(), direct(texels)), files));
  }

  @Test
  void aTexturesArrayKeepsItsDtypeAndChannelsWhileTheyHoldIt() throws IOException {
    Path file = file("a.npy", npy("'|u1'", "(1, 1, 3)", octets(1, 2, 3)));
    paint(file, file, null, bytes(1 - 200 / 255f, 0f, 1f, 1f));
    assertThat(file).hasBinaryContent(npy("'|u1'", "(1, 1, 3)", octets(55, 0, 255)));
    Path deep = file("b.npy", npy("'<u2'", "(1, 1, 1)", shorts(7)));
    paint(deep, deep, null, bytes(1000 / 65535f));
    assertThat(deep).hasBinaryContent(npy("'<u2'", "(1, 1, 1)", shorts(1000)));
    Path json = file("a.json", "[[[1, 2, 3]]]");
    paint(json, json, null, bytes(4f, 5f, 6f, 1f));
    assertThat(json).content().isEqualToIgnoringWhitespace("[[[4.0, 5.0, 6.0]]]");
    assertThat(warnings).isEmpty();

    paint(file, file, null, bytes(2f, 0f, 1f, 0.2f));
    assertThat(file).hasBinaryContent(npy("'<f4'", "(1, 1, 4)", bytes(2f, 0f, 1f, 0.2f)));
    assertThat(warnings.get(0).message()).contains("now float32", "4 channels");
  }

  @Test
  void aNewArrayHasTheTexturesTypeWhateverItsValues() throws IOException {
    Path png = write("a.png", TextureSpec.of2d(1, 1, Format.R8), octets(9));
    Path out = folder.resolve("out.npy");
    paint(png, out, null, bytes(0.2f, 0f, 1f, 1f));
    assertThat(out).hasBinaryContent(npy("'<f4'", "(1, 1, 4)", bytes(0.2f, 0f, 1f, 1f)));
    paint(png, out, null, bytes(0.201f, 0f, 1f, 1f));
    assertThat(out).hasBinaryContent(npy("'<f4'", "(1, 1, 4)", bytes(0.201f, 0f, 1f, 1f)));
    paint(png, out, Format.R32F, bytes(0.2f));
    assertThat(out).hasBinaryContent(npy("'<f4'", "(1, 1)", bytes(0.2f)));
  }

  @Test
  void aPictureIsNotReplacedByLessOfItself() throws IOException {
    Path deep = write("a.png", TextureSpec.of2d(1, 1, Format.R16), shorts(1234));
    assertThat(failure(() -> overwrite(deep, target(Shape.D2, Format.R8))).message())
        .contains("16-bit");
    assertThat(failure(() -> overwrite(sample("layers.exr"), undeclared())).message())
        .contains("'View.Albedo'");
    assertThat(failure(() -> overwrite(sample("xyz.exr"), undeclared())).message()).contains("'X'");
    byte[] jpeg = Files.readAllBytes(write("a.jpg", TextureSpec.of2d(1, 1, Format.R8), octets(9)));
    Path noted =
        file(
            "b.jpg",
            join(
                octets(0xff, 0xd8, 0xff, 0xfe, 0, 3, '!'),
                Arrays.copyOfRange(jpeg, 2, jpeg.length)));
    assertThat(failure(() -> overwrite(noted, undeclared())).message()).contains("its comment");
  }

  @Test
  void aPictureKeepsItsMetadata() throws IOException {
    byte[] png = Files.readAllBytes(write("a.png", TextureSpec.of2d(1, 1, Format.R8), octets(9)));
    byte[] gamma =
        join(octets(0, 0, 0, 4, 'g', 'A', 'M', 'A'), bytes(BIG_ENDIAN, 45455, 0x0bfc6105));
    Path file =
        file("a.png", join(Arrays.copyOf(png, 33), gamma, Arrays.copyOfRange(png, 33, png.length)));
    overwrite(file, undeclared());
    assertThat(Files.readAllBytes(file)).containsSequence(gamma);
    assertThat(array(read(file, undeclared()).bytes())).isEqualTo(octets(9, 9, 9, 255));

    Path exr = sample("dwaa.exr");
    byte[] texels = array(read(exr, undeclared()).bytes());
    overwrite(exr, undeclared());
    assertThat(Files.readString(exr, ISO_8859_1)).contains("capDate");
    assertThat(array(read(exr, undeclared()).bytes())).isEqualTo(texels);
  }
}
