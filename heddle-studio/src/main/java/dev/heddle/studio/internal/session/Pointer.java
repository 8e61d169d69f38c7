package dev.heddle.studio.internal.session;

import dev.heddle.studio.internal.subject.Subject;
import java.util.ArrayDeque;
import java.util.Deque;

/** The moves of the pointer, handed to the frames so that the shortest click lasts for one. */
final class Pointer {
  private static final int MOST_WAITING = 16;

  private record State(double x, double y, boolean isPressed) {}

  private final Deque<State> waiting = new ArrayDeque<>();
  private boolean isPressed;

  synchronized void add(double x, double y, boolean pressed) {
    if (waiting.size() == MOST_WAITING) {
      // Of all that no frame has seen, the first and the latest tell the most.
      waiting.removeLast();
    }
    waiting.add(new State(x, y, pressed));
  }

  /** Makes the moves up to the next press or release. */
  synchronized void moveOn(Subject subject) {
    boolean hasSwitched = false;
    while (!waiting.isEmpty() && !(hasSwitched && waiting.element().isPressed != isPressed)) {
      State next = waiting.remove();
      hasSwitched |= next.isPressed != isPressed;
      isPressed = next.isPressed;
      subject.point(next.x, next.y, next.isPressed);
    }
  }
}
