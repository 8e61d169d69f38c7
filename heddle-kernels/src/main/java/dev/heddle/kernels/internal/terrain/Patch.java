package dev.heddle.kernels.internal.terrain;

import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.Options;
import java.util.List;

/** The options that place a height map's texels in the world, alike in all units. */
final class Patch {
  static final double FARTHEST = 1e7;

  /** With a texture's size added, texel numbers are still exact as floats. */
  private static final int LAST_TEXEL = 1 << 23;

  private Patch() {}

  static void spacing(LibraryPass.Arguments arguments, Pass<?> pass) {
    Options.forward(arguments, "spacing", pass, 1, 1e-6, 1e6);
  }

  static void place(LibraryPass.Arguments arguments, Pass<?> pass) {
    spacing(arguments, pass);
    Options.forward(arguments, "offset", pass, List.of(0, 0), -LAST_TEXEL, LAST_TEXEL);
  }

  static void sun(LibraryPass.Arguments arguments, Pass<?> pass) {
    Options.forward(arguments, "sun", pass, List.of(0.6, 0.4, 0.7), -FARTHEST, FARTHEST);
  }
}
