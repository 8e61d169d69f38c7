package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Kernel;
import dev.heddle.TestGpu;
import dev.heddle.TextureSpec;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that go different ways all finish their work. */
class DivergenceTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final String HEAD =
      """
      #extension GL_KHR_shader_subgroup_basic : require
      layout(binding = 0) buffer O { uint o[]; };
      """;

  private static int[] run(Kernel kernel, int threads) {
    Buffer<?> o = kernel.newBuffer("o", threads);
    kernel.bind("o", o).dispatchThreads(threads);
    return o.readInts();
  }

  @ParameterizedTest
  @ValueSource(strings = {"subgroupBarrier", "memoryBarrierBuffer", "groupMemoryBarrier"})
  void aBarrierThatIsNotTheGroupsLetsSubgroupsEndAtDifferentTimes(String barrier) {
    String main =
        "void main() { uint x = gl_GlobalInvocationID.x; for (uint i = x / gl_SubgroupSize; i < 20; i++) { o[x] += 1u; %s(); } }";
    int width = GPU.get().device().subgroupSize();

    assertThat(run(GPU.kernel(HEAD + main.formatted(barrier)), 64))
        .containsExactly(IntStream.range(0, 64).map(x -> 20 - x / width).toArray());
  }

  @Test
  void anArrayOfImagesIsIndexedAfterTheFirstThreadHasReturned() {
    Kernel kernel =
        GPU.kernel(
            "8",
            HEAD
                + """
                layout(binding = 1, r32ui) uniform uimage3D volumes[2];
                layout(push_constant) uniform Push { int count; };
                void main() {
                  int x = int(gl_GlobalInvocationID.x);
                  if (x == 0) return;
                  for (int k = 0; k < count; k++) imageStore(volumes[k], ivec3(x, 0, k), uvec4(1 + 9 * k));
                  for (int k = 0; k < count; k++) o[x] += 100 * imageSize(volumes[k]).z;
                  o[x] += imageLoad(volumes[0], ivec3(x, 0, 0)).x + imageLoad(volumes[1], ivec3(x, 0, 1)).x;
                }
                """);
    for (int k = 0; k < 2; k++) {
      kernel.bind(
          "volumes[" + k + "]", GPU.get().newTexture(TextureSpec.of3d(8, 1, k + 1, Format.R32UI)));
    }

    assertThat(run(kernel.set("count", 2), 8))
        .containsExactly(0, 311, 311, 311, 311, 311, 311, 311);
  }
}
