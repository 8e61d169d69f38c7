package dev.heddle.internal.graph;

import dev.heddle.internal.tuning.DispatchObserver;
import dev.heddle.internal.vulkan.Arguments;
import dev.heddle.internal.vulkan.Device;
import dev.heddle.internal.vulkan.Heap;
import dev.heddle.internal.vulkan.Recording;
import dev.heddle.internal.vulkan.Resource;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a plan on a device: owns its transient memory, and a ring of recorded frames. */
final class Player {
  private static final int FEWEST_IN_FLIGHT = 3;

  /** Where histories take longer to come round together, each frame is recorded anew. */
  private static final int LONGEST_PERIOD = 24;

  private static final long NO_PHASE = -1;

  private final Device device;
  private final Plan plan;
  private final OncePasses once;
  private final List<Heap> heaps = new ArrayList<>();
  private final long period;
  private final @Nullable Recording[] ring;
  private final long[] phases;

  /** The passes whose steps that run once are still to run. */
  private Set<Node<?>> due = Set.of();

  private List<Tap> taps = List.of();

  Player(Device device, Plan plan, OncePasses once) {
    this.device = device;
    this.once = once;
    this.plan = plan;
    this.period =
        plan.resources().stream()
            .mapToLong(resource -> resource.history + 1L)
            .reduce(
                1, (a, b) -> a / BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).longValue() * b);
    int length =
        period > LONGEST_PERIOD
            ? FEWEST_IN_FLIGHT
            : (int) (-Math.floorDiv(-FEWEST_IN_FLIGHT, period) * period);
    this.ring = new Recording[length];
    this.phases = new long[length];
  }

  /** Gives the resources memory. If this throws, {@link #release} frees what it has made. */
  void allocate() {
    for (List<ResourceNode> tenants : plan.heaps()) {
      tenants.forEach(tenant -> tenant.slots.add(tenant.create(device, true)));
      Heap.share(
          device, tenants.stream().map(tenant -> tenant.at(0).storage()).toList(), heaps::add);
    }
    plan.resources().stream()
        .filter(resource -> !resource.sharesMemory())
        .forEach(resource -> resource.allocate(device));
    plan.resources().forEach(ResourceNode::prepare);
    findDue();
  }

  void findDue() {
    due = once.due(plan);
    if (!due.isEmpty()) {
      forgetRecordings();
    }
  }

  /** Plays a frame with copies of resources between its passes. */
  void play(long frame, List<Tap> wanted) {
    int index = (int) (frame % ring.length);
    taps = wanted;
    try {
      if (isWatched()) {
        playDirectly(frame);
      } else {
        record(frame, index);
      }
    } finally {
      taps = List.of();
      phases[index] = NO_PHASE;
    }
    wanted.stream().filter(tap -> tap.after() == null).forEach(tap -> tap.record(frame));
  }

  /** Builds every pipeline and checks every binding, and returns the arguments of all kernels. */
  List<Arguments> prepare(long frame) {
    List<Arguments> arguments = new ArrayList<>();
    plan.steps()
        .forEach(
            step ->
                step.node.blame(
                    null, () -> step.node.prepare(device, frame).ifPresent(arguments::add)));
    return arguments;
  }

  /** Returns the batch that must be done before a frame can be submitted. */
  long awaitedBy(long frame) {
    Recording recording = ring[(int) (frame % ring.length)];
    return recording == null ? 0 : recording.lastBatch();
  }

  void play(long frame) {
    int index = (int) (frame % ring.length);
    Recording recording = ring[index];
    if (isWatched()) {
      playDirectly(frame);
    } else if (recording == null || phases[index] != frame % period || !recording.replay(frame)) {
      record(frame, index);
    }
  }

  /**
   * An observer and debug mode wait for results between passes, which a recording would hold back.
   */
  private boolean isWatched() {
    return device.tunings().observer() != null || device.debugger().isOn();
  }

  private void playDirectly(long frame) {
    prepare(frame);
    plan.levels().forEach(level -> record(level, frame));
    noteFrame();
    device.stream().submit();
  }

  private void record(long frame, int index) {
    Recording old = ring[index];
    ring[index] =
        Recording.submit(
            device,
            frame,
            prepare(frame),
            () -> plan.levels().forEach(level -> record(level, frame)));
    phases[index] = due.isEmpty() ? frame % period : NO_PHASE;
    if (old != null) {
      device.stream().release(old);
    }
    noteFrame();
  }

  private void noteFrame() {
    once.noteFrame(plan, due);
    due = Set.of();
    plan.resources().forEach(ResourceNode::noteFrame);
    plan.culled().stream()
        .flatMap(step -> step.uses.stream())
        .filter(use -> use.access().writes())
        .forEach(use -> use.resource().isStale = true);
  }

  boolean runs(Step step) {
    return step.once == null || due.contains(step.once);
  }

  private void record(Plan.Level level, long frame) {
    List<Plan.Start> starts = level.starts().stream().filter(start -> runs(start.first())).toList();
    List<Resource> moving =
        starts.stream()
            .map(Plan.Start::resource)
            .filter(ResourceNode::sharesMemory)
            .map(resource -> resource.at(0).storage())
            .toList();
    if (!moving.isEmpty()) {
      Heap.takeOver(device, moving);
    }
    for (Plan.Start start : starts) {
      if (start.resource() instanceof BufferNode buffer) {
        buffer.zeroCounter(buffer.at(0));
      }
    }
    for (Step step : level.steps()) {
      if (runs(step)) {
        step.node.blame(
            null,
            () ->
                IntStream.range(0, step.node.repeats)
                    .forEach(
                        repeat ->
                            section(step.node.name(), () -> step.node.record(frame, repeat))));
        taps.stream().filter(tap -> tap.after() == step).forEach(tap -> tap.record(frame));
      }
    }
    for (Plan.Start start : starts) {
      if (Lifetimes.needsZeroing(start.resource(), start.first())) {
        ResourceNode resource = start.resource();
        section("zero " + resource.name(), () -> Zeroing.record(resource.graph, resource.at(0)));
      }
    }
  }

  /** Records work under the name that timers and tools show. */
  private void section(String name, Runnable work) {
    DispatchObserver observer = device.tunings().observer();
    if (observer != null) {
      observer.entersPass(name);
      work.run();
    } else if (device.stream().marksSections()) {
      device.stream().beginSection(name);
      work.run();
      device.stream().endSection(name);
    } else {
      work.run();
    }
  }

  /** Has the next frames recorded anew. */
  void forgetRecordings() {
    Arrays.fill(phases, NO_PHASE);
  }

  void release() {
    Stream.of(ring).filter(Objects::nonNull).forEach(device.stream()::release);
    plan.heaps().forEach(tenants -> tenants.forEach(ResourceNode::release));
    heaps.forEach(Heap::release);
  }
}
