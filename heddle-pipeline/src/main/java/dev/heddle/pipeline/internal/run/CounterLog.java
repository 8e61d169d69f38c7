package dev.heddle.pipeline.internal.run;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ResourceType.Counter.Role;
import dev.heddle.internal.Stored;
import dev.heddle.internal.graph.ComputeNode;
import dev.heddle.internal.graph.Plan;
import dev.heddle.internal.graph.Step;
import dev.heddle.internal.graph.Tap;
import dev.heddle.internal.graph.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notes each counter after every pass that appends or consumes. The last frame's end would not show
 * an overflow: pipelines set their counters back, and transient buffers are gone by then.
 */
final class CounterLog implements AutoCloseable {
  /** The log is read when it is full, so the host waits for the device once in this many frames. */
  private static final int FRAMES = 256;

  private final Gpu gpu;
  private final List<Tap> taps = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Fault> worst = new LinkedHashMap<>();
  private @Nullable Buffer<Integer> log;

  private record Entry(String pass, String buffer, Role role, long length) {}

  private record Fault(long excess, Diagnostic error) {}

  CounterLog(Gpu gpu, Plan plan) {
    this.gpu = gpu;
    for (Step step : plan.running()) {
      if (step.node instanceof ComputeNode pass) {
        step.uses.forEach(use -> watch(step, pass.program().kernel, use));
      }
    }
  }

  private void watch(Step step, CompiledKernel kernel, Use use) {
    if (!kernel.hasBinding(use.binding())) {
      return;
    }
    Binding binding = kernel.binding(use.binding());
    Role role = ResourceDraft.counterRole(binding).orElse(Role.PLAIN);
    if (role != Role.PLAIN && binding.counterSlot().isPresent()) {
      taps.add(
          new Tap(use.resource(), use.ref().age(), step, buffer -> note(step, use, role, buffer)));
    }
  }

  /** Returns the taps for the next frame. */
  List<Tap> taps() {
    if (log == null && !taps.isEmpty()) {
      log = gpu.newBuffer(new int[FRAMES * taps.size()]);
    } else if (entries.size() > (FRAMES - 1) * taps.size()) {
      read();
    }
    return taps;
  }

  private void note(Step step, Use use, Role role, Stored stored) {
    if (log != null && stored instanceof Buffer<?> buffer) {
      buffer.copyCounterTo(log, entries.size());
      entries.add(new Entry(step.node.toString(), use.resource().name(), role, buffer.length()));
    }
  }

  /** Waits for the device, and returns the worst fault of each buffer so far. */
  List<Diagnostic> faults() {
    read();
    return worst.values().stream().map(Fault::error).toList();
  }

  private void read() {
    if (log == null) {
      return;
    }
    int[] counters = log.readInts();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      long counter = Integer.toUnsignedLong(counters[i]);
      long excess = Math.abs((long) counters[i]);
      Counters.fault(entry.role, counter, entry.length, "after " + entry.pass + ", ", entry.buffer)
          .ifPresent(
              error ->
                  worst.merge(
                      entry.buffer,
                      new Fault(excess, error),
                      (earlier, later) -> later.excess > earlier.excess ? later : earlier));
    }
    entries.clear();
  }

  @Override
  public void close() {
    if (log != null) {
      log.close();
    }
  }
}
