package dev.heddle.kernels.internal.rays;

import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;

/**
 * Tells for each of a batch of rays whether a triangle is in its way.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record AnyHit(Macros macros) implements LibraryPass {
  public AnyHit() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "any-hit";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Words blocked = Buffers.uints(arguments, "blocked");
    Batch.trace(graph, arguments, macros, blocked, true);
  }
}
