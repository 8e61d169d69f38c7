package dev.heddle.kernels.internal.particles;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;
import dev.heddle.kernels.internal.primitives.Sort;

/**
 * Orders the live part of a list from far to near, as blending by alpha needs.
 *
 * @param macros in place of the sort's usual ones, for tests and for tuning
 */
public record ParticleSort(Macros macros) implements LibraryPass {
  public ParticleSort() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "particle-sort";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words positions = Buffers.vectors(arguments, "positions");
    LiveList list = LiveList.of(arguments, positions);
    GraphBuffer keys = graph.transientBuffer("keys", positions.length()).unzeroed();
    // Godot misses a barrier where a kernel binds the buffer that launches it.
    GraphBuffer groups = graph.transientBuffer("groups", LiveList.COUNT_WORDS).unzeroed();
    graph.copy("copy groups", list.count().raw(), groups);
    PointKernels kernels = LiveList.kernels(graph, arguments);
    ComputePass pass =
        kernels
            .dispatch("measure", "depth.comp")
            .indirect(groups, LiveList.DISPATCH_WORD)
            .set("capacity", positions.length())
            .bind("Positions", positions.raw())
            .bind("List", list.slots().raw())
            .bind("Count", list.count().raw())
            .bind("Keys", keys);
    kernels.forwardVector(pass, "eye", 0, 0, 5);
    kernels.forwardVector(pass, "look-at", 0, 0, 0);
    graph
        .use("sort", new Sort(macros))
        .bind("keys", keys)
        .bind("values", list.slots().raw())
        .bind("length", list.count().raw());
  }
}
