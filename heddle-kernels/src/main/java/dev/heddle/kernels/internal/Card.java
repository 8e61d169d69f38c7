package dev.heddle.kernels.internal;

import dev.heddle.LibraryPass;
import java.util.Set;

/**
 * What the choice of a kernel's shape goes by.
 *
 * @param lanes the threads of a wave
 */
public record Card(int lanes, int sharedBytes, int groupThreads, Set<String> features) {
  /**
   * The macro of a kernel that is planned with no device and must know the threads of a wave. An
   * export compiles it for each such number.
   */
  public static final String LANES_MACRO = "HEDDLE_LANES";

  /** What a graph with no device is planned for. It stays within Godot's limits. */
  private static final Card PLAIN = new Card(32, 16 << 10, 256, Set.of());

  public static Card of(LibraryPass.Arguments arguments) {
    return arguments
        .device()
        .map(
            device ->
                new Card(
                    device.subgroupSize(),
                    device.maxSharedBytes(),
                    device.maxGroupThreads(),
                    device.features()))
        .orElse(PLAIN);
  }

  /** Tells whether it takes the large tiles, which were tuned on NVIDIA's cards. */
  public boolean isRoomy() {
    return lanes == 32 && sharedBytes >= 48 << 10 && groupThreads >= 1024;
  }
}
