package dev.heddle.internal.graph;

import dev.heddle.compiler.HeddleException;
import dev.heddle.internal.Stored;
import java.util.ArrayList;
import java.util.List;

/**
 * The state of a graph between two frames, kept so that the next frame can be run again. It takes
 * as much memory as the resources that passes write, less the transients.
 */
public final class Checkpoint implements AutoCloseable {
  private final GraphImpl graph;
  private final List<Snapshot> copies = new ArrayList<>();
  private final List<Runnable> undo = new ArrayList<>();

  public Checkpoint(GraphImpl graph) {
    this.graph = graph;
    synchronized (graph.lock) {
      graph.prepare();
      long frames = graph.frames();
      undo.add(() -> graph.rewind(frames));
      undo.add(graph.oncePasses.remember(graph.plan()));
      try {
        graph
            .plan()
            .steps()
            .flatMap(step -> step.uses.stream())
            .filter(use -> use.access().writes() && !use.resource().isTransient)
            .map(Use::resource)
            .distinct()
            .forEach(this::keep);
      } catch (HeddleException e) {
        close();
        throw e;
      }
    }
  }

  private void keep(ResourceNode resource) {
    for (Stored slot : resource.slots) {
      Snapshot copy = new Snapshot(resource);
      copies.add(copy);
      copy.take(slot);
      undo.add(() -> copy.putBack(slot));
    }
  }

  /** Takes back the frames since. The graph's passes and resources must be the same. */
  public void restore() {
    synchronized (graph.lock) {
      undo.forEach(Runnable::run);
      graph.findDuePasses();
    }
  }

  @Override
  public void close() {
    copies.forEach(Snapshot::close);
  }
}
