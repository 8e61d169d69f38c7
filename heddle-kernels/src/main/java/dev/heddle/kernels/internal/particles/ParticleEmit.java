package dev.heddle.kernels.internal.particles;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.points.PointKernels;
import java.util.List;

/**
 * Starts particles in the free slots that follow the live ones in a list. Raising the count makes
 * them live, so any number of emitters can follow one listing.
 */
public record ParticleEmit() implements LibraryPass {
  /** In the order of their numbers in emit.comp. */
  private static final List<String> SHAPES =
      List.of("point", "box", "ball", "sphere", "disc", "ring");

  /** A float counts exactly up to here. */
  private static final int MOST_AT_ONCE = 1 << 24;

  @Override
  public String name() {
    return "particle-emit";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Pool pool = Pool.of(arguments);
    LiveList list = LiveList.of(arguments, pool.positions());
    GraphBuffer emitter = graph.buffer("emitter", 1);
    GraphBuffer groups = graph.transientBuffer("groups", 3).unzeroed();
    PointKernels kernels = LiveList.kernels(graph, arguments);
    ComputePass reserve =
        kernels
            .dispatch("reserve", "reserve.comp", 1)
            .set("capacity", pool.capacity())
            .bind("Emitter", emitter)
            .bind("Count", list.count().raw())
            .bind("Groups", groups)
            .bind("Needed", arguments.needed("positions", pool.capacity()));
    ComputePass emit =
        kernels
            .dispatch("emit", "emit.comp")
            .indirect(groups, 0)
            .set("shape", SHAPES.indexOf(arguments.choice("shape", SHAPES)))
            .bind("Emitter", emitter)
            .bind("List", list.slots().raw());
    pool.bindTo(emit);
    for (ComputePass pass : List.of(reserve, emit)) {
      kernels.forwardStep(pass);
      kernels.forward(pass, "lifetime", List.of(1.0, 1.0), 1e-6, PointKernels.FAR);
    }
    kernels.forward(reserve, "rate", 100.0, 0, 1e8);
    kernels.forward(reserve, "burst", 0, 0, MOST_AT_ONCE);
    kernels.forward(emit, "seed", 0, 0, 0xffff_ffffL);
    kernels.forwardVector(emit, "origin", 0, 0, 0);
    kernels.forwardVector(emit, "direction", 0, 1, 0);
    kernels.forward(emit, "extent", List.of(1.0, 1.0, 1.0), 0, PointKernels.FAR);
    kernels.forward(emit, "spread", 0.0, 0, 180);
    kernels.forward(emit, "speed", List.of(1.0, 1.0), 0, PointKernels.FAR);
    kernels.forward(emit, "outward", 0.0, -PointKernels.FAR, PointKernels.FAR);
    kernels.forward(emit, "swirl", 0.0, -PointKernels.FAR, PointKernels.FAR);
  }
}
