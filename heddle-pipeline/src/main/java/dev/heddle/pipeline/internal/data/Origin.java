package dev.heddle.pipeline.internal.data;

import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import java.nio.file.Path;

/** The file that some data was read from, and how. Writing over that file must lose none of it. */
public sealed interface Origin {
  Path file();

  /** A buffer's. */
  record OfBuffer(Path file, BufferLayout layout, int length) implements Origin {
    /** Tells whether each value of another buffer has a place among those that were read. */
    public boolean hasPlacesFor(BufferLayout other, long otherLength) {
      return length == otherLength
          && layout.element().equals(other.element())
          && layout.stride() == other.stride()
          && layout.offset() == other.offset()
          && layout.fields().members().equals(other.fields().members());
    }
  }

  /**
   * A texture's.
   *
   * @param sample the type that the file stores a channel as
   */
  record OfTexture(Path file, Scalar sample) implements Origin {}
}
