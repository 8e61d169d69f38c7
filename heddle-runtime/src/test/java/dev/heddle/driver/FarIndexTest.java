package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Kernel;
import dev.heddle.TestGpu;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An index that is out of range reads zero and writes nothing, however far out it is. */
class FarIndexTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  @BeforeEach
  void needsRobustAccess() {
    assumeTrue(
        GPU.get().device().features().containsAll(Set.of("robust-buffers", "robust-textures")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 28, 1 << 30, 1 << 31, -1, 357_913_942})
  void anIndexNeverWrapsOntoElementsOrOntoTheFieldsBeforeThem(int far) {
    Kernel kernel =
        GPU.kernel(
            "1",
            """
            struct Triple { uint a, b, c; };
            layout(binding = 0) buffer Words { uint first; uint words[]; };
            layout(binding = 1) buffer Triples { Triple triples[]; };
            layout(binding = 2) buffer Seen { uint seen[]; };
            layout(push_constant) uniform Push { uint far; };
            void overwrite(uint i) { words[i] = 99u; triples[i].b = 99u; atomicAdd(triples[i].c, 50u); }
            void main() {
              uint i = gl_GlobalInvocationID.x;
              i += far;
              seen[0] = words[i] + triples[int(i)].a + words[1073741825];
              overwrite(i);
              seen[1] = first + words[0] + words[1];
            }
            """);
    Buffer<?> words = kernel.newBuffer("words", new int[] {2, 3});
    words.writeField("first", 1);
    Buffer<?> triples = kernel.newBuffer("triples", new int[] {4, 5, 6, 7, 8, 9});
    Buffer<?> seen = kernel.newBuffer("seen", 2);
    kernel.bind("words", words).bind("triples", triples).bind("seen", seen).set("far", far);
    kernel.dispatchThreads(1);

    assertThat(seen.readInts()).containsExactly(0, 6);
    assertThat(triples.readInts()).containsExactly(4, 5, 6, 7, 8, 9);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThreadsIdDoesNotWrapInAVeryLargeDispatch(boolean isIndirect) {
    Kernel kernel =
        GPU.kernel(
            """
            struct Page { uint count; uint rest[16383]; };
            layout(binding = 0) buffer Pages { Page pages[]; };
            void count(uvec3 id) { atomicAdd(pages[id.x].count, 1u); }
            void main() { count(gl_GlobalInvocationID); }
            """);
    Buffer<?> pages = kernel.newBuffer("pages", 1);
    kernel.bind("pages", pages).dispatchThreads(64);
    if (isIndirect) {
      kernel.dispatchIndirect(GPU.get().newBuffer(new int[] {1025, 1, 1}));
    } else {
      kernel.dispatchGroups(1025, 1, 1);
    }
    kernel.dispatchThreads(1 << 16);

    assertThat(pages.readInts()[0]).isEqualTo(3);
  }

  @Test
  void aTextureOfOneSliceOrLayerHasNoOthers() {
    Kernel kernel =
        GPU.kernel(
            "1",
            """
            layout(binding = 0, r32f) uniform image3D volume;
            layout(binding = 1, r32ui) uniform uimage2DArray layers;
            void main() {
              imageStore(volume, ivec3(0), vec4(1));
              imageStore(volume, ivec3(1, 0, 0), imageLoad(volume, ivec3(0, 0, 1)) + 2);
              imageStore(volume, ivec3(0, 0, 1), vec4(9));
              imageAtomicAdd(layers, ivec3(0), 4u);
              imageAtomicAdd(layers, ivec3(0, 0, -1), 9u);
            }
            """);
    Texture volume = GPU.get().newTexture(TextureSpec.of3d(2, 1, 1, Format.R32F));
    Texture layers = GPU.get().newTexture(TextureSpec.ofArray(1, 1, 1, Format.R32UI));
    kernel.bind("volume", volume).bind("layers", layers).dispatchThreads(1);

    assertThat(volume.readFloats()).containsExactly(1, 2);
    assertThat(layers.readInts()).containsExactly(4);
  }
}
