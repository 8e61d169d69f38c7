package dev.heddle.kernels.internal;

import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.Layouts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of an effect that are arrays of vectors, structs or counts. */
public final class Buffers {
  public static final DataType VEC3 = new DataType.Vector(Scalar.FLOAT, 3);
  public static final DataType VEC4 = new DataType.Vector(Scalar.FLOAT, 4);
  public static final BufferLayout VECTORS = BufferLayout.of(VEC4, VEC4.size());

  private Buffers() {}

  /** Returns the layout of an array of structs. */
  public static BufferLayout structs(String struct, int stride, DataType.Member... members) {
    return BufferLayout.of(new DataType.Struct(struct, List.of(members)), stride);
  }

  /** Returns the layout of an array of structs whose members are all {@code vec4}. */
  public static BufferLayout structs(String struct, String... members) {
    return structs(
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

  /** Returns an argument as an array of vec4, however its floats are grouped. */
  public static Words vectors(LibraryPass.Arguments arguments, String role) {
    return of(arguments, role, VECTORS);
  }

  public static Words uints(LibraryPass.Arguments arguments, String role) {
    return Words.of(arguments, role).like(Scalar.UINT, "it must hold");
  }

  /** Returns an optional argument that starts with a count. */
  public static @Nullable Words count(LibraryPass.Arguments arguments, String role) {
    return arguments.has(role) ? uints(arguments, role).atLeast(1, "a count takes") : null;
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
