package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.Shader;
import org.joml.Vector3d;

/** Buffers of random vec4s that are made on the device, and a plain copy to time them against. */
final class Scatter implements AutoCloseable {
  private static final int VECTOR_BYTES = 4 * Float.BYTES;

  private final RandomWords data;
  private final Shader shader;
  private final int count;
  private int made;

  Scatter(Gpu gpu, int count) {
    this.data = new RandomWords(gpu);
    this.shader = gpu.load(Bench.source("scatter.comp"));
    this.count = count;
  }

  /** Returns points that are spread over a cube around the origin, all with one fourth number. */
  Buffer<Byte> cube(double halfSide, double fourth) {
    Buffer<Byte> buffer = zeros(4);
    shader
        .kernel()
        .bind("points", buffer)
        .set("count", count)
        .set("seed", made++)
        .set("halfSide", halfSide)
        .set("fourth", fourth)
        .dispatchGroups(1024, 1, 1);
    return buffer;
  }

  /** Returns so many words for each point. */
  Buffer<Byte> zeros(int words) {
    return data.zeros(words * count);
  }

  /** Returns a kernel's copy of a position and a velocity for each point. */
  Repeated copy(Gpu gpu, int repeats) {
    Buffer<Byte> source = zeros(8);
    Buffer<Byte> target = zeros(8);
    return new Floors(gpu, repeats).copy(source, target);
  }

  static float[] read(Buffer<Byte> buffer, int first, int points) {

    float[] floats = new float[4 * points];
    Words.read(buffer, (long) first * VECTOR_BYTES, 4 * points).asFloatBuffer().get(floats);
    return floats;
  }

  static Vector3d at(float[] points, int index) {
    return new Vector3d(points[4 * index], points[4 * index + 1], points[4 * index + 2]);
  }

  /** Throws unless a vector is near enough to what the host has worked out. */
  static void check(String what, Vector3d actual, Vector3d expected) {
    if (!(actual.distance(expected) <= 2e-4 + 1e-6 * expected.length())) {
      throw new IllegalStateException(what + " is " + actual + ", not " + expected);
    }
  }

  @Override
  public void close() {
    shader.close();
    data.close();
  }
}
