package dev.heddle.benchmarks.workloads;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.ComputePass;
import dev.heddle.DeviceInfo;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.Graph;
import dev.heddle.GraphTexture;
import dev.heddle.TextureSpec;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.studio.Studio;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The studio over a graph that paints 1280x720 at 60 frames a second, and a client of it. */
final class StudioRun implements AutoCloseable {
  private static final String PICTURE =
      "api/picture?resource=picture&rowLength=1280&width=1280&height=720&fields=0,1,2&low=0&high=1&since=";
  private static final double MEBIBYTE = 1 << 20;
  private static final int READINGS = 10;

  private final Path shader;
  private final Format format;
  private final Graph graph;
  private final Studio studio;
  private final Thread frames;
  private volatile boolean isOpen = true;
  private String stamp = "0";

  StudioRun(Gpu gpu, Path folder, Format format) {
    this.format = format;
    shader = folder.resolve("Painted.compute");
    save(0);
    graph = gpu.newGraph();
    GraphTexture picture = graph.texture("picture", TextureSpec.of2d(1280, 720, format)).output();
    ComputePass paint =
        graph
            .dispatch("paint", ShaderSource.file(shader))
            .bind("Picture", picture)
            .threads(picture);
    if (gpu.device().kind() == DeviceInfo.Kind.CPU) {
      // A CPU driver cannot paint that often, so there each frame sends the same picture.
      paint.once();
    }
    studio = Studio.attach(graph);
    frames = new Thread(this::play);
    frames.start();
  }

  private void play() {
    for (long due = System.nanoTime(); isOpen; LockSupport.parkNanos(due - System.nanoTime())) {
      graph.run();
      due = Math.max(due + 1_000_000_000 / 60, System.nanoTime());
    }
  }

  URI address() {
    return studio.address();
  }

  /** Saves a shader that no cache has seen, whose first pixel has this red. */
  void save(int red) {
    Reload.save(
        shader,
        """
        #pragma kernel Paint
        RWTexture2D<float4> Picture;
        [numthreads(8, 8, 1)]
        void Paint(uint2 p : SV_DispatchThreadID) { Picture[p] = float4(%d / 255.0, p / 1280.0, 0.%d); }
        """
            .formatted(red, ThreadLocalRandom.current().nextInt(100_000, 1_000_000)));
  }

  /** Fetches the next picture as the page does, and returns its first pixel's red. */
  private int next() {
    try {
      URLConnection link =
          URI.create(address() + PICTURE + stamp).toURL().openConnection(Proxy.NO_PROXY);
      try (InputStream in = link.getInputStream()) {
        int red = in.read();
        in.transferTo(OutputStream.nullOutputStream());
        stamp = requireNonNullElse(link.getHeaderField("Heddle-Stamp"), stamp);
        return red;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the pictures that come in a second. */
  private double rate() {
    long start = System.nanoTime();
    int pictures = 0;
    while (System.nanoTime() - start < 1_000_000_000) {
      pictures += next() >= 0 ? 1 : 0;
    }
    return pictures * 1e9 / (double) (System.nanoTime() - start);
  }

  /** Times saves, each until a reader of pictures sees its red. */
  Samples saves(IntSupplier nextRed) {
    return Samples.of(
        IntStream.rangeClosed(1, 11)
            .mapToDouble(
                red -> {
                  long start = System.nanoTime();
                  save(red);
                  while (nextRed.getAsInt() != red) {
                    if (System.nanoTime() - start > 30e9) {
                      throw new IllegalStateException("the saved shader never showed");
                    }
                  }
                  return (double) (System.nanoTime() - start) / 1e6;
                })
            .toArray());
  }

  static void run(Bench bench, Report report) {
    for (Format format : List.of(Format.RGBA8, Format.RGBA16F)) {
      try (StudioRun run = new StudioRun(bench.gpu(), bench.folder(), format)) {
        run.rate();
        Samples rates = Samples.of(DoubleStream.generate(run::rate).limit(3).toArray());
        report.add(
            Row.of("Studio, 1280x720 " + run.format + " to a client", "frames/s", rates)
                .atLeast(30));
        if (format == Format.RGBA8) {
          report.add(
              Row.of("Studio, from a save to a client's picture", "ms", run.saves(run::next))
                  .atMost(300));
        }
      }
    }
  }

  /** Fetches every picture for ten minutes, with a save every ten seconds. */
  static void soak(Path folder, boolean small, Report report) throws IOException {
    List<double[]> readings = new ArrayList<>();
    try (Gpu gpu = Gpu.open(GpuOptions.defaults().validation(false));
        StudioRun run = new StudioRun(gpu, folder, Format.RGBA8)) {
      int seconds = small ? 2 : 60;
      for (int second = 1; second <= READINGS * seconds; second++) {
        run.rate();
        if (second % 10 == 5) {
          run.save(second % 256);
        }
        if (second % seconds == 0) {
          MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
          memory.gc();
          readings.add(
              new double[] {
                Soak.residentBytes(),
                (double) memory.getHeapMemoryUsage().getUsed(),
                (double) gpu.allocatedBytes()
              });
        }
      }
    }
    List<String> kinds = List.of("resident set", "Java heap after GC", "device");
    for (int kind = 0; kind < kinds.size(); kind++) {
      double growth = (readings.get(READINGS - 1)[kind] - readings.get(1)[kind]) / MEBIBYTE;
      report.add(
          Row.of(
                  "Studio soak, growth from reading 2 to 10: " + kinds.get(kind),
                  "MiB",
                  Samples.of(growth))
              .atMost(16));
    }
    report.note(
        kinds.stream().map(kind -> kind + ", MiB").toList(),
        readings.stream()
            .map(
                row ->
                    DoubleStream.of(row)
                        .mapToObj(bytes -> Report.format("%.1f", bytes / MEBIBYTE))
                        .toList())
            .toList());
  }

  @Override
  public void close() {
    isOpen = false;
    try {
      frames.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    studio.close();
    graph.close();
  }
}
