package dev.heddle;

import static dev.heddle.TestGpu.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.internal.KernelImpl;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Unity shader expects of its host: counters, constant buffers, keywords and layouts. */
class UnityHostTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final String FILTER =
      """
      #pragma kernel Keep
      #pragma kernel Drain
      #pragma kernel Count
      AppendStructuredBuffer<uint> kept;
      ConsumeStructuredBuffer<uint> pool;
      RWStructuredBuffer<uint> total;
      RWStructuredBuffer<uint> tickets;
      [numthreads(8, 1, 1)] void Keep(uint id : SV_DispatchThreadID) { if (id % 3 == 0) kept.Append(id); }
      [numthreads(1, 1, 1)] void Drain() { InterlockedAdd(total[0], pool.Consume()); }
      [numthreads(4, 1, 1)] void Count() { tickets.IncrementCounter(); }
      """;

  private static final String KEYWORDS =
      """
      #pragma kernel Main
      #pragma multi_compile ADD SUBTRACT MULTIPLY
      #pragma multi_compile _ BIASED
      #pragma multi_compile _ WHOLE
      float a, b;
      #ifdef BIASED
      float bias;
      StructuredBuffer<float> more;
      #endif
      #ifdef WHOLE
      RWStructuredBuffer<int> result;
      #else
      RWStructuredBuffer<float> result;
      #endif
      [numthreads(1, 1, 1)] void Main() {
      #if defined(ADD)
        float value = a + b;
      #elif defined(SUBTRACT)
        float value = a - b;
      #else
        float value = a * b;
      #endif
      #ifdef BIASED
        value += bias + more[0];
      #endif
        result[0] = value;
      }
      """;

  private static final String CONSTANTS =
      """
      #pragma kernel Copy
      #pragma kernel Other
      cbuffer Params { float first; float2 pair; float2 straddles; float each[3]; bool flag; float ignored; };
      float loose;
      float3 direction;
      float4 many[40];
      uint index;
      float nobodyReads;
      RWStructuredBuffer<float> result;
      [numthreads(1, 1, 1)] void Copy() {
        result[0] = first; result[1] = pair.y; result[2] = straddles.x;
        result[3] = each[0]; result[4] = each[2]; result[5] = flag;
      }
      [numthreads(1, 1, 1)] void Other() { result[index] = loose + direction.z + many[index].w + first; }
      """;

  @Test
  void anAppendedCountDrivesAnIndirectDispatchThatConsumesIt() {
    Shader shader = load(GPU, FILTER);
    Buffer<?> kept = shader.kernel("Keep").newBuffer("kept", 64);
    Buffer<Integer> total = GPU.get().newBuffer(new int[1]);
    Buffer<Integer> groups = GPU.get().newBuffer(new int[] {9, 0, 1, 1});
    shader.bind("kept", kept).bind("pool", kept).bind("total", total);

    shader.kernel("Keep").dispatchThreads(64);
    kept.copyCounterTo(groups, 1);
    shader.kernel("Drain").dispatchIndirect(groups, 1);

    int[] thirds = IntStream.range(0, 64).filter(i -> i % 3 == 0).toArray();
    assertThat(groups.readInts()).containsExactly(9, thirds.length, 1, 1);
    assertThat(Arrays.copyOf(kept.readInts(), thirds.length)).containsExactlyInAnyOrder(thirds);
    assertThat(total.readInts()).containsExactly(IntStream.of(thirds).sum());
    assertThat(kept.readCounter()).isZero();
  }

  @Test
  void aCounterIsSharedByViewsAndCountsWhatFindsNoRoom() {
    Kernel keep = load(GPU, FILTER).kernel("Keep");
    Buffer<?> kept = keep.newBuffer("kept", new int[] {77, 77});
    kept.asBytes().setCounter(1);
    keep.bind("kept", kept).dispatchThreads(8);

    assertThat(kept.readCounter()).isEqualTo(4);
    assertThat(kept.readInts()[0]).isEqualTo(77);
    assertThat(kept.readInts()[1]).isIn(0, 3, 6);
    kept.clear();
    assertThat(kept.readCounter()).isEqualTo(4);
  }

  @Test
  void aBufferThatOnlyCountsMustBeBoundAndOpen() {
    Kernel count = load(GPU, FILTER).kernel("Count");
    assertFails(ErrorId.UNBOUND_RESOURCE, () -> count.dispatchThreads(4), "'tickets'");
    Buffer<?> tickets = count.newBuffer("tickets", 1);
    count.bind("tickets", tickets).dispatchThreads(12);
    assertThat(tickets.readCounter()).isEqualTo(12);

    tickets.close();
    assertFails(ErrorId.CLOSED, () -> count.dispatchThreads(4), "'tickets'");
    assertFails(ErrorId.CLOSED, tickets::readCounter);
  }

  @Test
  void aCounterIsAnUnsignedIntegerAndGoesOnlyToOne() {
    Buffer<Integer> ints = GPU.get().newBuffer(new int[2]);
    ints.setCounter(0xffff_fffeL);
    assertThat(ints.readCounter()).isEqualTo(0xffff_fffeL);
    ints.copyCounterTo(ints.asBytes(), 4);
    assertThat(ints.readInts()).containsExactly(0, -2);

    assertFails(ErrorId.OUT_OF_RANGE, () -> ints.setCounter(-1));
    assertFails(ErrorId.OUT_OF_RANGE, () -> ints.copyCounterTo(ints, 2));
    assertFails(ErrorId.LAYOUT_MISMATCH, () -> ints.copyCounterTo(ints.asBytes(), 2));
    assertFails(
        ErrorId.LAYOUT_MISMATCH, () -> ints.copyCounterTo(GPU.get().newBuffer(new float[3]), 0));
  }

  @Test
  void aConstantBufferTakesBytesInDirect3dsLayout() {
    Kernel copy = load(GPU, CONSTANTS).kernel("Copy");
    Buffer<Float> result = GPU.get().newBuffer(new float[6]);
    ByteBuffer bytes = ByteBuffer.allocate(80).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .putFloat(0, 1)
        .putFloat(8, 2)
        .putFloat(16, 3)
        .putFloat(32, 4)
        .putFloat(64, 5)
        .putInt(68, 1);
    copy.bind("result", result).set("Params", bytes).dispatchThreads(1);
    assertThat(result.readFloats()).containsExactly(1, 2, 3, 4, 5, 1);

    copy.set("each[2]", 50).set("Params.flag", false).dispatchThreads(1);
    assertThat(result.readFloats()).containsExactly(1, 2, 3, 4, 50, 0);
    assertFails(
        ErrorId.WRONG_LENGTH, () -> copy.set("Params", ByteBuffer.allocate(44)), "76 bytes");
  }

  @Test
  void valuesOfAShaderHoldForAllKernelsAndEachDispatchKeepsItsOwn() {
    Shader shader = load(GPU, CONSTANTS);
    Buffer<Float> result = GPU.get().newBuffer(new float[40]);
    shader.bind("result", result).set("nobodyReads", 1).set("ignored", 1).set("first", 1000);
    shader.set("direction", new Vector3f(0, 0, 100));
    for (int i = 0; i < 40; i++) {
      shader
          .set("index", i)
          .set("loose", i)
          .set("many[" + i + "]", new Vector4f(0, 0, 0, 0.5f * i));
      shader.kernel("Other").dispatchThreads(1);
    }
    assertThat(result.read())
        .isEqualTo(IntStream.range(0, 40).mapToObj(i -> 1100 + 1.5f * i).toList());
    assertThat(GPU.takeWarnings()).isEmpty();
    assertFails(
        ErrorId.WRONG_TYPE, () -> shader.set("direction", new Vector4f()), "'direction'", "vec3");
  }

  @Test
  void settingAGlobalAllocatesNothing() {
    Shader shader = load(GPU, CONSTANTS);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    shader.set("loose", 0.5).set("first", 0.5);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 20_000; i++) {
      shader.set("loose", 0.5 * i).set("first", 0.25 * i);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
  }

  @Test
  void kernelsValuesAndBindingsCarryOnThroughKeywords() {
    Shader shader = load(GPU, KEYWORDS);
    Kernel kernel = shader.kernel();
    Buffer<Float> result = GPU.get().newBuffer(new float[1]);
    Supplier<Float> run =
        () -> {
          kernel.dispatchThreads(1);
          return result.read().get(0);
        };
    kernel.bind("result", result).set("a", 7).set("b", 2);

    assertThat(shader.keywords()).containsExactly("ADD", "SUBTRACT", "MULTIPLY", "BIASED", "WHOLE");
    assertThat(run.get()).isEqualTo(9);
    shader.enableKeyword("MULTIPLY").enableKeyword("SUBTRACT");
    assertThat(run.get()).isEqualTo(5);
    shader.disableKeyword("SUBTRACT").set("b", 3);
    assertThat(run.get()).isEqualTo(21);
    shader
        .enableKeyword("BIASED")
        .set("bias", 100)
        .bind("more", GPU.get().newBuffer(new float[] {1000}));
    assertThat(run.get()).isEqualTo(1121);
    shader.disableKeyword("BIASED").disableKeyword("MULTIPLY");
    assertThat(run.get()).isEqualTo(10);
    shader.enableKeyword("BIASED");
    assertThat(run.get()).isEqualTo(1110);
    assertThat(GPU.takeWarnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"SUBTRACT, 1", "ADD, 0"})
  void aKeywordThatWasDefinedAtLoadCanBeSwitched(String keyword, int value) {
    Shader shader =
        GPU.get()
            .load(
                ShaderSource.text("Test.compute", KEYWORDS),
                CompileOptions.defaults().define(keyword, Integer.toString(value)));
    Buffer<Float> result = GPU.get().newBuffer(new float[1]);
    shader.bind("result", result).set("a", 7).set("b", 2).kernel().dispatchThreads(1);
    assertThat(result.readFloats()).containsExactly(5);
    (value == 0 ? shader.enableKeyword(keyword) : shader.disableKeyword(keyword))
        .kernel()
        .dispatchThreads(1);
    assertThat(result.readFloats()).containsExactly(9);
    assertFails(
        ErrorId.UNKNOWN_NAME, () -> shader.enableKeyword("BAISED"), "did you mean 'BIASED'");
  }

  @Test
  void aBufferThatAKeywordOutdatesIsRefusedUntilItIsReplaced() {
    Shader shader = load(GPU, KEYWORDS).set("a", 7).set("b", 2);
    shader.bind("result", GPU.get().newBuffer(new float[1])).enableKeyword("WHOLE");
    assertFails(
        ErrorId.LAYOUT_MISMATCH,
        () -> shader.kernel().dispatchThreads(1),
        "'result'",
        "as it is now compiled");

    Buffer<Integer> whole = GPU.get().newBuffer(new int[1]);
    shader.bind("result", whole).kernel().dispatchThreads(1);
    assertThat(whole.readInts()).containsExactly(9);
    whole.close();
    shader.enableKeyword("SUBTRACT");
    assertFails(ErrorId.CLOSED, () -> shader.kernel().dispatchThreads(1), "'result'");
  }

  @Test
  void aBufferBindsWhereverItsScalarsAgree() {
    record Particle(Vector3f position, int id, boolean alive) {}
    Kernel kernel =
        load(
                GPU,
                """
                #pragma kernel Main
                struct Particle { float3 position; int id; bool alive; };
                struct Point { float2 xy; float z; uint2 tags; };
                struct Swapped { int id; float3 position; bool alive; };
                StructuredBuffer<Particle> particles;
                StructuredBuffer<Point> points;
                StructuredBuffer<Swapped> swapped;
                ByteAddressBuffer raw;
                RWBuffer<float3> result;
                [numthreads(1, 1, 1)] void Main() {
                  result[0] = float3(points[1].z, points[1].tags);
                  result[1] = asfloat(raw.Load3(20));
                }
                """)
            .kernel();
    Buffer<Particle> particles =
        kernel.newBuffer(
            "particles",
            List.of(
                new Particle(new Vector3f(1, 2, 3), 4, false),
                new Particle(new Vector3f(5, 6, 7), 8, true)));
    Buffer<?> result = kernel.newBuffer("result", 2);
    kernel
        .bind("points", particles)
        .bind("raw", particles)
        .bind("result", result)
        .dispatchThreads(1);

    assertThat(particles.stride()).isEqualTo(20);
    assertThat(result.readFloats()).containsExactly(7, 8, 1, 5, 6, 7);
    assertFails(
        ErrorId.LAYOUT_MISMATCH, () -> kernel.bind("swapped", particles), "Swapped", "Particle");
    assertFails(ErrorId.LAYOUT_MISMATCH, () -> kernel.bind("raw", GPU.get().newByteBuffer(6)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"robust-buffers", "robust-textures", "bounded-buffers"})
  void aDeviceWithoutRobustAccessGetsRangeGuards(String feature) {
    String source =
        """
        #pragma kernel Main
        StructuredBuffer<float> source;
        RWStructuredBuffer<float> result;
        [numthreads(4, 1, 1)] void Main(uint id : SV_DispatchThreadID) { result[id] = source[id] + 1; }
        """;
    try (TestGpu gpu = new TestGpu(options -> options.disable(feature))) {
      Kernel kernel = load(gpu, source).kernel();
      Buffer<Float> result = gpu.get().newBuffer(new float[3]);
      kernel
          .bind("source", gpu.get().newBuffer(new float[] {5, 6}))
          .bind("result", result)
          .dispatchThreads(4);

      assertThat(result.readFloats()).containsExactly(6, 7, 1);
      // A driver may give these values unasked, so the text has to show the guards.
      assertThat(((KernelImpl) kernel).reflection().glsl()).contains(".length()");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float64             | (double)result[0] * (double)result[1]
          subgroup-arithmetic | WaveActiveSum(result[id])
          subgroup-vote       | WaveActiveAnyTrue(result[id] > 0)
          """)
  void aMissingFeatureIsNamed(String feature, String value) {
    try (TestGpu gpu = new TestGpu(options -> options.disable(feature))) {
      Kernel kernel =
          load(gpu, oneValue(value)).kernel().bind("result", gpu.get().newBuffer(new float[64]));
      assertFails(ErrorId.MISSING_FEATURE, () -> kernel.dispatchThreads(1), "'" + feature + "'");
    }
  }

  @Test
  void everyWaveOfAWideGroupIsFull() {
    Buffer<Float> result = GPU.get().newBuffer(new float[64]);
    load(GPU, oneValue("WaveActiveSum(1.0) / WaveGetLaneCount()"))
        .kernel()
        .bind("result", result)
        .dispatchThreads(64);
    assertThat(result.readFloats()).containsOnly(1);
  }

  private static String oneValue(String value) {
    return """
        #pragma kernel Main
        #pragma use_dxc
        RWStructuredBuffer<float> result;
        [numthreads(64, 1, 1)] void Main(uint id : SV_DispatchThreadID) { result[id] = (float)(%s); }
        """
        .formatted(value);
  }

  static Shader load(TestGpu gpu, String hlsl) {
    return gpu.get().load(ShaderSource.text("Test.compute", hlsl));
  }
}
