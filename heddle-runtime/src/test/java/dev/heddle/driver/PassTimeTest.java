package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.Graph;
import dev.heddle.GraphTexture;
import dev.heddle.Profiler;
import dev.heddle.TestGpu;
import dev.heddle.TextureSpec;
import dev.heddle.Timing;
import dev.heddle.compiler.ShaderSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A pass's time covers its work, also in a frame that draws. */
class PassTimeTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final int TURNS = 50_000;

  private static final String CHAIN =
      """
      #version 450
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer Values { float values[]; };
      void main() {
        float x = values[gl_GlobalInvocationID.x];
        for (int i = 0; i < %d; i++) x = sin(sin(sin(sin(x)))) + 1;
        values[gl_GlobalInvocationID.x] = x;
      }
      """
          .formatted(TURNS);

  private static final String DOT =
      """
      #[vertex]
      #version 450
      void main() { gl_Position = vec4(0, 0, 0, 1); }
      #[fragment]
      #version 450
      layout(location = 0) out vec4 colour;
      void main() { colour = vec4(1); }
      """;

  /** The bound is one that no processor can beat, so a busy machine cannot fail it. */
  @Test
  void fourDependentSinesTakeMoreThanFourNanoseconds() {
    try (Graph graph = GPU.get().newGraph();
        Profiler profiler = GPU.get().profile()) {
      GraphTexture picture =
          graph.texture("picture", TextureSpec.of2d(4, 4, Format.RGBA8)).output();
      graph
          .dispatch("chain", ShaderSource.text("chain.comp", CHAIN))
          .bind("values", GPU.get().newBuffer(new float[64]))
          .threads(64);
      graph.draw("dot", ShaderSource.text("dot.glsl", DOT)).target("colour", picture).vertices(3);
      for (int frame = 0; frame < 3; frame++) {
        graph.run();
      }
      GPU.get().finish();

      assertThat(profiler.take())
          .filteredOn(timing -> timing.name().equals("chain"))
          .hasSize(3)
          .extracting(Timing::nanos)
          .allMatch(nanos -> nanos > 4L * TURNS);
    }
  }
}
