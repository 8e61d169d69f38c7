package dev.heddle.compiler.hlsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.Project;
import dev.heddle.compiler.internal.ShaderCheck;
import dev.heddle.compiler.internal.layout.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check} reaches what only a keyword or Unreal's C++ would bring out. */
class VariantsTest {
  @TempDir Path folder;

  private ShaderCheck.Result check(String name, String text) {
    return ShaderCheck.check(
            List.of(new Project(folder).write(name, text)), CompileOptions.defaults())
        .get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#if A && Y\nint Value() { return oops; }\n#else\nint Value() { return 1; }\n#endif",
        "#if A && Y\nstatic const int At = 2;\n#else\nstatic const int At = 1;\n#endif\nBuffer<int> a[2]; int Value() { return a[At][0]; }",
        "int Inner() {\n#if A && Y\nreturn ddx(1);\n#endif\nreturn 1; }\nint Value() { return Inner(); }"
      })
  void aFaultInOneCombinationIsFoundAndItsKeywordsAreNamed(String value) {
    new Project(folder).write("keywords.hlsl", "#pragma multi_compile_local X Y Z");
    ShaderCheck.Result result =
        check(
            "k.compute",
            "#pragma kernel K\n#pragma shader_feature A\n#include \"keywords.hlsl\"\nRWBuffer<int> r;\n"
                + value
                + "\n[numthreads(1, 1, 1)] void K() { r[0] = Value(); }");
    assertThat(result.ok()).isFalse();
    assertThat(result.diagnostics().get(0).message()).endsWith("(with the keywords A, Y)");
    assertThat(new Project(folder).compile("k.compute").keywords())
        .containsExactly(List.of("", "A"), List.of("X", "Y", "Z"));
  }

  private String resultWith(String pragmas, CompileOptions options) {
    Project project = new Project(folder);
    project.write(
        "k.compute",
        "#pragma kernel K\n"
            + pragmas
            + """

        RWBuffer<int> r;
        [numthreads(1, 1, 1)] void K() {
        #ifdef LOW
          r[0] = 111;
        #endif
        #ifdef HIGH
          r[0] = 222;
        #endif
        }
        """);
    return project.compile("k.compute", options).onlyKernel().glsl();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#pragma multi_compile LOW HIGH",
        "#pragma shader_feature_local _ LOW HIGH",
        "#pragma multi_compile LOW\n#pragma multi_compile _ HIGH LOW"
      })
  void twoKeywordsOfOnePragmaAreNeverOnTogether(String pragmas) {
    CompileOptions high = CompileOptions.defaults().define("HIGH");
    assertThatThrownBy(() -> resultWith(pragmas, high.define("LOW")))
        .hasMessageContaining("LOW and HIGH")
        .hasMessageContaining("define only one");
    assertThat(resultWith(pragmas, high)).contains("222").doesNotContain("111");
    assertThat(resultWith(pragmas, high.define("LOW", "0"))).contains("222").doesNotContain("111");
  }

  @Test
  void aKeywordThatIsDefinedAsZeroGivesWayToTheNext() {
    assertThat(
            resultWith(
                "#pragma multi_compile LOW HIGH", CompileOptions.defaults().define("LOW", "0")))
        .contains("222")
        .doesNotContain("111");
  }

  @Test
  void withTooManyVariantsEachKeywordIsCheckedOnce() {
    String pragmas =
        IntStream.range(0, 40)
            .mapToObj(i -> "#pragma multi_compile _ K" + i + "\n")
            .collect(joining());
    String text = "#pragma kernel K\n" + pragmas + "[numthreads(1, 1, 1)] void K() {}\n";
    assertThat(check("k.compute", text).diagnostics())
        .singleElement()
        .asString()
        .contains("warning", "too many variants");
    assertThat(
            check("k.compute", text + "#if K37\n#error found\n#endif")
                .diagnostics()
                .get(0)
                .message())
        .contains("found", "K37");
  }

  @Test
  void sizesFromUnrealsCppAreAssumedByCheckAndAskedForOtherwise() {
    String text =
        "static const int Rows = 2;\n[numthreads(THREADS_X, Rows, DEPTH * 2)] void Main() {}";
    ShaderCheck.Result result = check("a.usf", text);
    assertThat(result.ok()).isTrue();
    assertThat(result.diagnostics())
        .singleElement()
        .asString()
        .contains("warning", "--define THREADS_X=N --define DEPTH=N");
    Project project = new Project(folder);
    assertThat(project.assertError("a.usf", ErrorId.COMPILE_ERROR, "a.usf", 2).message())
        .contains("--define THREADS_X=N");
    assertThat(
            project
                .compile(
                    "a.usf",
                    CompileOptions.defaults().define("THREADS_X", "8").define("DEPTH", "3"))
                .onlyKernel()
                .groupSize())
        .containsExactly(8, 2, 6);
  }

  @Test
  void unrealStoresMatricesByRowsAndUnityByColumns() {
    String text =
        "#pragma kernel K\nfloat2x2 m; RWBuffer<float> r; [numthreads(1, 1, 1)] void K() { r[0] = m._12; }";
    Project project = new Project(folder);
    assertThat(
            ((DataType.Matrix) project.compile("a.usf", text).onlyKernel().constant("m").type())
                .offset(0, 1))
        .isEqualTo(4);
    assertThat(
            ((DataType.Matrix) project.compile("a.compute", text).onlyKernel().constant("m").type())
                .offset(0, 1))
        .isEqualTo(16);
  }
}
