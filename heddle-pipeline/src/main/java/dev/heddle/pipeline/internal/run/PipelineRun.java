package dev.heddle.pipeline.internal.run;

import dev.heddle.GraphBuffer;
import dev.heddle.GraphResource;
import dev.heddle.GraphTexture;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.internal.BufferImpl;
import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.LoadedPipeline;
import dev.heddle.pipeline.internal.assembly.Overrides;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Carries out one run of a pipeline file. */
public final class PipelineRun implements Job, AutoCloseable {
  private final LoadedPipeline pipeline;
  private final List<Job.Output> outputs;
  private final CounterLog counters;

  PipelineRun(LoadedPipeline pipeline, RunRequest request) {
    this.pipeline = pipeline;
    this.outputs = request.outputs().stream().map(out -> output(out, request.flipY())).toList();
    Destination.check(outputs.stream().map(Job.Output::destination).toList());
    this.counters = new CounterLog(pipeline.gpu(), pipeline.assembly().graph().plan());
  }

  private Job.Output output(RunRequest.Named<Path> output, boolean flipY) {
    List<String> names = Destination.names(output);
    boolean isBuffer =
        names.stream().allMatch(name -> pipeline.assembly().resource(name) instanceof GraphBuffer);
    Destination destination =
        new Destination(output.value(), isBuffer, flipY)
            .after(pipeline.assembly(), names.get(0), readout(names.get(0)));
    if (destination.isMesh()) {
      destination.checkMesh(
          names.stream().map(name -> ((Readout.OfBuffer) readout(name)).layout()).toList());
    }
    return new Job.Output(
        () -> destination.readout(names.stream().map(this::readout).toList()), destination);
  }

  /** Runs the frames of a request, and returns what some of a pipeline's outputs then hold. */
  public static List<Contents> results(
      LoadedPipeline pipeline, RunRequest request, List<String> wanted) {
    try (PipelineRun job = new PipelineRun(pipeline, request)) {
      LongStream.range(0, request.frames()).forEach(frame -> job.step());
      return wanted.stream().map(name -> job.readout(name).read()).toList();
    }
  }

  /** Returns what a request changes in a pipeline file. */
  public static Overrides overrides(RunRequest request, ClassLoader libraries) {
    return new Overrides(
        request.options(),
        libraries,
        byName("--in", request.inputs()),
        byName("--new", request.extents()),
        byName("--set", request.constants()),
        request.outputs().stream().flatMap(out -> Destination.names(out).stream()).toList(),
        request.flipY());
  }

  private static <T> Map<String, T> byName(String option, List<RunRequest.Named<T>> values) {
    Map<String, T> all = new LinkedHashMap<>();
    for (RunRequest.Named<T> value : values) {
      // As for a shader, the last value of a constant wins.
      if (all.put(value.name(), value.value()) != null && !option.equals("--set")) {
        throw new HeddleException(
            ErrorId.AMBIGUOUS_NAME,
            "two " + option + " options name '" + value.name() + "'; keep one");
      }
    }
    return all;
  }

  @Override
  public void step() {
    pipeline.step(counters.taps());
  }

  @Override
  public List<Job.Output> outputs() {
    return outputs;
  }

  @Override
  public List<Loss> losses() {
    return Stream.concat(
            counters.faults().stream(), pipeline.assembly().graph().takeOverflows().stream())
        .map(error -> new Loss(error, !outputs.isEmpty()))
        .toList();
  }

  @Override
  public void close() {
    counters.close();
  }

  private Readout readout(String name) {
    Assembly assembly = pipeline.assembly();
    GraphResource resource = assembly.resource(name);
    if (resource instanceof GraphBuffer buffer) {
      BufferImpl<?> latest = (BufferImpl<?>) buffer.get();
      return new Readout.OfBuffer(latest, latest.layout(), assembly.counterRole(name), "", name);
    }
    return new Readout.OfTexture(((GraphTexture) resource).get());
  }
}
