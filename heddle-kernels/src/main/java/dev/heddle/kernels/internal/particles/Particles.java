package dev.heddle.kernels.internal.particles;

import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Macros;

/**
 * A whole frame of a pool with one emitter: step, list and emit.
 *
 * @param macros in place of the step's usual ones, for tests and for tuning
 */
public record Particles(Macros macros) implements LibraryPass {
  public Particles() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "particles";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    new ParticleStep(macros).addTo(graph, arguments);
    new ParticleList().addTo(graph, arguments);
    new ParticleEmit().addTo(graph, arguments);
  }
}
