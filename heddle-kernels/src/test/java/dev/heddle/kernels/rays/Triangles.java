package dev.heddle.kernels.rays;

import java.nio.FloatBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Meshes of nine floats a triangle, and brute force over them in doubles. */
public final class Triangles {
  private Triangles() {}

  /** Where a ray crosses a triangle's plane, with the weights of the second and third corners. */
  record Crossing(double t, double u, double v) {
    /** Returns how far inside the triangle it lies, which is negative outside. */
    double depth() {
      return Math.min(Math.min(u, v), 1 - u - v);
    }
  }

  /** Returns small triangles in the cube from -1 to 1, and every 50th a large one. */
  static float[] scattered(Random random, int count) {
    float[] mesh = new float[9 * count];
    for (int i = 0; i < count; i++) {
      double size = i % 50 == 0 ? 0.6 : 1 / Math.sqrt(count);
      for (int axis = 0; axis < 3; axis++) {
        double centre = random.nextDouble(-1, 1) * (1 - size);
        for (int corner = 0; corner < 3; corner++) {
          mesh[9 * i + 3 * corner + axis] = (float) (centre + random.nextDouble(-size, size));
        }
      }
    }
    return mesh;
  }

  /** Returns a closed cube around the origin, whose faces have so many squares a side. */
  public static float[] cube(float radius, int squares, boolean facesInward) {
    FloatBuffer mesh = FloatBuffer.allocate(6 * squares * squares * 18);
    int[] steps = {0, 1, 3, 0, 3, 2};
    for (int face = 0; face < 6; face++) {
      boolean isHigh = face % 2 == 1;
      int turn = isHigh == facesInward ? 2 : 1;
      for (int square = 0; square < squares * squares; square++) {
        for (int step : steps) {
          int across = square % squares + step % 2;
          int along = square / squares + step / 2;
          float[] corner = new float[3];
          corner[face / 2] = isHigh ? radius : -radius;
          corner[(face / 2 + turn) % 3] = radius * (2f * across / squares - 1);
          corner[(face / 2 + 3 - turn) % 3] = radius * (2f * along / squares - 1);
          mesh.put(corner);
        }
      }
    }
    return mesh.array();
  }

  /** Solves origin + t direction = a + u (b - a) + v (c - a) by Cramer's rule. */
  static Crossing cross(float[] mesh, int triangle, float[] rays, int ray) {
    Vector3d a = vector(mesh, 9 * triangle);
    Vector3d first = vector(mesh, 9 * triangle + 3).sub(a);
    Vector3d second = vector(mesh, 9 * triangle + 6).sub(a);
    Vector3d offset = vector(rays, 8 * ray).sub(a);
    Vector3d back = vector(rays, 8 * ray + 4).negate();
    double whole = volume(back, first, second);
    return new Crossing(
        volume(offset, first, second) / whole,
        volume(back, offset, second) / whole,
        volume(back, first, offset) / whole);
  }

  /** Returns the least t in a ray's range at which it is some depth inside a triangle. */
  static double nearest(float[] mesh, float[] rays, int ray, double depth) {
    return IntStream.range(0, mesh.length / 9)
        .mapToObj(triangle -> cross(mesh, triangle, rays, ray))
        .filter(crossing -> crossing.depth() >= depth)
        .mapToDouble(Crossing::t)
        .filter(t -> t >= rays[8 * ray + 3] && t <= rays[8 * ray + 7])
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  static Vector3d vector(float[] floats, int at) {
    return new Vector3d(floats[at], floats[at + 1], floats[at + 2]);
  }

  private static double volume(Vector3d a, Vector3d b, Vector3d c) {
    return new Vector3d(b).cross(c).dot(a);
  }
}
