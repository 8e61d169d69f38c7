package dev.heddle.kernels.internal.rays;

import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;

/**
 * Finds the first triangle along each of a batch of rays.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record ClosestHit(Macros macros) implements LibraryPass {
  public ClosestHit() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "closest-hit";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Batch.trace(graph, arguments, macros, Buffers.of(arguments, "hits", Records.HITS), false);
  }
}
