package dev.heddle.pipeline.internal.files;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heddle.Format;
import dev.heddle.TextureSpec;
import dev.heddle.TextureSpec.Shape;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Layouts and bytes that are spelt out by hand, and files that hold them. */
abstract class Fixtures {
  static final DataType VEC3 = new DataType.Vector(Scalar.FLOAT, 3);
  static final BufferLayout FLOATS = BufferLayout.of(Scalar.FLOAT, 4);
  static final BufferLayout VEC3S = BufferLayout.of(VEC3, 16);

  /** {@code struct Boid {vec3 position; uint id; vec2 size; float _pad;}} under std430. */
  static final BufferLayout BOIDS =
      BufferLayout.of(
          struct(
              "Boid",
              new Member("position", 0, VEC3),
              new Member("id", 12, Scalar.UINT),
              new Member("size", 16, new DataType.Vector(Scalar.FLOAT, 2)),
              new Member("_pad", 24, Scalar.FLOAT)),
          32);

  static final byte[] TWO_BOIDS =
      bytes(1f, 2f, 3f, 7, 0.5f, -1.5f, 0, 0, 4f, 5f, 6f, -1, 0.1f, 1e10f, 0, 0);

  /** {@code {uint count; vec2 points[];}} under std430. */
  static final BufferLayout COUNTED =
      BufferLayout.ofBlock(
          struct(
              "Points",
              new Member("count", 0, Scalar.UINT),
              new Member(
                  "points", 8, new DataType.Array(new DataType.Vector(Scalar.FLOAT, 2), 0, 8))));

  /** {@code mat3x2}, stored by columns: two rows and three columns. */
  static final BufferLayout MATRICES =
      BufferLayout.of(new DataType.Matrix(Scalar.FLOAT, 2, 3, 4, 8), 24);

  @TempDir Path folder;

  final List<Diagnostic> warnings = new ArrayList<>();

  static DataType.Struct struct(String name, Member... members) {
    return new DataType.Struct(name, List.of(members));
  }

  /** Returns the little-endian bytes of numbers, each as wide as its Java type. */
  static byte[] bytes(Number... values) {
    return bytes(LITTLE_ENDIAN, values);
  }

  static byte[] bytes(ByteOrder order, Number... values) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(order);
    for (Number value : values) {
      switch (value.getClass().getSimpleName()) {
        case "Byte" -> bytes.put(value.byteValue());
        case "Short" -> bytes.putShort(value.shortValue());
        case "Integer" -> bytes.putInt(value.intValue());
        case "Long" -> bytes.putLong(value.longValue());
        case "Float" -> bytes.putFloat(value.floatValue());
        default -> bytes.putDouble(value.doubleValue());
      }
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  static byte[] octets(int... values) {
    return bytes(IntStream.of(values).mapToObj(value -> (byte) value).toArray(Number[]::new));
  }

  static byte[] shorts(int... values) {
    return bytes(IntStream.of(values).mapToObj(value -> (short) value).toArray(Number[]::new));
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  static byte[] array(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(0, bytes);
    return bytes;
  }

  static float[] floats(ByteBuffer buffer) {
    float[] floats = new float[buffer.limit() / Float.BYTES];
    buffer.asFloatBuffer().get(0, floats);
    return floats;
  }

  /** Returns a copy of a resource, whose name may go on with that of a part. */
  Path sample(String name) throws IOException {
    String whole = name.replaceFirst("#.*", "");
    try (InputStream in = Fixtures.class.getResourceAsStream(whole)) {
      return file(whole, in.readAllBytes()).resolveSibling(name);
    }
  }

  static TextureTarget target(Shape shape, Format format) {
    return new TextureTarget(shape, TexelFormat.of(format).scalar(), format, null);
  }

  static TextureTarget undeclared() {
    return new TextureTarget(Shape.D2, Scalar.FLOAT, null, null);
  }

  static Diagnostic failure(org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
    HeddleException error = catchThrowableOfType(HeddleException.class, call);
    assertThat(error).as("the expected error").isNotNull();
    return error.diagnostics().get(0);
  }

  Path file(String name, byte[] contents) throws IOException {
    return Files.write(folder.resolve(name), contents);
  }

  Path file(String name, String contents) throws IOException {
    return file(name, contents.getBytes(UTF_8));
  }

  static byte[] read(Path file, BufferLayout layout) {
    return array(DataFile.ofBuffer(file).readBuffer(layout).bytes());
  }

  static TextureData read(Path file, TextureTarget target) {
    return DataFile.ofTexture(file, false).readTexture(target);
  }

  Path write(String name, BufferLayout layout, byte[] contents) {
    DataFile file = DataFile.ofBuffer(folder.resolve(name));
    return commit(file, outputs -> file.write(new BufferData(layout, direct(contents)), outputs));
  }

  Path write(String name, TextureSpec spec, byte[] contents) {
    DataFile file = DataFile.ofTexture(folder.resolve(name), false);
    return commit(file, outputs -> file.write(new TextureData(spec, direct(contents)), outputs));
  }

  static ByteBuffer direct(byte[] contents) {
    return HostMemory.allocate(contents.length).put(0, contents);
  }

  Path commit(DataFile file, Function<OutputFiles, Optional<Diagnostic>> writing) {
    try (OutputFiles outputs = new OutputFiles()) {
      writing.apply(outputs).ifPresent(warnings::add);
      outputs.commit();
    }
    return file.path();
  }
}
