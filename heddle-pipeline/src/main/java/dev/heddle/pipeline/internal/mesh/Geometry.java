package dev.heddle.pipeline.internal.mesh;

import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The vertices and triangles of a mesh file, as a reader gathers them.
 *
 * <p>The file's vertices keep their order. One that is used with several normals, texture
 * coordinates or materials gets a copy for each further use, after them. No number depends on what
 * a buffer asks for, so indices and vertices that are read apart still agree.
 */
public final class Geometry {
  private final List<Vertex> vertices = new ArrayList<>();
  private final BitSet isUsed = new BitSet();
  private final Map<Vertex, Integer> copies = new HashMap<>();
  private final IntStream.Builder corners = IntStream.builder();

  /** Gives the attributes of vertices. */
  interface Source {
    /** Sets the components that the file has, and tells whether it has the attribute at all. */
    boolean read(Attribute attribute, Vertex vertex, float[] components);
  }

  /** A vertex, by its index in each list of its source. An index below zero is missing. */
  record Vertex(Source source, int position, int uv, int normal, int material) {}

  Geometry() {}

  /** Adds one of the file's vertices, as it is if no triangle uses it. */
  void add(Vertex vertex) {
    vertices.add(vertex);
  }

  /** Adds a triangle's corner, which is a use of the vertex that was added at an index. */
  void addCorner(int index, Vertex use) {
    if (!isUsed.get(index)) {
      isUsed.set(index);
      vertices.set(index, use);
    }
    corners.add(vertices.get(index).equals(use) ? index : copies.computeIfAbsent(use, this::copy));
  }

  private int copy(Vertex vertex) {
    isUsed.set(vertices.size());
    vertices.add(vertex);
    return vertices.size() - 1;
  }

  List<Vertex> vertices() {
    return vertices;
  }

  /** Tells whether there are triangles, and none of them uses a vertex. */
  boolean isStray(int index) {
    return !isUsed.isEmpty() && !isUsed.get(index);
  }

  /** Returns three indices for each triangle. It ends the gathering. */
  int[] indices() {
    return corners.build().toArray();
  }
}
