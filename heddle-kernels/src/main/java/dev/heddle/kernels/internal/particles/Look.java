package dev.heddle.kernels.internal.particles;

import dev.heddle.Pass;
import dev.heddle.kernels.internal.points.PointKernels;
import java.util.List;

/** The options for colour and size over a particle's life, as look.glslinc takes them. */
final class Look {
  private static final List<Double> WHITE = List.of(1.0, 1.0, 1.0, 1.0);
  private static final List<Double> CLEAR = List.of(1.0, 1.0, 1.0, 0.0);

  private Look() {}

  static void forward(PointKernels kernels, Pass<?> pass) {
    kernels.forward(pass, "colours", List.of(WHITE, WHITE, WHITE, CLEAR), 0, 60_000);
    kernels.forward(pass, "sizes", List.of(0.1, 0.1, 0.1, 0.1), 0, PointKernels.FAR);
    kernels.forward(pass, "size-jitter", 0.0, 0, 1);
  }
}
