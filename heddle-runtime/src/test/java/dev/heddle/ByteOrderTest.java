package dev.heddle;

import static dev.heddle.TestGpu.assertFails;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.compiler.ErrorId;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Java's buffers start big-endian and the device is little-endian, which never goes unnoticed. */
class ByteOrderTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final String MENDING = "order(ByteOrder.LITTLE_ENDIAN)";
  private static final String SCALE =
      """
      layout(binding = 0) buffer Values { float values[]; };
      layout(push_constant) uniform Push { float scale; };
      void main() { values[0] *= scale; }
      """;

  @Test
  void bigEndianBytesAreRefusedForWiderNumbers() {
    ByteBuffer bytes = ByteBuffer.allocate(4).putFloat(0, 2);
    Kernel kernel = GPU.kernel("1", SCALE);
    Buffer<?> buffer = kernel.newBuffer("values", 1);
    Texture floats = GPU.get().newTexture(TextureSpec.of2d(1, 1, Format.R32F));
    Texture packed = GPU.get().newTexture(TextureSpec.of2d(1, 1, Format.RGB10_A2));
    Stream.<Runnable>of(
            () -> kernel.newBuffer("values", bytes),
            () -> kernel.set("scale", bytes),
            () -> buffer.write(0, bytes),
            () -> buffer.read(0, bytes),
            () -> buffer.readAsync(0, bytes).join(),
            () -> buffer.asBytes().write(0, bytes),
            () -> GPU.get().newByteBuffer(4).read(0, bytes),
            () -> floats.write(bytes),
            () -> floats.readAsync(bytes).join(),
            () -> packed.read(bytes))
        .forEach(call -> assertFails(ErrorId.WRONG_TYPE, call, MENDING));

    buffer.write(0, bytes.order(LITTLE_ENDIAN).putFloat(0, 2));
    assertThat(buffer.readFloats()).containsExactly(2);
  }

  @Test
  void singleBytesNeedNoOrder() {
    Texture texture = GPU.get().newTexture(TextureSpec.of2d(1, 1, Format.RGBA8UI));
    texture.write(ByteBuffer.wrap(new byte[] {1, 2, 3, 4}));
    assertThat(texture.readInts()).containsExactly(1, 2, 3, 4);

    Kernel kernel =
        GPU.kernel(
            """
            #extension GL_EXT_shader_8bit_storage : require
            layout(binding = 0) buffer Text { uint8_t text[]; };
            void main() { text[0] = text[1]; }
            """);
    byte[] copy = new byte[4];
    kernel
        .newBuffer("text", ByteBuffer.wrap(new byte[] {1, 2, 3, 4}))
        .read(0, ByteBuffer.wrap(copy));
    assertThat(copy).containsExactly(1, 2, 3, 4);
  }

  @Test
  void aBigEndianViewOfFloatsGivesAndTakesTheirValues() {
    FloatBuffer view = ByteBuffer.allocateDirect(4).asFloatBuffer().put(0, 1.5f);
    Buffer<Float> buffer = GPU.get().newBuffer(new float[1]);
    buffer.write(0, view);
    assertThat(buffer.readFloats()).containsExactly(1.5f);
    buffer.read(0, view.put(0, 0));
    assertThat(view.get(0)).isEqualTo(1.5f);
  }
}
