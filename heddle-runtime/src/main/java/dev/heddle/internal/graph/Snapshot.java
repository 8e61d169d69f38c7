package dev.heddle.internal.graph;

import dev.heddle.internal.BufferImpl;
import dev.heddle.internal.Stored;
import dev.heddle.internal.TextureImpl;

/** A copy of a resource of a graph, as it was at some point of a frame. Its maker closes it. */
public final class Snapshot implements AutoCloseable {
  private final Stored copy;
  private final boolean hasCounter;

  /** Makes room for a resource. */
  public Snapshot(ResourceNode resource) {
    synchronized (resource.graph.lock) {
      copy = resource.create(resource.graph.device(), false);
      hasCounter = resource instanceof BufferNode buffer && buffer.hasCounter;
      if (hasCounter) {
        ((BufferImpl<?>) copy).storage().counter();
      }
    }
  }

  /** Returns the copy: a buffer or a texture. */
  public Stored contents() {
    return copy;
  }

  public boolean hasCounter() {
    return hasCounter;
  }

  /** Copies a resource that is no transient, as the last frame left it. */
  public void takeBetweenFrames(ResourceNode resource, int age) {
    synchronized (resource.graph.lock) {
      take(resource.at(resource.graph.frames() - 1 - age));
    }
  }

  public void take(Stored source) {
    copy(source, copy);
  }

  void putBack(Stored target) {
    copy(copy, target);
  }

  private void copy(Stored from, Stored to) {
    if (from instanceof BufferImpl<?> source && to instanceof BufferImpl<?> target) {
      source.asBytes().copyTo(target.asBytes());
      if (hasCounter) {
        source.storage().counter().copyTo(0, target.storage().counter(), 0, Integer.BYTES);
      }
    } else {
      ((TextureImpl) from).copyTo((TextureImpl) to);
    }
  }

  @Override
  public void close() {
    copy.close();
  }
}
