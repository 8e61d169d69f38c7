package dev.heddle.pipeline.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest extends Fixtures {
  private static final String HEADER = "position.x,position.y,position.z,id,size.x,size.y\n";
  private static final String ROWS = "1,2,3,7,0.5,-1.5\n4,5,6,4294967295,0.1,1e10\n";
  private static final String CLEAN = HEADER + ROWS;

  static Stream<String> savedForms() {
    return Stream.of(
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(",", " , "),
        "# " + CLEAN.replace(',', ' '),
        "# " + CLEAN + "# the end\n",
        "sep=;\n" + HEADER.replace(',', ';') + ROWS.replace(',', ';').replace('.', ','),
        "Boids of run 3\n2024-05-01 report,,\n\n" + CLEAN.replace("\n", ",\n,,,\n"),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        "Position X,POSITION_Y,position[2],Id,size_x,size_y\n" + ROWS,
        "name," + HEADER.replace("\n", ",remarks\n") + "Ada," + ROWS.replace("\n4", ",fast\nBo,4"),
        "," + HEADER + "0," + ROWS.replace("\n4", "\n1,4"),
        "id,size.y,size.x,position.z,position.y,position.x\n7,-1.5,.5,3,2,1\n4294967295,1E+10,.1,6,5,4",
        ROWS.replace("\n", ",0\n"));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsATableHoweverItWasSaved(String text) throws IOException {
    assertThat(read(file("a.CSV", text), BOIDS)).isEqualTo(TWO_BOIDS);
  }

  @Test
  void readsAFileOfOneCharacter() throws IOException {
    assertThat(read(file("a.csv", "5"), FLOATS)).isEqualTo(bytes(5f));
  }

  @Test
  void readsTheUnicodeTextOfASpreadsheet() throws IOException {
    assertThat(read(file("a.csv", CLEAN.getBytes(StandardCharsets.UTF_16)), BOIDS))
        .isEqualTo(TWO_BOIDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1.5\n2\n3\n4", "1.5,2,3,4", "1.5,2\n3,4", "height\n1.5\n2\n3\n4\n", "1,5;2\n3;4"})
  void readsScalarsFromAColumnARowOrAGrid(String text) throws IOException {
    assertThat(read(file("a.csv", text), FLOATS)).isEqualTo(bytes(1.5f, 2f, 3f, 4f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,2,3", "z,x,y\n3,1,2", "b,g,r\n3,2,1", "east,up,north\n1,2,3"})
  void readsAVectorByItsNamesOrElseInOrder(String text) throws IOException {
    assertThat(read(file("a.csv", text), VEC3S)).isEqualTo(bytes(1f, 2f, 3f, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",0,1,2\n0,1.5,2.0,3.0\n1,4.0,5.0,6e-05\n",
        ";0;1;2\nMay;1,5;2;3\nJune;4;5;6e-05\n"
      })
  void readsWhatPandasWritesForColumnsWithNoNames(String text) throws IOException {
    Path file = file("a.csv", text);
    byte[] dense = bytes(1.5f, 2f, 3f, 4f, 5f, 6e-5f);
    assertThat(read(file, VEC3S)).isEqualTo(bytes(1.5f, 2f, 3f, 0, 4f, 5f, 6e-5f, 0));
    assertThat(read(file, FLOATS)).isEqualTo(dense);
    assertThat(read(file, undeclared()).spec()).isEqualTo(TextureSpec.of2d(3, 2, Format.R32F));
    assertThat(array(read(file, undeclared()).bytes())).isEqualTo(dense);
  }

  @Test
  void readsASeriesOfPandas() throws IOException {
    assertThat(read(file("a.csv", ",0\n0,7\n1,8\n"), FLOATS)).isEqualTo(bytes(7f, 8f));
  }

  @Test
  void aColumnThatStartsAtZeroIsDataUnlessItIsSpeltAsPandasDoes() throws IOException {
    assertThat(read(file("a.csv", "0\n0.01\n0.02\n"), FLOATS)).isEqualTo(bytes(0f, 0.01f, 0.02f));
    String start = "0\n" + "0.5\n".repeat(100);
    assertThat(read(file("b.csv", start + "1\n"), FLOATS)).hasSize(4 * 102);
    assertThat(failure(() -> read(file("c.csv", start + "1.0\n"), FLOATS)).message())
        .contains("pandas");
  }

  @Test
  void aFirstRowThatCountsIsDataAmongWholeNumbers() throws IOException {
    assertThat(read(file("a.csv", "0,1,2\n2,3,0\n"), BufferLayout.of(Scalar.UINT, 4)))
        .isEqualTo(bytes(0, 1, 2, 2, 3, 0));
    assertThat(read(file("b.csv", "0\n0.5\n1\n"), FLOATS)).isEqualTo(bytes(0f, 0.5f, 1f));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,5/2,25          | 1 | INVALID_DATA    | could be one number or several
          1 234/5 678       | 1 | INVALID_DATA    | could be one number or several
          1;2/3;1,234       | 2 | INVALID_DATA    | thousands separator
          1,5;2/3;1.234     | 2 | INVALID_DATA    | thousands separator
          1.o/2             | 1 | WRONG_TYPE      | element 0: expected a value of type float
          about 1.5/2       | 1 | INVALID_DATA    | could be a title or a value
          \uff11/2          | 1 | WRONG_TYPE      | element 0
          1/""/2            | 2 | INVALID_DATA    | element 1: the cell is empty
          0/1.5/2.0         | 1 | INVALID_DATA    | the header that pandas writes
          0,1,2/1.5,2.5,3.5 | 1 | INVALID_DATA    | '0,1,2' could be data
          0 1 2/1.5 2.5 3.5 | 1 | INVALID_DATA    | write its 0 as 0.0
          0;1/1,5;2,5       | 1 | INVALID_DATA    | header=False
          0,1,2/7,0.5,1.5   | 1 | INVALID_DATA    | the header that pandas writes
          NA/2              | 1 | WRONG_TYPE      | found 'NA'
          1/2/total         | 3 | WRONG_TYPE      | found 'total'
          1.5,,3            | 1 | INVALID_DATA    | column 2: the cell is empty
          1.5,2/3           | 2 | LAYOUT_MISMATCH | this row has 1 value, but line 1 has 2
          time,size/1.5,2   | 1 | UNKNOWN_NAME    | no member 'time'
          """)
  void neverGuessesAtDoubtfulScalars(String rows, int line, ErrorId id, String message) {
    Diagnostic error = failure(() -> read(file("a.csv", rows.replace('/', '\n')), FLOATS));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.message()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          size.y     | sise.y | 1 | UNKNOWN_NAME    | did you mean 'size.y'?
          size.y     | size.x | 1 | INVALID_DATA    | two columns give 'size.x'
          size.y     | _pad   | 1 | LAYOUT_MISMATCH | also needs 'size.y'
          4294967295 | -1     | 3 | WRONG_TYPE      | element 1, id: '-1' does not fit
          0.1        | 0,1    | 3 | LAYOUT_MISMATCH | element 1 has 7 values, but needs 6
          """)
  void namesTheLineElementAndMemberAtFault(
      String good, String bad, int line, ErrorId id, String message) {
    Diagnostic error = failure(() -> read(file("a.csv", CLEAN.replace(good, bad)), BOIDS));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.message()).contains(message);
  }

  @Test
  void writesStructsUnderAHeaderAndMatricesByRows() {
    assertThat(write("a.csv", BOIDS, TWO_BOIDS))
        .hasContent(
            """
            position.x,position.y,position.z,id,size.x,size.y,_pad
            1.0,2.0,3.0,7,0.5,-1.5,0.0
            4.0,5.0,6.0,4294967295,0.1,1.0E10,0.0
            """);
    assertThat(write("b.csv", MATRICES, bytes(1f, 4f, 2f, 5f, 3f, 6f)))
        .hasContent("1.0,2.0,3.0,4.0,5.0,6.0");
  }

  @Test
  void aMemberNameNeverBecomesAFormula() {
    BufferLayout layout = BufferLayout.of(struct("S", new Member("=1+1", 0, Scalar.INT)), 4);
    assertThat(write("a.csv", layout, bytes(5))).hasContent("'=1+1\n5");
  }

  @Test
  void warnsThatFieldsAreLeftOut() {
    assertThat(write("a.csv", COUNTED, bytes(9, 0, 1f, 2f))).hasContent("1.0,2.0");
    assertThat(warnings).extracting(Diagnostic::id).containsExactly(ErrorId.LOSSY_OUTPUT);
  }

  @Test
  void aTextureHasItsChannelsSideBySideAndItsSlicesBelowEachOther() throws IOException {
    TextureSpec spec = TextureSpec.ofArray(2, 1, 2, Format.RG8UI);
    byte[] texels = octets(1, 2, 3, 4, 5, 6, 7, 8);
    Path file = file("a.csv", "1,2,3,4\n5,6,7,8\n");
    assertThat(array(read(file, TextureTarget.of(spec)).bytes())).isEqualTo(texels);
    assertThat(write("b.csv", spec, texels)).hasSameTextualContentAs(file);
    assertThat(failure(() -> read(file, target(Shape.D2_ARRAY, Format.RG8UI))).message())
        .contains("--new");
  }
}
