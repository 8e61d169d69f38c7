package dev.heddle.pipeline.internal.mesh;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * A mesh as glTF wants it: only the vertices in use, a dense array for each attribute, and the
 * triangles sorted by material.
 *
 * @param triangles the indices of each material's; of material 0 if the vertices name none
 */
record PackedMesh(
    int vertices,
    Map<Attribute, ByteBuffer> attributes,
    Map<Integer, ByteBuffer> triangles,
    boolean hasMaterials) {

  static PackedMesh of(MeshData mesh, Consumer<String> losses) {
    BufferData data = mesh.vertices();
    VertexLayout layout = VertexLayout.of(data.layout());
    if (!layout.others().isEmpty()) {
      losses.accept("a glTF vertex has no place for " + Names.list(layout.others()));
    }
    int[] corners = mesh.corners();
    BitSet isUsed = new BitSet();
    IntStream.of(corners).forEach(isUsed::set);
    int[] used = isUsed.stream().toArray();

    Map<Attribute, ByteBuffer> attributes = new EnumMap<>(Attribute.class);
    layout
        .offsets()
        .forEach(
            (attribute, offset) ->
                attributes.put(
                    attribute,
                    gather(data, used, attribute, offset, layout.components(attribute))));
    ByteBuffer normals = attributes.get(Attribute.NORMAL);
    if (normals != null && !normalize(normals.asFloatBuffer())) {
      attributes.remove(Attribute.NORMAL);
      losses.accept("the normals were left out, as one has no length");
    }
    ByteBuffer colours = attributes.get(Attribute.COLOR_0);
    if (colours != null && clamp(colours.asFloatBuffer())) {
      losses.accept("colours were clamped to 0 to 1");
    }

    IntUnaryOperator materialOf =
        corner ->
            layout.material().isPresent()
                ? data.bytes().getInt(data.offset(corners[corner]) + layout.material().getAsInt())
                : 0;
    return new PackedMesh(
        used.length, attributes, sort(corners, used, materialOf), layout.material().isPresent());
  }

  private static ByteBuffer gather(
      BufferData data, int[] used, Attribute attribute, int offset, int components) {
    ByteBuffer dense = HostMemory.allocate((long) used.length * components * Float.BYTES);
    for (int vertex : used) {
      for (int i = 0; i < components; i++) {
        float value = data.bytes().getFloat(data.offset(vertex) + offset + i * Float.BYTES);
        if (!Float.isFinite(value)) {
          throw new HeddleException(
              ErrorId.OUT_OF_RANGE,
              "vertex "
                  + vertex
                  + " has "
                  + value
                  + " in its "
                  + attribute
                  + ", and glTF holds only finite numbers");
        }
        dense.putFloat(value);
      }
    }
    return dense.flip();
  }

  /** Tells whether all could be given unit length. */
  private static boolean normalize(FloatBuffer normals) {
    Vector3d normal = new Vector3d();
    for (int at = 0; at < normals.limit(); at += 3) {
      if (normal.set(normals.get(at), normals.get(at + 1), normals.get(at + 2)).length() == 0) {
        return false;
      }
      normal.normalize();
      normals.put((float) normal.x).put((float) normal.y).put((float) normal.z);
    }
    return true;
  }

  /** Tells whether any had to be clamped. */
  private static boolean clamp(FloatBuffer channels) {
    boolean isClamped = false;
    for (int at = 0; at < channels.limit(); at++) {
      float value = channels.get(at);
      isClamped |= value < 0 || value > 1;
      channels.put(at, Math.max(0, Math.min(value, 1)));
    }
    return isClamped;
  }

  /** A triangle has the material that two of its corners share, or else that of its first. */
  private static Map<Integer, ByteBuffer> sort(
      int[] corners, int[] used, IntUnaryOperator materialOf) {
    Map<Integer, IntStream.Builder> lists = new TreeMap<>(Integer::compareUnsigned);
    for (int i = 0; i < corners.length; i += 3) {
      int second = materialOf.applyAsInt(i + 1);
      int material = second == materialOf.applyAsInt(i + 2) ? second : materialOf.applyAsInt(i);
      IntStream.Builder list = lists.computeIfAbsent(material, unused -> IntStream.builder());
      for (int corner = i; corner < i + 3; corner++) {
        list.add(Arrays.binarySearch(used, corners[corner]));
      }
    }
    ByteBuffer all = HostMemory.allocate((long) corners.length * Integer.BYTES);
    Map<Integer, ByteBuffer> triangles = new LinkedHashMap<>();
    lists.forEach(
        (material, list) -> {
          int start = all.position();
          list.build().forEach(all::putInt);
          triangles.put(material, HostMemory.slice(all, start, all.position() - start));
        });
    return triangles;
  }
}
