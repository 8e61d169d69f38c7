package dev.heddle.compiler.internal.coverage;

import dev.heddle.compiler.internal.coverage.AxisChoice.Claim;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ResourceType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The threads along x, y and z that cover a kernel's work, or the counts that might. */
public sealed interface ThreadCount {
  /** The count that the kernel and its inputs settle. */
  record Settled(List<Long> threads) implements ThreadCount {}

  /**
   * No count is certain.
   *
   * @param isConflict whether the kernel calls for several counts, and not for none
   * @param candidates each count with what suggests it, such as {@code 'values'}
   */
  record InDoubt(boolean isConflict, Map<List<Long>, Set<String>> candidates)
      implements ThreadCount {}

  /** Finds the count from what a kernel indexes and checks with its thread id. */
  static ThreadCount of(CompiledKernel kernel, DispatchInputs inputs) {
    Footprint footprint = new Footprint(kernel, inputs);
    List<AxisChoice> axes = new ArrayList<>();
    List<Long> threads = new ArrayList<>();
    boolean hasClaims = false;
    for (int axis = 0; axis < ThreadIds.AXES; axis++) {
      axes.add(new AxisChoice(footprint, axis));
      threads.add(axes.get(axis).threads());
      hasClaims |= !axes.get(axis).claims.isEmpty();
    }
    boolean isFounded = footprint.isComplete;
    boolean isAgreed = true;
    for (AxisChoice axis : axes) {
      isFounded &= axis.isFounded || (hasClaims && axis != axes.get(0) && axis.isIncidental());
      isAgreed &= axis.isAgreed;
    }
    if (!hasClaims && footprint.isComplete) {
      Set<Long> pools = consumed(kernel, inputs);
      if (pools.size() == 1) {
        return new Settled(List.of(pools.iterator().next(), 1L, 1L));
      }
      isFounded &= footprint.usesAnyAxis() || !takesTickets(footprint);
    }
    if (isFounded && isAgreed) {
      return new Settled(threads);
    }
    Map<List<Long>, Set<String>> candidates = new LinkedHashMap<>();
    for (AxisChoice axis : axes) {
      if (!axis.isAgreed || !axis.isFounded) {
        axis.claims.forEach(claim -> add(candidates, completed(claim, axes), claim.reason()));
      }
    }
    if (!isFounded) {
      for (Binding binding : kernel.bindings()) {
        List<Long> size = size(binding, inputs);
        if (binding.needsResource() && !size.equals(List.of(1L, 1L, 1L))) {
          add(candidates, size, "'" + binding.name() + "'");
        }
      }
    }
    return new InDoubt(isFounded, candidates);
  }

  /** Returns how many elements each buffer that the kernel consumes has to give. */
  private static Set<Long> consumed(CompiledKernel kernel, DispatchInputs inputs) {
    Set<Long> counts = new LinkedHashSet<>();
    for (Binding binding : kernel.bindings()) {
      if (binding.counterSlot().isPresent()
          && binding.type() instanceof ResourceType.Storage storage
          && storage.counter() != null
          && storage.counter().role() == ResourceType.Counter.Role.CONSUME
          && inputs.bound(binding).orElse(null) instanceof DispatchInputs.Buffer buffer) {
        counts.add(Math.max(1, buffer.counter()));
      }
    }
    return counts;
  }

  /** Tells whether threads with no id take elements in turn, and one workgroup leaves some. */
  private static boolean takesTickets(Footprint footprint) {
    for (Touch touch : footprint.touches) {
      for (Touch.Index index : touch.indices()) {
        if ((index.value().sources() & Sources.TICKET) != 0
            && footprint.ids.groups(0, (long) index.extent()) > 1) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns a claim along all axes: along the others, what the same resource calls for. */
  private static List<Long> completed(Claim claim, List<AxisChoice> axes) {
    List<Long> threads = new ArrayList<>();
    for (AxisChoice axis : axes) {
      threads.add(
          threads.size() == claim.reach().axis()
              ? claim.threads()
              : axis.claims.stream()
                  .filter(other -> !axis.isAgreed && other.reason().equals(claim.reason()))
                  .mapToLong(Claim::threads)
                  .max()
                  .orElse(axis.threads()));
    }
    return threads;
  }

  private static List<Long> size(Binding binding, DispatchInputs inputs) {
    DispatchInputs.Bound bound = inputs.bound(binding).orElse(null);
    if (bound instanceof DispatchInputs.Buffer buffer
        && binding.type() instanceof ResourceType.Storage storage) {
      long length = (buffer.byteSize() - storage.layout().offset()) / storage.layout().stride();
      return List.of(Math.max(1, length), 1L, 1L);
    }
    return bound instanceof DispatchInputs.Texture texture ? texture.sides() : List.of(1L, 1L, 1L);
  }

  private static void add(Map<List<Long>, Set<String>> all, List<Long> threads, String reason) {
    all.computeIfAbsent(threads, unused -> new LinkedHashSet<>()).add(reason);
  }
}
