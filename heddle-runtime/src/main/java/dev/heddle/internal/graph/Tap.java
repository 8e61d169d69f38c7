package dev.heddle.internal.graph;

import dev.heddle.internal.Stored;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An order to copy from a resource while a frame runs.
 *
 * @param age how many frames ago the wanted contents were the newest
 * @param after the step after which to copy, or null for the end of the frame
 * @param copy records the copy, and must not wait for the device
 */
public record Tap(ResourceNode resource, int age, @Nullable Step after, Consumer<Stored> copy) {
  void record(long frame) {
    copy.accept(resource.at(frame - age));
  }
}
