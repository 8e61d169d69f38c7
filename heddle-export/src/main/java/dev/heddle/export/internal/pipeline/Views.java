package dev.heddle.export.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heddle.export.internal.project.Folder;
import dev.heddle.export.internal.script.Namer;
import dev.heddle.export.internal.script.Script;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.Literals;
import dev.heddle.pipeline.internal.document.PassEntry;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.document.Placed;
import dev.heddle.pipeline.internal.document.Reference;
import dev.heddle.pipeline.internal.document.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The node that shows a pipeline's particles, boids, culled instances and voxel meshes. */
public final class Views {
  private final PipelineClass pipeline;
  private final Namer names = new Namer("pipeline");
  private final List<View> views = new ArrayList<>();
  private final Set<String> shown = new HashSet<>();
  private final Optional<Node> node;
  private String camera = "";

  /**
   * A generated node.
   *
   * @param camera the arguments for its own place, look and field of view, or nothing
   */
  public record Node(String className, String camera) {}

  private record View(
      String name, String type, List<String> settings, String method, List<String> arguments) {}

  Views(PipelineClass pipeline, Folder folder) {
    this.pipeline = pipeline;
    for (PassEntry pass : pipeline.assembly.file().passes()) {
      switch (pass.work() instanceof Work.Library use && !pass.isOnce() ? use.name().value() : "") {
        case "particle-draw" -> particles(pass);
        case "boids" -> boids(pass);
        case "cull" -> culled(pass);
        case "voxel-mesh" -> voxels(pass);
        default -> {}
      }
    }
    node =
        views.isEmpty()
            ? Optional.empty()
            : Optional.of(new Node(folder.className("View"), camera));
    node.ifPresent(made -> folder.add(folder.name() + "_view.gd", script(made, folder)));
  }

  Optional<Node> node() {
    return node;
  }

  List<String> notes() {
    return node.stream()
        .map(
            made ->
                made.className + " shows: " + views.stream().map(View::name).collect(joining(", ")))
        .toList();
  }

  private void particles(PassEntry pass) {
    List<String> settings =
        new ArrayList<>(List.of("use_billboards(" + !word(pass, "blend").equals("alpha") + ")"));
    numbers(pass, "sizes").ifPresent(sizes -> settings.add("sizes = Vector4(" + join(sizes) + ")"));
    numbers(pass, "size-jitter").ifPresent(jitter -> settings.add("size_jitter = " + join(jitter)));
    numbers(pass, "stretch").ifPresent(seconds -> settings.add("stretch = " + join(seconds)));
    numbers(pass, "colours")
        .ifPresent(
            all ->
                settings.add(
                    IntStream.range(0, 4)
                        .mapToObj(i -> "Color(" + join(all.subList(4 * i, 4 * i + 4)) + ")")
                        .collect(joining(", ", "colours = [", "]"))));
    if (add(
            pass,
            "HeddleInstances",
            settings,
            "show_particles",
            List.of(),
            "positions",
            "velocities",
            "list",
            "count")
        && camera.isEmpty()) {
      camera =
          "Vector3(%s), Vector3(%s), %s"
              .formatted(
                  join(numbers(pass, "eye").orElse(List.of(0.0, 0.0, 5.0))),
                  join(numbers(pass, "look-at").orElse(List.of(0.0, 0.0, 0.0))),
                  join(numbers(pass, "fov").orElse(List.of(60.0))));
    }
  }

  private void boids(PassEntry pass) {
    String prefix = pass.bind().containsKey("next-positions") ? "next-" : "";
    List<String> settings =
        List.of(
            "use_darts()",
            "sizes = Vector4.ONE * "
                + Script.number(0.4 * numbers(pass, "radius").orElse(List.of(1.0)).get(0)));
    add(
        pass,
        "HeddleInstances",
        settings,
        "show_boids",
        List.of(),
        prefix + "positions",
        prefix + "velocities");
  }

  private void culled(PassEntry pass) {
    boolean isBoxes = pass.bind().containsKey("boxes");
    int words = word(pass, "indexed").equals("true") ? 5 : 4;
    for (int level = 0; level < numbers(pass, "levels").orElse(List.of(1.0)).get(0); level++) {
      List<String> more =
          List.of(Integer.toString(level), Integer.toString(words), String.valueOf(isBoxes));
      shown.clear();
      add(
          pass,
          "HeddleInstances",
          List.of("use_spheres(" + Math.max(3, 16 >> level) + ")"),
          "show_culled",
          more,
          isBoxes ? "boxes" : "spheres",
          "visible",
          "draws");
    }
  }

  private void voxels(PassEntry pass) {
    add(
        pass,
        "HeddleMesh",
        List.of(),
        "show_voxels",
        List.of(String.valueOf(word(pass, "clockwise").equals("true"))),
        "vertices",
        "indices",
        "draw");
  }

  /** Adds a view unless its first buffer has one, or the class keeps one of its buffers private. */
  private boolean add(
      PassEntry pass,
      String type,
      List<String> settings,
      String method,
      List<String> more,
      String... bindings) {
    List<String> buffers =
        Stream.of(bindings)
            .map(
                binding ->
                    ((Reference) requireNonNull(pass.bind().get(binding)).value()).resource())
            .flatMap(resource -> pipeline.memory.property(resource).stream())
            .toList();
    if (buffers.size() < bindings.length || !shown.add(buffers.get(0))) {
      return false;
    }
    String name =
        names.member(
            buffers.get(0)
                + (method.equals("show_culled") ? " level " + more.get(0) : "")
                + " view");
    views.add(
        new View(
            name,
            type,
            settings,
            method,
            Stream.concat(buffers.stream().map(buffer -> "pipeline." + buffer), more.stream())
                .toList()));
    return true;
  }

  private static String word(PassEntry pass, String option) {
    Placed<Expression> value = pass.set().get(option);
    return value != null && value.value() instanceof Expression.Literal literal
        ? literal.text()
        : "";
  }

  private Optional<List<Double>> numbers(PassEntry pass, String option) {
    return Optional.ofNullable(pass.set().get(option))
        .map(value -> numbers(value.value()).toList());
  }

  private Stream<Double> numbers(Expression value) {
    if (value instanceof Expression.Row row) {
      return row.items().stream().flatMap(this::numbers);
    } else if (value instanceof Expression.Dollar dollar) {
      return PipelineFile.BUILT_IN.containsKey(dollar.name())
          ? Collections.nCopies(PipelineFile.BUILT_IN.getOrDefault(dollar.name(), 1), 0.0).stream()
          : pipeline.assembly.value(dollar.name()).stream();
    }
    return value instanceof Expression.Literal literal
        ? Stream.of(Literals.toDouble(literal.text()))
        : Stream.of();
  }

  private static String join(List<Double> numbers) {
    return numbers.stream().map(Script::number).collect(joining(", "));
  }

  private String script(Node made, Folder folder) {
    Script script = new Script().line("class_name %s", made.className).line("extends Node3D");
    script.doc(folder.origin() + " Runs it in each frame, and shows its buffers.").line("");
    script.line("@export var pipeline := %s.new()", folder.className("Pipeline")).line("");
    views.forEach(view -> script.line("var %s := %s.new()", view.name, view.type));
    script
        .section("")
        .block(
            "func _init() -> void",
            () -> {
              for (View view : views) {
                view.settings.forEach(setting -> script.line("%s.%s", view.name, setting));
                script.line("add_child(%s)", view.name);
              }
            });
    script
        .section("")
        .block(
            "func _process(delta: float) -> void",
            () -> {
              script
                  .comment("A long frame would make a simulation jump.")
                  .line("pipeline.step(minf(delta, 0.05))");
              views.forEach(
                  view -> script.list(view.name + "." + view.method + "(", view.arguments, ")"));
            });
    return script.toString();
  }
}
