package dev.heddle.export.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.heddle.TextureSpec;
import dev.heddle.export.internal.project.Folder;
import dev.heddle.export.internal.script.Calls;
import dev.heddle.export.internal.script.Elements;
import dev.heddle.export.internal.script.Namer;
import dev.heddle.export.internal.script.Script;
import dev.heddle.export.internal.script.Types;
import dev.heddle.internal.graph.BufferNode;
import dev.heddle.internal.graph.Ref;
import dev.heddle.internal.graph.ResourceNode;
import dev.heddle.internal.graph.TextureNode;
import dev.heddle.internal.graph.TextureRef;
import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.Declared;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The resources of a pipeline that Godot's passes use, as variables of its class. */
final class ResourceFields {
  private final Assembly assembly;
  private final Selection selection;
  private final Namer names;
  private final Map<ResourceNode, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Elements> packings = new LinkedHashMap<>();

  /**
   * A resource's variable.
   *
   * @param property what users call it, or nothing
   * @param held the variable that holds it, or with history, its frames
   */
  private record Variable(String property, String held) {}

  ResourceFields(Assembly assembly, Selection selection, Namer names, Types types) {
    this.assembly = assembly;
    this.selection = selection;
    this.names = names;
    Set<ResourceNode> used = Selection.touched(selection.all().toList(), any -> true);
    selection.results.forEach(name -> used.add(selection.node(name)));
    for (String name : assembly.declared().keySet()) {
      ResourceNode node = selection.node(name);
      if (used.contains(node) && (!node.isTransient() || node.isOutput())) {
        String property = names.member(name);
        variables.put(
            node,
            new Variable(property, node.history() == 0 ? property : names.privateMember(name)));
      }
    }
    variables.forEach(
        (node, variable) -> {
          if (node instanceof BufferNode buffer) {
            packings.put(
                node.name(), new Elements(variable.property, buffer.layout(), names, types));
          }
        });
    share(used);
  }

  /** Transient resources that are alike, and that no pass of the file needs together, are one. */
  private void share(Set<ResourceNode> used) {
    Map<ResourceNode, String> lastPasses = new HashMap<>();
    selection.steps.forEach(
        (pass, steps) ->
            Selection.touched(steps, any -> true).forEach(node -> lastPasses.put(node, pass)));
    Map<String, Deque<Variable>> free = new HashMap<>();
    selection.steps.forEach(
        (pass, steps) -> {
          List<ResourceNode> own =
              Selection.touched(steps, any -> true).stream().filter(used::contains).toList();
          for (ResourceNode node : own) {
            Deque<Variable> spare =
                free.computeIfAbsent(creation(node), same -> new ArrayDeque<>());
            variables.computeIfAbsent(
                node,
                same ->
                    node.isTransient() && !spare.isEmpty()
                        ? spare.pop()
                        : new Variable("", names.privateMember(node.name())));
          }
          own.stream()
              .filter(
                  node ->
                      node.isTransient() && !node.isOutput() && pass.equals(lastPasses.get(node)))
              .forEach(node -> requireNonNull(free.get(creation(node))).push(variable(node)));
        });
  }

  private Variable variable(ResourceNode node) {
    return requireNonNull(variables.get(node));
  }

  boolean has(ResourceNode node) {
    return variables.containsKey(node);
  }

  /** Returns the property of one of the file's resources, if it has one. */
  Optional<String> property(String name) {
    return Optional.ofNullable(variables.get(selection.node(name)))
        .map(Variable::property)
        .filter(property -> !property.isEmpty());
  }

  /** Returns an expression for a resource as it is in this frame. */
  String of(ResourceNode node, int age) {
    return variable(node).held + (node.history() == 0 ? "" : "[" + age + "]");
  }

  /** Returns an expression for a resource or a view of it. */
  String of(Ref ref) {
    String whole = of(ref.node(), ref.age());
    if (!(ref instanceof TextureRef view)) {
      return whole;
    }
    TextureSpec all = ((TextureNode) ref.node()).spec();
    return whole
        + (view.spec().shape() == all.shape() ? "" : ".layer(" + view.firstLayer() + ")")
        + (view.spec().mipLevels() == all.mipLevels() ? "" : ".level(" + view.firstLevel() + ")")
        + view.sampler().map(sampler -> ".with_sampler(" + Calls.sampler(sampler) + ")").orElse("");
  }

  private static String creation(ResourceNode node) {
    return node instanceof BufferNode buffer
        ? Calls.buffer("device", Long.toString(buffer.length()), buffer.layout())
        : Calls.texture("device", ((TextureNode) node).spec());
  }

  private static String type(ResourceNode node) {
    return node instanceof BufferNode ? "HeddleBuffer" : "HeddleTexture";
  }

  private Stream<ResourceNode> owners() {
    Set<Variable> seen = new HashSet<>();
    return variables.keySet().stream().filter(node -> seen.add(variable(node)));
  }

  void declareProperties(Script script) {
    String value = names.local("value");
    owners()
        .filter(node -> !variable(node).property.isEmpty())
        .forEach(
            node -> {
              String name = variable(node).property;
              script.block(
                  "var " + name + ": " + type(node),
                  () -> {
                    script.block("get", () -> script.line("open()").line("return %s", of(node, 0)));
                    if (node.history() == 0) {
                      script.block(
                          "set(" + value + ")",
                          () ->
                              script
                                  .line("open()")
                                  .block(
                                      "if _takes(%s, %s, %s)"
                                          .formatted(Script.name(name), value, name),
                                      () -> script.line("%s = %s", name, value)));
                    }
                  });
            });
  }

  void declareVariables(Script script) {
    owners()
        .filter(node -> !variable(node).held.equals(variable(node).property))
        .forEach(
            node ->
                script.line(
                    "var %s: %s",
                    variable(node).held,
                    node.history() == 0 ? type(node) : "Array[" + type(node) + "]"));
  }

  /** Adds the statements that make the resources, with their first contents. */
  void create(Script script, Folder folder) {
    owners()
        .forEach(
            node -> {
              String held = variable(node).held;
              if (node.history() == 0) {
                script.line("%s = %s", held, creation(node));
                fill(script, held, node, folder);
              } else {
                script.line("%s = []", held);
                script.block(
                    "for " + names.local("i") + " in " + (node.history() + 1),
                    () ->
                        fill(
                            script.line("%s.append(%s)", held, creation(node)),
                            held + "[-1]",
                            node,
                            folder));
              }
            });
  }

  private void fill(Script script, String target, ResourceNode node, Folder folder) {
    Declared declared = assembly.declared().get(node.name());
    if (declared instanceof Declared.OfBuffer buffer) {
      buffer
          .data()
          .ifPresent(
              data ->
                  script.line("%s.write(%s)", target, folder.addData(node.name(), data.bytes())));
      if (buffer.counter() > 0) {
        script.line("%s.set_counter(%d)", target, buffer.counter());
      }
    } else if (declared instanceof Declared.OfTexture texture
        && texture.data().isPresent()
        && !selection.screen.equals(Optional.of(node.name()))) {
      script.line(
          "%s.write(%s)", target, folder.addData(node.name(), texture.data().get().bytes()));
      if (texture.resource().spec().mipLevels() > 1) {
        script.line("%s.generate_mips()", target);
      }
    }
  }

  /** Adds the statements that make each history one frame older. */
  void rotate(Script script) {
    owners()
        .filter(node -> node.history() > 0)
        .forEach(
            node ->
                script.line(
                    "%s.push_front(%s.pop_back())", variable(node).held, variable(node).held));
  }

  void declareFunctions(Script script) {
    packings.values().forEach(packing -> packing.declare(script));
  }

  Optional<String> unpack(String name) {
    return Optional.ofNullable(packings.get(name)).map(Elements::unpack);
  }
}
