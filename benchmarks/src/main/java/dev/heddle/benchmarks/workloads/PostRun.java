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
import dev.heddle.benchmarks.peers.PyTorch;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.post.GaussianBlur;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A Gaussian blur of nine taps along each axis, beside a copy of the picture and PyTorch. */
final class PostRun implements Contender, AutoCloseable {
  private static final int RADIUS = 4;

  private final int repeats;
  private final TextureSpec spec;
  private final RandomImage input;
  private final Texture output;
  private final Repeated repeated;

  PostRun(Gpu gpu, Macros macros, boolean small) {
    repeats = small ? 1 : 40;
    spec = TextureSpec.of2d(small ? 256 : 3840, small ? 144 : 2160, Format.RGBA16F);
    RandomImage from = new RandomImage(gpu, spec, 0);
    Texture to = gpu.newTexture(spec);
    input = from;
    output = to;
    repeated =
        new Repeated(
            gpu,
            repeats,
            graph ->
                graph
                    .use("blur", new GaussianBlur(macros))
                    .bind("input", from.texture())
                    .bind("output", to)
                    .set("radius", RADIUS));
  }

  static void run(Bench bench, Report report) {
    try (PyTorch torch = PyTorch.start(bench.folder());
        Gpu gpu = Bench.polling();
        PostRun run = new PostRun(gpu, Macros.NONE, bench.small());
        Texture copied = gpu.newTexture(run.spec);
        Repeated copy = new Floors(gpu, run.repeats).copy(run.input.texture(), copied)) {
      int width = run.spec.width();
      int height = run.spec.height();
      List<Samples> seconds = new Race(2, 7).run(run, copy, torch.blur(width, height, RADIUS));
      run.check();
      RandomImage.check(copied, 0, run.input::at);
      List<Samples> micros = seconds.stream().map(each -> each.map(time -> 1e6 * time)).toList();
      Row row = Row.of("Blur of 9 taps, " + width + "x" + height + " rgba16f", "µs", micros.get(0));
      report.add(row.against("copy", micros.get(1)).atMost(2));
      report.add(row.against("PyTorch", micros.get(2)).atMost(0.1));
      report.note(torch.description());
    }
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless a sample of the result is right. */
  void check() {
    double[] bell =
        IntStream.rangeClosed(-RADIUS, RADIUS)
            .mapToDouble(i -> Math.exp(-2.0 * i * i / (RADIUS * RADIUS)))
            .toArray();
    double total = Arrays.stream(bell).sum();
    RandomImage.check(
        output,
        1.5e-3,
        (x, y, channel) -> {
          double sum = 0;
          for (int j = 0; j < bell.length; j++) {
            for (int i = 0; i < bell.length; i++) {
              sum += bell[i] * bell[j] * input.at(x + i - RADIUS, y + j - RADIUS, channel);
            }
          }
          return sum / (total * total);
        });
  }

  @Override
  public void close() {
    repeated.close();
    input.close();
    output.close();
  }
}
