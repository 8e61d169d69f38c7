package dev.heddle.pipeline.internal.mesh;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes a mesh as binary glTF 2.0: a header, a chunk of JSON, and a chunk of arrays. */
public final class GlbOutput {
  static final String GENERATOR = "Heddle";

  private static final int HEADER_BYTES = 12;
  private static final int CHUNK_HEADER_BYTES = 8;

  // glTF names types and targets by OpenGL's numbers.
  private static final int UNSIGNED_INT = 5125;
  private static final int FLOAT = 5126;
  private static final int ARRAY_BUFFER = 34_962;
  private static final int ELEMENT_ARRAY_BUFFER = 34_963;

  private final PackedMesh mesh;
  private final List<ByteBuffer> arrays = new ArrayList<>();
  private final List<Object> views = new ArrayList<>();
  private final List<Object> accessors = new ArrayList<>();
  private long arrayBytes;

  private GlbOutput(PackedMesh mesh) {
    this.mesh = mesh;
  }

  /** Writes one node, with a primitive for each material. With no triangle, the node is empty. */
  public static void write(MeshData data, OutputStream out, Consumer<String> losses)
      throws IOException {
    new GlbOutput(PackedMesh.of(data, losses)).write(out);
  }

  private void write(OutputStream out) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      write(document(), json);
    }
    byte[] json = (text + " ".repeat(-text.getBuffer().length() & 3)).getBytes(UTF_8);
    long arrayChunk = arrays.isEmpty() ? 0 : CHUNK_HEADER_BYTES + arrayBytes;
    out.write("glTF".getBytes(UTF_8));
    out.write(word(2));
    out.write(word(HEADER_BYTES + CHUNK_HEADER_BYTES + arrayChunk + json.length));
    out.write(word(json.length));
    out.write("JSON".getBytes(UTF_8));
    out.write(json);
    if (!arrays.isEmpty()) {
      out.write(word(arrayBytes));
      out.write("BIN\0".getBytes(UTF_8));
      for (ByteBuffer array : arrays) {
        HostMemory.write(array, out);
      }
    }
  }

  private static byte[] word(long size) {
    return ByteBuffer.allocate(Integer.BYTES)
        .order(LITTLE_ENDIAN)
        .putInt(HostMemory.checkSize(size))
        .array();
  }

  private Map<String, Object> document() {
    Map<String, Object> document = new HashMap<>();
    document.put("asset", Map.of("version", "2.0", "generator", GENERATOR));
    document.put("scene", 0);
    document.put("scenes", List.of(Map.of("nodes", List.of(0))));
    if (mesh.triangles().isEmpty()) {
      document.put("nodes", List.of(Map.of("name", "Mesh")));
      return document;
    }
    Map<String, Object> attributes = new HashMap<>();
    mesh.attributes().forEach((name, array) -> attributes.put(name.name(), add(name, array)));
    List<Object> primitives = new ArrayList<>();
    List<Object> materials = new ArrayList<>();
    mesh.triangles()
        .forEach(
            (material, array) -> {
              int indices =
                  add(
                      array,
                      ELEMENT_ARRAY_BUFFER,
                      Map.of(
                          "componentType",
                          UNSIGNED_INT,
                          "type",
                          "SCALAR",
                          "count",
                          array.limit() / Integer.BYTES));
              primitives.add(
                  Map.of(
                      "attributes", attributes, "indices", indices, "material", materials.size()));
              // A material is fully metallic unless it says otherwise, which looks black in most
              // viewers.
              materials.add(
                  Map.of(
                      "name",
                      "Material"
                          + (mesh.hasMaterials() ? " " + Integer.toUnsignedString(material) : ""),
                      "pbrMetallicRoughness",
                      Map.of("metallicFactor", 0)));
            });
    document.put("nodes", List.of(Map.of("name", "Mesh", "mesh", 0)));
    document.put("meshes", List.of(Map.of("primitives", primitives)));
    document.put("materials", materials);
    document.put("accessors", accessors);
    document.put("bufferViews", views);
    document.put("buffers", List.of(Map.of("byteLength", arrayBytes)));
    return document;
  }

  private int add(Attribute attribute, ByteBuffer array) {
    Map<String, Object> accessor =
        new HashMap<>(
            Map.of(
                "componentType",
                FLOAT,
                "type",
                "VEC" + array.limit() / Float.BYTES / mesh.vertices(),
                "count",
                mesh.vertices()));
    if (attribute == Attribute.POSITION) {
      FloatBuffer floats = array.asFloatBuffer();
      List<DoubleSummaryStatistics> axes =
          IntStream.range(0, 3)
              .mapToObj(
                  axis ->
                      IntStream.range(0, mesh.vertices())
                          .mapToDouble(i -> floats.get(3 * i + axis))
                          .summaryStatistics())
              .toList();
      accessor.put("min", axes.stream().map(DoubleSummaryStatistics::getMin).toList());
      accessor.put("max", axes.stream().map(DoubleSummaryStatistics::getMax).toList());
    }
    return add(array, ARRAY_BUFFER, accessor);
  }

  /** Gives an array a view and an accessor, and returns the number of both. */
  private int add(ByteBuffer array, int target, Map<String, Object> accessor) {
    int number = arrays.size();
    Map<String, Object> viewing = new HashMap<>(accessor);
    viewing.put("bufferView", number);
    accessors.add(viewing);
    views.add(
        Map.of(
            "buffer", 0, "byteOffset", arrayBytes, "byteLength", array.limit(), "target", target));
    arrays.add(array);
    arrayBytes += array.limit();
    return number;
  }

  /** Keys are sorted, so that one mesh always gives the same bytes. */
  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : new TreeMap<>(members).entrySet()) {
        json.writeFieldName(member.getKey().toString());
        write(member.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
