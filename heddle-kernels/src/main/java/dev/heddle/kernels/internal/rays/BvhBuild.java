package dev.heddle.kernels.internal.rays;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.primitives.Sort;

/**
 * Builds a bounding volume hierarchy: a radix tree over triangles that are sorted along a Z-order
 * curve. No thread waits for another, and the same mesh always gives the same tree.
 */
public record BvhBuild() implements LibraryPass {
  /** Each group ends with atomics on the same six words. */
  private static final int BOUNDING_GROUPS = 1024;

  @Override
  public String name() {
    return "bvh-build";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Mesh mesh = Mesh.of(arguments);
    Tree tree = Tree.of(arguments);
    long count = mesh.triangles();
    tree.nodes().atLeast(count - 1, count + " triangles take");
    tree.leaves().atLeast(count, count + " triangles take");
    Words skipped = Buffers.count(arguments, "skipped");
    if (skipped != null) {
      skipped.exactly(1, "a count takes");
    }
    Buffers.allApart(
        mesh.vertices(), mesh.indices(), mesh.length(), tree.nodes(), tree.leaves(), skipped);

    long groups = Macros.tiles(count, Mesh.GROUP);
    GraphBuffer bounds = graph.transientBuffer("bounds", 6);
    GraphBuffer codes = graph.transientBuffer("codes", count).unzeroed();
    GraphBuffer order = graph.transientBuffer("order", count).unzeroed();
    GraphBuffer boxes = graph.transientBuffer("boxes", 2 * count).unzeroed();
    mesh.read(graph, "bound", shader("bounds.comp"), Math.min(groups, BOUNDING_GROUPS))
        .bind("Bounds", bounds);
    if (skipped != null) {
      graph.clear("start count", skipped.buffer());
    }
    ComputePass encode =
        mesh.read(
                graph, "encode", shader("codes.comp").flag("HAS_SKIPPED", skipped != null), groups)
            .bind("Bounds", bounds)
            .bind("Codes", codes)
            .bind("Order", order);
    if (skipped != null) {
      encode.bind("Skipped", skipped.raw());
    }
    graph.use("sort", new Sort()).bind("keys", codes).bind("values", order);
    mesh.read(graph, "gather", shader("leaves.comp"), groups)
        .bind("Order", order)
        .bind("Leaves", tree.leaves().raw())
        .bind("Boxes", boxes);
    addPyramid(graph, boxes, count);
    shader("nodes.comp")
        .dispatch(graph, "link", groups)
        .set("count", count)
        .bind("Codes", codes)
        .bind("Boxes", boxes)
        .bind("Nodes", tree.nodes().raw());
  }

  /** Joins the boxes of ever longer runs of triangles, three levels a pass. */
  private static void addPyramid(GraphBuilder graph, GraphBuffer boxes, long count) {
    long start = 0;
    for (long size = count; size > 1; size /= 8) {
      shader("pyramid.comp")
          .dispatch(graph, "join " + size, Macros.tiles(size, 8L * Mesh.GROUP))
          .set("start", start)
          .set("count", size)
          .bind("Boxes", boxes);
      start += size + size / 2 + size / 4;
    }
  }

  private static EffectShader shader(String name) {
    return EffectShader.of(BvhBuild.class, name).define("THREADS", Mesh.GROUP);
  }
}
