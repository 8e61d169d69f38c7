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
import dev.heddle.kernels.internal.rays.AnyHit;
import dev.heddle.kernels.internal.rays.BvhBuild;
import dev.heddle.kernels.internal.rays.ClosestHit;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** A camera's rays against a million triangles, and the check of some by brute force. */
final class RaysRun implements Contender, AutoCloseable {
  private static final Race RACE = new Race(2, 5);
  private static final int CHECKED_RAYS = 48;

  /** Nearer than this to an edge, in weights, rounding decides whether a ray hits. */
  private static final double EDGE = 0.01;

  private final Gpu gpu;
  private final Macros macros;
  private final int triangles;
  private final int width;
  private final int count;
  private final int repeats;
  private final Buffer<Byte> vertices;
  private final Buffer<Byte> indices;
  private final Buffer<Byte> nodes;
  private final Buffer<Byte> leaves;
  private final Buffer<Byte> rays;
  private final Buffer<Byte> hits;
  private final Repeated repeated;

  RaysRun(Gpu gpu, Macros macros, boolean small) {
    this.gpu = gpu;
    this.macros = macros;
    int side = small ? 32 : 512;
    int height = small ? 72 : 1080;
    width = height * 16 / 9;
    count = width * height;
    triangles = 4 * side * side;
    repeats = small ? 1 : 3;
    vertices = gpu.newByteBuffer(6L * triangles);
    indices = gpu.newByteBuffer(12L * triangles);
    nodes = gpu.newByteBuffer(64L * triangles);
    leaves = gpu.newByteBuffer(48L * triangles);
    rays = gpu.newByteBuffer(32L * count);
    hits = gpu.newByteBuffer(16L * count);
    try (Graph graph = gpu.newGraph()) {
      graph
          .dispatch("scene", Bench.source("rays-scene.comp"))
          .bind("vertices", vertices)
          .bind("indices", indices)
          .bind("rays", rays)
          .set("n", side)
          .set("width", width)
          .set("height", height)
          .threads(Math.max(count, triangles / 2));
      build(graph);
      graph.run();
    }
    repeated =
        new Repeated(
            gpu, repeats, graph -> trace(graph, new ClosestHit(macros)).bind("hits", hits));
  }

  private void build(GraphBuilder graph) {
    graph
        .use("build", new BvhBuild())
        .bind("vertices", vertices)
        .bind("indices", indices)
        .bind("nodes", nodes)
        .bind("leaves", leaves);
  }

  private Pass<?> trace(GraphBuilder graph, LibraryPass query) {
    return graph
        .use("trace", query)
        .bind("nodes", nodes)
        .bind("leaves", leaves)
        .bind("rays", rays)
        .set("width", width);
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        RaysRun run = new RaysRun(gpu, Macros.NONE, bench.small())) {
      run.race(report);
    }
  }

  private void race(Report report) {
    try (Buffer<Byte> blocked = gpu.newByteBuffer(4L * count);
        Buffer<Byte> spare = gpu.newByteBuffer(16L * count);
        Repeated any =
            new Repeated(
                gpu, repeats, graph -> trace(graph, new AnyHit(macros)).bind("blocked", blocked));
        Repeated building = new Repeated(gpu, repeats, this::build);
        Repeated floor = new Floors(gpu, 16 * repeats).halve(rays, spare)) {
      List<Samples> seconds = RACE.run(this, any, building, floor);
      check();
      ByteBuffer found = read(hits);
      Words.check("any-hit", read(blocked), ray -> Words.get(found, 4 * ray + 1) < 0 ? 0 : 1);
      long hitting =
          IntStream.range(0, count).filter(ray -> Words.get(found, 4 * ray + 1) >= 0).count();
      DoubleUnaryOperator rate = time -> 1e-9 * count / time;
      String work =
          Report.format(
              "%,d primary rays on %,d triangles, %.0f%% hitting",
              count, triangles, 100.0 * hitting / count);
      report.add(Row.of("Closest hit, " + work, "G/s", seconds.get(0).map(rate)).atLeast(1));
      report.add(Row.of("Any hit, the same rays", "G/s", seconds.get(1).map(rate)));
      report.add(
          Row.of("Floor: reading those rays and writing hits", "G/s", seconds.get(3).map(rate)));
      report.add(Row.of("Building that tree", "ms", seconds.get(2).map(time -> 1e3 * time)));
    }
  }

  @Override
  public double run() {
    return repeated.run();
  }

  private static ByteBuffer read(Buffer<Byte> buffer) {
    return Words.read(buffer, 0, (int) (buffer.byteSize() / Integer.BYTES));
  }

  /** Throws unless some rays hit the triangle that they name, and none before it. */
  void check() {
    ByteBuffer positions = read(vertices);
    ByteBuffer corners = read(indices);
    IntStream.range(0, CHECKED_RAYS)
        .parallel()
        .forEach(
            sample -> {
              int index = Math.floorMod(RandomWords.word(sample), count);
              ByteBuffer ray = Words.read(rays, 32L * index, 8);
              ByteBuffer hit = Words.read(hits, 16L * index, 4);
              HostRay host =
                  new HostRay(positions, corners, Words.vector(ray, 0), Words.vector(ray, 16));
              double certain =
                  IntStream.range(0, triangles)
                      .mapToDouble(i -> host.distance(i, EDGE))
                      .min()
                      .orElseThrow();
              int triangle = Words.get(hit, 1);
              double t = hit.getFloat(0);
              boolean isRight =
                  triangle < 0
                      ? Double.isInfinite(certain)
                      : t < certain + 1e-3 && Math.abs(host.distance(triangle, -EDGE) - t) < 1e-3;
              if (!isRight) {
                throw new IllegalStateException(
                    Report.format(
                        "ray %d hit triangle %d at %f, but the nearest is at %f",
                        index, triangle, t, certain));
              }
            });
  }

  private record HostRay(
      ByteBuffer positions, ByteBuffer indices, Vector3d origin, Vector3d direction) {
    /** Returns how far off a triangle is, if the ray passes some depth inside its edges. */
    double distance(int triangle, double depth) {
      Vector3d a = corner(3 * triangle);
      Vector3d b = corner(3 * triangle + 1);
      Vector3d c = corner(3 * triangle + 2);
      double u = volume(direction, b, c);
      double v = volume(direction, c, a);
      double w = volume(direction, a, b);
      double whole = u + v + w;
      boolean isInside = u / whole >= depth && v / whole >= depth && w / whole >= depth;
      return isInside ? volume(a, b, c) / whole : Double.POSITIVE_INFINITY;
    }

    private Vector3d corner(int corner) {
      return Words.vector(positions, 12 * Words.get(indices, corner)).sub(origin);
    }

    private static double volume(Vector3d a, Vector3d b, Vector3d c) {
      return a.x * (b.y * c.z - b.z * c.y)
          + a.y * (b.z * c.x - b.x * c.z)
          + a.z * (b.x * c.y - b.y * c.x);
    }
  }

  @Override
  public void close() {
    repeated.close();
    List.of(vertices, indices, nodes, leaves, rays, hits).forEach(Buffer::close);
  }
}
