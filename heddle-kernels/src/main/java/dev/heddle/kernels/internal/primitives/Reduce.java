package dev.heddle.kernels.internal.primitives;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Card;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import java.util.List;
import java.util.Locale;

/**
 * Folds a buffer into one number, in an order that depends only on its length and the device.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record Reduce(Macros macros) implements LibraryPass {
  private static final int TILES_FOR_ONE_GROUP = 8;

  public Reduce() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "reduce";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words input = Words.numbers(arguments, "input");
    Scalar type = input.type();
    Words length = Launch.length(arguments);
    Words output =
        Words.of(arguments, "output")
            .like(input)
            .atLeast(1, "the result takes")
            .apartFrom(input, length);
    String operation = arguments.choice("op", List.of("sum", "min", "max"));

    // Metal has no fence between groups, so one dispatch is for the cards that are known to.
    boolean isRoomy = Card.of(arguments).isRoomy();
    Macros shape =
        macros.over(
            isRoomy
                ? "THREADS=512 QUADS=4 GROUPS=1056 DISPATCHES=1"
                : "THREADS=256 QUADS=4 GROUPS=4096 DISPATCHES=2");
    long tiles = shape.tiles(Macros.tiles(input.length(), 4), "THREADS", "QUADS");
    long groups = tiles <= TILES_FOR_ONE_GROUP ? 1 : Math.min(tiles, shape.get("GROUPS"));
    GraphBuffer parts =
        groups == 1 ? output.raw() : graph.transientBuffer("parts", groups).unzeroed();
    boolean lastFinishes = groups > 1 && shape.get("DISPATCHES") == 1;
    ComputePass fold =
        launch(graph, shape, type, operation)
            .flag("LAST_FINISHES", lastFinishes)
            .add("fold", groups, input.length(), length)
            .bind("Source", input.raw())
            .bind("Target", lastFinishes ? output.raw() : parts);
    if (lastFinishes) {
      fold.bind("Parts", parts).bind("Finished", graph.buffer("finished", 1));
    } else if (groups > 1) {
      launch(graph, shape, type, operation)
          .add("finish", 1, groups, null)
          .bind("Source", parts)
          .bind("Target", output.raw());
    }
  }

  private static Launch launch(GraphBuilder graph, Macros shape, Scalar type, String operation) {
    int greatest =
        type == Scalar.FLOAT
            ? Float.floatToIntBits(Float.POSITIVE_INFINITY)
            : type == Scalar.INT ? Integer.MAX_VALUE : -1;
    int least = type == Scalar.FLOAT ? Float.floatToIntBits(Float.NEGATIVE_INFINITY) : ~greatest;
    int identity = operation.equals("sum") ? 0 : operation.equals("min") ? greatest : least;
    return new Launch(graph, "reduce.comp", shape)
        .flag(type.name(), true)
        .flag(operation.toUpperCase(Locale.ROOT), true)
        .define("IDENTITY", Integer.toUnsignedLong(identity));
  }
}
