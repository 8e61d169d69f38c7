package dev.heddle.export.internal.verify;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.export.internal.pipeline.PipelineExport;
import dev.heddle.export.internal.script.Script;
import dev.heddle.export.internal.shader.ShaderSetUp;
import dev.heddle.internal.GpuImpl;
import dev.heddle.pipeline.internal.assembly.LoadedPipeline;
import dev.heddle.pipeline.internal.assembly.Overrides;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.run.Contents;
import dev.heddle.pipeline.internal.run.Destination;
import dev.heddle.pipeline.internal.run.PipelineRun;
import dev.heddle.pipeline.internal.run.RunRequest;
import dev.heddle.pipeline.internal.run.ShaderRun;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A run of an export in Godot.
 *
 * @param body adds the statements that set {@code subject} up on {@code device} and run it, given a
 *     way to an expression for some bytes
 * @param reference runs the same in Heddle, and gives what each output then holds
 * @param inputs the data files that it starts from
 */
public record Trial(
    BiConsumer<Script, BiFunction<String, ByteBuffer, String>> body,
    List<Output> outputs,
    Function<GpuImpl, List<Contents>> reference,
    List<Origin> inputs) {
  public Trial(
      BiConsumer<Script, BiFunction<String, ByteBuffer, String>> body,
      List<Output> outputs,
      Function<GpuImpl, List<Contents>> reference) {
    this(body, outputs, reference, List.of());
  }

  /**
   * A result.
   *
   * @param property of the exported class
   * @param role what its counter is for
   */
  public record Output(String name, String property, ResourceType.Counter.Role role) {}

  public static Trial of(ShaderSetUp setUp, RunRequest request) {
    List<Binding> results = setUp.plan().results();
    for (Binding result : results) {
      if (setUp.export().property(result).isEmpty()) {
        throw new HeddleException(
            ErrorId.UNKNOWN_NAME,
            "no kernel uses '" + result.name() + "', so the export does not have it");
      }
    }
    return new Trial(
        (script, data) -> {
          setUp.fill(
              script.line("var subject := %s.new(device)", setUp.export().className()),
              "subject",
              data);
          frames(script, request, setUp.frame("subject"));
        },
        results.stream()
            .map(
                binding ->
                    new Output(
                        binding.name(),
                        setUp.export().property(binding).orElseThrow(),
                        role(binding)))
            .toList(),
        gpu -> ShaderRun.results(gpu, request, setUp.plan(), results),
        Destination.inputsOf(setUp.plan().resources()));
  }

  public static Trial of(PipelineExport export, RunRequest request, Overrides given) {
    List<String> results = given.outputs().isEmpty() ? export.results() : given.outputs();
    for (String result : results) {
      if (!export.results().contains(result)) {
        throw new HeddleException(
            ErrorId.UNKNOWN_NAME,
            "the export has no result '" + result + "'; it has " + Names.list(export.results()));
      }
    }
    Overrides overrides =
        new Overrides(
            given.options(),
            given.libraries(),
            given.inputs(),
            given.extents(),
            given.params(),
            results,
            given.flipY());
    PipelineFile file = export.assembly().file();
    // With no other outputs, the draws are culled here too.
    PipelineFile computed =
        new PipelineFile(
            file.path(),
            file.compilation(),
            file.params(),
            file.resources(),
            file.passes(),
            List.of());
    return new Trial(
        (script, data) ->
            frames(
                script
                    .line("var subject := %s.new()", export.className())
                    .line("subject.open(device)"),
                request,
                "subject.step()"),
        results.stream()
            .map(
                name ->
                    new Output(name, export.property(name), export.assembly().counterRole(name)))
            .toList(),
        gpu -> {
          try (LoadedPipeline pipeline = new LoadedPipeline(gpu, computed, overrides)) {
            return PipelineRun.results(pipeline, request, results);
          }
        },
        Destination.inputsOf(export.assembly()));
  }

  private static void frames(Script script, RunRequest request, String frame) {
    script.block(
        "for frame in " + request.frames(), () -> script.line("%s", frame).line("device.flush()"));
  }

  private static ResourceType.Counter.Role role(Binding binding) {
    return binding.type() instanceof ResourceType.Storage storage && storage.counter() != null
        ? storage.counter().role()
        : ResourceType.Counter.Role.PLAIN;
  }
}
