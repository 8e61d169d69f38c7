package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.Raster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example of each effect, at a small size. */
class GalleryTest extends CommandTest {
  static final Map<String, String> SMALL =
      Map.of(
          "particles", "count=1000",
          "boids", "count=300 samples=96,54",
          "post", "glow-radius=10 blur-radius=2",
          "culling", "count=3000 samples=96,54",
          "terrain",
              "canvas=96,54 map=65,65 spacing=16 cells=16 eye=512,780,1100 look-at=512,400,0",
          "water", "grid=64,64 drops=4",
          "voxels", "cells=32,20,32 vertex-room=6000 index-room=36000 samples=96,54",
          "rays", "triangles=1000",
          "probes", "rays=16");

  static String small(String name) {
    return (" size=96,54 " + SMALL.get(name)).replace(" ", " --set ");
  }

  static Stream<String> names() {
    return SMALL.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("names")
  void itsPictureHasDetailAndRepeatsToTheByte(String name) throws IOException {
    String command =
        "run ^/%1$s/%1$s.heddle.yaml --frames 3%2$s --out picture=~/".formatted(name, small(name));
    for (String file : List.of("first.png", "second.png")) {
      Result result = heddle(command + file);
      result.ok();
      assertThat(result.err()).doesNotContain("warning");
    }
    assertThat(folder.resolve("second.png")).hasSameBinaryContentAs(folder.resolve("first.png"));

    // A backdrop alone has many colours too, but no edges.
    Raster picture = ImageIO.read(folder.resolve("first.png").toFile()).getRaster();
    int[] green = picture.getSamples(0, 0, 96, 54, 1, (int[]) null);
    assertThat(IntStream.of(green).distinct().count()).as("shades").isGreaterThan(64);
    assertThat(
            IntStream.range(1, green.length)
                .filter(i -> i % 96 > 0 && Math.abs(green[i] - green[i - 1]) > 12)
                .count())
        .as("edges")
        .isGreaterThan(50);
  }

  @Test
  void theSmallExamplesAreCleanInDebugMode() {
    for (String example :
        List.of(
            "silk.glsl --new picture=60x35",
            "Heart.compute --new Result=60x35",
            "scale.glsl --in values=^/values.json --set factor=2",
            "orbit.acompute --kernel Step --set dt=0.01 --in bodies=^/planets.csv",
            "ripples/ripples.heddle.yaml --new height=60x35")) {
      assertThat(heddle("run ^/" + example + " --debug").err())
          .as(example)
          .endsWith("no findings\n");
    }
  }
}
