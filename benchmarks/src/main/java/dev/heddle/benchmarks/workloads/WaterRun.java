package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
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
import dev.heddle.kernels.internal.water.Ripples;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A step of ripples, which reads two heights a texel and writes one, beside a copy of a buffer. */
final class WaterRun implements Contender, AutoCloseable {
  private static final double SPEED = 0.7;
  private static final double DAMPING = 0.99;

  private final int side;
  private final int repeats;
  private final RandomImage current;
  private final RandomImage previous;
  private final Texture next;
  private final Repeated repeated;

  WaterRun(Gpu gpu, Macros macros, boolean small) {
    side = small ? 256 : 8192;
    repeats = small ? 1 : 10;
    TextureSpec spec = TextureSpec.of2d(side, side, Format.R32F);
    RandomImage now = new RandomImage(gpu, spec, 0);
    RandomImage before = new RandomImage(gpu, spec, 1);
    Texture after = gpu.newTexture(spec);
    current = now;
    previous = before;
    next = after;
    repeated =
        new Repeated(
            gpu,
            repeats,
            graph ->
                graph
                    .use("step", new Ripples(macros))
                    .bind("current", now.texture())
                    .bind("previous", before.texture())
                    .bind("next", after)
                    .set("speed", SPEED)
                    .set("damping", DAMPING));
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        WaterRun run = new WaterRun(gpu, Macros.NONE, bench.small());
        RandomWords data = new RandomWords(gpu);
        Repeated copy = run.copy(gpu, data)) {
      List<Samples> seconds = new Race(2, 7).run(run, copy);
      run.check();
      DoubleUnaryOperator rate = time -> 1e-9 * run.bytes() / time;
      report.add(
          Row.of("Step of ripples, " + run.side + "x" + run.side, "GB/s", seconds.get(0).map(rate))
              .against("copy", seconds.get(1).map(rate))
              .atLeast(0.8));
    }
  }

  /** Returns the bytes that a step reads and writes. */
  private int bytes() {
    return 3 * Float.BYTES * side * side;
  }

  private Repeated copy(Gpu gpu, RandomWords data) {
    int words = bytes() / 2 / Integer.BYTES;
    Buffer<Byte> source = data.buffer(RandomWords.Kind.WORDS, words, 0, -1);
    Buffer<Byte> target = data.zeros(words);
    return new Floors(gpu, repeats).copy(source, target);
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless a sample of the result is right. */
  void check() {
    RandomImage.check(
        next,
        1e-5,
        (x, y, channel) -> {
          double here = current.at(x, y, 0);
          double curvature = 0;
          for (int j = -1; j <= 1; j++) {
            for (int i = -1; i <= 1; i++) {
              curvature += (i * j == 0 ? 4 : 1) * (current.at(x + i, y + j, 0) - here) / 6;
            }
          }
          return DAMPING * (2 * here + SPEED * SPEED * curvature - DAMPING * previous.at(x, y, 0));
        });
  }

  @Override
  public void close() {
    repeated.close();
    current.close();
    previous.close();
    next.close();
  }
}
