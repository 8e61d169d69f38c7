package dev.heddle.kernels.boids;

import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Arrays of vec4 on the host. */
final class Points {
  private Points() {}

  /** Returns points that are spread over a cube around the origin. Each has its index as w. */
  static float[] scattered(Random random, int count, float halfSide) {
    float[] points = new float[4 * count];
    for (int i = 0; i < points.length; i++) {
      points[i] = i % 4 == 3 ? (float) (i >> 2) : halfSide * (2 * random.nextFloat() - 1);
    }
    return points;
  }

  static Vector3d at(float[] points, int index) {
    return new Vector3d(points[4 * index], points[4 * index + 1], points[4 * index + 2]);
  }

  /** Counts the points that lie nearer to one of them than a distance, that one included. */
  static int within(float[] points, int count, int index, double distance) {
    Vector3d centre = at(points, index);
    return (int)
        IntStream.range(0, count)
            .filter(
                i ->
                    centre.distance(points[4 * i], points[4 * i + 1], points[4 * i + 2]) < distance)
            .count();
  }
}
