package dev.heddle.kernels.internal.boids;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;
import java.util.List;

/**
 * One step of a flock. Boids are first copied in the order of their cells, so a wave reads a few
 * short runs of neighbours, and none reads what another writes.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record Boids(Macros macros) implements LibraryPass {
  /** The sort takes two passes for this many cells, and four for more. */
  private static final int FEWEST_CELLS = 1 << 16;

  private static final int MOST_WEIGHT = 1_000_000;

  public Boids() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "boids";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words positions = Buffers.vectors(arguments, "positions");
    Words velocities =
        Buffers.vectors(arguments, "velocities").asLongAs(positions).apartFrom(positions);
    Words nextPositions = next(arguments, positions).apartFrom(velocities);
    Words nextVelocities = next(arguments, velocities).apartFrom(positions, nextPositions);
    Words neighbours =
        arguments.has("neighbours")
            ? Buffers.uints(arguments, "neighbours")
                .asLongAs(positions)
                .apartFrom(positions, velocities, nextPositions, nextVelocities)
            : null;
    long count = positions.length();
    int usualCells = (int) Math.min(Math.max(2 * count, FEWEST_CELLS), SpatialGrid.MOST_CELLS);
    int cells = Options.whole(arguments, "cells", usualCells, 1, SpatialGrid.MOST_CELLS);

    GraphBuffer shape = graph.transientBuffer("shape", 1).unzeroed();
    GraphBuffer starts = graph.transientBuffer("starts", cells + 1L).unzeroed();
    GraphBuffer order = graph.transientBuffer("order", count).unzeroed();
    GraphBuffer places = graph.transientBuffer("places", count).unzeroed();
    GraphBuffer motions = graph.transientBuffer("motions", count).unzeroed();
    PointKernels kernels =
        new PointKernels(graph, arguments, Boids.class, macros.over("THREADS=128"));
    Pass<?> grid =
        graph
            .use("grid", new SpatialGrid(macros))
            .bind("positions", positions.raw())
            .bind("shape", shape)
            .bind("starts", starts)
            .bind("order", order);
    SpatialGrid.forwardBox(kernels, grid);
    // The bounds on it are those that the rules set.
    arguments.forward("radius", grid, "cell-size");
    kernels
        .dispatch("line up", "line-up.comp", count)
        .set("count", count)
        .bind("Positions", positions.raw())
        .bind("Velocities", velocities.raw())
        .bind("Order", order)
        .bind("Places", places)
        .bind("Motions", motions);

    ComputePass steer =
        kernels
            .with("HAS_NEIGHBOURS", neighbours != null)
            .dispatch("steer", "steer.comp", count)
            .set("count", count)
            .set("isReordered", arguments.flag("reorder"))
            .bind("Shape", shape)
            .bind("Starts", starts)
            .bind("Order", order)
            .bind("Places", places)
            .bind("Motions", motions)
            .bind("NextPositions", nextPositions.raw())
            .bind("NextVelocities", nextVelocities.raw());
    if (neighbours != null) {
      steer.bind("Neighbours", neighbours.raw());
    }
    forwardRules(kernels, steer);
  }

  private static Words next(LibraryPass.Arguments arguments, Words now) {
    String role = "next-" + now.role();
    return arguments.has(role) ? Buffers.vectors(arguments, role).asLongAs(now) : now;
  }

  private static void forwardRules(PointKernels kernels, ComputePass steer) {
    kernels.forwardStep(steer);
    SpatialGrid.forwardBox(kernels, steer);
    kernels.forward(steer, "radius", 1.0, SpatialGrid.SMALLEST_CELL, PointKernels.FAR);
    kernels.forward(steer, "spacing", 0.5, 0.001, 1);
    kernels.forward(steer, "separation", 8.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "alignment", 2.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "cohesion", 4.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "containment", 4.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "attraction", 0.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "fear", 0.0, 0, MOST_WEIGHT);
    kernels.forward(steer, "threat-radius", 1.0, SpatialGrid.SMALLEST_CELL, PointKernels.FAR);
    kernels.forward(steer, "speed", List.of(1.0, 3.0), 0, PointKernels.FAR);
    kernels.forward(steer, "row-limit", 256, 1, 4096);
    kernels.forwardVector(steer, "goal", 0, 0, 0);
    kernels.forwardVector(steer, "threat", 0, 0, 0);
  }
}
