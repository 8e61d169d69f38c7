package dev.heddle.pipeline.internal.picture;

import static java.util.Objects.requireNonNullElse;

import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.tinyexr.TinyEXR;

/** The conventions of tinyexr that reading and writing share. */
final class Exr {
  private Exr() {}

  /** Returns the first line of the message that a failed call left, and frees it. */
  static String takeMessage(PointerBuffer error) {
    String message = requireNonNullElse(MemoryUtil.memASCIISafe(error.get(0)), "");
    free(error.get(0));
    return message.strip().lines().findFirst().orElse("it is damaged");
  }

  /** Frees memory that tinyexr allocated. Only this call is sure to reach its own allocator. */
  static void free(long address) {
    if (address != MemoryUtil.NULL) {
      TinyEXR.nFreeEXRErrorMessage(address);
    }
  }
}
