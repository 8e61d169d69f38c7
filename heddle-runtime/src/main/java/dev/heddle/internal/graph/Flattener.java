package dev.heddle.internal.graph;

import dev.heddle.compiler.ErrorId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the declared passes into the steps of a frame, and checks each against its resources. */
final class Flattener {
  private static final int MOST_STEPS = 1_000_000;

  private static final int MOST_ROUNDS = 32;

  private final List<Step> steps = new ArrayList<>();
  private final List<LibraryNode> libraries = new ArrayList<>();
  private long count;

  private Flattener() {}

  static List<Step> steps(Scope root) {
    for (int round = 0; ; round++) {
      Flattener flattener = new Flattener();
      flattener.add(root, null, false);
      List<Node<?>> nodes =
          flattener.steps.stream().<Node<?>>map(step -> step.node).distinct().toList();
      Set<BufferNode> claimed = new HashSet<>();
      nodes.forEach(node -> node.claimLayouts(claimed));
      nodes.forEach(node -> node.passOnLayouts(claimed));
      // A unit chooses its kernels by the types of its buffers, which a later pass may have
      // settled.
      List<LibraryNode> outdated =
          flattener.libraries.stream().filter(LibraryNode::hasOtherLayouts).toList();
      if (outdated.isEmpty()) {
        nodes.forEach(Node::check);
        return withFirstHistory(flattener.steps);
      } else if (round == MOST_ROUNDS) {
        throw outdated
            .get(0)
            .error(
                ErrorId.LAYOUT_MISMATCH,
                null,
                "binds buffers whose types the passes do not settle; give each a type");
      }
      outdated.forEach(LibraryNode::expandAgain);
    }
  }

  private void add(Scope scope, @Nullable Node<?> outer, boolean isAllOnce) {
    for (Node<?> node : scope.nodes()) {
      Node<?> declared = outer == null ? node : outer;
      boolean isOnce = isAllOnce || node.isOnce;
      if (node instanceof LibraryNode library) {
        libraries.add(library);
        for (int i = 0; i < library.repeats; i++) {
          count(node, 1);
          if (i > 0) {
            zeroAgain(library.expanded(), declared, isOnce);
          }
          add(library.expanded(), declared, isOnce);
        }
      } else {
        count(node, node.repeats);
        steps.add(new Step(node, declared, isOnce ? node : null));
      }
    }
  }

  /** A unit's transient resources start each of its repeats as zeros. */
  private void zeroAgain(Scope unit, Node<?> declared, boolean isOnce) {
    for (ResourceNode resource :
        unit.allResources().filter(each -> each.isTransient && each.isZeroed).toList()) {
      Node<?> clear = TransferNode.clear(resource.graph, "zero " + resource.name, resource.ref(0));
      count(clear, 1);
      steps.add(new Step(clear, declared, isOnce ? clear : null));
    }
  }

  private void count(Node<?> node, int runs) {
    count += runs;
    if (count > MOST_STEPS) {
      throw node.error(
          ErrorId.LIMIT_EXCEEDED,
          null,
          "takes the frame past 1,000,000 runs of passes; run more frames instead");
    }
  }

  /** Has what a pass that runs once writes stand for the frames before the first too. */
  private static List<Step> withFirstHistory(List<Step> steps) {
    Set<ResourceNode> givenInFull =
        steps.stream()
            .filter(Step::isOnce)
            .flatMap(step -> step.uses.stream())
            .filter(use -> use.access().writes() && use.ref().age > 0)
            .map(Use::resource)
            .collect(Collectors.toSet());
    List<Step> all = new ArrayList<>();
    for (Step step : steps) {
      all.add(step);
      for (Use use : step.isOnce() ? step.uses : List.<Use>of()) {
        ResourceNode resource = use.resource();
        for (int age = 1;
            age <= resource.history && use.access().writes() && !givenInFull.contains(resource);
            age++) {
          all.add(
              new Step(
                  TransferNode.copy(
                      step.node.graph,
                      step.node.name() + " to " + resource.ref(age),
                      resource.ref(0),
                      resource.ref(age)),
                  step.declared,
                  step.once));
        }
      }
    }
    return all;
  }
}
