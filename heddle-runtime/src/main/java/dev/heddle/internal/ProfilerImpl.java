package dev.heddle.internal;

import dev.heddle.Profiler;
import dev.heddle.Timing;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.internal.vulkan.Device;
import dev.heddle.internal.vulkan.Timers;
import java.util.ArrayDeque;
import java.util.List;

/** Keeps timings until they are taken. */
public final class ProfilerImpl implements Profiler {
  private static final int MOST_KEPT = 1_000_000;

  private final Device device;
  private final Timers timers;
  private final ArrayDeque<Timing> kept = new ArrayDeque<>();
  private long dropped;
  private boolean isClosed;

  public ProfilerImpl(Device device) {
    this.device = device;
    this.timers = Timers.start(device, this::keep);
  }

  private void keep(Timing timing) {
    if (kept.size() == MOST_KEPT) {
      kept.remove();
      dropped++;
    }
    kept.add(timing);
  }

  @Override
  public List<Timing> take() {
    synchronized (device) {
      if (isClosed) {
        throw new HeddleException(ErrorId.CLOSED, "this profiler is closed");
      }
      timers.collect();
      List<Timing> taken = List.copyOf(kept);
      kept.clear();
      return taken;
    }
  }

  @Override
  public long dropped() {
    synchronized (device) {
      return dropped;
    }
  }

  @Override
  public void close() {
    synchronized (device) {
      isClosed = true;
      timers.close();
      kept.clear();
    }
  }
}
