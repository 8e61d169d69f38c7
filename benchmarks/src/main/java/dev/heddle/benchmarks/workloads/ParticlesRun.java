package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.Graph;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.particles.ParticleStep;
import dev.heddle.kernels.internal.particles.Particles;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.joml.Vector3d;

/** A step of a pool whose particles all live, under gravity, wind and drag. */
final class ParticlesRun implements Contender, AutoCloseable {
  private static final int SAMPLE = 1024;
  private static final double DT = 1.0 / 60;
  private static final double DRAG = 0.5;

  private final Gpu gpu;
  private final Macros macros;
  private final int count;
  private final int repeats;
  private final Scatter data;
  private final Buffer<Byte> positions;
  private final Buffer<Byte> velocities;
  private final Repeated repeated;

  ParticlesRun(Gpu gpu, Macros macros, boolean small) {
    this.gpu = gpu;
    this.macros = macros;
    count = small ? 1 << 12 : 1 << 24;
    repeats = small ? 1 : 8;
    data = new Scatter(gpu, count);
    positions = data.cube(10, 1);
    velocities = data.cube(5, 1e-4);
    repeated = new Repeated(gpu, repeats, graph -> use(graph, new ParticleStep(macros)));
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        ParticlesRun run = new ParticlesRun(gpu, Macros.NONE, bench.small());
        Repeated copy = run.data.copy(gpu, run.repeats);
        Repeated frame = run.wholeFrame()) {
      List<Samples> seconds = new Race(2, 5).run(run, copy, frame);
      run.check();
      DoubleUnaryOperator rate = time -> 64e-9 * run.count / time;
      report.add(
          Row.of("Step of " + run.count + " particles", "GB/s", seconds.get(0).map(rate))
              .against("copy", seconds.get(1).map(rate))
              .atLeast(0.85));
      report.add(
          Row.of("The same with its live list", "ms", seconds.get(2).map(time -> 1e3 * time)));
    }
  }

  private Pass<?> use(GraphBuilder graph, LibraryPass unit) {
    return graph
        .use("particles", unit)
        .bind("positions", positions)
        .bind("velocities", velocities)
        .set("dt", DT)
        .set("drag", DRAG)
        .set("gravity", List.of(0, -10, 0))
        .set("wind", List.of(3, 0, 1));
  }

  private Repeated wholeFrame() {
    Buffer<Byte> list = data.zeros(1);
    return new Repeated(
        gpu,
        repeats,
        graph ->
            use(graph, new Particles(macros))
                .bind("list", list)
                .bind("count", graph.buffer("count", 8))
                .set("rate", 0));
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless one more step is right at the start, middle and end of the pool. */
  void check() {
    for (int first : new int[] {0, count / 2 - 100, count - SAMPLE}) {
      float[] places = Scatter.read(positions, first, SAMPLE);
      float[] motions = Scatter.read(velocities, first, SAMPLE);
      try (Graph graph = gpu.newGraph()) {
        use(graph, new ParticleStep(macros));
        graph.run();
      }
      float[] nextPlaces = Scatter.read(positions, first, SAMPLE);
      float[] nextMotions = Scatter.read(velocities, first, SAMPLE);
      Vector3d terminal = new Vector3d(3, -10 / DRAG, 1);
      double kept = Math.exp(-DRAG * DT);
      for (int i = 0; i < SAMPLE; i++) {
        Vector3d excess = Scatter.at(motions, i).sub(terminal);
        Scatter.check(
            "position " + (first + i),
            Scatter.at(nextPlaces, i),
            Scatter.at(places, i).fma(DT, terminal).fma((1 - kept) / DRAG, excess));
        Scatter.check(
            "velocity " + (first + i), Scatter.at(nextMotions, i), excess.mul(kept).add(terminal));
      }
    }
  }

  @Override
  public void close() {
    repeated.close();
    data.close();
  }
}
