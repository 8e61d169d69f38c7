package dev.heddle.studio.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.internal.graph.Node;
import dev.heddle.internal.graph.Plan;
import dev.heddle.internal.graph.ShaderNode;
import dev.heddle.internal.graph.Step;
import dev.heddle.internal.graph.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes, and the barriers between them. The steps of a library pass are one pass here, and a
 * diagram of their own, in which a repeated step stands once.
 */
public record Diagram(List<PassEntry> passes, List<Barrier> barriers) {
  private static final Set<String> HLSL_FILES = Set.of("compute", "usf", "hlsl");

  /**
   * A pass.
   *
   * @param level how many barriers come before it at the least, or -1 if it is culled
   * @param source its shader's file, or empty
   * @param glsl the GLSL that was made of its HLSL, or empty
   * @param inside its steps, if it has any but itself
   */
  public record PassEntry(
      String name,
      String work,
      int level,
      boolean once,
      long repeats,
      List<UseEntry> uses,
      String source,
      String glsl,
      @Nullable Diagram inside) {}

  /** What a pass does to a resource. */
  public record UseEntry(String resource, int age, String binding, boolean reads, boolean writes) {}

  /** Why a pass waits for an earlier one. */
  public record Barrier(String earlier, String later, String hazard, String resource) {}

  static final Diagram EMPTY = new Diagram(List.of(), List.of());

  static Diagram of(GraphImpl graph) {
    Plan plan = graph.plan();
    Map<Node<?>, List<Step>> byPass = new LinkedHashMap<>();
    graph.nodes().forEach(node -> byPass.put(node, new ArrayList<>()));
    Stream.concat(plan.running().stream(), plan.culled().stream())
        .forEach(step -> requireNonNull(byPass.get(step.declared)).add(step));
    return of(plan, byPass.values().stream().filter(steps -> !steps.isEmpty()).toList(), true);
  }

  private static Diagram of(Plan plan, List<List<Step>> groups, boolean isTop) {
    Map<Step, String> names = new HashMap<>();
    groups.forEach(
        steps ->
            steps.forEach(step -> names.put(step, (isTop ? step.declared : step.node).name())));
    List<Barrier> barriers =
        plan.dependencies().stream()
            .filter(each -> names.containsKey(each.earlier()) && names.containsKey(each.later()))
            .map(
                each ->
                    new Barrier(
                        requireNonNull(names.get(each.earlier())),
                        requireNonNull(names.get(each.later())),
                        each.hazard().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        each.resource().toString()))
            .distinct()
            .toList();
    Set<Step> culled = Set.copyOf(plan.culled());
    Map<String, Integer> levels = new HashMap<>();
    List<PassEntry> passes = new ArrayList<>();
    for (List<Step> steps : groups) {
      Node<?> node = isTop ? steps.get(0).declared : steps.get(0).node;
      int level =
          barriers.stream()
              .filter(barrier -> barrier.later.equals(node.name()))
              .mapToInt(barrier -> levels.getOrDefault(barrier.earlier, -1) + 1)
              .max()
              .orElse(0);
      levels.put(node.name(), level);
      passes.add(pass(plan, node, steps, culled.containsAll(steps) ? -1 : level, isTop));
    }
    return new Diagram(
        passes,
        barriers.stream().filter(barrier -> !barrier.earlier.equals(barrier.later)).toList());
  }

  private static PassEntry pass(
      Plan plan, Node<?> node, List<Step> steps, int level, boolean isTop) {
    String source =
        node instanceof ShaderNode<?> shader ? shader.program().origin.source().name() : "";
    boolean hasSteps = isTop && !steps.stream().allMatch(step -> step.node == node);
    Map<String, List<Step>> inner =
        steps.stream().collect(groupingBy(step -> step.node.name(), LinkedHashMap::new, toList()));
    return new PassEntry(
        node.name(),
        node.describe(),
        level,
        steps.stream().allMatch(Step::isOnce),
        (long) node.repeats() * (isTop ? 1 : steps.size()),
        uses(steps, hasSteps),
        source,
        node instanceof ShaderNode<?> shader && HLSL_FILES.contains(FileNames.extension(source))
            ? shader.program().kernel.glsl()
            : "",
        hasSteps ? of(plan, List.copyOf(inner.values()), false) : null);
  }

  /**
   * Seen from outside, steps have no resources of their own, and read none that they wrote first.
   */
  private static List<UseEntry> uses(List<Step> steps, boolean isFromOutside) {
    Set<UseEntry> uses = new LinkedHashSet<>();
    Set<String> written = new HashSet<>();
    for (Step step : steps) {
      for (Use use : step.uses) {
        String name = use.resource().name();
        if (!isFromOutside || !name.startsWith(step.declared.name() + "/")) {
          boolean reads = use.access().reads() && !written.contains(use.ref().toString());
          uses.add(
              new UseEntry(name, use.ref().age(), use.binding(), reads, use.access().writes()));
        }
      }
      step.uses.stream()
          .filter(use -> use.access().writes())
          .forEach(use -> written.add(use.ref().toString()));
    }
    return List.copyOf(uses);
  }
}
