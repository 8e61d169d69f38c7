package dev.heddle.kernels.voxels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** A mesh on the host. */
record Mesh(List<Vertex> vertices, List<Integer> indices) {
  record Vertex(Vector3f position, int material, Vector3f normal) {}

  /** Reads what a draw of five words counts. */
  static Mesh read(Buffer<?> vertices, Buffer<?> indices, Buffer<?> draw) {
    int[] counts = draw.readInts();
    return new Mesh(
        vertices.as(Vertex.class).read(0, counts[4]),
        IntStream.of(indices.readInts()).limit(counts[0]).boxed().toList());
  }

  /** Returns the corners of each triangle. */
  List<List<Vertex>> triangles() {
    return IntStream.range(0, indices.size() / 3)
        .mapToObj(i -> indices.subList(3 * i, 3 * i + 3).stream().map(vertices::get).toList())
        .toList();
  }

  /** Asserts that one triangle runs along each edge in each direction. */
  void assertWatertight() {
    Set<List<Integer>> edges = new HashSet<>();
    for (int i = 0; i < indices.size(); i++) {
      edges.add(List.of(indices.get(i), indices.get(i % 3 == 2 ? i - 2 : i + 1)));
    }
    assertThat(indices).isNotEmpty();
    assertThat(edges.size()).as("distinct edges").isEqualTo(indices.size());
    assertThat(edges.stream().filter(edge -> !edges.contains(List.of(edge.get(1), edge.get(0)))))
        .isEmpty();
    assertThat(new HashSet<>(indices).size()).as("vertices in use").isEqualTo(vertices.size());
  }

  /** Returns vertices less edges plus faces: 2 for a sphere and 0 for a torus. */
  int characteristic() {
    return vertices.size() - indices.size() / 2 + indices.size() / 3;
  }

  /** Returns what it encloses, which is negative if triangles go clockwise as seen from outside. */
  double volume() {
    return triangles().stream()
        .mapToDouble(
            corners ->
                new Vector3d(corners.get(0).position())
                        .cross(new Vector3d(corners.get(1).position()))
                        .dot(new Vector3d(corners.get(2).position()))
                    / 6)
        .sum();
  }
}
