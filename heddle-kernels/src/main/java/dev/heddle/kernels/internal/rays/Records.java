package dev.heddle.kernels.internal.rays;

import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.kernels.internal.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The structs of {@code heddle/rays.glsl}, and arguments that are arrays of such structs. */
public final class Records {
  public static final DataType VEC4 = new DataType.Vector(Scalar.FLOAT, 4);
  private static final DataType VEC3 = new DataType.Vector(Scalar.FLOAT, 3);

  static final BufferLayout RAYS =
      array(
          "HeddleRay",
          32,
          new DataType.Member("origin", 0, VEC3),
          new DataType.Member("t_min", 12, Scalar.FLOAT),
          new DataType.Member("direction", 16, VEC3),
          new DataType.Member("t_max", 28, Scalar.FLOAT));

  static final BufferLayout HITS =
      array(
          "HeddleHit",
          16,
          new DataType.Member("t", 0, Scalar.FLOAT),
          new DataType.Member("index", 4, Scalar.UINT),
          new DataType.Member("weights", 8, new DataType.Vector(Scalar.FLOAT, 2)));

  static final BufferLayout NODES =
      array(
          "HeddleNode",
          64,
          new DataType.Member("x", 0, VEC4),
          new DataType.Member("y", 16, VEC4),
          new DataType.Member("z", 32, VEC4),
          new DataType.Member("links", 48, new DataType.Vector(Scalar.INT, 4)));

  static final BufferLayout LEAVES = vectors("HeddleLeaf", "a", "b", "c");

  private Records() {}

  private static BufferLayout array(String struct, int stride, DataType.Member... members) {
    return BufferLayout.of(new DataType.Struct(struct, List.of(members)), stride);
  }

  /** Returns the layout of an array of structs whose members are all {@code vec4}. */
  public static BufferLayout vectors(String struct, String... members) {
    return array(
        struct,
        VEC4.size() * members.length,
        IntStream.range(0, members.length)
            .mapToObj(i -> new DataType.Member(members[i], VEC4.size() * i, VEC4))
            .toArray(DataType.Member[]::new));
  }

  /** Returns an argument as elements of a layout, and throws unless it is stored as those are. */
  public static Words of(LibraryPass.Arguments arguments, String role, BufferLayout layout) {
    Words words = Words.of(arguments, role).orLike(layout);
    if (words.layout().offset() > 0 || !Layouts.agree(words.layout(), layout)) {
      throw words.error(
          ErrorId.LAYOUT_MISMATCH,
          "must be " + layout.describe() + ", but is " + words.layout().describe());
    } else if (words.raw().length() % layout.stride() != 0) {
      throw words.error(
          ErrorId.WRONG_LENGTH,
          "has " + words.raw().length() + " bytes, which are not " + layout.describe());
    }
    return new Words(role, words.pass(), words.buffer(), layout);
  }

  /** Returns an optional argument that starts with a count. */
  static @Nullable Words count(LibraryPass.Arguments arguments, String role) {
    return arguments.has(role)
        ? Words.of(arguments, role).like(Scalar.UINT, "a count is a").atLeast(1, "a count takes")
        : null;
  }

  /** Throws if one buffer is bound to two of some arguments. */
  public static void allApart(@Nullable Words... all) {
    for (int i = 1; i < all.length; i++) {
      Words words = all[i];
      if (words != null) {
        words.apartFrom(Arrays.copyOf(all, i));
      }
    }
  }
}
