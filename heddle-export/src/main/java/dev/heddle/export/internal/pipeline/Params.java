package dev.heddle.export.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.export.internal.script.Namer;
import dev.heddle.export.internal.script.Script;
import dev.heddle.internal.graph.LibraryNode;
import dev.heddle.internal.graph.Node;
import dev.heddle.internal.graph.ShaderNode;
import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.Link;
import dev.heddle.pipeline.internal.assembly.Wiring;
import dev.heddle.pipeline.internal.document.Amount;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.Param;
import dev.heddle.pipeline.internal.document.PassEntry;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.document.Work;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parameters of a pipeline that Godot's passes use, as properties for the inspector. */
final class Params {
  private final Assembly assembly;
  private final Wiring wiring;
  private final Namer names;
  private final Map<String, Property> properties = new LinkedHashMap<>();
  private final List<Link> links;

  /** A variable of the class, with the type of each component and of the whole. */
  private record Property(String name, String scalar, int length) {
    boolean isVector() {
      return length > 1 && length <= 4 && !scalar.equals("bool");
    }

    String type() {
      if (isVector()) {
        return "Vector" + length + (scalar.equals("int") ? "i" : "");
      }
      return length == 1 ? scalar : "Array[" + scalar + "]";
    }

    String component(int index) {
      return length == 1
          ? name
          : isVector() ? name + "." + "xyzw".charAt(index) : name + "[" + index + "]";
    }
  }

  Params(Assembly assembly, Selection selection, Namer names) {
    this.assembly = assembly;
    this.wiring = assembly.wiring();
    this.names = names;
    Set<Node<?>> running = selection.all().map(step -> step.node).collect(toSet());
    links =
        wiring.links().stream()
            .filter(link -> running.contains(link.pass()) && !wiring.isFixed(link.variable()))
            .toList();
    Set<String> counts =
        assembly.file().passes().stream()
            .filter(pass -> selection.steps.containsKey(pass.name()))
            .flatMap(Params::counts)
            .collect(toSet());
    PipelineFile.BUILT_IN.forEach(
        (name, length) -> properties.put(name, new Property(name, "float", length)));
    assembly
        .file()
        .params()
        .forEach(
            (name, param) -> {
              List<Link> own = links.stream().filter(link -> link.variable().equals(name)).toList();
              if (!wiring.isFixed(name) && (!own.isEmpty() || counts.contains(name))) {
                // The integers of Godot's vectors have 32 bits.
                boolean isWhole =
                    (counts.contains(name)
                            || own.stream().noneMatch(link -> link.scalar().isFloat()))
                        && assembly.value(name).stream()
                            .allMatch(
                                value ->
                                    value == Math.rint(value)
                                        && (param.value().size() == 1
                                            || Math.abs(value) <= Integer.MAX_VALUE));
                properties.put(
                    name,
                    new Property(
                        names.member(name),
                        param.isBool() ? "bool" : isWhole ? "int" : "float",
                        param.value().size()));
              }
            });
  }

  private static Stream<String> counts(PassEntry pass) {
    return Stream.of(pass.repeat(), launchCount(pass))
        .flatMap(Optional::stream)
        .flatMap(
            count ->
                count instanceof Expression.Dollar dollar ? Stream.of(dollar.name()) : Stream.of());
  }

  static Optional<Amount> launchCount(PassEntry pass) {
    Work.Launch launch = pass.work() instanceof Work.Dispatch dispatch ? dispatch.launch() : null;
    return Optional.ofNullable(
        launch instanceof Work.Threads threads
            ? threads.count()
            : launch instanceof Work.Groups groups ? groups.count() : null);
  }

  /** Returns the parameters that keep the value which they have now. */
  List<String> fixed() {
    return assembly.file().params().keySet().stream().filter(wiring::isFixed).toList();
  }

  /** Returns an expression for each component of a count, if it is a parameter that can change. */
  Optional<List<String>> components(Object count) {
    return Optional.ofNullable(
            count instanceof Expression.Dollar dollar ? properties.get(dollar.name()) : null)
        .map(
            property -> IntStream.range(0, property.length).mapToObj(property::component).toList());
  }

  /**
   * Returns an expression for each scalar of a pass's block that follows a variable, by its offset.
   */
  Map<Integer, String> linked(ShaderNode<?> pass, ConstantBlock block) {
    Map<Integer, String> parts = new HashMap<>();
    links.stream()
        .filter(link -> link.pass().equals(pass) && link.block().equals(block))
        .forEach(
            link ->
                parts.put(
                    link.offset(),
                    requireNonNull(properties.get(link.variable())).component(link.component())));
    return parts;
  }

  /** Returns the variable whose components some expressions are. */
  Optional<String> whole(List<String> parts) {
    return properties.values().stream()
        .filter(
            property ->
                IntStream.range(0, property.length)
                    .mapToObj(property::component)
                    .toList()
                    .equals(parts))
        .map(Property::name)
        .findFirst();
  }

  void declare(Script script) {
    assembly
        .file()
        .params()
        .forEach(
            (name, param) ->
                Optional.ofNullable(properties.get(name))
                    .ifPresent(property -> declare(script, param, property)));
  }

  private void declare(Script script, Param param, Property property) {
    List<LibraryNode.Bounds> limits = wiring.boundsOf(param.name());
    List<Double> least =
        param.min().stream()
            .map(own -> limits.stream().map(LibraryNode.Bounds::least).reduce(own, Math::max))
            .toList();
    List<Double> most =
        param.max().stream()
            .map(own -> limits.stream().map(LibraryNode.Bounds::most).reduce(own, Math::min))
            .toList();
    String numbers =
        assembly.value(param.name()).stream()
            .map(value -> literal(property, value))
            .collect(joining(", "));
    String start =
        property.length == 1
            ? numbers
            : property.isVector() ? property.type() + "(" + numbers + ")" : "[" + numbers + "]";
    String declaration =
        annotation(param, property)
            + " var "
            + property.name
            + ": "
            + property.type()
            + " = "
            + start;
    if (property.length <= 4
        && Stream.concat(least.stream(), most.stream()).allMatch(bound -> bound.isInfinite())) {
      script.line("%s", declaration);
      return;
    }
    String value = names.local("value");
    String check =
        "if _allows(%s, %s, %s, %s)"
            .formatted(Script.quote(property.name), value, list(least), list(most));
    script.block(
        declaration,
        () ->
            script.block(
                "set(" + value + ")",
                () -> script.block(check, () -> script.line("%s = %s", property.name, value))));
  }

  private static String annotation(Param param, Property property) {
    double least = param.min().get(0);
    double most = param.max().get(0);
    if (param.isBool()
        || property.length > 4
        || Double.isInfinite(most - least)
        || Set.copyOf(param.min()).size() + Set.copyOf(param.max()).size() > 2) {
      return "@export";
    }
    double step =
        property.scalar.equals("int")
            ? 1
            : Math.min(
                1e-3, Math.pow(10, Math.floor(Math.log10(Math.max(most - least, 1e-9))) - 3));
    String range = Stream.of(least, most, step).map(Script::number).collect(joining(", "));
    return property.length == 1
        ? "@export_range(" + range + ")"
        : "@export_custom(PROPERTY_HINT_RANGE, " + Script.quote(range.replace(" ", "")) + ")";
  }

  private static String literal(Property property, double value) {
    return switch (property.scalar) {
      case "bool" -> String.valueOf(value != 0);
      case "int" -> Long.toString((long) value);
      default -> Script.number(value);
    };
  }

  private static String list(List<Double> numbers) {
    return numbers.stream().map(Script::number).toList().toString();
  }
}
