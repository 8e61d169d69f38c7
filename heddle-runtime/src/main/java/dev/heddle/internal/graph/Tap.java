package dev.heddle.internal.graph;

import org.jspecify.annotations.Nullable;

/**
 * An order to copy a resource while a frame runs.
 *
 * @param age how many frames ago the wanted contents were the newest
 * @param after the step after which to copy, or null for the end of the frame
 */
public record Tap(ResourceNode resource, int age, @Nullable Step after, Snapshot target) {
  void record(long frame) {
    target.take(resource.at(frame - age));
  }
}
