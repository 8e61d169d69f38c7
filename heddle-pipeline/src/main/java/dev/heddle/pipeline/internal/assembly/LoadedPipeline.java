package dev.heddle.pipeline.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.heddle.Buffer;
import dev.heddle.Texture;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.source.ReadFiles;
import dev.heddle.internal.GpuImpl;
import dev.heddle.internal.NullArguments;
import dev.heddle.internal.Reloads;
import dev.heddle.internal.graph.Tap;
import dev.heddle.pipeline.Pipeline;
import dev.heddle.pipeline.internal.document.Param;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.document.PipelineReader;
import dev.heddle.pipeline.internal.document.Reference;
import dev.heddle.pipeline.internal.document.References;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A pipeline file on a device: its latest good version, and the clock that outlives versions. */
public final class LoadedPipeline implements Pipeline {
  static final double FIXED_DT = 1.0 / 60;

  private final GpuImpl gpu;
  private final Overrides overrides;

  /** The resources that a caller has asked for, which are outputs of later versions too. */
  private final Set<String> asked = new HashSet<>();

  private final ReadFiles files = new ReadFiles();
  private Assembly current;

  // Time is counted in equal steps from its last change of pace, so that no rounding adds up.
  private double paceStart;
  private long stepsAtPace;
  private double pace = FIXED_DT;

  /** Builds all that the first frame needs. */
  public LoadedPipeline(GpuImpl gpu, PipelineFile file, Overrides overrides) {
    this.gpu = gpu;
    this.overrides = overrides;
    this.current = build(file, fresh -> {});
  }

  private Assembly build(PipelineFile file, Consumer<Assembly> adjust) {
    return files.during(
        () -> {
          ReadFiles.note(file.path());
          return assemble(file, adjust);
        });
  }

  private Assembly assemble(PipelineFile file, Consumer<Assembly> adjust) {
    Assembly next = Assembly.of(file, overrides, gpu::newGraph);
    try {
      adjust.accept(next);
      next.prepare(null);
      return next;
    } catch (RuntimeException e) {
      next.graph().close();
      throw e;
    }
  }

  public GpuImpl gpu() {
    return gpu;
  }

  /** Returns every file that a version of it has read. */
  public List<Path> readFiles() {
    return files.found();
  }

  /** Returns the version that runs now. A reload replaces it. */
  public synchronized Assembly assembly() {
    return current;
  }

  @Override
  public synchronized Pipeline set(String param, double value) {
    current.variables.set(variable(param), value);
    return this;
  }

  @Override
  public synchronized Pipeline set(String param, boolean value) {
    Param declared = requireNonNull(variable(param).param);
    return set(param, declared.isBool() ? (value ? 1 : 0) : declared.parse(String.valueOf(value)));
  }

  @Override
  public synchronized Pipeline set(String param, double... components) {
    variable(param).set(NullArguments.refuse(components, "value"));
    return this;
  }

  @Override
  public synchronized Pipeline point(double x, double y, boolean isPressed) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      throw new HeddleException(ErrorId.OUT_OF_RANGE, "the pointer cannot be at " + x + ", " + y);
    }
    current.variables.point(x, y, isPressed);
    return this;
  }

  public synchronized boolean readsPointer() {
    return current.variables.readsPointer();
  }

  /**
   * Sets the clock for a tool that runs and rewinds the graph itself, in frames of equal length.
   */
  public synchronized void followGraph() {
    long frame = current.graph().frames();
    current.variables.setClock(frame, (double) frame * FIXED_DT, FIXED_DT);
  }

  private Variable variable(String param) {
    return current.variables.param(NullArguments.refuse(param, "name"));
  }

  @Override
  public void step() {
    step(FIXED_DT);
  }

  /** Runs a frame of the usual length, and looks at resources on the way. */
  public void step(List<Tap> taps) {
    step(FIXED_DT, taps);
  }

  @Override
  public void step(double dt) {
    step(dt, List.of());
  }

  private synchronized void step(double dt, List<Tap> taps) {
    if (!Double.isFinite(dt) || dt < 0) {
      throw new HeddleException(ErrorId.OUT_OF_RANGE, "a frame cannot take " + dt + " seconds");
    }
    double time = paceStart + (double) stepsAtPace * pace;
    current.variables.setClock(current.graph().frames(), time, dt);
    if (taps.isEmpty()) {
      current.graph().run();
    } else {
      current.graph().run(taps);
    }
    if (dt != pace) {
      paceStart = time;
      stepsAtPace = 0;
      pace = dt;
    }
    stepsAtPace++;
  }

  @Override
  public synchronized long frames() {
    return current.graph().frames();
  }

  @Override
  public synchronized Buffer<?> buffer(String name) {
    Reference reference = References.parse(current.file(), NullArguments.refuse(name, "name"));
    Buffer<?> buffer = current.resources.buffer(reference).get();
    asked.add(reference.resource());
    return buffer;
  }

  @Override
  public synchronized Texture texture(String name) {
    Reference reference = References.parse(current.file(), NullArguments.refuse(name, "name"));
    Texture texture = current.resources.texture(reference).get();
    asked.add(reference.resource());
    return texture;
  }

  /**
   * The new version is first built in full beside the old, so that a failure costs the old nothing.
   */
  @Override
  public synchronized void reload() {
    Assembly earlier = current;
    earlier.graph().checkOpen();
    Assembly next =
        build(
            PipelineReader.read(earlier.file().path()),
            fresh -> {
              fresh.variables.carryOver(earlier.variables);
              asked.stream()
                  .filter(fresh.file().resources()::containsKey)
                  .forEach(name -> fresh.resource(name).output());
            });
    next.graph().succeed(earlier.graph());
    current = next;
    next.prepare(earlier);
  }

  @Override
  public synchronized boolean reloadIfChanged() {
    return Reloads.ifChanged(files, this::reload, gpu.warnings());
  }

  @Override
  public synchronized void close() {
    current.graph().close();
  }
}
