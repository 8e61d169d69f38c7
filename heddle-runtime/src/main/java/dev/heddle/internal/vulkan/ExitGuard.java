package dev.heddle.internal.vulkan;

import java.util.List;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;

/**
 * Lets a process end cleanly once NVIDIA's Linux driver or lavapipe is loaded.
 *
 * <p>At exit the C library runs the driver's finaliser, which crashes those of the driver's own
 * threads that are at work. Closing devices from a shutdown hook is no cure: it meets the same
 * finaliser, it must wait for work that may never end, and other threads and hooks may still be
 * using them. So when Java shuts down, {@code fflush} and {@code _exit} are put ahead of all native
 * exit handlers. Java finishes its hooks and keeps its exit status, and the kernel frees the
 * device.
 */
final class ExitGuard {
  private static final List<String> DRIVERS =
      List.of("libEGL_nvidia.so.0", "libGLX_nvidia.so.0", "libvulkan_lvp.so");

  private ExitGuard() {}

  static void install() {
    if (Platform.get() == Platform.LINUX) {
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(ExitGuard::atShutdown, "heddle-exit"));
      } catch (IllegalStateException alreadyShuttingDown) {
        skipNativeExitHandlers();
      }
    }
  }

  private static void atShutdown() {
    int ifLoaded = DynamicLinkLoader.RTLD_LAZY | DynamicLinkLoader.RTLD_NOLOAD;
    if (DRIVERS.stream().anyMatch(driver -> DynamicLinkLoader.dlopen(driver, ifLoaded) != 0)) {
      skipNativeExitHandlers();
    }
  }

  /** Handlers run last first. One of {@code on_exit} gets the exit status as its first argument. */
  private static void skipNativeExitHandlers() {
    long process = DynamicLinkLoader.ndlopen(0, DynamicLinkLoader.RTLD_LAZY);
    long onExit = DynamicLinkLoader.dlsym(process, "on_exit");
    if (onExit != 0) {
      JNI.invokePPI(DynamicLinkLoader.dlsym(process, "_exit"), 0L, onExit);
      JNI.invokePPPI(
          DynamicLinkLoader.dlsym(process, "fflush"),
          0L,
          0L,
          DynamicLinkLoader.dlsym(process, "__cxa_atexit"));
    }
  }
}
