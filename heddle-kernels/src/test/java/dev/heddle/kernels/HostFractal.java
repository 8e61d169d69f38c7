package dev.heddle.kernels;

import java.util.Locale;

/** The fractal noise of {@link HostNoise}, for the tests of effects in other packages. */
public record HostFractal(String kind, int seed, int octaves, double lacunarity, double gain) {
  public double at(double x, double y) {
    return HostNoise.fractal(
        kind.toUpperCase(Locale.ROOT), new double[] {x, y}, seed, octaves, lacunarity, gain);
  }
}
