package dev.heddle.kernels.internal.points;

import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.kernels.internal.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the arguments that are arrays of points, or of numbers about points. */
public final class PointBuffers {
  private static final BufferLayout VECTORS =
      BufferLayout.of(new DataType.Vector(Scalar.FLOAT, 4), 4 * Float.BYTES);

  private PointBuffers() {}

  /** Returns an argument as an array of vec4, however its floats are grouped. */
  public static Words vectors(LibraryPass.Arguments arguments, String role) {
    Words words = Words.of(arguments, role).orLike(VECTORS);
    if (words.layout().offset() > 0 || !Layouts.agree(words.layout(), VECTORS)) {
      throw words.error(
          ErrorId.WRONG_TYPE, "must be an array of vec4, but is " + words.layout().describe());
    } else if (words.raw().length() % VECTORS.stride() != 0) {
      throw words.error(
          ErrorId.WRONG_LENGTH,
          "has " + words.raw().length() + " bytes, which are not whole vec4s");
    }
    return new Words(role, words.pass(), words.buffer(), VECTORS);
  }

  public static Words uints(LibraryPass.Arguments arguments, String role) {
    return Words.of(arguments, role).like(Scalar.UINT, "it must hold");
  }

  /** Throws if two of some arguments, which may be absent, are one buffer. */
  public static void allApart(@Nullable Words... all) {
    for (int i = 1; i < all.length; i++) {
      Words words = all[i];
      if (words != null) {
        words.apartFrom(Arrays.copyOf(all, i));
      }
    }
  }
}
