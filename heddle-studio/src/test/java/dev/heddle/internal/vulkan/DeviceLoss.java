package dev.heddle.internal.vulkan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.compiler.HeddleException;
import org.lwjgl.vulkan.VK10;

/** Has a device take the answer that a driver gives when its card is gone. */
public final class DeviceLoss {
  private DeviceLoss() {}

  public static void cause(Device device) {
    synchronized (device) {
      assertThatThrownBy(() -> device.check(VK10.VK_ERROR_DEVICE_LOST, "wait"))
          .isInstanceOf(HeddleException.class);
    }
  }
}
