package dev.heddle.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a pass within a frame. */
public final class Step {
  public final Node<?> node;
  public final List<Use> uses;

  /** The pass of the graph itself that it is, or is a part of. */
  public final Node<?> declared;

  /**
   * The pass with which it runs once, which is its own unless it serves another, or null if it runs
   * in every frame.
   */
  final @Nullable Node<?> once;

  Step(Node<?> node, Node<?> declared, @Nullable Node<?> once) {
    this.declared = declared;
    this.node = node;
    this.uses = node.uses();
    this.once = once;
  }

  public boolean isOnce() {
    return once != null;
  }
}
