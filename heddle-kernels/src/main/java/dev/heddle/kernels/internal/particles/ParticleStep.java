package dev.heddle.kernels.internal.particles;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.points.PointKernels;

/**
 * Ages and moves the particles of a pool, in one stream over its slots.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record ParticleStep(Macros macros) implements LibraryPass {
  public ParticleStep() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "particle-step";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Pool pool = Pool.of(arguments);

    PointKernels kernels =
        new PointKernels(graph, arguments, Pool.class, macros.over("THREADS=256"));
    ComputePass pass = kernels.dispatch("step", "step.comp", pool.capacity());
    pool.bindTo(pass);
    kernels.forwardStep(pass);
    kernels.forwardVector(pass, "gravity", 0, -9.8, 0);
    kernels.forwardVector(pass, "wind", 0, 0, 0);
    kernels.forward(pass, "drag", 0.0, 0, 1000);
    kernels.forward(pass, "turbulence", 0.0, 0, PointKernels.FAR);
    kernels.forward(pass, "eddy-size", 1.0, 1e-6, PointKernels.FAR);
    kernels.forward(pass, "eddy-phase", 0.0, -PointKernels.FAR, PointKernels.FAR);
    kernels.forward(pass, "ground", -PointKernels.FAR, -PointKernels.FAR, PointKernels.FAR);
    kernels.forward(pass, "bounce", 0.5, 0, 1);
  }
}
