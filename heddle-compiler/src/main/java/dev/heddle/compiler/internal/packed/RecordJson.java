package dev.heddle.compiler.internal.packed;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records as JSON objects of their components. A member of a sealed interface starts with its name,
 * or is a text if it is of an enum. Arrays are in Base64.
 *
 * <p>Records and SPIR-V modules are numbered as they end, and one that equals an earlier one is
 * written as that number. Variants have most in common, and a kernel's blocks are told apart by
 * identity.
 */
final class RecordJson {
  private static final String TAG = "@";
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final JsonParser in;
  private final List<Object> numbered = new ArrayList<>();

  private RecordJson(JsonParser in) {
    this.in = in;
  }

  static byte[] write(Record value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      write(out, value, new HashMap<>());
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(JsonGenerator out, @Nullable Object value, Map<Object, Integer> numbers)
      throws IOException, ReflectiveOperationException {
    Object shared =
        value instanceof int[] words
            ? IntBuffer.wrap(words)
            : value instanceof Record ? value : null;
    Integer earlier = numbers.get(shared);
    if (earlier != null) {
      out.writeNumber(earlier);
      return;
    }
    if (value instanceof Record) {
      out.writeStartObject();
      if (Stream.of(value.getClass().getInterfaces()).anyMatch(Class::isSealed)) {
        out.writeStringField(TAG, value.getClass().getSimpleName());
      }
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        out.writeFieldName(component.getName());
        write(out, component.getAccessor().invoke(value), numbers);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(out, item, numbers);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      write(
          out,
          new TreeMap<Object, Object>(map)
              .entrySet().stream().map(entry -> List.of(entry.getKey(), entry.getValue())).toList(),
          numbers);
    } else if (value instanceof int[] words) {
      out.writeBinary(SpirvModule.bytes(words));
    } else {
      out.writeObject(
          value instanceof BitSet bits
              ? bits.toByteArray()
              : value instanceof Enum<?> constant ? constant.name() : value);
    }
    if (shared != null) {
      numbers.put(shared, numbers.size());
    }
  }

  /** Returns the first component of the outermost record. */
  static int leadingNumber(byte[] bytes) throws IOException {
    try (JsonParser in = JSON.createParser(bytes)) {
      in.nextToken();
      in.nextToken();
      return in.nextIntValue(0);
    }
  }

  static <T extends Record> T read(byte[] bytes, Class<T> type) throws IOException {
    try (JsonParser in = JSON.createParser(bytes)) {
      in.nextToken();
      return type.cast(requireNonNull(new RecordJson(in).value(type)));
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new IOException(e);
    }
  }

  private @Nullable Object value(Type type) throws IOException, ReflectiveOperationException {
    if (in.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    } else if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class) {
        return list(arguments[0]);
      }
      Map<Object, Object> map = new HashMap<>();
      while (in.nextToken() == JsonToken.START_ARRAY) {
        List<Object> pair = list(arguments[0]);
        map.put(pair.get(0), pair.get(1));
      }
      return Map.copyOf(map);
    }
    Class<?> plain = (Class<?>) type;
    if (in.currentToken().isNumeric() && !plain.isPrimitive() && plain != Integer.class) {
      return numbered.get(in.getIntValue());
    }
    return switch (plain.getSimpleName()) {
      case "String" -> in.getText();
      case "int", "Integer" -> Integer.valueOf(in.getIntValue());
      case "long" -> Long.valueOf(in.getLongValue());
      case "boolean" -> Boolean.valueOf(in.getBooleanValue());
      case "byte[]" -> in.getBinaryValue();
      case "int[]" -> module();
      case "BitSet" -> BitSet.valueOf(in.getBinaryValue());
      default ->
          in.currentToken() == JsonToken.VALUE_STRING
              ? constant(plain, in.getText())
              : record(plain);
    };
  }

  private int[] module() throws IOException {
    byte[] bytes = in.getBinaryValue();
    // A draw has no module of its own.
    int[] words = bytes.length == 0 ? new int[0] : SpirvModule.words(bytes).orElseThrow();
    numbered.add(words);
    return words;
  }

  private List<Object> list(Type item) throws IOException, ReflectiveOperationException {
    List<Object> items = new ArrayList<>();
    while (requireNonNull(in.nextToken()) != JsonToken.END_ARRAY) {
      items.add(requireNonNull(value(item)));
    }
    return List.copyOf(items);
  }

  private static Stream<Class<?>> kinds(Class<?> type) {
    return type.isInterface() ? Stream.of(type.getPermittedSubclasses()) : Stream.of(type);
  }

  private static Object constant(Class<?> type, String name) {
    return kinds(type)
        .filter(Class::isEnum)
        .flatMap(kind -> Stream.<Object>of(kind.getEnumConstants()))
        .filter(constant -> ((Enum<?>) constant).name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private Object record(Class<?> declared) throws IOException, ReflectiveOperationException {
    Class<?> type = declared;
    if (TAG.equals(in.nextFieldName())) {
      String name = in.nextTextValue();
      type =
          kinds(declared)
              .filter(kind -> kind.getSimpleName().equals(name))
              .findFirst()
              .orElseThrow();
      in.nextToken();
    }
    RecordComponent[] components = type.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      if (!components[i].getName().equals(in.currentName())) {
        throw new IOException("expected " + components[i].getName());
      }
      in.nextToken();
      values[i] = value(components[i].getGenericType());
      in.nextToken();
    }
    Object made =
        type.getConstructor(
                Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
            .newInstance(values);
    numbered.add(made);
    return made;
  }
}
