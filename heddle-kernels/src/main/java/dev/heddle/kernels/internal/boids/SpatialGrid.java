package dev.heddle.kernels.internal.boids;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;
import dev.heddle.kernels.internal.primitives.Sort;

/**
 * Orders points by their cells in a box, so that each row of cells is one range of points. The sort
 * is stable, so sums over neighbours round alike in every run.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record SpatialGrid(Macros macros) implements LibraryPass {
  /** The shape counts cells in floats. */
  static final int MOST_CELLS = (1 << 24) - 1;

  private static final int SHAPE_VECTORS = 3;
  static final double SMALLEST_CELL = 1e-6;

  public SpatialGrid() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "spatial-grid";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words positions = Buffers.vectors(arguments, "positions");
    Words shape = Buffers.vectors(arguments, "shape").atLeast(SHAPE_VECTORS, "a shape takes");
    Words starts = Buffers.uints(arguments, "starts").atLeast(2, "one cell takes");
    Words order = Buffers.uints(arguments, "order").asLongAs(positions);
    Words sorted =
        arguments.has("sorted") ? Buffers.vectors(arguments, "sorted").asLongAs(positions) : null;
    Words length = Buffers.count(arguments, "length");
    Buffers.allApart(positions, shape, starts, order, sorted, length);
    long cells = Math.min(starts.length() - 1, MOST_CELLS);
    GraphBuffer keys = graph.transientBuffer("keys", positions.length()).unzeroed();
    PointKernels kernels =
        new PointKernels(graph, arguments, SpatialGrid.class, macros.over("THREADS=256 SLICES=4"))
            .with("HAS_LENGTH", length != null);

    ComputePass fit =
        kernels.dispatch("fit", "grid-fit.comp", 1).set("room", cells).bind("Shape", shape.raw());
    forwardBox(kernels, fit);
    kernels.forward(fit, "cell-size", 1.0, SMALLEST_CELL, PointKernels.FAR);
    kernels
        .dispatch("place", "grid-place.comp", positions.length())
        .set("capacity", positions.length())
        .bind("Positions", positions.raw())
        .bind("Shape", shape.raw())
        .bind("Keys", keys)
        .bind("Order", order.raw());
    Pass<?> sort =
        graph
            .use("sort", new Sort())
            .bind("keys", keys)
            .bind("values", order.raw())
            .set("end-bit", Math.max(2, Long.SIZE - Long.numberOfLeadingZeros(cells - 1)));
    ComputePass index =
        kernels
            .dispatch("index", "grid-index.comp", cells + 1)
            .set("capacity", positions.length())
            .bind("Shape", shape.raw())
            .bind("Keys", keys)
            .bind("Starts", starts.raw());
    if (length != null) {
      sort.bind("length", length.raw());
      index.bind("Length", length.raw());
    }
    if (sorted != null) {
      kernels
          .dispatch("gather", "gather.comp", positions.length())
          .set("capacity", positions.length())
          .bind("Source", positions.raw())
          .bind("Order", order.raw())
          .bind("Target", sorted.raw());
    }
  }

  static void forwardBox(PointKernels kernels, Pass<?> pass) {
    kernels.forwardVector(pass, "low", -10, -10, -10);
    kernels.forwardVector(pass, "high", 10, 10, 10);
  }
}
