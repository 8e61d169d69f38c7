package dev.heddle.internal.graph;

import java.util.List;
import java.util.stream.Stream;

/**
 * How a frame runs.
 *
 * @param levels in order, with a barrier between one and the next
 * @param running the steps of the levels, in the order of their declarations
 * @param heaps the transient resources that share each piece of memory
 * @param resources all that the passes that run use
 */
public record Plan(
    List<Level> levels,
    List<Step> running,
    List<Step> culled,
    List<Dependency> dependencies,
    List<List<ResourceNode>> heaps,
    List<ResourceNode> resources) {
  /**
   * Steps that do not depend on each other.
   *
   * @param starts the transient resources that take over their memory here, each with its first
   *     step
   */
  public record Level(List<Start> starts, List<Step> steps) {}

  /** The beginning of a transient resource's life in a frame. */
  public record Start(ResourceNode resource, Step first) {
    /** Tells whether it is zeroed here, for its first step in the next level. */
    public boolean isZeroed() {
      return Lifetimes.needsZeroing(resource, first);
    }
  }

  /** Why one step must follow another. */
  public record Dependency(Step earlier, Step later, Hazard hazard, Ref resource) {}

  /** What the later step does, after what the earlier did. */
  public enum Hazard {
    READ_AFTER_WRITE,
    WRITE_AFTER_READ,
    WRITE_AFTER_WRITE
  }

  /** Returns the steps that run, in order. */
  public Stream<Step> steps() {
    return levels.stream().flatMap(level -> level.steps().stream());
  }

  /** Returns the bytes that the transient resources would take if they shared none. */
  public long transientBytes() {
    return heaps.stream().flatMap(List::stream).mapToLong(ResourceNode::bytes).sum();
  }

  /** Returns the bytes that they do take, less the device's padding. */
  public long heapBytes() {
    return heaps.stream()
        .mapToLong(heap -> heap.stream().mapToLong(ResourceNode::bytes).max().orElse(0))
        .sum();
  }
}
