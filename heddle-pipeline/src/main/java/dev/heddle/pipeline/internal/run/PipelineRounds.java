package dev.heddle.pipeline.internal.run;

import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.LoadedPipeline;
import dev.heddle.pipeline.internal.assembly.Overrides;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.document.PipelineReader;
import dev.heddle.pipeline.internal.document.Placed;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one command over a pipeline file. Each after the first reloads it, and goes on from
 * there.
 */
public final class PipelineRounds implements AutoCloseable {
  private final RunRequest request;
  private final ClassLoader libraries;
  private @Nullable LoadedPipeline pipeline;

  /** Prepares for runs in which {@code libraries} finds the passes that {@code use} names. */
  public PipelineRounds(RunRequest request, ClassLoader libraries) {
    this.request = request;
    this.libraries = libraries;
  }

  /**
   * Reads the file while the device opens, and then runs.
   *
   * @param printed takes the outputs that have no file
   */
  public void run(RunFiles others, OpeningGpu device, RunListener listener, OutputStream printed) {
    if (pipeline == null) {
      PipelineFile file = PipelineReader.read(request.shader());
      Overrides overrides = PipelineRun.overrides(request, libraries);
      pipeline = new LoadedPipeline(device.get(), file, overrides);
    } else {
      pipeline.reload();
    }
    try (PipelineRun job = new PipelineRun(pipeline, request)) {
      overwrites(pipeline)
          .check(
              job.outputs().stream().map(Job.Output::destination).toList(),
              request.frames(),
              others,
              device.get());
      listener.runsOn(device.get().device());
      new FrameLoop(device.get(), listener, printed).run(job, request.frames());
    }
  }

  private Overwrites overwrites(LoadedPipeline loaded) {
    Assembly assembly = loaded.assembly();
    return new Overwrites()
        .sources(List.of(assembly.file().path()))
        .sources(assembly.graph().files().found())
        .data(request.inputs().stream().map(RunRequest.Named::value).toList())
        .data(
            assembly.file().resources().values().stream()
                .flatMap(resource -> resource.from().stream())
                .map(Placed::value)
                .toList())
        .read(loaded.readFiles());
  }

  @Override
  public void close() {
    if (pipeline != null) {
      pipeline.close();
    }
  }
}
