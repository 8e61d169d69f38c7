package dev.heddle.cli.internal;

import dev.heddle.cli.internal.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Starts a command again on a lavapipe that does not cut loops short. A process cannot change its
 * driver, so the launcher does it; a launcher that can get such a driver names itself in {@code
 * HEDDLE_RELAUNCH}.
 */
final class NewerDriver {
  private NewerDriver() {}

  /** Returns the exit status of the second attempt, if there can be one. */
  static OptionalInt runAgain(List<String> arguments, Terminal terminal) {
    String launcher = System.getenv("HEDDLE_RELAUNCH");
    if (launcher == null) {
      return OptionalInt.empty();
    }
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("HEDDLE_LAVAPIPE", "newer");
    builder.environment().remove("HEDDLE_RELAUNCH");
    terminal.say("note: this driver cuts long loops short; starting again on a newer lavapipe");
    try {
      Process process = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      return OptionalInt.of(process.onExit().join().exitValue());
    } catch (IOException e) {
      return OptionalInt.empty();
    }
  }
}
