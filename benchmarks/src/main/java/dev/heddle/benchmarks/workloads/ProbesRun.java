package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.Shader;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.probes.ProbeLookup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.joml.Vector3d;

/**
 * The light of 32 x 16 x 32 probes at each pixel of a 4K view, and the check of some on the host.
 */
final class ProbesRun implements Contender, AutoCloseable {
  private static final Race RACE = new Race(2, 5);
  private static final int WIDE = 32;
  private static final int HIGH = 16;
  private static final int PROBES = WIDE * HIGH * WIDE;
  private static final int SLABS = 7;
  private static final int CHECKED_POINTS = 200;

  private final Gpu gpu;
  private final int height;
  private final int count;
  private final int repeats;
  private final Texture probes;
  private final Buffer<Byte> points;
  private final Buffer<Byte> light;
  private final Repeated repeated;

  ProbesRun(Gpu gpu, Macros macros, boolean small) {
    this.gpu = gpu;
    height = small ? 144 : 2160;
    count = height * 16 / 9 * height;
    repeats = small ? 1 : 12;
    probes = gpu.newTexture(TextureSpec.of3d(WIDE, HIGH, SLABS * WIDE, Format.RGBA16F));
    float[] texels = new float[4 * SLABS * PROBES];
    for (int i = 0; i < texels.length; i++) {
      texels[i] = stored(i / 4 / PROBES, i / 4 % PROBES, i % 4);
    }
    probes.write(texels);
    points = gpu.newByteBuffer(32L * count);
    light = gpu.newByteBuffer(16L * count);
    place(false);
    repeated =
        new Repeated(
            gpu,
            repeats,
            graph ->
                graph
                    .use("look up", new ProbeLookup(macros))
                    .bind("probes", probes)
                    .bind("points", points)
                    .bind("light", light)
                    .set("bias", 0));
  }

  /**
   * Returns a value that a half holds exactly. The mean light and the weight are the large ones.
   */
  private static float stored(int slab, int probe, int channel) {
    boolean isLarge = (slab < 3 && channel == 0) || (slab == SLABS - 1 && channel == 3);
    return ((RandomWords.word(4 * (slab * PROBES + probe) + channel) >> 28) + (isLarge ? 48 : 0))
        / 64f;
  }

  private void place(boolean isScattered) {
    try (Shader shader = gpu.load(Bench.source("probes-points.comp"))) {
      shader
          .kernel()
          .bind("points", points)
          .set("width", count / height)
          .set("height", height)
          .set("isScattered", isScattered ? 1 : 0)
          .dispatchThreads(count);
    }
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        ProbesRun run = new ProbesRun(gpu, Macros.NONE, bench.small());
        Buffer<Byte> spare = gpu.newByteBuffer(run.light.byteSize());
        Repeated floor = new Floors(gpu, run.repeats).halve(run.points, spare)) {
      report.add(
          run.race(Report.format("Probe lookup, %,d pixels of a view", run.count), floor)
              .atMost(3));
      run.place(true);
      report.add(run.race("Probe lookup, as many scattered points", floor));
    }
  }

  private Row race(String work, Repeated floor) {
    List<Samples> seconds = RACE.run(this, floor);
    check();
    DoubleUnaryOperator millis = time -> 1e3 * time;
    return Row.of(work, "ms", seconds.get(0).map(millis))
        .against("reading and writing them", seconds.get(1).map(millis));
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless some points have the blend of the eight probes around them. */
  void check() {
    for (int sample = 0; sample < CHECKED_POINTS; sample++) {
      int index = Math.floorMod(RandomWords.word(sample), count);
      ByteBuffer point = Words.read(points, 32L * index, 8);
      Vector3d at = Words.vector(point, 0);
      Vector3d n = Words.vector(point, 16);
      Vector3d actual = Words.vector(Words.read(light, 16L * index, 4), 0);
      double[] basis = {1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, n.x * n.x - n.y * n.y};
      for (int colour = 0; colour < 3; colour++) {
        double sum = (3 * n.z * n.z - 1) * blend(at, SLABS - 1, colour);
        for (int k = 0; k < basis.length; k++) {
          sum += basis[k] * blend(at, colour + 3 * (k / 4), k % 4);
        }
        double expected = Math.max(sum, 0) / blend(at, SLABS - 1, 3);
        if (!(Math.abs(actual.get(colour) - expected) <= 0.02)) {
          throw new IllegalStateException(
              Report.format("point %d has %f, not %f", index, actual.get(colour), expected));
        }
      }
    }
  }

  private static double blend(Vector3d at, int slab, int channel) {
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
      int x = (int) at.x + (corner & 1);
      int y = (int) at.y + ((corner >> 1) & 1);
      int z = (int) at.z + (corner >> 2);
      double weight =
          (1 - Math.abs(at.x - x)) * (1 - Math.abs(at.y - y)) * (1 - Math.abs(at.z - z));
      sum += weight * stored(slab, (z * HIGH + y) * WIDE + x, channel);
    }
    return sum;
  }

  @Override
  public void close() {
    repeated.close();
    probes.close();
    points.close();
    light.close();
  }
}
