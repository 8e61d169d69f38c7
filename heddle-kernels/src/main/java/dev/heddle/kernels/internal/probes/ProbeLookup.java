package dev.heddle.kernels.internal.probes;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;

/**
 * Interpolates a grid of probes at a batch of positions, each with a normal.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record ProbeLookup(Macros macros) implements LibraryPass {
  private static final BufferLayout POINTS = Buffers.structs("Point", "position", "normal");

  public ProbeLookup() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "probe-lookup";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Grid grid = Grid.of(arguments);
    Words points = Buffers.of(arguments, "points", POINTS);
    Words light = Buffers.vectors(arguments, "light").apartFrom(points).asLongAs(points);
    Macros shape = macros.over("THREADS=256");
    ComputePass pass =
        EffectShader.of(ProbeLookup.class, "lookup.comp")
            .define(shape)
            .dispatch(graph, "look up", shape.tiles(points.length(), "THREADS"))
            .set("count", points.length())
            .bind("Points", points.raw())
            .bind("Light", light.raw());
    grid.sampleIn(pass, arguments);
  }
}
