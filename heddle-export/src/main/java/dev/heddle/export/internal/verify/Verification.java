package dev.heddle.export.internal.verify;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.internal.GpuImpl;
import dev.heddle.pipeline.internal.run.Contents;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Runs one trial in Heddle and in Godot, and reports how each output differs. */
public record Verification(String version, List<Difference> differences) {
  public static final double USUAL_TOLERANCE = 1e-4;

  public static Verification of(
      Trial trial, GpuImpl gpu, Godot godot, Path project, double tolerance) {
    if (trial.outputs().isEmpty()) {
      throw new HeddleException(
          ErrorId.UNBOUND_RESOURCE, "the kernel writes nothing, so there is nothing to verify");
    }
    String version = godot.version();
    List<Contents> expected = trial.reference().apply(gpu);
    godot.importProject(project);
    List<ByteBuffer> found = Trials.run(godot, project, List.of(trial)).outputs().get(0);
    return new Verification(
        version,
        IntStream.range(0, found.size())
            .mapToObj(
                i ->
                    Difference.of(trial.outputs().get(i), expected.get(i), found.get(i), tolerance))
            .toList());
  }

  public boolean matches() {
    return differences.stream().allMatch(Difference::matches);
  }

  public String text() {
    StringBuilder text = new StringBuilder("Godot " + version + " beside Heddle:\n");
    for (Difference each : differences) {
      text.append(
          String.format(
              Locale.ROOT,
              "  %s: %s; the largest difference of %,d values is %s%s\n",
              each.name(),
              each.matches()
                  ? "matches"
                  : String.format(Locale.ROOT, "MISMATCH in %,d", each.beyond()),
              each.values(),
              each.largest() == 0 ? "0" : String.format(Locale.ROOT, "%.3g", each.largest()),
              each.matches() ? "" : "\n    " + each.place()));
    }
    return text.toString();
  }
}
