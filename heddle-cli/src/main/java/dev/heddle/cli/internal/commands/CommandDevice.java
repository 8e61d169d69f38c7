package dev.heddle.cli.internal.commands;

import dev.heddle.GpuOptions;
import dev.heddle.pipeline.internal.run.OpeningGpu;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Owns the device of one command. Picocli takes over a tenth of a second to start, so the device
 * that a glance at the arguments shows to be wanted opens meanwhile.
 */
public final class CommandDevice implements AutoCloseable {
  private final GpuOptions options;
  private @Nullable String guess;
  private @Nullable OpeningGpu opening;

  public CommandDevice(List<String> args, GpuOptions options) {
    this.options = options;
    if (args.size() > 1
        && List.of("run", "studio", "tune").contains(args.get(0))
        && !args.contains("--help")
        && !args.contains("-h")) {
      int flag = args.indexOf("--device");
      guess = flag >= 0 && flag + 1 < args.size() ? args.get(flag + 1) : null;
      opening = start(guess);
    }
  }

  /** Returns the device that {@code --device} chose, or else the default one. */
  OpeningGpu open(@Nullable String choice) {
    if (opening == null || !Objects.equals(choice, guess)) {
      close();
      guess = choice;
      opening = start(choice);
    }
    return opening;
  }

  private OpeningGpu start(@Nullable String choice) {
    return new OpeningGpu(choice == null ? options : options.device(choice));
  }

  @Override
  public void close() {
    if (opening != null) {
      opening.close();
    }
  }
}
