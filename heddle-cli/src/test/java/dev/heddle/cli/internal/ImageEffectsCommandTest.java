package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

/** The effects on pictures as a pipeline file uses them. */
class ImageEffectsCommandTest extends PipelineCommandTest {
  @Test
  void aBlurTakesAnInputAnOutputAndARadius() {
    file("dot.json", "[[0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0]]");
    String yaml =
        """
        resources:
          dot: {from: dot.json, format: r32f}
          picture: {texture: dot, format: r8}
        passes:
          - name: soften
            use: gaussian-blur
            bind: {input: dot, output: picture}
            set: {radius: 4}
        outputs: [picture]
        """;
    double[] expected = {
      0, 0.1105, 0.2651, 0.4953, 0.7207, 0.8167, 0.7207, 0.4953, 0.2651, 0.1105, 0
    };
    assertThat(heddle("run", yaml, "--out picture=-").numbers())
        .containsExactly(expected, within(1.0 / 255));
  }

  @Test
  void ripplesStepThroughAHistory() {
    file("drops.json", "[0.5, 0.5, 0.5, 1]");
    String yaml =
        """
        resources:
          height: {texture: 3x1, format: r16f, history: 2}
          drops: {from: drops.json, type: float}
        passes:
          - use: ripples
            bind: {next: height, current: height@1, previous: height@2, drops: drops}
            set: {speed: 0.5, damping: 1}
        outputs: [height]
        """;
    assertThat(heddle("run", yaml, "--frames 2 --out height=-").numbers())
        .containsExactly(new double[] {-0.25, -2.5, -0.25}, within(2e-3));
  }

  @Test
  void aPatchLiesAtItsOffset() {
    file("ramp.json", "[[0, 10, 20, 30]]");
    String yaml =
        """
        resources:
          ramp: {from: ramp.json, format: r32f}
          height: {texture: 3x1, format: r32f}
        passes:
          - use: height-map
            bind: {coarse: ramp, height: height}
            set: {offset: [-2, 5], coarse-origin: [-4, 0], coarse-spacing: 2, amplitude: 0}
        outputs: [height]
        """;
    assertThat(heddle("run", yaml, "--out height=-").numbers())
        .containsExactly(new double[] {10, 15, 20}, within(1e-4));
  }
}
