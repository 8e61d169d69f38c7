package dev.heddle.kernels.particles;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.Graph;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.kernels.PrimitiveTest;
import dev.heddle.kernels.internal.particles.ParticleList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.joml.Vector3d;

/** Pools of particles, for the tests of the units that take one. */
abstract class PoolTest extends PrimitiveTest {
  /** The buffers of a pool and of its live list. */
  record Pool(
      Buffer<Float> positions,
      Buffer<Float> velocities,
      Buffer<Integer> list,
      Buffer<Integer> count) {
    Pool(float[] positions, float[] velocities) {
      this(
          floats(positions),
          floats(velocities),
          ints(new int[positions.length / 4]),
          ints(new int[8]));
    }

    Pool(int capacity) {
      this(new float[4 * capacity], new float[4 * capacity]);
    }

    /** Returns its four buffers and more arguments, less those that a unit does not take. */
    Map<String, Object> with(Map<String, Object> more, String... without) {
      Map<String, Object> all =
          new HashMap<>(
              Map.of(
                  "positions", positions, "velocities", velocities, "list", list, "count", count));
      all.putAll(more);
      List.of(without).forEach(all::remove);
      return all;
    }

    Pool listed() {
      run(new ParticleList(), with(Map.of(), "velocities"));
      return this;
    }

    Pass<?> useIn(Graph graph, String name, LibraryPass unit) {
      return graph
          .use(name, unit)
          .bind("positions", positions)
          .bind("velocities", velocities)
          .bind("list", list)
          .bind("count", count);
    }

    int live() {
      return count.readInts()[0];
    }
  }

  /** Returns a pool of which about two slots in three are live. */
  Pool scattered(int capacity) {
    float[] positions = new float[4 * capacity];
    float[] velocities = new float[4 * capacity];
    for (int at = 0; at < positions.length; at += 4) {
      if (at == 0 || random.nextInt(3) > 0) {
        for (int axis = 0; axis < 3; axis++) {
          positions[at + axis] = random.nextFloat(-4, 4);
          velocities[at + axis] = random.nextFloat(-4, 4);
        }
        positions[at + 3] = (random.nextInt(16) + 0.5f) / 16;
        velocities[at + 3] = 1;
      }
    }
    return new Pool(positions, velocities);
  }

  static Vector3d at(float[] vectors, int index) {
    return new Vector3d(vectors[4 * index], vectors[4 * index + 1], vectors[4 * index + 2]);
  }

  /** Returns the warnings of one frame of a graph, on a device of its own. */
  static List<Diagnostic> warningsOf(BiConsumer<Gpu, Graph> declare) {
    List<Diagnostic> warnings = new CopyOnWriteArrayList<>();
    try (Gpu own = Gpu.open(GpuOptions.defaults().warnings(warnings::add));
        Graph graph = own.newGraph()) {
      declare.accept(own, graph);
      graph.run();
    }
    return warnings;
  }
}
