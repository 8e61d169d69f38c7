package dev.heddle.benchmarks.workloads;

import dev.heddle.Gpu;
import dev.heddle.Region;
import dev.heddle.Shader;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.compiler.CompileOptions;
import java.nio.FloatBuffer;
import java.util.List;

/** A texture whose channels are {@link RandomWords#number}s, and the check of one made from it. */
final class RandomImage implements AutoCloseable {
  private final Texture texture;
  private final int first;

  /** A picture on the host. */
  interface Texels {
    double at(int x, int y, int channel);
  }

  RandomImage(Gpu gpu, TextureSpec spec, int first) {
    this.texture = gpu.newTexture(spec);
    this.first = first;
    CompileOptions options = CompileOptions.defaults().define("FORMAT", spec.format().toString());
    try (Shader shader = gpu.load(Bench.source("random-image.comp"), options)) {
      shader
          .kernel()
          .bind("target", texture)
          .set("first", first)
          .dispatchThreads(spec.width(), spec.height());
    }
  }

  Texture texture() {
    return texture;
  }

  /** Returns a channel of a texel, or beyond the edges, of the nearest. */
  double at(int x, int y, int channel) {
    TextureSpec spec = texture.spec();
    int column = Math.max(0, Math.min(x, spec.width() - 1));
    int row = Math.max(0, Math.min(y, spec.height() - 1));
    return RandomWords.number(first + 4 * (row * spec.width() + column) + channel);
  }

  /** Throws unless three whole rows of a texture are right: the first, the last and one between. */
  static void check(Texture result, double slack, Texels expected) {
    TextureSpec spec = result.spec();
    int channels = spec.format().channels();
    for (int y : List.of(0, spec.height() / 3, spec.height() - 1)) {
      FloatBuffer row = FloatBuffer.allocate(spec.width() * channels);
      result.read(Region.of(0, y, spec.width(), 1), row);
      for (int i = 0; i < row.capacity(); i++) {
        double wanted = expected.at(i / channels, y, i % channels);
        if (!(Math.abs(row.get(i) - wanted) <= slack)) {
          throw new IllegalStateException(
              Report.format(
                  "channel %d at (%d, %d) is %f, not %f",
                  i % channels, i / channels, y, row.get(i), wanted));
        }
      }
    }
  }

  @Override
  public void close() {
    texture.close();
  }
}
