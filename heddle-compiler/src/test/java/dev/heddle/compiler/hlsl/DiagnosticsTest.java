package dev.heddle.compiler.hlsl;

import static dev.heddle.compiler.ErrorId.COMPILE_ERROR;
import static dev.heddle.compiler.ErrorId.INCLUDE_NOT_FOUND;
import static dev.heddle.compiler.ErrorId.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Errors in HLSL point at the user's text, and what Heddle lacks is refused by name. */
class DiagnosticsTest {
  private static final String MAIN = "main.compute";

  /** Marks, in a test's source, where the error must point. */
  private static final String HERE = "»";

  @TempDir Path folder;

  private static String kernel(String declarations, String body) {
    return """
        #pragma kernel Main
        RWStructuredBuffer<float4> results;
        %s
        [numthreads(1, 1, 1)]
        void Main(uint3 id : SV_DispatchThreadID) {
          %s
        }
        """
        .formatted(declarations, body);
  }

  /** Writes a file with a mark, compiles the main file, and checks the place of its error. */
  private Diagnostic assertErrorAtMark(ErrorId id, String file, String marked) {
    Project project = new Project(folder);
    project.write(file, marked.replace(HERE, ""));
    List<String> before = (marked.substring(0, marked.indexOf(HERE)) + HERE).lines().toList();
    Diagnostic error = project.assertError(MAIN, id, file, before.size());
    assertThat(error.column())
        .as("the column of %s", error)
        .isEqualTo(before.get(before.size() - 1).length());
    assertThat(error.sourceLine())
        .isEqualTo(marked.replace(HERE, "").lines().toList().get(before.size() - 1));
    return error;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          results[0] = 1 + »mising;                              | mising
          results[0] = »lenght(id);                              | length
          »flaot x = 1;                                          | flaot
          results[0] = (1 + »);                                  | )
          /* a comment */ results[0] = »@;                       | @
          results[0] = 1; »break;                                | break
          float x; float »x;                                     | x
          """)
  void anErrorPointsAtItsToken(String body, String named) {
    assertThat(assertErrorAtMark(COMPILE_ERROR, MAIN, kernel("", body)).message()).contains(named);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void commentsAndJoinedLinesKeepTheCount(String lineEnd) {
    String text =
        kernel("/* two\nlines */\n#define LONG 1 + \\\n 2", "results[0] = LONG + \\\n\t»oops;");
    assertErrorAtMark(COMPILE_ERROR, MAIN, text.replace("\n", lineEnd));
  }

  @Test
  void anErrorInAnIncludeNamesThatFile() {
    Project project = new Project(folder);
    project.write(MAIN, kernel("#include \"lib/outer.hlsl\"", "results[0] = Inner();"));
    project.write("lib/outer.hlsl", "// Nothing but an include.\n#include \"inner.cginc\"\n");
    assertErrorAtMark(COMPILE_ERROR, "lib/inner.cginc", "\nfloat Inner() {\n  return »oops;\n}\n");
  }

  @Test
  void linesAfterAnIncludeAreTheIncludersOwn() {
    new Project(folder).write("lib.hlsl", "\n\n\n\nfloat One() { return 1; }");
    assertErrorAtMark(
        COMPILE_ERROR, MAIN, kernel("#include \"lib.hlsl\"", "results[0] = One() + »oops;"));
  }

  @Test
  void anErrorInAMacrosArgumentPointsAtTheArgument() {
    String macros = "#define TWICE(x) ((x) * 2)\n#define FOUR_TIMES(x) TWICE(TWICE(x))";
    assertErrorAtMark(
        COMPILE_ERROR, MAIN, kernel(macros, "results[0] = FOUR_TIMES(1 +\n  »oops);"));
  }

  @Test
  void anErrorInAMacrosBodyPointsAtItsUse() {
    new Project(folder).write("lib.hlsl", "#define INNER oops\n#define OUTER(x) (x + INNER)");
    Diagnostic error =
        assertErrorAtMark(
            COMPILE_ERROR, MAIN, kernel("#include \"lib.hlsl\"", "results[0] = »OUTER(1);"));
    assertThat(error.message()).contains("oops");
  }

  @Test
  void aMissingIncludeIsNamed() {
    Project project = new Project(folder);
    project.write(MAIN, kernel("#include \"absent.hlsl\"", ""));
    assertThat(project.assertError(MAIN, INCLUDE_NOT_FOUND, MAIN, 3).message())
        .contains("absent.hlsl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '#error stop here'                        |
          '#pragma kernel Absent'                   |
          '#endif'                                  |
          '#if 1 +'                                 |
          '#bogus'                                  |
          float none[0];                            |
          struct S { int a; int a; };               |
          float F() { return; }                     | results[0] = F();
          """)
  void aWrongDeclarationIsRefusedOnItsLine(String declaration, String body) {
    Project project = new Project(folder);
    project.write(MAIN, kernel(declaration, body == null ? "" : body));
    project.assertError(MAIN, COMPILE_ERROR, MAIN, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                            | float3 v = float2(1, 2);
                                                            | float3 v = float3(1, 2);
                                                            | float a[2] = { 1, 2, 3 };
                                                            | results[0] = id.w;
                                                            | results[0] = id.xg.x;
                                                            | results[0].xx = 1;
                                                            | results[0] = id[3];
                                                            | float2x2 m = 0; results[0] = m._m22;
                                                            | results[0] = 1.5 << 1;
                                                            | results[0] = cross(id.xy, id.xy).x;
                                                            | results[0] = sin(1, 2);
                                                            | const int k = 1; k++;
                                                            | 1 = 2;
                                                            | return 1;
                                                            | if (id > 0) results[0] = 1;
                                                            | switch (id.x) { case 1: break; case 1: break; }
                                                            | switch (id.x) { case id.y: break; }
                                                            | float a[id.x];
                                                            | uint local = 0; InterlockedAdd(local, 1);
                                                            | results.Append(1);
          StructuredBuffer<int> source;                     | source[0] = 1;
          Texture2D map;                                    | map[id.xy] = 1;
          Texture2D map;                                    | results[0] = map;
          struct S { int a; };                              | S s = (S)0; results[0] = s.b;
          struct S { int a; };                              | S s = (S)0; results[0] = s + s;
          void F(out float x) { x = 1; }                    | F(2.0);
          void F() {}                                       | results[0] = F();
          int F(int2 a, float b); int F(float2 a, int b);   | int i = 1; results[0] = F(i.xx, i);
          """)
  void aWrongStatementIsRefusedOnItsLine(String declarations, String body) {
    Project project = new Project(folder);
    project.write(MAIN, kernel(declarations == null ? "" : declarations, body));
    project.assertError(MAIN, COMPILE_ERROR, MAIN, 6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ddx                     | 6 |                                                  | results[0] = ddx(id.x * 0.5);
          ddy_fine                | 6 |                                                  | results[0] = ddy_fine(id.x * 0.5);
          fwidth                  | 6 |                                                  | results[0] = fwidth(id.x * 0.5);
          Sample                  | 6 | Texture2D t; SamplerState samplert;              | results[0] = t.Sample(samplert, 0.5);
          SampleBias              | 6 | Texture2D t; SamplerState samplert;              | results[0] = t.SampleBias(samplert, 0.5, 1);
          CalculateLevelOfDetail  | 6 | Texture2D t; SamplerState samplert;              | results[0] = t.CalculateLevelOfDetail(samplert, 0.5);
          tex2D                   | 6 | sampler2D t;                                     | results[0] = tex2D(t, 0.5);
          SampleCmpLevelZero;SamplerComparisonState | 3;6 | Texture2D t; SamplerComparisonState samplert; | results[0] = t.SampleCmpLevelZero(samplert, 0.5, 0.5);
          Texture2DMS             | 3;6 | Texture2DMS<float4> t;                         | results[0] = t.Load(id.xy, 0);
          Texture2DMSArray        | 3;6 | Texture2DMSArray<float4, 4> t;                 | results[0] = t.Load(id, 0);
          template                | 3 | template<typename T> T Same(T x) { return x; }   | results[0] = Same(1.0);
          interface               | 3 | interface Shape { float Area(); };               | Shape shape;
          float16_t               | 6 |                                                  | float16_t h = 1; results[0] = h;
          uint16_t                | 3;6 | StructuredBuffer<uint16_t2> pairs;             | results[0] = pairs[0].x;
          run time;run-time       | 6 | Texture2D a, b;                                  | Texture2D t; { t = id.x ? a : b; } results[0] = t[id.xy];
          run time;run-time       | 6 | Texture2D a, b;                                  | Texture2D t = a; if (id.x) t = b; results[0] = t[id.xy];
          """)
  void whatHeddleLacksIsRefusedByName(
      String names, String lines, String declarations, String body) {
    String text = kernel(declarations == null ? "" : declarations, body);
    assertThatThrownBy(() -> new Project(folder).compile(MAIN, text))
        .isInstanceOfSatisfying(
            HeddleException.class,
            failure -> {
              Diagnostic error = failure.diagnostics().get(0);
              assertThat(error.id()).as("%s", error).isEqualTo(UNSUPPORTED);
              assertThat(error.message()).containsAnyOf(names.split(";"));
              assertThat(lines.split(";")).contains(String.valueOf(error.line()));
            });
  }

  @Test
  void theInitialiserOfAGroupsharedVariableGetsAWarning() {
    String text = kernel("groupshared uint sum = 3;", "InterlockedAdd(sum, 1); results[0] = sum;");
    assertThat(new Project(folder).compile(MAIN, text).warnings())
        .singleElement()
        .satisfies(
            warning -> {
              assertThat(warning.message()).contains("'sum'", "initialiser is ignored");
              assertThat(warning.sourceLine()).contains("groupshared uint sum");
            });
  }

  @Test
  void whatNoKernelUsesMayNeedAnotherStage() {
    String declarations =
        """
        Texture2D map; SamplerState samplermap; SamplerComparisonState shadow; Texture2DMS<float4> many;
        float4 Shade(float2 uv) { clip(uv.x); return map.Sample(samplermap, uv) + ddx(uv.x); }
        """;
    assertThat(
            new Project(folder)
                .compile(MAIN, kernel(declarations, "results[0] = 1;"))
                .kernelNames())
        .containsExactly("Main");
  }
}
