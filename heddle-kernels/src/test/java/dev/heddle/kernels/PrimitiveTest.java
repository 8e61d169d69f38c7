package dev.heddle.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Buffer;
import dev.heddle.DeviceInfo;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.Graph;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.kernels.internal.Macros;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** A device and random data for the tests of the primitives. A validation message fails a test. */
public abstract class PrimitiveTest {
  /** Has every third tile publish nothing, as if its group never ran. */
  static Macros starved(int many) {
    return Macros.of("SILENT_TILES=3 PATIENCE=2 MANY=" + many);
  }

  private static final List<Diagnostic> WARNINGS = new CopyOnWriteArrayList<>();
  protected static Gpu gpu;

  protected final Random random = new Random(5);

  @BeforeAll
  static void open() {
    gpu = Gpu.open(GpuOptions.defaults().warnings(WARNINGS::add));
  }

  @AfterAll
  static void close() {
    gpu.close();
  }

  @AfterEach
  void nothingWasReported() {
    List<Diagnostic> reported = List.copyOf(WARNINGS);
    WARNINGS.clear();
    assertThat(reported).isEmpty();
    if (!GpuOptions.defaults().debugKinds().isEmpty()) {
      assertThat(gpu.debugReport().findings()).isEmpty();
    }
  }

  protected static boolean isCpu() {
    return gpu.device().kind() == DeviceInfo.Kind.CPU;
  }

  /** Returns the smallest lengths, and those around the ends of the first tiles of each size. */
  static IntStream lengths(int... tiles) {
    return IntStream.concat(
        IntStream.of(0, 1, 2, 3, 4, 5, 255, 100_003),
        IntStream.of(tiles).flatMap(tile -> IntStream.of(tile - 1, tile, tile + 1, 2 * tile + 3)));
  }

  /** Runs a unit in a graph of its own. A value is a buffer to bind or an option to set. */
  protected static void run(LibraryPass unit, Map<String, Object> arguments) {
    try (Graph graph = gpu.newGraph()) {
      Pass<?> pass = graph.use("test", unit);
      arguments.forEach(
          (name, value) -> {
            if (value instanceof Buffer<?> buffer) {
              pass.bind(name, buffer);
            } else {
              pass.set(name, value);
            }
          });
      graph.run();
    }
  }

  protected static Buffer<Integer> ints(int... values) {
    return gpu.newBuffer(values);
  }

  protected static Buffer<Float> floats(float... values) {
    return gpu.newBuffer(values);
  }

  protected static void assertRefused(
      ErrorId id, LibraryPass unit, Map<String, Object> arguments, String... parts) {
    assertThatThrownBy(() -> run(unit, arguments))
        .isInstanceOfSatisfying(
            HeddleException.class, e -> assertThat(e.id()).as(e.getMessage()).isEqualTo(id))
        .hasMessageContainingAll(parts);
  }
}
