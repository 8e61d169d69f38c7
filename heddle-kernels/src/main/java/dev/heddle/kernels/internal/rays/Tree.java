package dev.heddle.kernels.internal.rays;

import dev.heddle.ComputePass;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Words;

/** The two arguments that hold a bounding volume hierarchy. */
public record Tree(Words nodes, Words leaves) {
  public static Tree of(LibraryPass.Arguments arguments) {
    Words nodes = Buffers.of(arguments, "nodes", Records.NODES).atLeast(1, "a tree takes");
    return new Tree(nodes, Buffers.of(arguments, "leaves", Records.LEAVES).apartFrom(nodes));
  }

  /** Binds it to a kernel that includes {@code heddle/rays.glsl}. */
  public ComputePass bindTo(ComputePass pass) {
    return pass.bind("heddle_nodes", nodes.raw()).bind("heddle_leaves", leaves.raw());
  }
}
