package dev.heddle.cli.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads a binary glTF file by the specification, and asserts the rules of its container. */
record Glb(Object document, ByteBuffer arrays) {
  static Glb read(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(LITTLE_ENDIAN);
    assertThat(List.of(bytes.getInt(), bytes.getInt(), bytes.getInt()))
        .containsExactly(0x46546c67, 2, bytes.limit());
    ByteBuffer text = chunk(bytes, 0x4e4f534a);
    ByteBuffer arrays = bytes.hasRemaining() ? chunk(bytes, 0x004e4942) : ByteBuffer.allocate(0);
    assertThat(bytes.remaining()).isZero();
    try (JsonParser json = new JsonFactory().createParser(UTF_8.decode(text).toString())) {
      json.nextToken();
      return new Glb(value(json), arrays);
    }
  }

  private static ByteBuffer chunk(ByteBuffer bytes, int type) {
    int length = bytes.getInt();
    assertThat(length % 4).isZero();
    assertThat(bytes.getInt()).isEqualTo(type);
    ByteBuffer chunk = bytes.slice(bytes.position(), length).order(LITTLE_ENDIAN);
    bytes.position(bytes.position() + length);
    return chunk;
  }

  /** An array becomes a map from "0", "1" and so on. */
  private static Object value(JsonParser json) throws IOException {
    if (json.currentToken().isScalarValue()) {
      return json.getText();
    }
    Map<String, Object> members = new LinkedHashMap<>();
    while (!json.nextToken().isStructEnd()) {
      String name = String.valueOf(members.size());
      if (json.currentToken() == JsonToken.FIELD_NAME) {
        name = json.getText();
        json.nextToken();
      }
      members.put(name, value(json));
    }
    return members;
  }

  /** Returns what lies at a path such as {@code materials/0/name}. */
  Object at(String path) {
    Object value = document;
    for (String step : path.split("/", -1)) {
      value = requireNonNull(((Map<?, ?>) value).get(step), path);
    }
    return value;
  }

  List<String> keys(String path) {
    return ((Map<?, ?>) at(path)).keySet().stream().map(String::valueOf).toList();
  }

  private int integer(String path) {
    return Integer.parseInt(at(path).toString());
  }

  /** Returns the numbers of the accessor that a primitive names, as in {@code 0/indices}. */
  double[] numbers(String reference) {
    String accessor = "accessors/" + at("meshes/0/primitives/" + reference) + "/";
    String view = "bufferViews/" + at(accessor + "bufferView") + "/";
    int count =
        integer(accessor + "count")
            * (List.of("SCALAR", "VEC2", "VEC3").indexOf(at(accessor + "type").toString()) + 1);
    assertThat(integer(view + "byteLength")).isEqualTo(4 * count);
    assertThat(integer("buffers/0/byteLength")).isEqualTo(arrays.limit());
    int start = integer(view + "byteOffset");
    boolean isIndices = reference.endsWith("indices");
    assertThat(integer(accessor + "componentType")).isEqualTo(isIndices ? 5125 : 5126);
    return IntStream.range(0, count)
        .map(i -> start + 4 * i)
        .mapToDouble(at -> isIndices ? (double) arrays.getInt(at) : (double) arrays.getFloat(at))
        .toArray();
  }
}
