package dev.heddle.kernels.terrain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.Graph;
import dev.heddle.Pass;
import dev.heddle.Texture;
import dev.heddle.compiler.ErrorId;
import dev.heddle.kernels.HostFractal;
import dev.heddle.kernels.image.ImageTest;
import dev.heddle.kernels.image.Texels;
import dev.heddle.kernels.internal.terrain.HeightMap;
import dev.heddle.kernels.internal.terrain.NormalMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Heights against the noise in doubles, and normals against its differences. */
class HeightMapTest extends ImageTest {
  private static final HeightMap LAND = new HeightMap();

  private static double normal(double slopeX, double slopeZ, int channel) {
    double[] direction = {-slopeX, 1, -slopeZ};
    return channel == 3 ? 1 : direction[channel] / Math.sqrt(slopeX * slopeX + 1 + slopeZ * slopeZ);
  }

  private static double normal(DoubleBinaryOperator ground, double x, double z, int channel) {
    double step = 1e-7;
    double here = ground.applyAsDouble(x, z);
    return normal(
        (ground.applyAsDouble(x + step, z) - here) / step,
        (ground.applyAsDouble(x, z + step) - here) / step,
        channel);
  }

  @ParameterizedTest
  @CsvSource({"gradient, 1, 1, 1", "gradient, 35, 37, 6", "ridged, 9, 17, 3", "value, 33, 9, 4"})
  void heightsAndNormalsAgreeWithTheHost(String noise, int width, int depth, int octaves) {
    Texture height = blank(width, depth, Format.R32F);
    Texture normals = blank(width, depth, Format.RGBA32F);
    apply(
        LAND,
        "height",
        height,
        "normals",
        normals,
        "noise",
        noise,
        "seed",
        4_000_000_000L,
        "octaves",
        octaves,
        "offset",
        List.of(-20, -5),
        "spacing",
        0.5,
        "wavelength",
        7.3,
        "amplitude",
        3,
        "lacunarity",
        1.9,
        "gain",
        0.45);
    HostFractal fractal = new HostFractal(noise, (int) 4_000_000_000L, octaves, 1.9, 0.45);
    DoubleBinaryOperator ground = (x, z) -> 3 * fractal.at(x / 7.3, z / 7.3);
    assertHolds(
        height, 2e-3, (x, y, channel) -> ground.applyAsDouble((x - 20) / 2.0, (y - 5) / 2.0));
    assertHolds(
        normals, 3e-3, (x, y, channel) -> normal(ground, (x - 20) / 2.0, (y - 5) / 2.0, channel));
  }

  @Test
  void detailLiesOverACoarseMapWhereItsMaskAllows() {
    // The spline gives polynomials of the second degree exactly.
    Texture coarse =
        painted(
            12,
            12,
            Format.RG32F,
            (x, y, channel) -> channel == 0 ? 0.1 * x * x - 0.2 * x * y : y / 11.0);
    Texture height = blank(21, 19, Format.R32F);
    Texture normals = blank(21, 19, Format.RGBA32F);
    apply(
        LAND,
        "height",
        height,
        "normals",
        normals,
        "coarse",
        coarse,
        "masked",
        true,
        "coarse-origin",
        List.of(-8, -6),
        "coarse-spacing",
        3,
        "coarse-scale",
        2,
        "octaves",
        2,
        "wavelength",
        9.1);
    HostFractal fractal = new HostFractal("gradient", 0, 2, 2, 0.5);
    DoubleBinaryOperator ground =
        (x, z) -> {
          double u = (x + 8) / 3;
          double v = (z + 6) / 3;
          return 2 * (0.1 * u * u - 0.2 * u * v) + v / 11 * fractal.at(x / 9.1, z / 9.1);
        };
    assertHolds(height, 1e-3, (x, y, channel) -> ground.applyAsDouble(x, y));
    assertHolds(normals, 1e-3, (x, y, channel) -> normal(ground, x, y, channel));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void patchesAgreeToTheBitWhereTheyOverlap(boolean hasCoarse) {
    int side = isCpu() ? 70 : 1000;
    Texture coarse = speckled(12, 12, Format.RG32F);
    Texture[] heights = {blank(side, side, Format.R32F), blank(37, 43, Format.R32F)};
    Texture[] normals = {blank(side, side, Format.RGBA32F), blank(37, 43, Format.RGBA32F)};
    try (Graph graph = gpu.newGraph()) {
      for (int i = 0; i < 2; i++) {
        Pass<?> pass =
            give(
                graph.use("patch " + i, LAND),
                "height",
                heights[i],
                "normals",
                normals[i],
                "offset",
                List.of(-30 + 13 * i, 100_000 + 27 * i),
                "spacing",
                0.3,
                "wavelength",
                11);
        if (hasCoarse) {
          give(
              pass,
              "coarse",
              coarse,
              "masked",
              true,
              "coarse-origin",
              List.of(-5, 30_008),
              "coarse-spacing",
              0.7);
        }
      }
      graph.run();
    }
    for (Texture[] pair : List.of(heights, normals)) {
      Texels whole = Texels.of(pair[0]);
      assertThat(whole.at(20, 30, 0)).isNotEqualTo(whole.at(21, 31, 0));
      assertHolds(pair[1], 0, (x, y, channel) -> whole.at(x + 13, y + 27, channel));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1, clamp", "19, 17, clamp", "17, 3, repeat"})
  void aNormalMapTakesDifferences(int width, int depth, String edges) {
    Texture height = speckled(width, depth, Format.R32F);
    Texture normals = blank(width, depth, Format.RGBA32F);
    apply(
        new NormalMap(),
        "height",
        height,
        "normals",
        normals,
        "edges",
        edges,
        "spacing",
        2,
        "scale",
        6);
    Texels ground = Texels.of(height).beyond(edges, width, depth);
    boolean isCut = edges.equals("clamp");
    assertHolds(
        normals,
        1e-5,
        (x, y, channel) -> {
          double runX = isCut && (x == 0 || x == width - 1) ? 2 : 4;
          double runZ = isCut && (y == 0 || y == depth - 1) ? 2 : 4;
          return normal(
              6 * (ground.at(x + 1, y, 0) - ground.at(x - 1, y, 0)) / runX,
              6 * (ground.at(x, y + 1, 0) - ground.at(x, y - 1, 0)) / runZ,
              channel);
        });
  }

  @Test
  void bytesHoldNormalsHalvedAndRaisedAndZCanBeUp() {
    Texture plane = painted(5, 4, Format.R32F, (x, y, channel) -> 0.5 * x - 2 * y);
    Texture normals = blank(5, 4, Format.RGBA8);
    apply(new NormalMap(), "height", plane, "normals", normals, "up-axis", "z");
    int[] order = {0, 2, 1, 3};
    assertHolds(normals, 1.0 / 255, (x, y, channel) -> 0.5 + 0.5 * normal(0.5, -2, order[channel]));
  }

  @Test
  void floatsWithNoSignHoldNormalsAsBytesDo() {
    Texture plane = painted(5, 4, Format.R32F, (x, y, channel) -> 0.5 * x + 2 * y);
    Texture normals = blank(5, 4, Format.R11F_G11F_B10F);
    apply(new NormalMap(), "height", plane, "normals", normals);
    assertHolds(normals, 1.0 / 64, (x, y, channel) -> 0.5 + 0.5 * normal(0.5, 2, channel));
  }

  @Test
  void refusesWhatMakesNoLand() {
    Texture height = blank(4, 4, Format.R32F);
    Map.of(
            "octaves",
            17,
            "wavelength",
            0,
            "spacing",
            0,
            "gain",
            2,
            "lacunarity",
            0.5,
            "amplitude",
            -1,
            "seed",
            -1,
            "offset",
            List.of(0, 1 << 24))
        .forEach(
            (name, value) ->
                assertBlames(name, ErrorId.OUT_OF_RANGE, LAND, "height", height, name, value));
    assertBlames("height", ErrorId.WRONG_FORMAT, LAND, "height", blank(4, 4, Format.R8));
    assertBlames(
        "normals",
        ErrorId.WRONG_FORMAT,
        LAND,
        "height",
        height,
        "normals",
        blank(4, 4, Format.RG16F));
    assertBlames(
        "normals",
        ErrorId.WRONG_LENGTH,
        LAND,
        "height",
        height,
        "normals",
        blank(4, 5, Format.RGBA8));
    assertBlames("coarse", ErrorId.GRAPH_ERROR, LAND, "height", height, "coarse", height);
    assertBlames(
        "coarse",
        ErrorId.WRONG_FORMAT,
        LAND,
        "height",
        height,
        "coarse",
        blank(2, 2, Format.R32F),
        "masked",
        true);
  }
}
