package dev.heddle.driver;

import static dev.heddle.TestGpu.assertFails;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.GpuOptions;
import dev.heddle.Graph;
import dev.heddle.GraphTexture;
import dev.heddle.Kernel;
import dev.heddle.TestGpu;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.ShaderSource;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops give each thread its own values, and one that a driver cuts short gives no result. */
class LoopTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final String BUFFERS =
      """
      layout(binding = 0) readonly buffer Steps { uint steps[]; };
      layout(binding = 1) buffer Found { uint found[]; };
      """;

  private static final String COUNT_ODD =
      "uint odd = 0u; for (uint i = 0u; i < steps[0]; i++) odd += i & 1u;";

  private static Buffer<?> start(Kernel kernel, int threads, int... steps) {
    Buffer<?> found = kernel.newBuffer("found", threads);
    kernel.bind("steps", kernel.newBuffer("steps", steps)).bind("found", found);
    kernel.dispatchThreads(threads);
    return found;
  }

  /** Covers a row of eight texels. Both stages may use the buffer {@code steps}. */
  private static float[] draw(TestGpu gpu, String vertex, String fragment, int... steps) {
    String text =
        """
        #[vertex]
        #version 450
        layout(binding = 0) readonly buffer Steps { uint steps[]; };
        layout(location = 0) flat out uint passed;
        void main() {
          %s
          gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
        }
        #[fragment]
        #version 450
        layout(binding = 0) readonly buffer Steps { uint steps[]; };
        layout(location = 0) flat in uint passed;
        layout(location = 0) out float colour;
        void main() { %s }
        """
            .formatted(vertex, fragment);
    try (Graph graph = gpu.get().newGraph()) {
      GraphTexture row = graph.texture("row", TextureSpec.of2d(8, 1, Format.R32F)).output();
      graph
          .draw("cover", ShaderSource.text("cover.glsl", text))
          .bind("steps", gpu.get().newBuffer(steps))
          .target("colour", row)
          .vertices(3);
      graph.run();
      return row.get().readFloats();
    }
  }

  /** Runs some checks on a new device, and expects them to fail only if its driver cuts loops. */
  private static void onOwnDevice(boolean isDebugged, Consumer<TestGpu> checks) {
    try (TestGpu gpu = new TestGpu(isDebugged ? GpuOptions::debug : options -> options)) {
      if (gpu.get().device().driver().matches("llvmpipe Mesa 2[0-4]\\..*")) {
        assertFails(ErrorId.LOOP_LIMIT, () -> checks.accept(gpu), "65,535 turns", "Mesa 25");
        assertFails(ErrorId.LOOP_LIMIT, gpu.get()::finish);
      } else {
        checks.accept(gpu);
      }
    }
  }

  @Test
  void aValueThatLeavesALoopIsThatOfTheThreadsOwnLastTurn() {
    Kernel kernel =
        GPU.kernel(
            "8",
            BUFFERS
                + """
                void main() {
                  uint step, k = 0u;
                  do { step = steps[k++]; } while (step <= 10u * gl_GlobalInvocationID.x);
                  found[gl_GlobalInvocationID.x] = step;
                }
                """);

    assertThat(start(kernel, 8, 5, 15, 25, 35, 45, 55, 65, 75).readInts())
        .containsExactly(5, 15, 25, 35, 45, 55, 65, 75);
  }

  @Test
  void aSearchInAGroupOfOneLeavesLaterLoopsTheirTurns() {
    Kernel kernel =
        GPU.kernel(
            "1",
            BUFFERS
                + """
                void main() {
                  uint k = 0u, sum = 0u;
                  while (steps[k] != 9u) k++;
                  for (uint i = 0u; i <= k; i++) sum += steps[i];
                  found[0] = sum;
                }
                """);

    assertThat(start(kernel, 1, 1, 2, 3, 9, 100).readInts()).containsExactly(15);
  }

  @Test
  void bothStagesOfADrawKeepEachThreadsValues() {
    String search = "uint step, k = 0u; do { step = steps[k++]; } while (step <= %s);";

    assertThat(
            draw(
                GPU,
                search.formatted("10u * uint(gl_VertexIndex)") + "passed = step;",
                search.formatted("10u * uint(gl_FragCoord.x)")
                    + "if (step == 25u) discard; colour = float(100u * passed + step);",
                IntStream.range(0, 8).map(i -> 10 * i + 5).toArray()))
        .containsExactly(505, 515, 0, 535, 545, 555, 565, 575);
  }

  @Test
  void aDerivativeAfterALoopHasItsNeighbours() {
    assertThat(
            draw(
                GPU,
                "passed = steps[0];",
                "float y = 0; for (uint i = 0u; i < passed; i++) y += gl_FragCoord.y; colour = dFdy(y);",
                3))
        .containsOnly(3);
  }

  @Test
  void aDerivativeOfATableHasItsNeighbours() {
    String table = IntStream.range(0, 128).mapToObj(i -> 3 * i + ".0").collect(joining(","));
    String fragment = "const float T[128] = {%s}; colour = dFdy(T[int(gl_FragCoord.y) + passed]);";

    assertThat(draw(GPU, "passed = steps[0];", fragment.formatted(table), 5)).containsOnly(3);
  }

  @Test
  void aFragmentThatIsDiscardedLeavesASearch() {
    String fragment =
        "if (gl_FragCoord.x < 2) discard; uint k = 0u; while (steps[k] != passed) k++; colour = k;";

    assertThat(draw(GPU, "passed = 9u;", fragment, 1, 2, 3, 9))
        .containsExactly(0, 0, 3, 3, 3, 3, 3, 3);
  }

  @Test
  void aLoopThatIsUnrolledTakesNoTurns() {
    Kernel kernel =
        GPU.kernel(
            "1",
            "#extension GL_EXT_control_flow_attributes : require\n"
                + BUFFERS
                + """
                void main() {
                  uint sum = 0u;
                  for (uint i = 0u; i < steps[0]; i++) [[unroll]] for (uint k = 0u; k < 64u; k++) sum += k;
                  found[0] = sum;
                }
                """);

    assertThat(start(kernel, 1, 2000).readInts()).containsExactly(2000 * 63 * 32);
  }

  @Test
  void sixtyThousandTurnsRunOnEveryDriver() {
    Kernel kernel = GPU.kernel("1", BUFFERS + "void main() {" + COUNT_ODD + "found[0] = odd; }");

    assertThat(start(kernel, 1, 60_000).readInts()).containsExactly(30_000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongLoopGivesItsResultOrNone(boolean isDebugged) {
    String main =
        "void main() {" + COUNT_ODD + "found[0] = odd; if (odd > 1u) return; found[0] = 1u; }";
    onOwnDevice(
        isDebugged,
        gpu ->
            assertThat(start(gpu.kernel("1", BUFFERS + main), 1, 200_000).readInts())
                .containsExactly(100_000));
  }

  @Test
  void aLongLoopGivesNoWrongResultToAnAsynchronousRead() {
    String main = "void main() {" + COUNT_ODD + "found[0] = odd; }";
    onOwnDevice(
        false,
        gpu -> {
          try {
            Buffer<?> found = start(gpu.kernel("1", BUFFERS + main), 1, 200_000);
            assertThat(found.as(Integer.class).readAsync().join()).containsExactly(100_000);
          } catch (CompletionException e) {
            throw (HeddleException) e.getCause();
          }
        });
  }

  @Test
  void aLongLoopDiscardsNoFragmentByMistake() {
    String fragment = COUNT_ODD + "if (odd != passed) discard; colour = 1;";
    onOwnDevice(
        false,
        gpu -> assertThat(draw(gpu, "passed = 100000u;", fragment, 200_000)).containsOnly(1));
  }
}
