package dev.heddle.studio.internal.subject;

import dev.heddle.internal.GpuImpl;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.internal.graph.ResourceNode;
import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.LoadedPipeline;
import dev.heddle.pipeline.internal.document.Param;
import dev.heddle.pipeline.internal.document.PipelineReader;
import dev.heddle.pipeline.internal.run.Destination;
import dev.heddle.pipeline.internal.run.PipelineRun;
import dev.heddle.pipeline.internal.run.RunRequest;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** A pipeline file. */
public final class PipelineSubject implements Subject {
  private final RunRequest request;
  private final LoadedPipeline pipeline;

  public PipelineSubject(GpuImpl gpu, RunRequest request, ClassLoader libraries) {
    this.request = request;
    this.pipeline =
        new LoadedPipeline(
            gpu, PipelineReader.read(request.shader()), PipelineRun.overrides(request, libraries));
  }

  @Override
  public GraphImpl graph() {
    return pipeline.assembly().graph();
  }

  @Override
  public void reload() {
    pipeline.reload();
  }

  @Override
  public List<Control> controls() {
    Assembly assembly = pipeline.assembly();
    return Stream.concat(
            assembly.file().params().values().stream().map(param -> control(assembly, param)),
            ConstantControls.of(graph(), assembly.wiring().links(), false).stream())
        .toList();
  }

  private Control control(Assembly assembly, Param param) {
    String name = param.name();
    return new Control(
        new Control.Form(
            name,
            "",
            name,
            param.isBool() ? "bool" : isWhole(assembly, param) ? "int" : "float",
            param.value().size(),
            param.min().stream().map(PipelineSubject::bound).toList(),
            param.max().stream().map(PipelineSubject::bound).toList(),
            assembly.isSize(name),
            true),
        () ->
            assembly.value(name).stream()
                .map(value -> param.isBool() ? String.valueOf(value != 0) : text(value))
                .toList(),
        texts -> pipeline.set(name, texts.stream().mapToDouble(param::parse).toArray()));
  }

  /** Whole numbers in the file count as such, unless a constant takes them as floats. */
  private static boolean isWhole(Assembly assembly, Param param) {
    return Stream.of(param.value(), param.min(), param.max())
            .flatMap(List::stream)
            .allMatch(value -> value == Math.rint(value))
        && assembly.wiring().links().stream()
            .filter(link -> link.variable().equals(param.name()))
            .noneMatch(link -> link.scalar().isFloat());
  }

  private static String bound(double value) {
    return Double.isFinite(value) ? text(value) : "";
  }

  private static String text(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  @Override
  public List<String> results() {
    return Stream.concat(
            request.outputs().stream().flatMap(output -> Destination.names(output).stream()),
            graph().plan().resources().stream()
                .filter(ResourceNode::isOutput)
                .map(ResourceNode::name))
        .toList();
  }

  @Override
  public boolean flipsY() {
    return request.flipY();
  }

  @Override
  public boolean readsPointer() {
    return pipeline.readsPointer();
  }

  @Override
  public void point(double x, double y, boolean isPressed) {
    pipeline.point(x, y, isPressed);
  }

  @Override
  public void beforeFrame() {
    pipeline.followGraph();
  }

  @Override
  public void close() {
    pipeline.close();
  }
}
