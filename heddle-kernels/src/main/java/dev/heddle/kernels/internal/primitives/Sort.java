package dev.heddle.kernels.internal.primitives;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Card;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable radix sort: one read to count all digits, and then one read and write for each digit.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record Sort(Macros macros) implements LibraryPass {
  private static final int RADIX = 256;

  public Sort() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "sort";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words length = Launch.length(arguments);
    Words keys = Words.numbers(arguments, "keys").apartFrom(length);
    Words values =
        arguments.has("values")
            ? Words.of(arguments, "values").ofNumbers().asLongAs(keys).apartFrom(keys, length)
            : null;
    int first = Options.whole(arguments, "first-bit", 0, 0, Integer.SIZE - 1);
    int end = Options.whole(arguments, "end-bit", Integer.SIZE, first + 1, Integer.SIZE);
    Card card = Card.of(arguments);
    boolean suitsAnyLanes = arguments.device().isEmpty();
    Macros shape =
        macros.over(
            "LANES=" + card.lanes() + " WINDOW=4 QUADS=4 " + usualShape(card, keys.length()));
    Job job =
        new Job(graph, shape, suitsAnyLanes, keys, values, length, arguments.flag("descending"));
    if (job.tiles() == 1) {
      job.sortTile(first, end);
    } else {
      job.sortByDigits(first, end);
    }
  }

  /** Small tiles keep a card busy on few keys. Large ones write longer runs. */
  private static String usualShape(Card card, long keys) {
    String counting = " COUNT_THREADS=256 COPIES=4 GROUPS=1024";
    if (!card.isRoomy()) {
      return "MASKS=0 ROWS="
          + (keys <= 1 << 18 ? 8 : 14)
          + " WAVES="
          + Math.min(8, RADIX / card.lanes())
          + counting;
    } else if (keys <= 1 << 18) {
      return "MASKS=0 ROWS=8 WAVES=" + (keys > 2048 && keys <= 4096 ? 16 : 8) + counting;
    }
    return "MASKS=1 COUNT_THREADS=1024 GROUPS=132 "
        + (keys <= 1 << 21 ? "WAVES=16 ROWS=16 COPIES=4" : "WAVES=20 ROWS=18 COPIES=16");
  }

  private record Job(
      GraphBuilder graph,
      Macros shape,
      boolean suitsAnyLanes,
      Words keys,
      @Nullable Words values,
      @Nullable Words length,
      boolean isDescending) {
    long tiles() {
      return shape.tiles(keys.length(), "WAVES", "LANES", "ROWS");
    }

    private Launch launch(String shader) {
      return new Launch(graph, shader, shape)
          .flag("KEY_" + keys.type().name(), true)
          .flag("DESCENDING", isDescending);
    }

    private ComputePass ranking(String shader, String name) {
      int threads = shape.get("WAVES") * shape.get("LANES");
      Launch launch = launch(shader).define("THREADS", threads);
      if (suitsAnyLanes) {
        // Tiles keep their size, so the passes are the same for waves of any width.
        launch
            .define(Card.LANES_MACRO, shape.get("LANES"))
            .define("LANES", Card.LANES_MACRO)
            .define("WAVES", "(LANES < 32 ? 8 : " + threads + " / LANES)")
            .define("THREADS", "(WAVES * LANES)")
            .define("ROWS", "(" + threads * shape.get("ROWS") + " / THREADS)");
      }
      return launch.flag("HAS_VALUES", values != null).add(name, tiles(), keys.length(), length);
    }

    void sortTile(int first, int end) {
      ComputePass pass =
          ranking("sort-tile.comp", "tile")
              .set("firstBit", first)
              .set("endBit", end)
              .bind("Keys", keys.raw());
      if (values != null) {
        pass.bind("Values", values.raw());
      }
    }

    /**
     * Parts the bits into two or four digits, so that the last pass ends in the caller's buffer.
     */
    void sortByDigits(int first, int end) {
      int passes = end - first <= Short.SIZE ? 2 : 4;
      IntUnaryOperator edge = i -> first + (end - first) * Math.min(i, passes) / passes;
      int[] shifts = IntStream.range(0, 4).map(edge).toArray();
      int[] masks =
          IntStream.range(0, 4).map(i -> (1 << (edge.applyAsInt(i + 1) - shifts[i])) - 1).toArray();
      GraphBuffer totals = graph.transientBuffer("totals", (long) passes * RADIX);
      launch("sort-count.comp")
          .define("THREADS", shape.get("COUNT_THREADS"))
          .define("PASSES", passes)
          .add("count", countingGroups(), keys.length(), length)
          .set("shifts", shifts)
          .set("masks", masks)
          .bind("Keys", keys.raw())
          .bind("Totals", totals);

      List<GraphBuffer> keyPair = withSpare(keys);
      List<GraphBuffer> valuePair = values == null ? List.of() : withSpare(values);
      for (int i = 0; i < passes; i++) {
        ComputePass pass =
            ranking("sort-sweep.comp", "digit " + i)
                .set("shift", shifts[i])
                .set("mask", masks[i])
                .set("pass", i)
                .bind("Keys", keyPair.get(i % 2))
                .bind("SortedKeys", keyPair.get(1 - i % 2))
                .bind("Totals", totals)
                .bind("States", graph.transientBuffer("states " + i, tiles() * RADIX));
        if (values != null) {
          pass.bind("Values", valuePair.get(i % 2)).bind("SortedValues", valuePair.get(1 - i % 2));
        }
      }
    }

    /** Returns enough groups that no copy of the counts, which have 16 bits, can overflow. */
    private long countingGroups() {
      long useful =
          Math.min(shape.get("GROUPS"), shape.tiles(keys.length() / 4, "COUNT_THREADS", "QUADS"));
      return Math.max(useful, Macros.tiles(keys.length(), (long) shape.get("COPIES") << 15));
    }

    private List<GraphBuffer> withSpare(Words words) {
      return List.of(words.raw(), graph.transientBuffer(words.role(), words.length()).unzeroed());
    }
  }
}
