package dev.heddle.pipeline.internal.data;

import dev.heddle.Format;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The file that some data was read from, and how. Writing over that file must lose none of it. */
public sealed interface Origin {
  Path file();

  /** Returns this for another name of the same file. */
  Origin at(Path name);

  /** A buffer's. */
  record OfBuffer(Path file, BufferLayout layout, int length) implements Origin {
    @Override
    public Origin at(Path name) {
      return new OfBuffer(name, layout, length);
    }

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
   * @param channels how many were read for each texel
   * @param format what the samples were read as, before any widening for the passes that write them
   */
  record OfTexture(Path file, Scalar sample, int channels, Format format) implements Origin {
    @Override
    public Origin at(Path name) {
      return new OfTexture(name, sample, channels, format);
    }

    /** Returns how many channels of a texture go back to the file: no alpha that loading added. */
    public int channelsOf(TextureData data, Consumer<String> losses) {
      int all = data.spec().format().channels();
      if (channels != 3 || all != 4) {
        return all;
      } else if (data.isOpaque()) {
        return channels;
      }
      losses.accept("the array now has 4 channels and not 3, as alpha is not 1 everywhere");
      return all;
    }
  }
}
