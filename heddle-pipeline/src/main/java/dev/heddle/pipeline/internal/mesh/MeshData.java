package dev.heddle.pipeline.internal.mesh;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.pipeline.internal.data.BufferData;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The buffers of a triangle mesh.
 *
 * @param indices three for each triangle; with none, each three vertices in a row are one
 * @param count how many of the indices are in use
 */
public record MeshData(BufferData vertices, Optional<BufferData> indices, long count) {
  /** Returns the mesh of vertices, then perhaps indices, and then perhaps a count of those. */
  public static MeshData of(List<BufferData> parts) {
    check(parts.stream().map(BufferData::layout).toList());
    BufferData vertices = parts.get(0);
    if (parts.size() == 1) {
      return new MeshData(vertices, Optional.empty(), vertices.length());
    }
    BufferData last = parts.get(parts.size() - 1);
    long count;
    if (parts.size() == 2) {
      count = held(last);
    } else {
      count = last.bytes().limit() == 0 ? 0 : Integer.toUnsignedLong(last.bytes().getInt(0));
    }
    return new MeshData(vertices, Optional.of(parts.get(1)), count);
  }

  /** Refuses the layouts of buffers that {@link #of} would not take. */
  public static void check(List<BufferLayout> parts) {
    if (parts.size() > 3) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          "a mesh is VERTICES[,INDICES[,COUNT]], not " + parts.size() + " buffers");
    }
    VertexLayout.of(parts.get(0));
    if (parts.size() > 1) {
      DataType index = parts.get(1).element();
      if (!VertexLayout.isInteger(index)
          && !(index instanceof DataType.Vector vector
              && vector.length() == 3
              && VertexLayout.isInteger(vector.scalar()))) {
        throw new HeddleException(
            ErrorId.LAYOUT_MISMATCH,
            "a mesh's second buffer holds its indices, as uint or uvec3; this one is "
                + parts.get(1).describe());
      }
    }
    if (parts.size() > 2 && !Layouts.hasInt(parts.get(2), 0)) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH,
          "a mesh's third buffer starts with the number of indices, as a uint; this one is "
              + parts.get(2).describe());
    }
  }

  /** Returns the vertex at each corner of each triangle, but for those that repeat a vertex. */
  int[] corners() {
    int held = indices.map(MeshData::held).orElse(vertices.length());
    if (count < 0 || count > held) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE, "the mesh counts " + count + " indices, but has " + held);
    } else if (count % 3 != 0) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          "the mesh has "
              + count
              + (indices.isPresent() ? " indices" : " vertices and no indices")
              + ", but each triangle takes three");
    }
    int[] corners = new int[(int) count];
    int kept = 0;
    for (int i = 0; i < corners.length; i += 3) {
      int a = vertexAt(i);
      int b = vertexAt(i + 1);
      int c = vertexAt(i + 2);
      if (a != b && b != c && c != a) {
        corners[kept++] = a;
        corners[kept++] = b;
        corners[kept++] = c;
      }
    }
    return kept == corners.length ? corners : Arrays.copyOf(corners, kept);
  }

  private int vertexAt(int corner) {
    if (indices.isEmpty()) {
      return corner;
    }
    BufferData data = indices.get();
    int each = perElement(data);
    int vertex = data.bytes().getInt(data.offset(corner / each) + corner % each * Integer.BYTES);
    if (vertex < 0 || vertex >= vertices.length()) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE,
          "index "
              + corner
              + " is "
              + Integer.toUnsignedString(vertex)
              + ", but the vertices number "
              + vertices.length());
    }
    return vertex;
  }

  private static int held(BufferData indices) {
    return indices.length() * perElement(indices);
  }

  private static int perElement(BufferData indices) {
    return indices.layout().element() instanceof Scalar ? 1 : 3;
  }
}
