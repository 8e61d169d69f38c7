package dev.heddle.internal.debug;

import static java.util.stream.Collectors.joining;

import dev.heddle.Finding;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.internal.vulkan.Arguments;
import dev.heddle.internal.vulkan.DeviceBuffer;
import dev.heddle.internal.vulkan.DeviceImage;
import dev.heddle.internal.vulkan.Resource;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The causes that can be told from an example. */
final class Hints {
  private static final int FAR = 8;

  private Hints() {}

  static String sides(List<Long> sides) {
    return sides.stream().map(Object::toString).collect(joining("x"));
  }

  static Optional<String> outOfRange(
      List<Long> index,
      List<Long> length,
      List<Long> thread,
      List<Long> threads,
      List<Long> groupSize,
      Optional<ResourceType.Counter.Role> counter) {
    int axes = index.size();
    if (counter.equals(Optional.of(ResourceType.Counter.Role.APPEND))) {
      return Optional.of(
          "more was appended than fits: make the buffer longer, or reset its counter before each frame");
    } else if (counter.equals(Optional.of(ResourceType.Counter.Role.CONSUME))) {
      return Optional.of("more was consumed than the buffer held");
    } else if (length.contains(0L) || !index.equals(thread.subList(0, axes))) {
      return Optional.empty();
    }
    String launch =
        "the dispatch has " + sides(threads.subList(0, axes)) + " threads for " + sides(length);
    IntPredicate isFar =
        axis ->
            threads.get(axis)
                >= 2
                    * (length.get(axis) + groupSize.get(axis) - 1)
                    / groupSize.get(axis)
                    * groupSize.get(axis);
    return Optional.of(
        IntStream.range(0, axes)
                .anyMatch(
                    axis ->
                        isFar.test(axis)
                            && threads.get(axis) > length.get(axis) + groupSize.get(axis))
            ? launch + ", which is far too many; was a count of threads given as one of groups?"
            : launch + "; return at the top of the kernel where the thread's id is past the end");
  }

  /** Tells of a dispatch whose threads outnumber by far the elements of all that it is bound to. */
  static Optional<String> tooMany(
      CompiledKernel kernel, Arguments arguments, long threads, int groupThreads) {
    long most = 0;
    for (Binding binding : kernel.bindings()) {
      Resource resource = arguments.resourceOf(binding.slot().variable());
      if (resource instanceof DeviceImage image) {
        most = Math.max(most, image.levelSize(0).volume());
      } else if (resource instanceof DeviceBuffer buffer) {
        most = Math.max(most, buffer.size() / Integer.BYTES);
      }
    }
    return most > 0 && threads >= FAR * Math.max(most, groupThreads)
        ? Optional.of(
            "%d threads run, though nothing that it uses has over %d numbers or texels; was a count of threads given as one of groups?"
                .formatted(threads, most))
        : Optional.empty();
  }

  static String tooFew(
      Finding.Place place, String name, List<Long> threads, List<Long> size, int axes) {
    return "%s: each thread writes '%s' at its own id, but the dispatch has only %s threads for %s"
        .formatted(place, name, sides(threads.subList(0, axes)), sides(size.subList(0, axes)));
  }

  /** Takes the two names of the memory, if it has two. */
  static Optional<String> race(Finding.Place one, Finding.Place other, List<String> names) {
    if (!names.isEmpty()) {
      return Optional.of(
          "'" + names.get(0) + "' and '" + names.get(1) + "' are bound to the same memory");
    }
    return Optional.of(
            "no barrier orders two groups: use an atomic, a second resource, or two dispatches")
        .filter(hint -> !one.group().equals(other.group()));
  }
}
