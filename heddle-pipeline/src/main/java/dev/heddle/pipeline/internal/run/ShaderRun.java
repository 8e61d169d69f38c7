package dev.heddle.pipeline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.Buffer;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.ShaderCompiler;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.CompiledShader;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.model.ResourceType.Counter.Role;
import dev.heddle.compiler.internal.source.ReadFiles;
import dev.heddle.internal.GpuImpl;
import dev.heddle.internal.KernelImpl;
import dev.heddle.internal.ShaderImpl;
import dev.heddle.internal.graph.ComputeNode;
import dev.heddle.internal.graph.GraphImpl;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Carries out one run of a shader. */
public final class ShaderRun implements Job, AutoCloseable {
  private final KernelImpl kernel;
  private final RunPlan plan;
  private final RunRequest.Launch launch;
  private final Map<Binding, Buffer<?>> buffers = new LinkedHashMap<>();
  private final Map<Binding, Texture> textures = new HashMap<>();

  private ShaderRun(KernelImpl kernel, RunPlan plan, RunRequest.Launch launch) {
    this.kernel = kernel;
    this.plan = plan;
    this.launch = launch;
  }

  /**
   * Compiles the shader and reads the inputs while the device opens, and then runs.
   *
   * @param printed takes the outputs that have no file
   */
  public static void run(
      RunRequest request,
      RunFiles others,
      OpeningGpu device,
      RunListener listener,
      OutputStream printed) {
    ReadFiles files = new ReadFiles();
    CompiledShader shader = files.during(() -> compile(request));
    Overwrites overwrites = new Overwrites().sources(files.found());
    CompiledKernel compiled = kernelOf(shader, request);
    RunPlan plan = files.during(() -> RunPlan.of(request, compiled, listener));
    RunRequest.Launch launch = launchOf(request, plan, compiled);
    overwrites
        .read(RunPlan.constantFiles(request, compiled))
        .data(request.inputs().stream().map(RunRequest.Named::value).toList())
        .read(files.found());

    GpuImpl gpu = device.get();
    overwrites.check(
        plan.outputs().stream().map(RunPlan.Output::destination).toList(),
        request.frames(),
        others,
        gpu);
    listener.runsOn(gpu.device());
    with(
        gpu,
        request,
        shader,
        plan,
        launch,
        job -> new FrameLoop(gpu, listener, printed).run(job, request.frames()));
  }

  private static CompiledShader compile(RunRequest request) {
    return ShaderCompiler.compile(ShaderSource.file(request.shader()), request.options());
  }

  private static CompiledKernel kernelOf(CompiledShader shader, RunRequest request) {
    return request.kernel().map(shader::kernel).orElseGet(shader::onlyKernel);
  }

  private static RunRequest.Launch launchOf(
      RunRequest request, RunPlan plan, CompiledKernel kernel) {
    return request
        .launch()
        .orElseGet(() -> new RunRequest.Threads(plan.defaultThreads(kernel, List.of())));
  }

  /** Runs the frames of a request, and returns what some of its resources then hold. */
  public static List<Contents> results(
      GpuImpl gpu, RunRequest request, RunPlan plan, List<Binding> wanted) {
    List<Contents> results = new ArrayList<>();
    CompiledShader shader = compile(request);
    with(
        gpu,
        request,
        shader,
        plan,
        launchOf(request, plan, kernelOf(shader, request)),
        job -> {
          LongStream.range(0, request.frames()).forEach(frame -> job.step());
          wanted.forEach(
              binding -> results.add(job.readout(new RunPlan.Part(binding, binding)).read()));
        });
    return results;
  }

  private static void with(
      GpuImpl gpu,
      RunRequest request,
      CompiledShader shader,
      RunPlan plan,
      RunRequest.Launch launch,
      Consumer<ShaderRun> work) {
    String name = kernelOf(shader, request).name();
    try (ShaderImpl loaded =
            gpu.load(ShaderSource.file(request.shader()), request.options(), shader);
        ShaderRun job = new ShaderRun(loaded.kernel(name), plan, launch)) {
      plan.constants().forEach(value -> job.kernel.setBytes(value.constant(), value.bytes()));
      plan.resources().forEach(job::bind);
      work.accept(job);
    }
  }

  /**
   * Reads a request's files, and returns a graph of one pass over them.
   *
   * @param made is given all that the caller has to close
   */
  public static ShaderGraph asGraph(
      GpuImpl gpu, RunRequest request, RunListener listener, Consumer<Runnable> made) {
    ShaderSource source = ShaderSource.file(request.shader());
    CompiledShader shader = compile(request);
    CompiledKernel compiled = kernelOf(shader, request);
    RunPlan plan = RunPlan.of(request, compiled, listener);
    RunRequest.Launch launch = launchOf(request, plan, compiled);
    ShaderImpl loaded = gpu.load(source, request.options(), shader);
    made.accept(loaded::close);
    ShaderRun job = new ShaderRun(loaded.kernel(compiled.name()), plan, launch);
    made.accept(job::close);
    plan.resources().forEach(job::bind);
    GraphImpl graph = gpu.newGraph();
    made.accept(graph::close);
    String name = request.kernel().orElse(compiled.name());
    ComputeNode pass =
        graph.dispatch(name, source, request.kernel().orElse(null), request.options());
    job.buffers.forEach((binding, buffer) -> pass.bind(binding.name(), buffer));
    for (Resource resource : plan.resources()) {
      String binding = resource.binding().name();
      if (resource instanceof Resource.OfTexture given) {
        Texture texture = requireNonNull(job.textures.get(given.binding()));
        pass.bind(binding, given.sampler().map(texture::withSampler).orElse(texture));
      } else if (resource instanceof Resource.OfSampler given) {
        pass.bind(binding, given.sampler());
      }
    }
    plan.constants().forEach(value -> pass.setBytes(value.constant(), value.bytes()));
    if (job.launch instanceof RunRequest.Threads threads) {
      pass.threads(threads.count());
    } else if (job.launch instanceof RunRequest.Groups groups) {
      pass.groups(groups.count());
    }
    return new ShaderGraph(graph, pass, plan, request);
  }

  private void bind(Resource resource) {
    Binding binding = resource.binding();
    String name = binding.name();
    if (resource instanceof Resource.OfBuffer given) {
      Buffer<?> buffer =
          given.data().isPresent()
              ? given.data().get().upload(kernel, name, given.length())
              : kernel.newBuffer(name, given.length());
      if (given.counter() > 0) {
        buffer.setCounter(given.counter());
      }
      kernel.bind(name, buffer);
      buffers.put(binding, buffer);
    } else if (resource instanceof Resource.OfTexture given) {
      TextureSpec spec =
          given
              .data()
              .map(data -> data.spec().withMips(given.spec().mipLevels()))
              .orElse(given.spec());
      Texture texture = kernel.newTexture(name, spec);
      given.data().ifPresent(data -> data.writeTo(texture));
      kernel.bind(name, given.sampler().map(texture::withSampler).orElse(texture));
      textures.put(binding, texture);
    } else if (resource instanceof Resource.OfSampler given) {
      kernel.bind(name, given.sampler());
    }
  }

  @Override
  public void step() {
    if (launch instanceof RunRequest.Threads threads) {
      kernel.dispatchThreads(threads.count());
    } else if (launch instanceof RunRequest.Groups groups) {
      kernel.dispatchGroups(groups.count().x(), groups.count().y(), groups.count().z());
    }
  }

  @Override
  public List<Job.Output> outputs() {
    return plan.outputs().stream()
        .map(output -> new Job.Output(() -> readout(output), output.destination()))
        .toList();
  }

  @Override
  public List<Loss> losses() {
    List<Binding> results =
        plan.outputs().stream()
            .flatMap(out -> out.parts().stream())
            .map(RunPlan.Part::source)
            .toList();
    List<Loss> losses = new ArrayList<>();
    for (Binding binding : buffers.keySet()) {
      Readout.OfBuffer buffer = buffer(binding, binding);
      if (buffer.role() != Role.PLAIN) {
        // A kernel cannot read what it appends, so that is lost only to whoever asked for it.
        boolean spoils =
            buffer.role() == Role.APPEND ? results.contains(binding) : !results.isEmpty();
        Counters.fault(
                buffer.role(),
                buffer.buffer().readCounter(),
                buffer.buffer().length(),
                buffer.owner(),
                buffer.name())
            .ifPresent(error -> losses.add(new Loss(error, spoils)));
      }
    }
    return losses;
  }

  @Override
  public void close() {
    buffers.values().forEach(Buffer::close);
    textures.values().forEach(Texture::close);
  }

  private Readout readout(RunPlan.Output output) {
    return output.destination().readout(output.parts().stream().map(this::readout).toList());
  }

  private Readout readout(RunPlan.Part part) {
    return part.binding().type() instanceof ResourceType.Storage
        ? buffer(part.source(), part.binding())
        : new Readout.OfTexture(requireNonNull(textures.get(part.source())));
  }

  /** Returns the buffer that was made for one declaration, as another sees it. */
  private Readout.OfBuffer buffer(Binding source, Binding view) {
    return new Readout.OfBuffer(
        requireNonNull(buffers.get(source)),
        ((ResourceType.Storage) view.type()).layout(),
        ResourceDraft.counterRole(source).orElse(Role.PLAIN),
        "in " + kernel.reflection() + ", ",
        source.name());
  }
}
