package dev.heddle.kernels.image;

import dev.heddle.Texture;

/** A picture on the host, as a function from a place and a channel to a value. */
@FunctionalInterface
public interface Texels {
  double at(int x, int y, int channel);

  /** Reads what a texture holds now. */
  static Texels of(Texture texture) {
    float[] values = texture.readFloats();
    int width = texture.spec().width();
    int channels = texture.spec().format().channels();
    return (x, y, channel) -> values[(y * width + x) * channels + channel];
  }

  /** Returns this picture continued beyond its size, as the option {@code edges} says. */
  default Texels beyond(String edges, int width, int height) {
    return (x, y, channel) -> at(wrap(edges, x, width), wrap(edges, y, height), channel);
  }

  private static int wrap(String edges, int place, int size) {
    return switch (edges) {
      case "repeat" -> Math.floorMod(place, size);
      case "mirror" ->
          Math.min(Math.floorMod(place, 2 * size), Math.floorMod(-1 - place, 2 * size));
      default -> Math.max(0, Math.min(place, size - 1));
    };
  }
}
