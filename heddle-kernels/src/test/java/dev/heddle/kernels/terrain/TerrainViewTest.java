package dev.heddle.kernels.terrain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Format;
import dev.heddle.Graph;
import dev.heddle.GraphTexture;
import dev.heddle.Sampler;
import dev.heddle.Texture;
import dev.heddle.compiler.ErrorId;
import dev.heddle.kernels.image.ImageTest;
import dev.heddle.kernels.image.Texels;
import dev.heddle.kernels.internal.terrain.TerrainDraw;
import dev.heddle.kernels.internal.terrain.TerrainLight;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Light and drawing, on ground that is simple enough to work out by geometry. */
class TerrainViewTest extends ImageTest {
  private static final TerrainDraw DRAW = new TerrainDraw();

  private final Texture target = blank(33, 21, Format.RGBA16F);
  private final Texture depth = blank(33, 21, Format.DEPTH32F);

  private static Texture upright(int side) {
    return painted(side, side, Format.RGBA16F, (x, y, channel) -> channel % 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9})
  void aPlainSeesAllOfTheSkyAndTheSunOnlyByDay(int side) {
    Texture plain = blank(side, side, Format.R32F);
    Texture light = blank(side, side, Format.RG32F);
    for (int rise = -1; rise <= 1; rise++) {
      double sun = rise < 0 ? 0 : 1;
      apply(new TerrainLight(), "height", plain, "light", light, "sun", List.of(0, rise, 0));
      assertHolds(light, 1e-3, (x, y, channel) -> channel == 0 ? sun : 1);
    }
  }

  @Test
  void aCliffCastsAShadowAsLongAsTheSunIsLow() {
    Texture cliff = painted(64, 64, Format.R32F, (x, y, channel) -> x >= 40 ? 20 : 0);
    Texture light = blank(64, 64, Format.RG32F);
    apply(
        new TerrainLight(),
        "height",
        cliff,
        "light",
        light,
        "sun",
        List.of(2, 1, 0),
        "spacing",
        2,
        "softness",
        0.05);
    Texels found = Texels.of(light);
    for (int x = 0; x < 64; x++) {
      if (Math.abs(x - 20) > 2) {
        assertThat(found.at(x, 32, 0)).as("x = %d", x).isEqualTo(x > 20 && x < 40 ? 0 : 1);
      }
    }
    assertThat(found.at(39, 32, 1)).isCloseTo(0.5, within(0.05));
    assertThat(found.at(50, 32, 1)).isCloseTo(1, within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoPatchesOfASlopeMeetEveryRayWhereGeometrySays(boolean isReversed) {
    for (int patch = 0; patch < 2; patch++) {
      int first = 8 * patch - 8;
      Texture slope = painted(9, 9, Format.R32F, (x, y, channel) -> 2.5 * (first + x) + y - 4);
      apply(
          DRAW,
          "height",
          slope,
          "normals",
          upright(9),
          "target",
          target,
          "depth",
          depth,
          "over",
          patch == 1,
          "offset",
          List.of(first, -4),
          "spacing",
          10,
          "eye",
          List.of(0, 40, 0),
          "look-at",
          List.of(0, 0, 0),
          "fov",
          60,
          "depth-test",
          isReversed ? "greater" : "less",
          "near",
          isReversed ? 100 : 10,
          "far",
          isReversed ? 10 : 100);
    }
    assertHolds(
        depth,
        1e-3,
        (x, y, channel) -> {
          double pixel = Math.tan(Math.PI / 6) / 10.5;
          double range = 40 / (1 + 0.25 * (x - 16) * pixel + 0.1 * (y - 10) * pixel);
          double forward = (1 - 10 / range) / 0.9;
          return isReversed ? 1 - forward : forward;
        });
  }

  @Test
  void aSamplerThatRepeatsBringsNoGroundFromTheOtherSide() {
    Texture cliff = painted(8, 8, Format.R16F, (x, y, channel) -> x == 0 ? 20 : 0);
    Texture clamped = blank(8, 8, Format.RG32F);
    Texture repeated = blank(8, 8, Format.RG32F);
    apply(new TerrainLight(), "height", cliff, "light", clamped);
    try (Graph graph = gpu.newGraph()) {
      GraphTexture height = graph.external("height", cliff).withSampler(Sampler.LINEAR_REPEAT);
      give(graph.use("light", new TerrainLight()), "height", height, "light", repeated);
      graph.run();
    }
    assertHolds(repeated, 1e-3, Texels.of(clamped));
  }

  @Test
  void groundInShadowIsDarkerAndTheSkyIsBehindIt() {
    List<Texels> pictures = new ArrayList<>();
    for (double sun : new double[] {1, 0}) {
      Texture light = painted(1, 1, Format.RG16F, (x, y, channel) -> channel == 0 ? sun : 1);
      apply(
          DRAW,
          "height",
          blank(2, 2, Format.R32F),
          "normals",
          upright(2),
          "light",
          light,
          "target",
          target,
          "depth",
          depth,
          "spacing",
          100,
          "eye",
          List.of(50, 5, 0),
          "look-at",
          List.of(50, 5, 100));
      pictures.add(Texels.of(target));
    }
    assertThat(pictures.get(1).at(16, 20, 1))
        .isPositive()
        .isLessThan(pictures.get(0).at(16, 20, 1) / 2);
    assertThat(pictures.get(1).at(16, 0, 2))
        .isEqualTo(pictures.get(0).at(16, 0, 2))
        .isGreaterThan(pictures.get(1).at(16, 0, 0));
    assertThat(Texels.of(depth).at(16, 0, 0)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9})
  void aCameraAndASunWithNoDirectionGiveNoNan(int side) {
    List<Integer> eye = List.of(4, 1, 4);
    apply(
        DRAW,
        "height",
        blank(side, side, Format.R32F),
        "normals",
        blank(side, side, Format.RGBA16F),
        "target",
        target,
        "eye",
        eye,
        "look-at",
        eye,
        "sun",
        List.of(0, 0, 0),
        "mist",
        1000,
        "mist-level",
        1e6);
    assertHolds(target, 50, (x, y, channel) -> 50);
  }

  @Test
  void refusesWhatCannotBeDrawn() {
    Texture height = blank(2, 2, Format.R32F);
    Texture normals = upright(2);
    Map.of("fov", 0, "cells", 0, "near", 0, "haze", -1)
        .forEach(
            (name, value) ->
                assertBlames(
                    name,
                    ErrorId.OUT_OF_RANGE,
                    DRAW,
                    "height",
                    height,
                    "normals",
                    normals,
                    "target",
                    target,
                    name,
                    value));
    assertBlames(
        "depth",
        ErrorId.UNBOUND_RESOURCE,
        DRAW,
        "height",
        height,
        "normals",
        normals,
        "target",
        target,
        "over",
        true);
    assertBlames(
        "light",
        ErrorId.WRONG_FORMAT,
        new TerrainLight(),
        "height",
        height,
        "light",
        blank(2, 2, Format.R8));
  }
}
