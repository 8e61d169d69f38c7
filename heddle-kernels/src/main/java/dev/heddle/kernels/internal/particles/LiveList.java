package dev.heddle.kernels.internal.particles;

import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;

/**
 * Which slots of a pool are in use.
 *
 * @param slots every slot, the live ones first
 * @param count how many live, and then the arguments of a dispatch and of a draw that cover them
 */
record LiveList(Words slots, Words count) {
  /** The threads in each of the groups that the count gives. */
  static final int GROUP = 256;

  static final int COUNT_WORDS = 8;
  static final int DISPATCH_WORD = 1;
  static final int DRAW_WORD = 4;

  static LiveList of(LibraryPass.Arguments arguments, Words positions) {
    Words slots = Buffers.uints(arguments, "list").asLongAs(positions);
    Words count = Buffers.uints(arguments, "count").exactly(COUNT_WORDS, "a count takes");
    Buffers.allApart(positions, slots, count);
    return new LiveList(slots, count);
  }

  /** Returns kernels whose groups are those of the count. */
  static PointKernels kernels(GraphBuilder graph, LibraryPass.Arguments arguments) {
    return new PointKernels(graph, arguments, LiveList.class, Macros.of("THREADS=" + GROUP));
  }
}
