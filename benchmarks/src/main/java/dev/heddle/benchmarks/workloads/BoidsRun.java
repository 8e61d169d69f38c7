package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.GraphBuilder;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.boids.Boids;
import java.util.List;
import org.joml.Vector3d;

/**
 * A step of a flock, its grid included, from boids in no order to a second pair of buffers. Each
 * step starts from the same flock, so the number of neighbours stays as it is.
 */
final class BoidsRun implements Contender, AutoCloseable {
  private static final int MILLION = 1 << 20;
  private static final int SAMPLES = 48;

  /** Within a radius of 1. Those near the faces of the cube have fewer. */
  private static final double NEIGHBOURS = 31;

  private final int count;
  private final Scatter data;
  private final Buffer<Byte> positions;
  private final Buffer<Byte> velocities;
  private final Buffer<Byte> nextPositions;
  private final Buffer<Byte> nextVelocities;
  private final Repeated repeated;

  BoidsRun(Gpu gpu, Macros macros, boolean small) {
    this(gpu, macros, small ? 1 << 9 : MILLION, small ? 1 : 4);
  }

  private BoidsRun(Gpu gpu, Macros macros, int count, int repeats) {
    this.count = count;
    double half = Math.cbrt(count * (4 * Math.PI / 3) / NEIGHBOURS) / 2;
    data = new Scatter(gpu, count);
    positions = data.cube(half, 0);
    velocities = data.cube(2, 0);
    nextPositions = data.zeros(4);
    nextVelocities = data.zeros(4);
    repeated = new Repeated(gpu, repeats, graph -> declare(graph, macros, half));
  }

  private void declare(GraphBuilder graph, Macros macros, double half) {
    graph
        .use("flock", new Boids(macros))
        .bind("positions", positions)
        .bind("velocities", velocities)
        .bind("next-positions", nextPositions)
        .bind("next-velocities", nextVelocities)
        .set("low", List.of(-half, -half, -half))
        .set("high", List.of(half, half, half));
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        BoidsRun usual = new BoidsRun(gpu, Macros.NONE, bench.small());
        BoidsRun fewer = new BoidsRun(gpu, Macros.NONE, usual.count / 4, bench.choose(12, 1));
        BoidsRun more = new BoidsRun(gpu, Macros.NONE, usual.count * 4, 1);
        Repeated copy = usual.data.copy(gpu, bench.choose(64, 1))) {
      List<Samples> seconds = new Race(2, 5).run(usual, fewer, more, copy);
      usual.check();
      Samples step = seconds.get(0).map(time -> 1e3 * time);
      report.add(
          Row.of("Step of " + usual.count + " boids, 30 neighbours each", "ms", step).atMost(2));
      report.add(
          Row.of("The same beside its floor", "ms", step)
              .against("copy", seconds.get(3).map(time -> 1e3 * time)));
      report.add(fewer.growth(seconds.get(1), usual, seconds.get(0)));
      report.add(more.growth(seconds.get(2), usual, seconds.get(0)));
    }
  }

  private Row growth(Samples seconds, BoidsRun other, Samples otherSeconds) {
    return Row.of(
            "Time for each of " + count + " boids", "ns", seconds.map(time -> 1e9 * time / count))
        .against("of " + other.count, otherSeconds.map(time -> 1e9 * time / other.count));
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless a sample of boids has moved as a look at all the others says. */
  void check() {
    float[] places = Scatter.read(positions, 0, count);
    float[] motions = Scatter.read(velocities, 0, count);
    for (int sample = 0; sample < SAMPLES; sample++) {
      int boid = Math.floorMod(RandomWords.word(sample), count);
      Vector3d velocity = steered(places, motions, boid);
      Scatter.check(
          "velocity " + boid, Scatter.at(Scatter.read(nextVelocities, boid, 1), 0), velocity);
      Scatter.check(
          "position " + boid,
          Scatter.at(Scatter.read(nextPositions, boid, 1), 0),
          Scatter.at(places, boid).fma(1.0 / 60, velocity));
    }
  }

  /** Returns a boid's next velocity under the default rules. */
  private Vector3d steered(float[] places, float[] motions, int boid) {
    Vector3d place = Scatter.at(places, boid);
    Vector3d velocity = Scatter.at(motions, boid);
    Vector3d pull = new Vector3d();
    Vector3d push = new Vector3d();
    double total = 0;
    for (int other = 0; other < count; other++) {
      double squared =
          place.distanceSquared(places[4 * other], places[4 * other + 1], places[4 * other + 2]);
      if (squared < 1 && other != boid) {
        Vector3d offset = Scatter.at(places, other).sub(place);
        double weight = 1 - squared;
        total += weight;
        pull.fma(2 * weight, Scatter.at(motions, other).sub(velocity)).fma(4 * weight, offset);
        push.fma(-8 * Math.max(0, 1 - 2 * offset.length()), offset.normalize());
      }
    }
    velocity.fma(1.0 / 60, push.fma(1 / Math.max(total, 1), pull));
    return velocity.normalize(Math.max(1, Math.min(3, velocity.length())));
  }

  @Override
  public void close() {
    repeated.close();
    data.close();
  }
}
