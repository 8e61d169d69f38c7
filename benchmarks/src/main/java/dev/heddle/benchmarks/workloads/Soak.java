package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.Kernel;
import dev.heddle.Region;
import dev.heddle.Shader;
import dev.heddle.Size;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.compiler.ShaderSource;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Resources made, used once and closed, over and over: whatever leaks shows as a slope. */
final class Soak {
  private static final int READINGS = 10;
  private static final int CYCLES_A_SHADER = 500;
  private static final int SIDE = 16;
  private static final double MEBIBYTE = 1 << 20;

  /** By this reading the pools have filled and the JIT compiler has settled. */
  private static final int BASELINE = 1;

  private final Gpu gpu;
  private final Buffer<Byte> state;
  private final int[] expected = new int[Words.GROUP];
  private final ByteBuffer addends = Words.zeroed(Words.GROUP);
  private final ByteBuffer salts = Words.zeroed(Words.GROUP);

  /** Memory in use, in MiB. */
  private record Reading(int cycles, double resident, double heap, double device) {
    List<String> cells() {
      return List.of(
          Report.format("%,d", cycles),
          Report.format("%.1f", resident),
          Report.format("%.2f", heap),
          Report.format("%.1f", device));
    }
  }

  private Soak(Gpu gpu) {
    this.gpu = gpu;
    state = gpu.newByteBuffer(Words.GROUP * Integer.BYTES);
  }

  static void run(Bench bench, Report report) throws IOException {
    int cycles = bench.choose(500_000, 10_000);
    List<Reading> readings = new ArrayList<>();
    // A device of its own: room that other benchmarks left in the pools would hide a leak.
    try (Gpu gpu = Gpu.open(GpuOptions.defaults().validation(false))) {
      Soak soak = new Soak(gpu);
      for (int done = CYCLES_A_SHADER; done <= cycles; done += CYCLES_A_SHADER) {
        soak.useShader();
        if (done % (cycles / READINGS) == 0) {
          readings.add(soak.checkAndRead(done));
        }
      }
    }

    Reading first = readings.get(BASELINE);
    Reading last = readings.get(READINGS - 1);
    String work = Report.format("Soak, growth from cycle %,d to %,d: ", first.cycles(), cycles);
    report.add(growth(work + "resident set", last.resident() - first.resident()).atMost(16));
    report.add(growth(work + "Java heap", last.heap() - first.heap()).atMost(1));
    report.add(growth(work + "device", last.device() - first.device()).atMost(0));
    report.note(
        List.of("Soak cycles", "Resident set, MiB", "Java heap after GC, MiB", "Device, MiB"),
        readings.stream().map(Reading::cells).toList());
  }

  private static Row growth(String work, double mebibytes) {
    return Row.of(work, "MiB", Samples.of(mebibytes));
  }

  private void useShader() {
    try (Shader shader = gpu.load(ShaderSource.resource(Soak.class, "absorb.comp"))) {
      Kernel kernel = shader.kernel().bind("state", state);
      for (int i = 0; i < CYCLES_A_SHADER; i++) {
        cycle(kernel, 1 + i % 7);
      }
    }
  }

  /** Never waits, so resources are closed while work on them is in flight. Sizes vary. */
  private void cycle(Kernel kernel, int scale) {
    try (Buffer<?> addend = kernel.newBuffer("addend", (long) Words.GROUP * scale);
        Texture texture = gpu.newTexture(TextureSpec.of2d(SIDE * scale, SIDE, Format.R32UI))) {
      addend.write(0, Words.randomise(addends));
      texture.write(Region.of(new Size(SIDE, SIDE, 1)), Words.randomise(salts));
      kernel.bind("addend", addend).bind("salts", texture).dispatchGroups(1, 1, 1);
    }
    for (int i = 0; i < expected.length; i++) {
      expected[i] = Words.step(expected[i], Words.get(addends, i), Words.get(salts, i));
    }
  }

  private Reading checkAndRead(int cycles) throws IOException {
    ByteBuffer result = Words.zeroed(Words.GROUP);
    state.read(0, result);
    Words.check("Heddle", result, i -> expected[i]);
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    double heap = memory.getHeapMemoryUsage().getUsed() / MEBIBYTE;
    return new Reading(cycles, residentBytes() / MEBIBYTE, heap, gpu.allocatedBytes() / MEBIBYTE);
  }

  /** Only Linux tells; elsewhere this is NaN. */
  static double residentBytes() throws IOException {
    Path status = Path.of("/proc/self/status");
    List<String> lines = Files.exists(status) ? Files.readAllLines(status) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
        .findFirst()
        .orElse(Double.NaN);
  }
}
