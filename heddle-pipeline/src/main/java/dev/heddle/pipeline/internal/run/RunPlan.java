package dev.heddle.pipeline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.Constant;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.pipeline.internal.data.ConstantData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.run.RunRequest.Named;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A request with every name looked up and every input read. Making one needs no device. */
public record RunPlan(
    List<Resource> resources, List<ConstantData> constants, List<Output> outputs) {
  /** A resource to save or print, or the buffers of a mesh. */
  record Output(List<Part> parts, Destination destination) {
    private Output after(List<Resource> read) {
      Part first = parts.get(0);
      return new Output(parts, destination.after(read, first.source(), first.binding()));
    }
  }

  /**
   * A resource of an output.
   *
   * @param source the declaration that the resource is made for, which may be another view of it
   */
  record Part(Binding binding, Binding source) {}

  /** Checks what is quick to check, and only then reads the inputs. */
  public static RunPlan of(RunRequest request, CompiledKernel kernel, RunListener listener) {

    Map<Binding, ResourceDraft> drafts = new LinkedHashMap<>();
    Function<String, ResourceDraft> draft =
        name -> {
          Binding binding = kernel.binding(name);
          return drafts.computeIfAbsent(binding, unused -> new ResourceDraft(kernel, binding));
        };
    request.inputs().stream()
        .filter(input -> !isConstant(kernel, input))
        .forEach(input -> draft.apply(input.name()).in(input.value(), request.flipY()));
    request.extents().forEach(extent -> draft.apply(extent.name()).extent(extent.value()));
    request.samplers().forEach(sampler -> draft.apply(sampler.name()).sampler(sampler.value()));
    request.counters().forEach(counter -> draft.apply(counter.name()).counter(counter.value()));
    request.mips().forEach(name -> draft.apply(name).mips());
    List<ConstantData> constants = constants(request, kernel);
    List<Binding> wanted =
        request.outputs().stream()
            .flatMap(out -> Destination.names(out).stream())
            .map(name -> outputBinding(kernel, name))
            .toList();
    checkAllAreGiven(kernel, drafts, wanted);
    List<Output> outputs =
        request.outputs().stream()
            .map(out -> output(kernel, out, drafts, request.flipY()))
            .toList();
    Destination.check(outputs.stream().map(Output::destination).toList());

    List<Resource> resources = new ArrayList<>();
    for (ResourceDraft each : drafts.values()) {
      listener.progress("reading", resources.size(), drafts.size());
      resources.add(each.read());
    }
    return new RunPlan(
        resources, constants, outputs.stream().map(output -> output.after(resources)).toList());
  }

  /** Returns the constants that a request gives, in files and as text. */
  public static List<ConstantData> constants(RunRequest request, CompiledKernel kernel) {
    return Stream.concat(
            request.inputs().stream()
                .filter(input -> isConstant(kernel, input))
                .flatMap(
                    input ->
                        DataFile.ofConstants(input.value())
                            .readConstants(kernel.constant(input.name()))
                            .stream()),
            request.constants().stream().map(value -> parse(kernel, value)))
        .toList();
  }

  /** Returns the files that give constants. */
  static List<Path> constantFiles(RunRequest request, CompiledKernel kernel) {
    return request.inputs().stream()
        .filter(input -> isConstant(kernel, input))
        .map(Named::value)
        .toList();
  }

  private static boolean isConstant(CompiledKernel kernel, Named<Path> input) {
    return !kernel.hasBinding(input.name()) && kernel.hasConstant(input.name());
  }

  /** Returns the declarations whose resources the outputs are, or with none, those it writes. */
  public List<Binding> results() {
    return outputs.isEmpty()
        ? resources.stream()
            .map(Resource::binding)
            .filter(binding -> binding.access().writes() || binding.counterSlot().isPresent())
            .toList()
        : outputs.stream().flatMap(output -> output.parts().stream()).map(Part::source).toList();
  }

  /**
   * Returns the threads that cover a kernel's work on these inputs.
   *
   * @param changing float constants that will take other values while the count stays
   * @throws HeddleException with the candidates, if the count is in doubt
   */
  public Size defaultThreads(CompiledKernel kernel, List<Constant> changing) {
    List<ConstantData> values = new ArrayList<>(constants);
    for (Constant constant : changing) {
      values.add(
          new ConstantData(constant, HostMemory.allocate(Float.BYTES).putFloat(0, Float.NaN)));
    }
    return DefaultThreads.of(kernel, resources, values);
  }

  private static Binding outputBinding(CompiledKernel kernel, String name) {
    Binding binding = kernel.binding(name);
    if (binding.type() instanceof ResourceType.SamplerState) {
      throw new HeddleException(
          ErrorId.WRONG_TYPE,
          "in " + kernel + ", '" + name + "' is a sampler, which takes no --out");
    }
    return binding;
  }

  private static Output output(
      CompiledKernel kernel,
      Named<Path> output,
      Map<Binding, ResourceDraft> drafts,
      boolean flipY) {
    List<Binding> bindings = Destination.names(output).stream().map(kernel::binding).toList();
    boolean isBuffer = bindings.stream().allMatch(b -> b.type() instanceof ResourceType.Storage);
    Destination destination = new Destination(output.value(), isBuffer, flipY);
    if (destination.isMesh()) {
      destination.checkMesh(
          bindings.stream().map(b -> ((ResourceType.Storage) b.type()).layout()).toList());
    }
    return new Output(
        bindings.stream().map(b -> new Part(b, source(b, drafts).orElseThrow())).toList(),
        destination);
  }

  /** A declaration that no option names gets the last resource given for its set and binding. */
  private static Optional<Binding> source(Binding binding, Map<Binding, ResourceDraft> drafts) {
    ResourceDraft own = drafts.get(binding);
    if (own != null) {
      return own.isGiven() ? Optional.of(binding) : Optional.empty();
    }
    return drafts.keySet().stream()
        .filter(other -> requireNonNull(drafts.get(other)).serves(binding))
        .reduce((earlier, later) -> later);
  }

  public static ConstantData parse(CompiledKernel kernel, Named<String> setting) {
    Constant constant = kernel.constant(setting.name());
    ScalarRun run = new ScalarRun(constant.type(), ScalarRun.Order.ROWS);
    String owner = "in " + kernel + ", '" + setting.name() + "'";
    String[] values = setting.value().split(",", -1);
    if (values.length != run.length()) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          "%s has the type %s, which takes %s, not %d"
              .formatted(
                  owner,
                  constant.type().glsl(),
                  DataErrors.count(run.length(), "value"),
                  values.length));
    }
    ByteBuffer bytes = HostMemory.allocate(constant.type().size());
    for (int i = 0; i < values.length; i++) {
      try {
        ScalarText.parse(values[i].strip(), run.scalar(i), bytes, run.offset(i));
      } catch (HeddleException e) {
        throw DataErrors.in(values.length > 1 ? owner + " at " + run.path(i) : owner, e);
      }
    }
    return new ConstantData(constant, bytes);
  }

  private static void checkAllAreGiven(
      CompiledKernel kernel, Map<Binding, ResourceDraft> drafts, List<Binding> outputs) {
    List<Binding> missing =
        kernel.bindings().stream()
            .filter(b -> b.needsResource() || outputs.contains(b) || drafts.containsKey(b))
            .filter(b -> source(b, drafts).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      StringBuilder message =
          new StringBuilder(
              kernel + " lacks " + DataErrors.count(missing.size(), "resource") + ":");
      for (Binding binding : missing) {
        message.append(
            "\n  '%s' (%s): add %s"
                .formatted(
                    binding.name(), binding.type().describe(), ResourceDraft.optionsFor(binding)));
      }
      if (missing.stream().anyMatch(b -> b.type() instanceof ResourceType.SamplerState)) {
        message.append("\n  (").append(ResourceType.SamplerState.NAMING_RULE).append(')');
      }
      throw new HeddleException(ErrorId.UNBOUND_RESOURCE, message.toString());
    }
  }
}
