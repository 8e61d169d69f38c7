package dev.heddle.pipeline.internal.mesh;

import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import dev.heddle.pipeline.internal.mesh.Geometry.Vertex;
import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The vertices of a glTF primitive, with its default morph weights and its node's transform. */
final class GltfVertices implements Geometry.Source {
  private final Map<String, AccessorModel> attributes;
  private final List<Map<String, AccessorModel>> targets;
  private final float[] weights;
  private final Matrix4f world;
  private final Matrix3f normals;
  private final boolean isMoved;
  private final int count;

  GltfVertices(MeshPrimitiveModel primitive, float @Nullable [] weights, Matrix4f world) {
    attributes = primitive.getAttributes();
    targets = primitive.getTargets();
    this.weights = Arrays.copyOf(weights == null ? new float[0] : weights, targets.size());
    this.world = world;
    normals = world.normal(new Matrix3f());
    isMoved = !world.equals(new Matrix4f(), 0);
    AccessorModel positions = attributes.get(Attribute.POSITION.name());
    if (positions == null) {
      throw GltfInput.invalid("a primitive has no positions");
    }
    count = positions.getCount();
    // Fails here, and not at some later vertex, if an accessor leaves its buffer.
    for (Attribute attribute : Attribute.values()) {
      read(attribute, new Vertex(this, count - 1, 0, 0, 0), new float[4]);
    }
  }

  int count() {
    return count;
  }

  @Override
  public boolean read(Attribute attribute, Vertex vertex, float[] components) {
    AccessorModel accessor = attributes.get(attribute.name());
    if (accessor == null) {
      // glTF multiplies by the colour, so a primitive with none is white.
      Arrays.fill(components, attribute == Attribute.COLOR_0 ? 1 : 0);
      return attribute == Attribute.COLOR_0;
    }
    for (int i = 0; i < accessor.getElementType().getNumComponents(); i++) {
      components[i] = number(accessor, vertex.position(), i);
    }
    for (int target = 0; target < weights.length; target++) {
      AccessorModel offsets = targets.get(target).get(attribute.name());
      if (offsets != null && weights[target] != 0) {
        for (int i = 0; i < offsets.getElementType().getNumComponents(); i++) {
          components[i] += weights[target] * number(offsets, vertex.position(), i);
        }
      }
    }
    if (isMoved) {
      move(attribute, components);
    }
    return true;
  }

  /** Returns the integers of an accessor. */
  static int[] wholes(AccessorModel accessor) {
    AccessorData data = data(accessor);
    return IntStream.range(0, accessor.getCount()).map(i -> whole(data, i, 0)).toArray();
  }

  private void move(Attribute attribute, float[] components) {
    Vector3f vector = new Vector3f(components);
    switch (attribute) {
      case POSITION -> world.transformPosition(vector);
      case NORMAL -> normals.transform(vector).normalize();
      case TANGENT -> {
        world.transformDirection(vector).normalize();
        components[3] *= Math.signum(world.determinant());
      }
      case COLOR_0, TEXCOORD_0 -> {}
    }
    components[0] = vector.x;
    components[1] = vector.y;
    components[2] = vector.z;
  }

  private static float number(AccessorModel accessor, int element, int component) {
    AccessorData data = data(accessor);
    if (data instanceof AccessorFloatData floats) {
      return floats.get(element, component);
    }
    int value = whole(data, element, component);
    if (!accessor.isNormalized()) {
      return value;
    }
    boolean isUnsigned =
        data instanceof AccessorByteData bytes
            ? bytes.isUnsigned()
            : ((AccessorShortData) data).isUnsigned();
    int bits = accessor.getComponentSizeInBytes() * Byte.SIZE - (isUnsigned ? 0 : 1);
    return Math.max(-1, value / (float) ((1 << bits) - 1));
  }

  /** The library gives no data for a sparse accessor. Most are morph targets of no weight. */
  private static AccessorData data(AccessorModel accessor) {
    AccessorData data = accessor.getAccessorData();
    if (data == null) {
      throw GltfInput.invalid("it has sparse accessors; export it without");
    }
    return data;
  }

  private static int whole(AccessorData data, int element, int component) {
    if (data instanceof AccessorByteData bytes) {
      return bytes.getInt(element, component);
    }
    return data instanceof AccessorShortData shorts
        ? shorts.getInt(element, component)
        : ((AccessorIntData) data).get(element, component);
  }
}
