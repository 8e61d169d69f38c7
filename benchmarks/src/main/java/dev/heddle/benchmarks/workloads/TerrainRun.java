package dev.heddle.benchmarks.workloads;

import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.terrain.HeightMap;
import java.util.List;

/** A height map of eight octaves with its normals, beside a kernel that only writes the two. */
final class TerrainRun implements Contender, AutoCloseable {
  private static final int OCTAVES = 8;

  /** The finest octave then has a cell for every four texels. */
  private static final double WAVELENGTH = 512;

  private static final double AMPLITUDE = 100;

  private final int side;
  private final int repeats;
  private final Texture height;
  private final Texture normals;
  private final Repeated repeated;

  TerrainRun(Gpu gpu, Macros macros, boolean small) {
    side = small ? 128 : 2048;
    repeats = small ? 1 : 24;
    Texture heights = gpu.newTexture(TextureSpec.of2d(side, side, Format.R32F));
    Texture directions = gpu.newTexture(TextureSpec.of2d(side, side, Format.RGBA16F));
    height = heights;
    normals = directions;
    repeated =
        new Repeated(
            gpu,
            repeats,
            graph ->
                graph
                    .use("land", new HeightMap(macros))
                    .bind("height", heights)
                    .bind("normals", directions)
                    .set("octaves", OCTAVES)
                    .set("wavelength", WAVELENGTH)
                    .set("amplitude", AMPLITUDE));
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        TerrainRun run = new TerrainRun(gpu, Macros.NONE, bench.small());
        Texture height = gpu.newTexture(run.height.spec());
        Texture normals = gpu.newTexture(run.normals.spec());
        Repeated fill = new Floors(gpu, run.repeats).fill(height, normals)) {
      List<Samples> seconds = new Race(2, 7).run(run, fill);
      run.check();
      Row row =
          Row.of(
              "Height map with normals, " + run.side + "x" + run.side + ", 8 octaves",
              "µs",
              seconds.get(0).map(time -> 1e6 * time));
      report.add(row.atMost(300));
      report.add(row.against("writing both", seconds.get(1).map(time -> 1e6 * time)));
    }
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless a sample of the result is right. */
  void check() {
    RandomImage.check(height, 2e-4 * AMPLITUDE, (x, y, channel) -> ground(x, y));
    RandomImage.check(
        normals,
        3e-3,
        (x, y, channel) -> {
          double step = 1e-4;
          double here = ground(x, y);
          double[] up = {here - ground(x + step, y), step, here - ground(x, y + step)};
          return channel == 3 ? 1 : up[channel] / Math.hypot(Math.hypot(up[0], up[1]), up[2]);
        });
  }

  /** Returns the fractal gradient noise of heddle/noise.glsl. */
  private static double ground(double x, double y) {
    double sum = 0;
    int seed = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
      double frequency = (1 << octave) / WAVELENGTH;
      sum +=
          noise(x * frequency + 0.7548777 * octave, y * frequency + 0.5698403 * octave, seed)
              / (1 << octave);
      seed = hash(seed);
    }
    return AMPLITUDE * sum / (2 - 2.0 / (1 << OCTAVES));
  }

  private static double noise(double x, double y, int seed) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
      int column = (int) x + corner % 2;
      int row = (int) y + corner / 2;
      double angle = Math.PI * ((hash(column + hash(row + hash(seed))) >>> 8) * 0x1p-23 - 1);
      double ramp = Math.cos(angle) * (x - column) + Math.sin(angle) * (y - row);
      sum += weight(x - column) * weight(y - row) * ramp;
    }
    return Math.sqrt(2) * sum;
  }

  private static double weight(double offset) {
    double t = 1 - Math.abs(offset);
    return t * t * t * (10 + t * (6 * t - 15));
  }

  private static int hash(int word) {
    int state = word * 747_796_405 + (int) 2_891_336_453L;
    int folded = (state ^ (state >>> (4 + (state >>> 28)))) * 277_803_737;
    return folded ^ (folded >>> 22);
  }

  @Override
  public void close() {
    repeated.close();
    height.close();
    normals.close();
  }
}
