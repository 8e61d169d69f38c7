package dev.heddle.pipeline.internal.assembly;

import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.model.Constant;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.internal.graph.LibraryNode;
import dev.heddle.internal.graph.Node;
import dev.heddle.internal.graph.ShaderNode;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.PassEntry;
import dev.heddle.pipeline.internal.document.PipelineFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the parameters and the clock of a planned file go, for a host that replays its passes. */
public final class Wiring {
  private final Variables variables;
  private final List<Link> links;
  private final Set<String> fixed = new HashSet<>();
  private final Map<String, List<LibraryNode.Bounds>> bounds = new HashMap<>();

  /** One number of a value: a component of a variable, or with no name, a literal. */
  private record Part(String variable, int component) {}

  Wiring(PipelineFile file, GraphImpl graph, Variables variables) {
    this.variables = variables;
    this.links = new ArrayList<>(variables.links);
    file.params().keySet().stream()
        .filter(name -> variables.param(name).isFixed())
        .forEach(fixed::add);
    List<Node<?>> nodes = graph.nodes();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof LibraryNode library) {
        PassEntry entry = file.passes().get(i);
        entry.set().forEach((name, value) -> follow(library, name, value.value()));
        entry.repeat().ifPresent(this::fix);
      }
    }
  }

  public List<Link> links() {
    return links;
  }

  /** Tells whether a variable decides on the sizes of resources, or on a library's passes. */
  public boolean isFixed(String variable) {
    return fixed.contains(variable);
  }

  /** Returns the limits that library passes set to each component of a parameter. */
  public List<LibraryNode.Bounds> boundsOf(String param) {
    return bounds.getOrDefault(param, List.of());
  }

  private void follow(LibraryNode library, String argument, Expression value) {
    Optional<List<LibraryNode.Forward>> targets = library.forwardsOf(argument);
    List<Part> parts = parts(value).toList();
    if (targets.isEmpty() || hasMembers(value)) {
      fix(value);
      return;
    }
    LibraryValues.dollars(value)
        .forEach(
            dollar ->
                bounds
                    .computeIfAbsent(dollar.name(), name -> new ArrayList<>())
                    .addAll(library.boundsOf(argument).toList()));
    for (LibraryNode.Forward target : targets.get()) {
      ShaderNode<?> pass = (ShaderNode<?>) target.pass();
      Constant constant = pass.program().kernel.constant(target.constant());
      ScalarRun run = new ScalarRun(constant.type(), ScalarRun.Order.ROWS);
      for (int i = 0; i < parts.size(); i++) {
        Part part = parts.get(i);
        if (!part.variable.isEmpty()) {
          links.add(
              new Link(
                  pass,
                  constant.block(),
                  constant.offset() + run.offset(i),
                  part.variable,
                  part.component));
        }
      }
    }
  }

  private void fix(Expression value) {
    LibraryValues.dollars(value).forEach(dollar -> fixed.add(dollar.name()));
  }

  private static boolean hasMembers(Expression value) {
    return value instanceof Expression.Members
        || (value instanceof Expression.Row row
            && row.items().stream().anyMatch(Wiring::hasMembers));
  }

  private Stream<Part> parts(Expression value) {
    if (value instanceof Expression.Row row) {
      return row.items().stream().flatMap(this::parts);
    }
    return value instanceof Expression.Dollar dollar
        ? IntStream.range(0, variables.get(dollar).length())
            .mapToObj(i -> new Part(dollar.name(), i))
        : Stream.of(new Part("", 0));
  }
}
