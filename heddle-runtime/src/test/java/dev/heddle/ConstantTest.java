package dev.heddle;

import static dev.heddle.TestGpu.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.ShaderSource;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector2i;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final String DECLARATIONS =
      """
      struct Light { vec3 colour; float range; };
      layout(binding = 0) uniform Scene { mat4 view; Light lights[2]; float weights[3]; bool lit; uint seed; float scale; } scene;
      layout(push_constant) uniform Push { mat3 turn; ivec2 size; float scale; int count; } push;
      layout(binding = 1) buffer Result { vec4 result; };
      """;

  record Light(Vector3f colour, float range) {}

  private Buffer<?> result;

  private Kernel computing(String expression) {
    Kernel kernel =
        GPU.kernel("1", DECLARATIONS + "void main() { result = vec4(" + expression + "); }");
    result = kernel.newBuffer("result", 1);
    return kernel.bind("result", result);
  }

  private float[] run(Kernel kernel) {
    kernel.dispatchThreads(1);
    return result.readFloats();
  }

  @Test
  void aMatrixMeansTheSameFromJomlFromRowsAndFromFlatColumns() {
    Kernel kernel = computing("scene.view * vec4(1, 1, 1, 1)");
    List<Object> forms =
        List.of(
            new Matrix4f().translation(10, 20, 30),
            new float[][] {{1, 0, 0, 10}, {0, 1, 0, 20}, {0, 0, 1, 30}, {0, 0, 0, 1}},
            new double[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1});
    for (Object form : forms) {
      assertThat(run(kernel.set("view", new float[16]).set("view", form)))
          .containsExactly(11, 21, 31, 1);
    }
  }

  @Test
  void pushConstantsArePackedWithTheirPadding() {
    Kernel kernel = computing("push.turn[2].xy, push.size.y, push.count");
    kernel
        .set("turn", new Matrix3f(1, 2, 3, 4, 5, 6, 7, 8, 9))
        .set("size", new Vector2i(3, 4))
        .set("count", -5);
    assertThat(run(kernel)).containsExactly(7, 8, 4, -5);
  }

  @Test
  void aNumberSetsAnArrayOfOne() {
    Kernel kernel =
        GPU.kernel(
            "1",
            """
            layout(binding = 0) uniform Only { float only[1]; };
            layout(binding = 1) buffer Result { float result; };
            void main() { result = only[0]; }
            """);
    result = kernel.newBuffer("result", 1);
    assertThat(run(kernel.bind("result", result).set("only", 2.5))).containsExactly(2.5f);
  }

  @Test
  void arraysOfRecordsAreSetWholeOrInParts() {
    Kernel kernel =
        computing("scene.lights[0].colour.z, scene.lights[1].range, scene.weights[2], scene.lit");
    kernel.set(
        "lights", List.of(new Light(new Vector3f(1, 2, 3), 4), new Light(new Vector3f(), 5)));
    kernel
        .set("scene.lights[1].range", 6)
        .set("weights", new float[] {7, 8, 9})
        .set("Scene.lit", true);
    assertThat(run(kernel)).containsExactly(3, 6, 9, 1);
  }

  @Test
  void aUintTakesTheBitsOfAnIntAndTheValueOfALong() {
    Kernel kernel = computing("scene.seed >> 24");
    assertThat(run(kernel.set("seed", 0xff000000))).containsOnly(255);
    assertThat(run(kernel.set("seed", 0x80000000L))).containsOnly(128);
  }

  @Test
  void eachDispatchKeepsTheValuesThatStoodWhenItWasRecorded() {
    Kernel kernel =
        GPU.kernel(
            "1",
            """
            layout(binding = 0) uniform Large { vec4 filler[1000]; int value; };
            layout(binding = 1) uniform Small { int index; };
            layout(binding = 2) buffer Seen { int seen[]; };
            void main() { seen[index] = value; }
            """);
    Buffer<?> seen = kernel.newBuffer("seen", 2000);
    kernel.bind("seen", seen);
    for (int i = 0; i < 2000; i++) {
      kernel.set("index", i).set("value", 3 * i).dispatchThreads(1);
    }
    assertThat(seen.readInts()).isEqualTo(IntStream.range(0, 2000).map(i -> 3 * i).toArray());
  }

  @Test
  void constantsThatAreReadButUnsetAreZeroWithOneWarning() {
    Kernel kernel = computing("scene.weights[1], push.count, scene.scale, 1").set("scene.scale", 2);
    run(kernel);
    assertThat(run(kernel)).containsExactly(0, 0, 2, 1);
    assertThat(GPU.takeWarnings())
        .singleElement()
        .satisfies(
            warning -> {
              assertThat(warning.id()).isEqualTo(ErrorId.UNSET_CONSTANT);
              assertThat(warning.message())
                  .contains("'weights'", "'count'")
                  .doesNotContain("scale", "view");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          scene.weights[0] + scene.weights[1]    | weights[0]      | 'weights[1]'
          scene.weights[gl_WorkGroupID.x]        | weights[1]      | 'weights[0]'
          scene.lights[1].colour.x               | lights[1].range | 'lights[1].colour'
          scene.lights[gl_WorkGroupID.x].range   | lights[1].range | 'lights[0].range'
          """)
  void theUnsetPartsOfAnArrayAreNamed(String expression, String set, String unset) {
    run(computing(expression).set(set, 1));
    assertThat(GPU.takeWarnings())
        .singleElement()
        .asString()
        .contains("reads " + unset + ", which");
  }

  @Test
  void elementsThatAreNotReadNeedNoValue() {
    Kernel kernel = computing("scene.weights[2], scene.lights[1].range, 0, 0");
    assertThat(run(kernel.set("weights[2]", 3).set("lights[1].range", 4)))
        .containsExactly(3, 4, 0, 0);
    assertThat(GPU.takeWarnings()).isEmpty();
  }

  @Test
  void specialisationConstantsChooseValuesAndTheGroupSize() {
    Kernel kernel =
        GPU.kernel(
            "1, local_size_x_id = 0",
            """
            layout(constant_id = 1) const float GAIN = 2.0;
            layout(constant_id = 2) const bool NEGATE = false;
            layout(binding = 0) buffer Values { float values[]; };
            shared float tile[gl_WorkGroupSize.x * 2];
            void main() {
              tile[gl_LocalInvocationIndex] = gl_WorkGroupSize.x * GAIN;
              values[gl_GlobalInvocationID.x] = (NEGATE ? -1 : 1) * tile[gl_LocalInvocationIndex];
            }
            """);
    Buffer<?> values = kernel.newBuffer("values", 5);
    kernel.bind("values", values).dispatchThreads(3);
    assertThat(values.readFloats()).containsExactly(2, 2, 2, 0, 0);
    kernel.set("local_size_x", 4).set("GAIN", 1.5).set("NEGATE", true).dispatchThreads(3);
    assertThat(kernel.groupSize()).isEqualTo(new Size(4, 1, 1));
    assertThat(values.readFloats()).containsExactly(-6, -6, -6, -6, 0);
    assertThat(GPU.takeWarnings()).isEmpty();
    assertFails(
        ErrorId.DEVICE_LIMIT, () -> kernel.set("local_size_x", 0).dispatchThreads(1), "0x1x1");
    assertFails(
        ErrorId.DEVICE_LIMIT,
        () -> kernel.set("local_size_x", 100_000).dispatchThreads(1),
        "100000x1x1");
  }

  @Test
  void aValueSetOnTheShaderHoldsForAllKernelsAndOneSetOnAKernelForItAlone() {
    Shader shader =
        GPU.get()
            .load(
                ShaderSource.text(
                    "two.acompute",
                    """
                    #kernel Add
                    #kernel AddTwice
                    layout(binding = 0) buffer Total { int total; };
                    layout(push_constant) uniform Push { int amount; };
                    [numthreads(1, 1, 1)]
                    void Add() { total += amount; }
                    [numthreads(1, 1, 1)]
                    void AddTwice() { total += 2 * amount; }
                    """));
    Buffer<Integer> total = GPU.get().newBuffer(new int[1]);
    shader.bind("total", total).set("amount", 1);
    shader.kernel("Add").set("amount", 100).dispatchThreads(1);
    shader.kernel("AddTwice").dispatchThreads(1);
    assertThat(total.read()).containsExactly(102);
    assertFails(ErrorId.AMBIGUOUS_NAME, shader::kernel, "'Add', 'AddTwice'");
    assertFails(ErrorId.UNKNOWN_NAME, () -> shader.kernel("addTwise"), "did you mean 'AddTwice'");
    assertFails(ErrorId.UNKNOWN_NAME, () -> shader.set("amout", 1), "did you mean 'amount'");
  }

  @Test
  void wrongNamesAreRefusedWithTheRightOne() {
    Kernel kernel = computing("0");
    assertFails(
        ErrorId.UNKNOWN_NAME,
        () -> kernel.set("wieghts", 1),
        "kernel 'main'",
        "did you mean 'weights'");
    assertFails(
        ErrorId.UNKNOWN_NAME, () -> kernel.set("lights[0].color", 1), "did you mean 'colour'");
    assertFails(ErrorId.UNKNOWN_NAME, () -> kernel.bind("reslut", result), "did you mean 'result'");
    assertFails(
        ErrorId.AMBIGUOUS_NAME, () -> kernel.set("scale", 1), "'scene.scale'", "'push.scale'");
    assertFails(ErrorId.OUT_OF_RANGE, () -> kernel.set("weights[3]", 1));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("result", 1), "bind");
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.bind("seed", result), "constant");
  }

  @Test
  void wrongValuesAreRefusedAndChangeNothing() {
    Kernel kernel =
        computing("push.size, push.count, 0").set("size", new int[] {1, 2}).set("count", 3);
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("count", 1.5), "'count'", "1.5");
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("count", 1L << 31));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("count", "7"), "String");
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("seed", -1L));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("push.scale", 1e39));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("push.scale", true));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("size", new float[] {8, 0.5f}));
    assertFails(ErrorId.WRONG_TYPE, () -> kernel.set("turn", new Matrix4f()), "mat3");
    assertFails(ErrorId.WRONG_LENGTH, () -> kernel.set("size", 1), "takes 2 values, not 1");
    assertFails(
        ErrorId.WRONG_LENGTH, () -> kernel.set("size", new int[3]), "takes 2 values, not 3");
    assertThat(run(kernel)).containsExactly(1, 2, 3, 0);
  }

  @Test
  void aShaderSuggestsANameThatOnlyALaterKernelHas() {
    String text =
        """
        #[versions]
        plain = "";
        blurred = "#define BLUR";
        #[compute]
        #version 450
        VERSION_DEFINES
        #ifdef BLUR
        layout(push_constant) uniform Params { float radius; };
        layout(binding = 0) buffer Weights { float weights[]; };
        #endif
        void main() {}
        """;
    Shader shader = GPU.get().load(ShaderSource.text("versions.glsl", text));
    Buffer<Float> weights = GPU.get().newBuffer(new float[1]);
    assertFails(ErrorId.UNKNOWN_NAME, () -> shader.set("radus", 1), "did you mean 'radius'");
    assertFails(
        ErrorId.UNKNOWN_NAME, () -> shader.bind("wieghts", weights), "did you mean 'weights'");
  }
}
