package dev.heddle.pipeline.internal.files;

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
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest extends Fixtures {
  @Test
  void readsVectorsColoursAndMatricesAsUnityWritesThem() throws IOException {
    BufferLayout vec4s = BufferLayout.of(new DataType.Vector(Scalar.FLOAT, 4), 16);
    String both = "[{'x': 1, 'y': 2, 'w': 4, 'z': 3}, {'r': 5, 'g': 6, 'b': 7, 'a': 8}]";
    Path file = file("a.json", both.replace('\'', '"'));
    assertThat(read(file, vec4s)).isEqualTo(bytes(1f, 2f, 3f, 4f, 5f, 6f, 7f, 8f));
    assertThat(failure(() -> read(file, VEC3S)).message()).contains("vec3 has no member 'w'");
    assertThat(failure(() -> read(file("b.json", "[{}]"), VEC3S)).message()).contains("needs 'x'");
    String matrix = "[{'e00': 1, 'e01': 2, 'e02': 3, 'e10': 4, 'e11': 5, 'e12': 6}]";
    assertThat(read(file("c.json", matrix.replace('\'', '"')), MATRICES))
        .isEqualTo(bytes(1f, 4f, 2f, 5f, 3f, 6f));
  }

  @Test
  void packsStructsByNameInAnyOrderAndStyle() throws IOException {
    Path file =
        file(
            "a.json",
            """
            \ufeff[{"position": [1, 2, 3], "id": 7.0, "size": [0.5, -1.5]},\r
             {"Size": [0.1, 1e10], "ID": 4294967295, "position": [4, 5, 6]}, // last\r
            ]""");
    assertThat(read(file, BOIDS)).isEqualTo(TWO_BOIDS);
  }

  @Test
  void writesAnElementOnEachLineWithTheShortestFloats() {
    assertThat(write("a.json", BOIDS, TWO_BOIDS))
        .hasContent(
            """
            [
              {"position": [1.0, 2.0, 3.0], "id": 7, "size": [0.5, -1.5], "_pad": 0.0},
              {"position": [4.0, 5.0, 6.0], "id": 4294967295, "size": [0.1, 1.0E10], "_pad": 0.0}
            ]
            """);
  }

  @Test
  void listsAMatrixByRows() throws IOException {
    byte[] columns = bytes(1f, 4f, 2f, 5f, 3f, 6f);
    assertThat(read(file("a.json", "[[[1, 2, 3], [4, 5, 6]]]"), MATRICES)).isEqualTo(columns);
    assertThat(write("b.json", MATRICES, columns))
        .hasContent("[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]");
  }

  @Test
  void aBufferWithFieldsIsAnObjectOrABareArray() throws IOException {
    byte[] counted = bytes(9, 0, 1f, 2f);
    assertThat(read(file("a.json", "{\"points\": [[1, 2]], \"count\": 9}"), COUNTED))
        .isEqualTo(counted);
    assertThat(read(file("b.json", "[[1, 2]]"), COUNTED)).isEqualTo(bytes(0, 0, 1f, 2f));
    assertThat(write("c.json", COUNTED, counted))
        .hasContent("{\n  \"count\": 9,\n  \"points\": [[1.0, 2.0]]\n}");
  }

  @Test
  void aBlockThatIsOneStructTakesABareObject() throws IOException {
    BufferLayout block =
        BufferLayout.ofBlock(
            struct("B", new Member("a", 0, Scalar.INT), new Member("b", 4, Scalar.FLOAT)));
    assertThat(read(file("a.json", "{\"a\": -3, \"b\": 2}"), block)).isEqualTo(bytes(-3, 2f));
    assertThat(
            failure(() -> read(file("b.json", "[{\"a\":1,\"b\":2},{\"a\":1,\"b\":2}]"), block))
                .message())
        .isEqualTo("the file has 2 elements, but the shader declares exactly 1");
  }

  @Test
  void keepsValuesThatJsonNumbersCannotSpell() throws IOException {
    byte[] special = bytes(Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, -0f);
    assertThat(read(file("a.json", "[NaN, \"Infinity\", -Infinity, -0]"), FLOATS))
        .isEqualTo(special);
    assertThat(write("b.json", FLOATS, special))
        .hasContent("[\"NaN\", \"Infinity\", \"-Infinity\", -0.0]");
  }

  @Test
  void keepsAll64BitsOfAnInteger() throws IOException {
    BufferLayout layout = BufferLayout.of(Scalar.UINT64, 8);
    String text = "[18446744073709551615, 9007199254740993]";
    assertThat(read(file("a.json", text), layout)).isEqualTo(bytes(-1L, (1L << 53) + 1));
    assertThat(write("b.json", layout, bytes(-1L, (1L << 53) + 1))).hasContent(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"position": [1, 2], "id": 1, "size": [1, 2]}   | LAYOUT_MISMATCH | element [0].position: vec3 has 3 values, not 2
          {"position": [1, 2, null]}                      | WRONG_TYPE      | element [0].position[2]: expected a value of type float, found 'null'
          {"position": [1, 2, 1e39]}                      | WRONG_TYPE      | '1e39' does not fit the type float
          {"id": -1}                                      | WRONG_TYPE      | element [0].id: '-1' does not fit the type uint
          {"id": 1.5}                                     | WRONG_TYPE      | whole numbers from 0 to 4294967295
          {"id": 1e999999999999}                          | WRONG_TYPE      | does not fit
          {"id": 1}                                       | LAYOUT_MISMATCH | element [0]: Boid also needs 'position', 'size'
          {"id": 1, "id": 2}                              | INVALID_DATA    | 'id' is given twice
          {"postion": [1, 2, 3]}                          | UNKNOWN_NAME    | did you mean 'position'?
          5                                               | LAYOUT_MISMATCH | expected an object with 'position'
          {"id" 1}                                        | INVALID_DATA    | not valid JSON
          ] [                                             | INVALID_DATA    | a second value
          """)
  void namesTheFileLineElementAndMemberAtFault(String element, ErrorId id, String message)
      throws IOException {
    Path file = file("bad.json", "[\n" + element + "\n]");
    Diagnostic error = failure(() -> read(file, BOIDS));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.toString()).startsWith(file + ":2:").contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "[1, 2"})
  void refusesAFileWithoutWholeData(String text) {
    assertThat(failure(() -> read(file("a.json", text), FLOATS)).id())
        .isEqualTo(ErrorId.INVALID_DATA);
  }

  @Test
  void aTextureIsRowsOfTexelsAsTheShaderReadsThem() throws IOException {
    TextureData data = read(file("a.json", "[[[0, 1], [0.2, 0.4]]]"), target(Shape.D2, Format.RG8));
    assertThat(data.spec()).isEqualTo(TextureSpec.of2d(2, 1, Format.RG8));
    assertThat(array(data.bytes())).isEqualTo(octets(0, 255, 51, 102));
    assertThat(write("b.json", data.spec(), octets(0, 255, 51, 102)))
        .hasContent("[[[0.0, 1.0], [0.2, 0.4]]]");
  }

  @Test
  void aVolumeIsSlicesOfRows() throws IOException {
    TextureData data =
        read(file("a.json", "[[[1, 2, 3]], [[4, 5, -6]]]"), target(Shape.D3, Format.R16I));
    assertThat(data.spec()).isEqualTo(TextureSpec.of3d(3, 1, 2, Format.R16I));
    assertThat(array(data.bytes())).isEqualTo(shorts(1, 2, 3, 4, 5, -6));
  }

  @Test
  void threeChannelsWithNoDeclaredFormatBecomeOpaqueFloats() throws IOException {
    TextureData data = read(file("a.json", "[[[1, 2, 300]]]"), undeclared());
    assertThat(data.spec().format()).isEqualTo(Format.RGBA32F);
    assertThat(array(data.bytes())).isEqualTo(bytes(1f, 2f, 300f, 1f));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [[0, 1], [0]]     | LAYOUT_MISMATCH | element [1]: this array has 1 item, but those before it have 2
          [[0, [1]]]        | LAYOUT_MISMATCH | found an array
          [0, 1]            | WRONG_FORMAT    | takes [height, width]
          [[[0, 1]]]        | WRONG_FORMAT    | each texel has 2 channels, but the format r8 has 1
          [[0, 1], [0, 255]] | WRONG_FORMAT   | texel (1, 1): 255.0 does not fit the format r8, which holds 0 to 1
          """)
  void refusesTexelsThatDoNotFit(String text, ErrorId id, String message) {
    Diagnostic error = failure(() -> read(file("a.json", text), target(Shape.D2, Format.R8)));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.message()).contains(message);
  }
}
