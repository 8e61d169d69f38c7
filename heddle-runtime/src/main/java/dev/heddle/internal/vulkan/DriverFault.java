package dev.heddle.internal.vulkan;

import static org.lwjgl.vulkan.VK12.VK_DRIVER_ID_MESA_LLVMPIPE;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The faults of lavapipe, Mesa's CPU driver, each with a version of Mesa from which all are free of
 * it.
 */
enum DriverFault {
  /** Values that leave a loop are wrong, and loops are cut short. */
  LOOPS(25),
  /** Each row of a group starts a new subgroup, so quads and waves hold other threads. */
  SUBGROUPS_BY_ROW(25),
  /** A storage image of one layer or slice is reached at any layer or slice. */
  UNCHECKED_LAYERS(27),
  /** Branches that nest more than 80 deep are miscompiled. */
  BRANCH_DEPTH(Integer.MAX_VALUE),
  /** A large table of constants takes seconds or minutes to compile. */
  SLOW_TABLES(Integer.MAX_VALUE),
  /** Once anything was drawn, a timestamp is taken when the rasteriser next runs. */
  LATE_TIMESTAMPS(Integer.MAX_VALUE);

  private final int mendedIn;

  DriverFault(int mendedIn) {
    this.mendedIn = mendedIn;
  }

  /**
   * Returns the faults of a driver.
   *
   * @param info such as {@code Mesa 22.3.6 (LLVM 15.0.6)}. Old versions have no other number.
   */
  static Set<DriverFault> of(int driverId, String info) {
    if (driverId != VK_DRIVER_ID_MESA_LLVMPIPE) {
      return Set.of();
    }
    Matcher version = Pattern.compile("Mesa (\\d{1,4})\\.").matcher(info);
    int major = version.find() ? Integer.parseInt(version.group(1)) : 0;
    return Arrays.stream(values())
        .filter(fault -> major < fault.mendedIn)
        .collect(Collectors.toSet());
  }
}
