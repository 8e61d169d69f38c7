package dev.heddle.kernels.water;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Format;
import dev.heddle.Graph;
import dev.heddle.Texture;
import dev.heddle.compiler.ErrorId;
import dev.heddle.kernels.image.ImageTest;
import dev.heddle.kernels.image.Texels;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.water.Ripples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ripples against the same scheme in doubles, and against what waves must do. */
class RipplesTest extends ImageTest {
  private static final Ripples RIPPLES = new Ripples();
  private static final int[][] STENCIL = {{1, 4, 1}, {4, -20, 4}, {1, 4, 1}};

  /** A step at the speed 0.6 and the damping 0.9. */
  private static Texels stepped(Texels current, Texels previous) {
    return (x, y, channel) -> {
      double curvature = 0;
      for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
          curvature += STENCIL[j][i] * current.at(x + i - 1, y + j - 1, 0) / 6;
        }
      }
      return 0.9 * (2 * current.at(x, y, 0) + 0.36 * curvature) - 0.81 * previous.at(x, y, 0);
    };
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, clamp, ''",
    "131, 67, clamp, ''",
    "33, 2, repeat, ''",
    "1, 1, repeat, ''",
    "131, 67, repeat, WIDTH=32 ROWS=2"
  })
  void aStepAgreesWithTheHost(int width, int height, String edges, String macros) {
    Texture current = speckled(width, height, Format.R32F);
    Texture previous = speckled(width, height, Format.R32F);
    Texture next = blank(width, height, Format.R32F);
    apply(
        new Ripples(Macros.of(macros)),
        "current",
        current,
        "previous",
        previous,
        "next",
        next,
        "edges",
        edges,
        "speed",
        0.6,
        "damping",
        0.9);
    assertHolds(
        next, 1e-5, stepped(Texels.of(current).beyond(edges, width, height), Texels.of(previous)));
  }

  @Test
  void twoStepsInPlaceLeaveTheNewestInCurrent() {
    int side = isCpu() ? 67 : 1027;
    Texture current = speckled(side, side, Format.R32F);
    Texture previous = speckled(side, side, Format.R32F);
    Texels start = Texels.of(current).beyond("clamp", side, side);
    Texels first = stepped(start, Texels.of(previous)).beyond("clamp", side, side);
    apply(RIPPLES, "current", current, "previous", previous, "speed", 0.6, "damping", 0.9);
    assertHolds(previous, 1e-5, first);
    assertHolds(current, 2e-5, stepped(first, start));
  }

  @ParameterizedTest
  @ValueSource(strings = {"clamp", "repeat"})
  void theCountedDropsAddUpAndBadOnesAreLeftOut(String edges) {
    float[] drops = new float[4 * 200];
    for (int i = 0; i < drops.length; i++) {
      drops[i] = i % 4 == 2 ? 1 + 12 * random.nextFloat() : random.nextFloat();
    }
    drops[0] = Float.NaN;
    drops[6] = 0;
    drops[11] = Float.POSITIVE_INFINITY;
    Texture next = blank(101, 45, Format.R32F);
    Object[] arguments = {
      "current",
      blank(101, 45, Format.R32F),
      "previous",
      blank(101, 45, Format.R32F),
      "next",
      next,
      "drops",
      floats(drops),
      "drop-count",
      150,
      "edges",
      edges
    };
    apply(RIPPLES, arguments);
    assertHolds(
        next,
        2e-4,
        (x, y, channel) -> {
          double sum = 0;
          for (int i = 4 * 3; i < 4 * 150; i += 4) {
            double across = x + 0.5 - 101.0 * drops[i];
            double down = y + 0.5 - 45.0 * drops[i + 1];
            double distance =
                edges.equals("repeat")
                    ? Math.hypot(Math.IEEEremainder(across, 101), Math.IEEEremainder(down, 45))
                    : Math.hypot(across, down);
            double squared = Math.pow(distance / drops[i + 2], 2);
            sum += squared < 1 ? drops[i + 3] * Math.pow(1 - squared, 3) * (5 * squared - 1) : 0;
          }
          return sum;
        });
    float[] first = next.readFloats();
    apply(RIPPLES, arguments);
    assertThat(next.readFloats()).isEqualTo(first);
  }

  @Test
  void aWaveTravelsAtItsSpeedAndFadesByItsDamping() {
    double turn = 2 * Math.PI / 128;
    Texture current = painted(128, 3, Format.R32F, (x, y, channel) -> Math.sin(turn * x));
    Texture previous =
        painted(128, 3, Format.R32F, (x, y, channel) -> Math.sin(turn * (x + 0.5)) / 0.99);
    apply(
        RIPPLES,
        "current",
        current,
        "previous",
        previous,
        "edges",
        "repeat",
        "steps",
        40,
        "speed",
        0.5,
        "damping",
        0.99);
    assertHolds(current, 1e-3, (x, y, channel) -> Math.pow(0.99, 40) * Math.sin(turn * (x - 20)));
  }

  @Test
  void theFastestUndampedWavesStayBounded() {
    Texture current = speckled(16, 16, Format.R32F);
    Texture previous = painted(16, 16, Format.R32F, Texels.of(current));
    try (Graph graph = gpu.newGraph()) {
      give(
              graph.use("waves", RIPPLES),
              "current",
              current,
              "previous",
              previous,
              "speed",
              0.85,
              "damping",
              1)
          .repeat(200);
      graph.run();
    }
    assertHolds(current, 4, (x, y, channel) -> 0.5);
  }

  @Test
  void aDropFallsOnceInAFrameOfSeveralStepsAndNoneIsFine() {
    Texture current = blank(9, 9, Format.R32F);
    Texture previous = blank(9, 9, Format.R32F);
    apply(RIPPLES, "current", current, "previous", previous, "drops", floats(), "drop-count", 0);
    assertHolds(current, 0, (x, y, channel) -> 0);
    apply(
        RIPPLES,
        "current",
        current,
        "previous",
        previous,
        "drops",
        floats(0.5f, 0.5f, 0.9f, 1),
        "speed",
        0,
        "damping",
        1,
        "steps",
        4);
    assertHolds(current, 1e-5, (x, y, channel) -> x == 4 && y == 4 ? -4 : 0);
  }

  @Test
  void refusesWhatCannotRipple() {
    Texture a = blank(4, 4, Format.R32F);
    Texture b = blank(4, 4, Format.R32F);
    assertBlames("speed", ErrorId.OUT_OF_RANGE, RIPPLES, "current", a, "previous", b, "speed", 0.9);
    assertBlames(
        "damping", ErrorId.OUT_OF_RANGE, RIPPLES, "current", a, "previous", b, "damping", 1.1);
    assertBlames("steps", ErrorId.OUT_OF_RANGE, RIPPLES, "current", a, "previous", b, "steps", 3);
    assertBlames("previous", ErrorId.GRAPH_ERROR, RIPPLES, "current", a, "previous", a);
    assertBlames("next", ErrorId.GRAPH_ERROR, RIPPLES, "current", a, "previous", b, "next", a);
    assertBlames(
        "previous",
        ErrorId.WRONG_LENGTH,
        RIPPLES,
        "current",
        a,
        "previous",
        blank(4, 3, Format.R32F));
    assertBlames(
        "current", ErrorId.WRONG_FORMAT, RIPPLES, "current", blank(4, 4, Format.R8), "previous", b);
    assertBlames(
        "drops",
        ErrorId.WRONG_LENGTH,
        RIPPLES,
        "current",
        a,
        "previous",
        b,
        "drops",
        floats(1, 2, 3));
    assertBlames(
        "drops",
        ErrorId.LAYOUT_MISMATCH,
        RIPPLES,
        "current",
        a,
        "previous",
        b,
        "drops",
        ints(1, 2, 3, 4));
    assertBlames(
        "drops",
        ErrorId.LIMIT_EXCEEDED,
        RIPPLES,
        "current",
        a,
        "previous",
        b,
        "drops",
        floats(new float[4 * 4097]));
    assertBlames(
        "drop-count",
        ErrorId.OUT_OF_RANGE,
        RIPPLES,
        "current",
        a,
        "previous",
        b,
        "drops",
        floats(0, 0, 0, 0),
        "drop-count",
        2);
  }
}
