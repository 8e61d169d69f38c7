package dev.heddle.kernels.internal.culling;

import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Words;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The spheres or boxes of the instances, each at the start of an element.
 *
 * @param quads the steps of 16 bytes from one to the next
 */
record Bounds(Words words, boolean isBoxes, int quads) {
  private static final int QUAD = 16;
  private static final BufferLayout BOXES =
      Buffers.structs(
          "Box",
          2 * QUAD,
          new DataType.Member("low", 0, Buffers.VEC3),
          new DataType.Member("high", QUAD, Buffers.VEC3));

  static Bounds of(LibraryPass.Arguments arguments) {
    boolean isBoxes = arguments.has("boxes");
    if (isBoxes == arguments.has("spheres")) {
      throw new HeddleException(
          isBoxes ? ErrorId.GRAPH_ERROR : ErrorId.UNBOUND_RESOURCE,
          "bind either 'spheres' or 'boxes'");
    }
    Words words =
        startingWith(arguments, isBoxes ? "boxes" : "spheres", isBoxes ? BOXES : Buffers.VECTORS);
    if (words.layout().stride() % QUAD != 0) {
      throw words.error(
          ErrorId.LAYOUT_MISMATCH,
          "must have elements of a multiple of 16 bytes, but is " + words.layout().describe());
    }
    return new Bounds(words, isBoxes, words.layout().stride() / QUAD);
  }

  /** Returns a buffer of plain floats, or of elements that have floats wherever a layout has. */
  static Words startingWith(LibraryPass.Arguments arguments, String role, BufferLayout wanted) {
    Words words = Words.of(arguments, role).orLike(wanted);
    BufferLayout layout = words.layout();
    if (layout.offset() == 0
        && layout.element() == Scalar.FLOAT
        && layout.stride() == Float.BYTES) {
      if (words.raw().length() % wanted.stride() != 0) {
        throw words.error(
            ErrorId.WRONG_LENGTH,
            "has " + words.length() + " floats, which are not " + wanted.describe());
      }
      return new Words(role, words.pass(), words.buffer(), wanted);
    } else if (layout.offset() > 0 || !floats(layout).containsAll(floats(wanted))) {
      throw words.error(
          ErrorId.LAYOUT_MISMATCH,
          "must have elements that start as %s does, but is %s"
              .formatted(wanted.describe(), layout.describe()));
    }
    return words;
  }

  private static Set<Integer> floats(BufferLayout layout) {
    ScalarRun run = new ScalarRun(layout.element(), ScalarRun.Order.COLUMNS);
    return IntStream.range(0, run.length())
        .filter(i -> run.scalar(i) == Scalar.FLOAT)
        .mapToObj(run::offset)
        .collect(Collectors.toSet());
  }
}
