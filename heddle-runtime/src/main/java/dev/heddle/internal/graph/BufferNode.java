package dev.heddle.internal.graph;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.BufferImpl;
import dev.heddle.internal.Stored;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.internal.vulkan.Device;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of a graph. Unless it is told its layout, the first kernel that binds it gives it one.
 */
public final class BufferNode extends ResourceNode {
  long length;
  BufferLayout layout = BufferLayout.of(Scalar.UINT, Integer.BYTES);

  /** Who gave the layout, for messages; or null while nobody has. */
  @Nullable String claimant;

  Grounds grounds = Grounds.NONE;

  boolean isDeclared;
  boolean hasCounter;

  /** Why it has its layout. Firmer grounds replace weaker ones. */
  enum Grounds {
    NONE,
    GUESSED,
    SUGGESTED,
    CLAIMED
  }

  BufferNode(GraphImpl graph, String name, boolean isTransient, long length) {
    super(graph, name, isTransient);
    this.length = length;
    if (length < 0) {
      throw error(ErrorId.OUT_OF_RANGE, "cannot have " + length + " elements");
    }
  }

  /** Fixes the layout, with which kernels must then agree, and says who asks for it. */
  public void declare(BufferLayout declared, String by) {
    layout = declared;
    claimant = by;
    grounds = Grounds.CLAIMED;
    isDeclared = true;
  }

  public BufferLayout layout() {
    return layout;
  }

  public boolean hasCounter() {
    return hasCounter;
  }

  public long length() {
    return length;
  }

  /** Tells whether its layout is more than a default. */
  public boolean isTyped() {
    return grounds.compareTo(Grounds.GUESSED) > 0;
  }

  /**
   * Gives it a layout that a kernel which binds it may still replace. A guess also yields to a
   * suggestion, and either to a later one from the same pass.
   */
  public void suggest(BufferLayout wanted, String by, boolean isGuess) {
    Grounds offered = isGuess ? Grounds.GUESSED : Grounds.SUGGESTED;
    if (offered.compareTo(grounds) > 0 || (grounds != Grounds.CLAIMED && by.equals(claimant))) {
      layout = wanted;
      claimant = by;
      grounds = offered;
    }
  }

  void claim(BufferLayout wanted, String by) {
    if (!isDeclared) {
      layout = wanted;
      claimant = by;
      grounds = Grounds.CLAIMED;
    }
  }

  @Override
  public long bytes() {
    return layout.byteSize(length);
  }

  @Override
  BufferRef ref(int age) {
    return new BufferRef(this, age);
  }

  @Override
  Stored create(Device device, boolean isPlaced) {
    return isPlaced
        ? BufferImpl.unplaced(device, toString(), layout, length)
        : BufferImpl.zeroed(device, toString(), layout, length);
  }

  @Override
  Optional<Stored> reuse(Stored old) {
    return old instanceof BufferImpl<?> buffer
            && buffer.byteSize() == bytes()
            && Layouts.agree(buffer.layout(), layout)
        ? Optional.of(buffer.layout().equals(layout) ? buffer : buffer.withLayout(layout))
        : Optional.empty();
  }

  @Override
  void prepare() {
    if (hasCounter) {
      slots.forEach(slot -> ((BufferImpl<?>) slot).storage().counter());
    }
  }

  /** Records that the counter is zeroed, if anything uses it. */
  void zeroCounter(Stored slot) {
    if (hasCounter) {
      ((BufferImpl<?>) slot).setCounter(0);
    }
  }
}
