package dev.heddle.kernels.internal.probes;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.rays.Tree;
import java.util.List;

/**
 * Lights a grid of probes by tracing rays from each. Surfaces are lit by the sun and by the grid as
 * it was, so each run adds a bounce.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record ProbeBake(Macros macros) implements LibraryPass {
  private static final BufferLayout SURFACES = Buffers.structs("Surface", "albedo", "emission");
  private static final long MOST_SAMPLES = 1L << 27;
  private static final double BRIGHTEST = 60_000;

  /** With more, a half could not register most changes. */
  private static final double MOST_KEPT = 0.98;

  public ProbeBake() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "probe-bake";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Grid grid = Grid.of(arguments);
    Tree tree = Tree.of(arguments);
    Words surfaces =
        Buffers.of(arguments, "surfaces", SURFACES).apartFrom(tree.nodes(), tree.leaves());
    if (surfaces.length() != 1) {
      surfaces.atLeast(Math.max(tree.leaves().length(), 1), "takes 1, or one for each leaf:");
    }
    int rays = Options.whole(arguments, "ray-count", 128, 16, 4096);
    long total = grid.count() * rays;
    if (total > MOST_SAMPLES) {
      throw new HeddleException(
          ErrorId.LIMIT_EXCEEDED,
          "'ray-count' is "
              + rays
              + " for each of "
              + grid.count()
              + " probes, but a bake takes at most "
              + MOST_SAMPLES
              + " in all; blend several with 'keep'");
    }

    Macros shape = macros.over("THREADS=64");
    GraphBuffer samples = graph.transientBuffer("samples", total).unzeroed();
    ComputePass gather =
        EffectShader.of(ProbeBake.class, "gather.comp")
            .define(shape)
            .dispatch(graph, "gather", shape.tiles(total, "THREADS"))
            .bind("Surfaces", surfaces.raw())
            .set("lastSurface", surfaces.length() - 1)
            .set("isTwoSided", arguments.flag("two-sided") ? 1 : 0);
    grid.sampleIn(tree.bindTo(gather), arguments);
    ComputePass project =
        EffectShader.of(ProbeBake.class, "project.comp")
            .define(shape)
            .dispatch(graph, "project", shape.tiles(grid.count(), "THREADS"))
            .bind("probes", grid.texture());
    for (ComputePass pass : List.of(gather, project)) {
      pass.bind("Samples", samples).set("grid", grid.sides()).set("rays", rays);
      Options.forward(arguments, "seed", pass, 0, 0, 0xffff_ffffL);
    }
    Options.forward(arguments, "sun", gather, new float[] {0, 1, 0}, -1e6, 1e6);
    Options.forward(arguments, "sun-light", gather, new float[3], 0, BRIGHTEST);
    Options.forward(arguments, "sky-light", gather, new float[] {1, 1, 1}, 0, BRIGHTEST);
    Options.forward(arguments, "ground-light", gather, new float[3], 0, BRIGHTEST);
    Options.forward(arguments, "bounce", gather, 1, 0, 1);
    Options.forward(arguments, "keep", project, 0, 0, MOST_KEPT);
  }
}
