package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.GraphBuilder;
import dev.heddle.Shader;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.voxels.VoxelMesh;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.BitSet;
import java.util.List;
import org.joml.Vector3f;

/** A field of 256 cubed, meshed with normals and materials, and the check on the host. */
final class VoxelsRun implements Contender, AutoCloseable {
  private static final int VERTEX_WORDS = VoxelMesh.VERTICES.stride() / Integer.BYTES;

  private final int side;
  private final int repeats;
  private final Texture density;
  private final Texture materials;
  private final Buffer<Byte> vertices;
  private final Buffer<Byte> indices;
  private final Buffer<Integer> draw;
  private final Repeated repeated;

  VoxelsRun(Gpu gpu, Macros macros, boolean small) {

    side = small ? 32 : 256;
    repeats = small ? 1 : 16;
    long room = 32L * side * side;
    density = gpu.newTexture(TextureSpec.of3d(side, side, side, Format.R32F));
    materials = gpu.newTexture(TextureSpec.of3d(side, side, side, Format.R8UI));
    vertices = gpu.newByteBuffer(room * VoxelMesh.VERTICES.stride());
    indices = gpu.newByteBuffer(6 * room * Integer.BYTES);
    draw = gpu.newBuffer(new int[5]);
    try (Shader shader = gpu.load(Bench.source("voxels-field.comp"))) {
      shader
          .kernel()
          .bind("density", density)
          .bind("materials", materials)
          .dispatchThreads(density.size());
    }
    repeated = new Repeated(gpu, repeats, graph -> declare(graph, macros));
  }

  private void declare(GraphBuilder graph, Macros macros) {
    graph
        .use("mesh", new VoxelMesh(macros))
        .bind("density", density)
        .bind("materials", materials)
        .bind("vertices", vertices)
        .bind("indices", indices)
        .bind("draw", draw);
  }

  static void run(Bench bench, Report report) {
    try (Gpu gpu = Bench.polling();
        VoxelsRun run = new VoxelsRun(gpu, Macros.NONE, bench.small());
        Repeated floor = new Floors(gpu, run.repeats).read(run.density, run.draw)) {
      List<Samples> seconds = new Race(2, 5).run(run, floor);
      run.check();
      Samples millis = seconds.get(0).map(time -> 1e3 * time);
      String work =
          Report.format("Mesh %d cubed into %,d triangles", run.side, run.draw.readInts()[0] / 3);
      report.add(Row.of(work, "ms", millis).atMost(1));
      report.add(
          Row.of(work + ", beside its floor", "ms", millis)
              .against("reading the field", seconds.get(1).map(time -> 1e3 * time)));
    }
  }

  @Override
  public double run() {
    return repeated.run();
  }

  /** Throws unless the mesh is closed, and has a vertex on each crossed edge of the grid. */
  void check() {
    int[] counts = draw.readInts();
    ByteBuffer field = Words.zeroed(side * side * side);
    ByteBuffer points = Words.zeroed(counts[4] * VERTEX_WORDS);
    density.read(field);
    vertices.read(0, points);
    BitSet crossed = crossedEdges(field.clear().asFloatBuffer());
    Words.check("the count of vertices", 4, counts[4], crossed.cardinality());
    for (int i = 0; i < counts[4]; i++) {
      Vector3f at = new Vector3f(i * VoxelMesh.VERTICES.stride(), points);
      int sample = (side * (int) at.z + (int) at.y) * side + (int) at.x;
      crossed.clear(3 * sample + (at.x % 1 > 0 ? 0 : at.y % 1 > 0 ? 1 : 2));
    }
    if (!crossed.isEmpty()) {
      throw new IllegalStateException(crossed.cardinality() + " crossed edges have no vertex");
    }
    checkClosed(counts[0], counts[4]);
  }

  private BitSet crossedEdges(FloatBuffer field) {
    BitSet crossed = new BitSet();
    int[] steps = {1, side, side * side};
    for (int i = 0; i < field.limit() - steps[2]; i++) {
      for (int axis = 0; axis < 3; axis++) {
        if ((field.get(i) > 0) != (field.get(i + steps[axis]) > 0)) {
          crossed.set(3 * i + axis);
        }
      }
    }
    return crossed;
  }

  /** If each edge is also run along backwards, hashes of the two directions cancel. */
  private void checkClosed(int count, int vertexCount) {
    ByteBuffer corners = Words.zeroed(count);
    indices.read(0, corners);
    BitSet used = new BitSet();
    int sum = 0;
    for (int i = 0; i < count; i++) {
      int from = Words.get(corners, i);
      int to = Words.get(corners, i % 3 == 2 ? i - 2 : i + 1);
      sum +=
          RandomWords.word(RandomWords.word(from) + to)
              - RandomWords.word(RandomWords.word(to) + from);
      used.set(from);
    }
    if (sum != 0 || used.length() != vertexCount || used.cardinality() != vertexCount) {
      throw new IllegalStateException("the triangles do not close over the vertices");
    }
  }

  @Override
  public void close() {
    repeated.close();
    density.close();
    materials.close();
    vertices.close();
    indices.close();
    draw.close();
  }
}
