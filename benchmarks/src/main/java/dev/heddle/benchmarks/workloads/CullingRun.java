package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.GraphBuilder;
import dev.heddle.Shader;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.culling.Cull;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.FrustumIntersection;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector4f;

/**
 * Ten million spheres in no order, culled into four levels of detail, and the check on the host.
 */
final class CullingRun implements Contender, AutoCloseable {
  private static final int SPHERE_BYTES = 16;
  private static final float[] DISTANCES = {150, 350, 700, 1100};

  /** Within this distance of a border, rounding may decide. */
  private static final float SLACK = 0.05f;

  private final int count;
  private final int repeats;
  private final Buffer<Byte> spheres;
  private final Buffer<Byte> visible;
  private final Buffer<Integer> draws;
  private final Repeated repeated;

  CullingRun(Gpu gpu, Macros macros, boolean small) {

    count = small ? 20_000 : 10_000_000;
    repeats = small ? 1 : 40;
    spheres = gpu.newByteBuffer((long) count * SPHERE_BYTES);
    visible = gpu.newByteBuffer((long) count * Integer.BYTES);
    draws = gpu.newBuffer(new int[4 * DISTANCES.length]);
    try (Shader shader = gpu.load(Bench.source("culling-spheres.comp"))) {
      shader.kernel().bind("spheres", spheres).set("count", count).dispatchThreads(count);
    }
    repeated = new Repeated(gpu, repeats, graph -> declare(graph, macros));
  }

  private void declare(GraphBuilder graph, Macros macros) {
    graph
        .use("cull", new Cull(macros))
        .bind("spheres", spheres)
        .bind("visible", visible)
        .bind("draws", draws)
        .set("view-projection", view(true))
        .set("levels", DISTANCES.length)
        .set("distances", DISTANCES);
  }

  private static Matrix4f view(boolean isDepthFromZero) {
    return new Matrix4f().perspective(1.1f, 16f / 9, 1, 1200, isDepthFromZero).rotateY(0.4f);
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        CullingRun run = new CullingRun(gpu, Macros.NONE, bench.small());
        Repeated floor = new Floors(gpu, run.repeats).read(run.spheres, run.draws)) {
      List<Samples> seconds = new Race(2, 5).run(run, floor);
      run.check();
      int[] draws = run.draws.readInts();
      int listed = draws[draws.length - 1] + draws[draws.length - 3];
      String work = Report.format("Cull %,d spheres to %,d in 4 levels", run.count, listed);
      report.add(
          Row.of(work, "µs", seconds.get(0).map(time -> 1e6 * time))
              .against("reading them", seconds.get(1).map(time -> 1e6 * time))
              .atMost(2));
    }
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless each list is in order, and every seventh sphere is in the right one or none. */
  void check() {
    byte[] levels = listedLevels();
    FrustumIntersection frustum = new FrustumIntersection(view(false));
    int batch = Math.min(count, 1_000_000);
    ByteBuffer bytes = Words.zeroed(4 * batch);
    for (int first = 0; first < count; first += batch) {
      spheres.read((long) first * SPHERE_BYTES, bytes.clear());
      for (int i = 0; i < batch; i += 7) {
        Vector4f sphere = new Vector4f(i * SPHERE_BYTES, bytes);
        int expected = levelOf(frustum, sphere, SLACK);
        if (expected == levelOf(frustum, sphere, -SLACK)) {
          Words.check("cull", first + i, levels[first + i], expected);
        }
      }
    }
  }

  private byte[] listedLevels() {
    byte[] levels = new byte[count];
    Arrays.fill(levels, (byte) -1);
    int[] counts = draws.readInts();
    for (int level = 0; level < DISTANCES.length; level++) {
      ByteBuffer list = Words.zeroed(counts[4 * level + 1]);
      visible.read((long) counts[4 * level + 3] * Integer.BYTES, list);
      for (int i = 0; i < counts[4 * level + 1]; i++) {
        if (i > 0 && Words.get(list, i) <= Words.get(list, i - 1)) {
          throw new IllegalStateException("the list of level " + level + " is out of order");
        }
        levels[Words.get(list, i)] = (byte) level;
      }
    }
    return levels;
  }

  private static int levelOf(FrustumIntersection frustum, Vector4f sphere, float slack) {
    if (frustum.testSphere(sphere.x, sphere.y, sphere.z, sphere.w + slack)) {
      for (int level = 0; level < DISTANCES.length; level++) {
        if (Vector3f.length(sphere.x, sphere.y, sphere.z) <= DISTANCES[level] + slack) {
          return level;
        }
      }
    }
    return -1;
  }

  @Override
  public void close() {
    repeated.close();
    spheres.close();
    visible.close();
    draws.close();
  }
}
