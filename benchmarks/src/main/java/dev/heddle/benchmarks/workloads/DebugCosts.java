package dev.heddle.benchmarks.workloads;

import dev.heddle.Finding;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.benchmarks.measure.Contender;
import dev.heddle.benchmarks.measure.Race;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import dev.heddle.kernels.internal.Macros;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Blur, particles and boids in debug mode, beside themselves without it. */
final class DebugCosts {
  private static final double MEBIBYTE = 1 << 20;
  private static final Set<Finding.Kind> CHEAP =
      Set.of(Finding.Kind.OUT_OF_RANGE, Finding.Kind.NOT_FINITE);

  /** A workload on one device. */
  private record Work(Contender contender, Runnable check) {}

  private record Measured(Samples millis, long bytes) {}

  private DebugCosts() {}

  static void run(Bench bench, Report report) {
    Map<String, Function<Gpu, Work>> works = new LinkedHashMap<>();
    works.put(
        "Blur",
        gpu -> {
          PostRun run = new PostRun(gpu, Macros.NONE, bench.small());
          return new Work(run, run::check);
        });
    works.put(
        "Particles",
        gpu -> {
          ParticlesRun run = new ParticlesRun(gpu, Macros.NONE, bench.small());
          return new Work(run, run::check);
        });
    works.put(
        "Boids",
        gpu -> {
          BoidsRun run = new BoidsRun(gpu, Macros.NONE, bench.small());
          return new Work(run, run::check);
        });
    works.forEach(
        (name, work) -> {
          Measured plain = measure(work, Set.of());
          Measured cheap = measure(work, CHEAP);
          Measured full = measure(work, Set.of(Finding.Kind.values()));
          report.add(
              Row.of(name + ", range and NaN checks", "ms", cheap.millis)
                  .against("none", plain.millis)
                  .atMost(2));
          report.add(
              Row.of(name + ", all checks", "ms", full.millis)
                  .against("none", plain.millis)
                  .atMost(30));
          report.note(
              Report.format(
                  "%s takes %.0f MiB, %.0f with range and NaN checks, and %.0f with all.",
                  name, plain.bytes / MEBIBYTE, cheap.bytes / MEBIBYTE, full.bytes / MEBIBYTE));
        });
  }

  private static Measured measure(Function<Gpu, Work> make, Set<Finding.Kind> kinds) {
    try (Gpu gpu = Gpu.open(GpuOptions.defaults().validation(false).withoutTuning().debug(kinds))) {
      Work work = make.apply(gpu);
      Samples millis =
          new Race(1, kinds.contains(Finding.Kind.RACE) ? 1 : 3)
              .run(work.contender)
              .get(0)
              .map(time -> 1e3 * time);
      long bytes = gpu.allocatedBytes();
      work.check.run();
      List<Finding> findings = kinds.isEmpty() ? List.of() : gpu.debugReport().findings();
      if (!findings.isEmpty()) {
        throw new IllegalStateException(findings.get(0).toString());
      }
      return new Measured(millis, bytes);
    }
  }
}
