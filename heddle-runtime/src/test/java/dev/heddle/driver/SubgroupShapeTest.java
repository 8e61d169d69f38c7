package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Kernel;
import dev.heddle.TestGpu;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Subgroups take a group's threads in the order of their local index, whatever its shape. */
class SubgroupShapeTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  @ParameterizedTest
  @CsvSource({"2, 2, 1", "4, 4, 2", "3, 4, 1", "12, 1, 1", "1, 2, 6"})
  void quadsAndCountsFollowTheLocalIndexAndIdsKeepTheirValues(int x, int y, int z) {
    Kernel kernel =
        GPU.kernel(
            "%d, local_size_y = %d, local_size_z = %d".formatted(x, y, z),
            """
            #extension GL_KHR_shader_subgroup_quad : require
            #extension GL_KHR_shader_subgroup_arithmetic : require
            layout(binding = 0) buffer O { uvec4 o[]; };
            void main() {
              uvec3 size = gl_WorkGroupSize, local = gl_LocalInvocationID, id = gl_GlobalInvocationID;
              uint index = local.x + size.x * (local.y + size.y * local.z);
              o[gl_WorkGroupID.y * size.x * size.y * size.z + gl_LocalInvocationIndex] = uvec4(
                  subgroupQuadSwapVertical(index),
                  subgroupAdd(1u),
                  100u * gl_NumSubgroups + gl_SubgroupID,
                  id.x + 100u * id.y + 10000u * id.z);
            }
            """);
    int threads = x * y * z;
    Buffer<?> o = kernel.newBuffer("o", 2 * threads);
    kernel.bind("o", o).dispatchGroups(1, 2, 1);

    int width = GPU.get().device().subgroupSize();
    assertThat(o.readInts())
        .containsExactly(
            IntStream.range(0, 2 * threads)
                .flatMap(
                    n -> {
                      int i = n % threads;
                      return IntStream.of(
                          i ^ 2,
                          Math.min(width, threads - i / width * width),
                          100 * ((threads + width - 1) / width) + i / width,
                          i % x + 100 * (i / x % y + n / threads * y) + 10_000 * (i / (x * y)));
                    })
                .toArray());
  }
}
