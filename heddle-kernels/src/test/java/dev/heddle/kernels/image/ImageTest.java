package dev.heddle.kernels.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Graph;
import dev.heddle.GraphResource;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.kernels.PrimitiveTest;

/** Textures and comparisons for the tests of the effects that work on pictures. */
public abstract class ImageTest extends PrimitiveTest {
  protected static Texture blank(int width, int height, Format format) {
    return gpu.newTexture(TextureSpec.of2d(width, height, format));
  }

  protected static Texture painted(int width, int height, Format format, Texels texels) {
    int channels = format.channels();
    float[] values = new float[width * height * channels];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) texels.at(i / channels % width, i / channels / width, i % channels);
    }
    Texture texture = blank(width, height, format);
    texture.write(values);
    return texture;
  }

  /** Returns a texture of random values from 0 to 1. */
  protected Texture speckled(int width, int height, Format format) {
    return painted(width, height, format, (x, y, channel) -> random.nextDouble());
  }

  /** Runs a unit in a graph of its own. Each name is followed by its resource or its value. */
  protected static void apply(LibraryPass unit, Object... arguments) {
    try (Graph graph = gpu.newGraph()) {
      give(graph.use("test", unit), arguments);
      graph.run();
    }
  }

  protected static Pass<?> give(Pass<?> pass, Object... arguments) {
    for (int i = 0; i < arguments.length; i += 2) {
      String name = (String) arguments[i];
      if (arguments[i + 1] instanceof Texture texture) {
        pass.bind(name, texture);
      } else if (arguments[i + 1] instanceof Buffer<?> buffer) {
        pass.bind(name, buffer);
      } else if (arguments[i + 1] instanceof GraphResource resource) {
        pass.bind(name, resource);
      } else {
        pass.set(name, arguments[i + 1]);
      }
    }
    return pass;
  }

  /** Asserts an error that names an argument. */
  protected static void assertBlames(
      String name, ErrorId id, LibraryPass unit, Object... arguments) {
    assertThatThrownBy(() -> apply(unit, arguments))
        .isInstanceOfSatisfying(
            HeddleException.class, e -> assertThat(e.id()).as(e.getMessage()).isEqualTo(id))
        .hasMessageContaining("'" + name + "'");
  }

  /** Asserts that every channel of every texel is near its expected value, and so not NaN. */
  protected static void assertHolds(Texture texture, double slack, Texels expected) {
    TextureSpec spec = texture.spec();
    Texels actual = Texels.of(texture);
    for (int y = 0; y < spec.height(); y++) {
      for (int x = 0; x < spec.width(); x++) {
        for (int channel = 0; channel < spec.format().channels(); channel++) {
          double found = actual.at(x, y, channel);
          double wanted = expected.at(x, y, channel);
          if (!(Math.abs(found - wanted) <= slack)) {
            fail("channel %d at (%d, %d) of %s is %s, not %s", channel, x, y, spec, found, wanted);
          }
        }
      }
    }
  }
}
