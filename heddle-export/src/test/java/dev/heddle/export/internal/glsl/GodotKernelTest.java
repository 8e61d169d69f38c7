package dev.heddle.export.internal.glsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.ShaderCompiler;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.export.GodotFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GLSL as it reaches Godot. */
class GodotKernelTest {
  @TempDir Path folder;

  private String exported(String text, CompileOptions options) {
    Origin origin = new Origin.File(GodotFixture.write(folder.resolve("kernel.comp"), text));
    return GodotKernel.of(
            origin, ShaderCompiler.compile(origin, options).onlyKernel(), options, Map.of())
        .text();
  }

  @Test
  void isOneFileWithTheBranchesAndFunctionsThatCount() {
    GodotFixture.write(
        folder.resolve("parts.glslinc"),
        "#pragma once\n// Doubles.\nint twice(int x) { return 2 * x; }\n\n// Triples.\nint thrice(int x) { return 3 * x; }\n");
    String source =
        """
        #version 450
        #extension GL_GOOGLE_include_directive : require
        layout(local_size_x = SIZE) in;
        #if SIZE > 4 && \\
            !defined(SLOW)
        #include "parts.glslinc"
        #else /* never
                 taken */
        #include "absent.glslinc"
        #endif
        #include "parts.glslinc"
        layout(binding = 0) buffer Result { int result; };
        void main() { result = twice(result); }
        """;
    String expected =
        """
        #version 450
        #define SIZE 8
        layout(local_size_x = SIZE) in;

        // Doubles.
        int twice(int x) { return 2 * x; }

        layout(binding = 0) buffer Result { int result; };
        void main() { result = twice(result); }
        """;
    CompileOptions options = CompileOptions.defaults().define("SIZE", "8").define("OTHER");
    assertThat(exported(source, options)).isEqualTo(expected);
    assertThat(exported("\uFEFF" + source.replace("\n", "\r\n"), options)).isEqualTo(expected);
  }

  @Test
  void pushConstantsAreAMultipleOf16BytesOrAUniformBlock() {
    String source =
        "#version 450\nlayout(local_size_x = 1) in;\nlayout(push_constant, std430) uniform P { %s };\nshared float s;\nvoid main() { s = a; }";
    for (String members :
        List.of(
            "float a;",
            "float a; vec3 b;",
            "float a; mat3 b;",
            "float a; vec3 b[2];",
            "float a; float b[6];",
            "float a; mat2 b;")) {
      DataType.Struct block = compiled(source.formatted(members)).blocks().get(0).type();
      assertThat(block.size() % 16)
          .as(members)
          .isEqualTo(members.matches(".*(mat3|b\\[2]).*") ? 12 : 0);
    }
    assertThat(compiled(source.formatted("float a; mat4 b[2];")).blocks().get(0).delivery())
        .isInstanceOf(ConstantBlock.Uniform.class);
  }

  private CompiledKernel compiled(String source) {
    return ShaderCompiler.compile(
            ShaderSource.text("flat.comp", exported(source, CompileOptions.defaults())),
            CompileOptions.defaults())
        .onlyKernel();
  }

  private static final String DATA =
      "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { float w[]; };\n";

  @Test
  void onlyTheBufferIsGuardedWhereItsNameIsAlsoALocalOne() {
    String source =
        DATA
            + """
        float pick(float[2] w) { return w[1]; }
        void main() {
          for (int w = 0; w < 2; w++) if (w > 0) { } else { }
          w[w.length() - 1] = pick(float[2](1, 2));
          float w[1] = float[1](w[7]);
          w[0] = 1.0;
        }
        """;
    assertThat(exported(source, CompileOptions.defaults()))
        .contains(
            "return w[1];",
            "w[heddleWrite(uint(int(w_length) - 1), w_length)] = pick",
            "float w[1] = float[1](w[heddleRead(uint(7), w_length)]);",
            "w[0] = 1.0;");
  }

  /** Returns a kernel with a table {@code t} of some entries, each different. */
  private String withTable(int entries, String rest) {
    String values = IntStream.range(0, entries).mapToObj(Integer::toString).collect(joining(", "));
    return exported(DATA + "const int t[] = {" + values + "};\n" + rest, CompileOptions.defaults());
  }

  @Test
  void aTableGoesToABufferIfItIsLargeAndNeededAsNoConstant() {
    String lookUp = "void main() { w[0] = t[int(w[0])]; }";
    assertThat(withTable(64, lookUp)).doesNotContain("HeddleTable_");
    assertThat(withTable(65, lookUp)).contains("HeddleTable_").doesNotContain("const int t");
    assertThat(withTable(65, "void main() { switch (t[int(w[0])]) { case t[1]: w[0] = 1; } }"))
        .doesNotContain("HeddleTable_");
  }

  @Test
  void aTableKeepsItsLengthWhereAMacroAsksForIt() {
    assertThat(withTable(65, "#define N t.length()\nvoid main() { w[0] = t[int(w[0])] + N; }"))
        .contains("HeddleTable_", "int t[65];");
  }

  @Test
  void macrosAreExpandedOnlyIfTheyHideAUseOfABuffer() {
    assertThat(
            exported(
                DATA + "#define AT(i) w[i]\nvoid main() { AT(1) = AT(2); }",
                CompileOptions.defaults()))
        .doesNotContain("#define")
        .containsIgnoringWhitespaces(
            "w[heddleWrite(uint(1), w_length)] = w[heddleRead(uint(2), w_length)]");
    assertThat(
            exported(
                DATA + "#define count 2\nvoid main() { w[1] = count; }", CompileOptions.defaults()))
        .contains("#define count 2");
  }
}
