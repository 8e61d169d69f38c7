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

  private ShaderRun(KernelImpl kernel, RunPlan plan, RunRequest request) {
    this.kernel = kernel;
    this.plan = plan;
    this.launch = request.launch().orElseGet(() -> new RunRequest.Threads(plan.defaultThreads()));
  }

  /**
   * Compiles the shader and reads the inputs while the device opens, and then runs.
   *
   * @param printed takes the outputs that have no file
   */
  public static void run(
      RunRequest request, OpeningGpu device, RunListener listener, OutputStream printed) {
    CompiledShader shader =
        ShaderCompiler.compile(ShaderSource.file(request.shader()), request.options());
    CompiledKernel compiled = request.kernel().map(shader::kernel).orElseGet(shader::onlyKernel);
    RunPlan plan = RunPlan.of(request, compiled, listener);

    GpuImpl gpu = device.get();
    listener.runsOn(gpu.device());
    with(
        gpu,
        request,
        shader,
        plan,
        job -> new FrameLoop(gpu, listener, printed).run(job, request.frames()));
  }

  /** Runs the frames of a request, and returns what some of its resources then hold. */
  public static List<Contents> results(
      GpuImpl gpu, RunRequest request, RunPlan plan, List<Binding> wanted) {
    List<Contents> results = new ArrayList<>();
    with(
        gpu,
        request,
        ShaderCompiler.compile(ShaderSource.file(request.shader()), request.options()),
        plan,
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
      Consumer<ShaderRun> work) {
    String name = request.kernel().map(shader::kernel).orElseGet(shader::onlyKernel).name();
    try (ShaderImpl loaded =
            gpu.load(ShaderSource.file(request.shader()), request.options(), shader);
        ShaderRun job = new ShaderRun(loaded.kernel(name), plan, request)) {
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
  public static GraphImpl asGraph(
      GpuImpl gpu, RunRequest request, RunListener listener, Consumer<Runnable> made) {
    ShaderSource source = ShaderSource.file(request.shader());
    CompiledShader shader = ShaderCompiler.compile(source, request.options());
    CompiledKernel compiled = request.kernel().map(shader::kernel).orElseGet(shader::onlyKernel);
    RunPlan plan = RunPlan.of(request, compiled, listener);
    ShaderImpl loaded = gpu.load(source, request.options(), shader);
    made.accept(loaded::close);
    ShaderRun job = new ShaderRun(loaded.kernel(compiled.name()), plan, request);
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
    return graph;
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
  public List<Readout.OfBuffer> buffers() {
    return buffers.keySet().stream().map(binding -> buffer(binding, binding)).toList();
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
