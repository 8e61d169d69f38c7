package dev.heddle;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * What {@linkplain GpuOptions#debug() debug mode} has seen.
 *
 * @param findings the faults, one for each kind and line, the earliest first
 * @param printed the messages of {@code printf}, by dispatch and then by thread
 * @param dropped how many messages there was no room for
 * @param hints what may be a mistake, and what could not be checked in full
 */
public record DebugReport(
    List<Finding> findings, List<Finding> printed, long dropped, List<String> hints) {
  /** Returns it as the command line prints it, which is empty if there is nothing to say. */
  @Override
  public String toString() {
    return Stream.of(
            printed.stream(),
            Stream.of(dropped + " more messages were dropped").filter(text -> dropped > 0),
            findings.stream(),
            hints.stream().map(hint -> "hint: " + hint))
        .flatMap(parts -> parts.map(part -> part + "\n"))
        .collect(joining());
  }
}
