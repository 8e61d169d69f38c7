package dev.heddle.kernels.internal.rays;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;

/** The pass that traces a buffer of rays, for either kind of result. */
final class Batch {
  private static final int WIDEST = 1 << 16;

  private Batch() {}

  static void trace(
      GraphBuilder graph,
      LibraryPass.Arguments arguments,
      Macros macros,
      Words results,
      boolean takesAny) {
    Tree tree = Tree.of(arguments);
    Words rays = Buffers.of(arguments, "rays", Records.RAYS);
    Words length = Buffers.count(arguments, "length");
    Buffers.allApart(tree.nodes(), tree.leaves(), rays, length, results);
    results.asLongAs(rays);

    Macros shape = macros.over("THREADS=64 TILE=8");
    int tile = shape.get("TILE");
    int width = Options.whole(arguments, "width", tile, 1, WIDEST);
    long rows = Macros.tiles(rays.length(), width);
    long groups = Macros.tiles(width, tile) * Macros.tiles(rows, shape.get("THREADS") / tile);
    ComputePass pass =
        EffectShader.of(Batch.class, "trace.comp")
            .define(shape)
            .flag("ANY", takesAny)
            .flag("HAS_LENGTH", length != null)
            .dispatch(graph, "trace", groups)
            .set("capacity", rays.length())
            .set("width", width);
    tree.bindTo(pass).bind("Rays", rays.raw()).bind("Results", results.raw());
    if (length != null) {
      pass.bind("Length", length.raw());
    }
  }
}
