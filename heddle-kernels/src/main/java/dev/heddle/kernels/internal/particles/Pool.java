package dev.heddle.kernels.internal.particles;

import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Words;

/** The two arrays that hold particles, as particle.glslinc describes them. */
record Pool(Words positions, Words velocities) {
  static Pool of(LibraryPass.Arguments arguments) {
    Words positions = Buffers.vectors(arguments, "positions");
    return new Pool(
        positions,
        Buffers.vectors(arguments, "velocities").asLongAs(positions).apartFrom(positions));
  }

  long capacity() {
    return positions.length();
  }

  void bindTo(Pass<?> pass) {
    pass.bind("Positions", positions.raw());
    pass.bind("Velocities", velocities.raw());
    pass.set("capacity", capacity());
  }
}
