package dev.heddle.kernels.internal.probes;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.rays.Dispatch;
import dev.heddle.kernels.internal.rays.Records;

/**
 * Interpolates a grid of probes at a batch of positions, each with a normal.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record ProbesLookup(Macros macros) implements LibraryPass {
  private static final BufferLayout POINTS = Records.vectors("Point", "position", "normal");
  private static final BufferLayout COLOURS = BufferLayout.of(Records.VEC4, Records.VEC4.size());

  public ProbesLookup() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "probes-lookup";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Grid grid = Grid.of(arguments);
    Words points = Records.of(arguments, "points", POINTS);
    Words light = Records.of(arguments, "light", COLOURS).apartFrom(points).asLongAs(points);
    Macros shape = macros.over("THREADS=256");
    ComputePass pass =
        Dispatch.of(ProbesLookup.class, "lookup.comp")
            .with(shape, "THREADS")
            .add(graph, "look up", shape.tiles(points.length(), "THREADS"))
            .set("count", points.length())
            .bind("Points", points.raw())
            .bind("Light", light.raw());
    grid.sampleIn(pass, arguments);
  }
}
