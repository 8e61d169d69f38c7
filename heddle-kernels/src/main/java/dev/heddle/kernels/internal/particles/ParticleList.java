package dev.heddle.kernels.internal.particles;

import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;
import dev.heddle.kernels.internal.primitives.Scan;

/**
 * Lists the live slots of a pool and then the free ones, each in their order. Only one count for
 * every 32 slots is scanned.
 */
public record ParticleList() implements LibraryPass {
  @Override
  public String name() {
    return "particle-list";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words positions = Buffers.vectors(arguments, "positions");
    LiveList list = LiveList.of(arguments, positions);
    long capacity = positions.length();
    long words = Macros.tiles(capacity, Integer.SIZE);
    GraphBuffer masks = graph.transientBuffer("masks", words).unzeroed();
    GraphBuffer sums = graph.transientBuffer("sums", words).unzeroed();
    PointKernels kernels = LiveList.kernels(graph, arguments);
    kernels
        .dispatch("mark", "mark.comp", capacity)
        .set("capacity", capacity)
        .set("words", words)
        .bind("Positions", positions.raw())
        .bind("Masks", masks)
        .bind("Sums", sums);
    graph.use("sum", new Scan()).bind("input", sums).bind("output", sums).set("inclusive", true);
    kernels
        .dispatch("list", "list.comp", capacity)
        .set("capacity", capacity)
        .set("words", words)
        .bind("Masks", masks)
        .bind("Sums", sums)
        .bind("List", list.slots().raw())
        .bind("Count", list.count().raw());
  }
}
