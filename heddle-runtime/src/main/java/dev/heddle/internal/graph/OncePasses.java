package dev.heddle.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which passes that run once are due. Such a pass is known by what it does and not by its
 * name, so one that a reload or a library pass declares again runs again only if it has changed.
 */
final class OncePasses {

  /** The signatures of passes that have run and were then replaced, since the last frame. */
  private final Set<List<Object>> replaced = new HashSet<>();

  /** Notes that a pass is about to be replaced. Its values may have changed since it ran. */
  void retire(Node<?> pass) {
    if (pass.ranAs != null && !pass.isOutdated) {
      replaced.add(pass.ranAs);
      replaced.add(pass.signature());
    }
  }

  void addAll(OncePasses other) {
    replaced.addAll(other.replaced);
  }

  /**
   * Returns the passes that are new, or whose result is lost or rests on something new, and those
   * that hand them a transient resource.
   */
  Set<Node<?>> due(Plan plan) {
    List<Step> steps = plan.steps().filter(Step::isOnce).toList();
    Set<Node<?>> due = new HashSet<>();
    Set<ResourceNode> renewed = new HashSet<>();
    for (Step step : steps) {
      Node<?> pass = requireNonNull(step.once);
      boolean hasRun =
          pass.ranAs == null
              ? replaced.contains(pass.signature())
              : pass.ranAs.get(0).equals(pass.code());
      if (!hasRun
          || pass.isOutdated
          || due.contains(pass)
          || step.uses.stream()
              .anyMatch(
                  use ->
                      (use.resource().isFresh && !use.resource().isTransient)
                          || (use.access().reads() && renewed.contains(use.resource())))) {
        due.add(pass);
        step.uses.stream()
            .filter(use -> use.access().writes())
            .forEach(use -> renewed.add(use.resource()));
      }
    }
    Set<ResourceNode> needed = new HashSet<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (due.contains(step.once)
          || step.uses.stream()
              .anyMatch(use -> use.access().writes() && needed.contains(use.resource()))) {
        due.add(requireNonNull(step.once));
        step.uses.stream()
            .map(Use::resource)
            .filter(ResourceNode::isTransient)
            .forEach(needed::add);
      }
    }
    return due;
  }

  /** Notes a frame in which the due passes ran. */
  void noteFrame(Plan plan, Set<Node<?>> due) {
    plan.steps()
        .flatMap(step -> Stream.<Node<?>>ofNullable(step.once))
        .filter(pass -> pass.ranAs == null || due.contains(pass))
        .forEach(
            pass -> {
              pass.ranAs = pass.signature();
              pass.isOutdated = false;
            });
    replaced.clear();
  }

  /** Returns what puts back its knowledge of the runs so far. */
  Runnable remember(Plan plan) {
    Set<List<Object>> earlier = Set.copyOf(replaced);
    List<Runnable> undo = new ArrayList<>();
    for (Step step : plan.running()) {
      Node<?> pass = step.once;
      if (pass != null) {
        List<Object> ranAs = pass.ranAs;
        boolean isOutdated = pass.isOutdated;
        undo.add(
            () -> {
              pass.ranAs = ranAs;
              pass.isOutdated = isOutdated;
            });
      }
    }
    List<ResourceNode> fresh =
        plan.resources().stream().filter(resource -> resource.isFresh).toList();
    return () -> {
      replaced.addAll(earlier);
      undo.forEach(Runnable::run);
      fresh.forEach(resource -> resource.isFresh = true);
    };
  }
}
