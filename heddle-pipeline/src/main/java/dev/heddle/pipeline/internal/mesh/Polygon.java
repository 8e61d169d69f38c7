package dev.heddle.pipeline.internal.mesh;

import earcut4j.Earcut;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Divides a face into triangles that cover just the face and keep its direction. */
final class Polygon {
  private Polygon() {}

  /** Returns three indices of points for each triangle. A convex face is a fan from its first. */
  static int[] triangles(float[][] points) {
    int count = points.length;
    if (count == 3) {
      return new int[] {0, 1, 2};
    }
    double[] flat = flatten(points);
    if (IntStream.range(1, count - 1).allMatch(i -> turn(flat, 0, i, i + 1) >= 0)) {
      return IntStream.range(1, count - 1).flatMap(i -> IntStream.of(0, i, i + 1)).toArray();
    }
    int[] corners = Earcut.earcut(flat).stream().mapToInt(Integer::intValue).toArray();
    for (int i = 0; i < corners.length; i += 3) {
      if (turn(flat, corners[i], corners[i + 1], corners[i + 2]) < 0) {
        int second = corners[i + 1];
        corners[i + 1] = corners[i + 2];
        corners[i + 2] = second;
      }
    }
    return corners;
  }

  /** Returns x and y of each point, as seen along the axis from which they go anticlockwise. */
  private static double[] flatten(float[][] points) {
    Vector3d normal = new Vector3d();
    for (int i = 0; i < points.length; i++) {
      normal.add(new Vector3d(points[i]).cross(new Vector3d(points[(i + 1) % points.length])));
    }
    int axis = normal.maxComponent();
    double mirror = normal.get(axis) < 0 ? -1 : 1;
    double[] flat = new double[2 * points.length];
    for (int i = 0; i < points.length; i++) {
      flat[2 * i] = mirror * points[i][(axis + 1) % 3];
      flat[2 * i + 1] = points[i][(axis + 2) % 3];
    }
    return flat;
  }

  /** Returns twice a triangle's area, which is below zero if it goes clockwise. */
  private static double turn(double[] flat, int a, int b, int c) {
    return (flat[2 * b] - flat[2 * a]) * (flat[2 * c + 1] - flat[2 * a + 1])
        - (flat[2 * b + 1] - flat[2 * a + 1]) * (flat[2 * c] - flat[2 * a]);
  }
}
