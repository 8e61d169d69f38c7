package dev.heddle.export.internal.verify;

import dev.heddle.export.internal.project.ExitDelay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder that is removed after some work, even if the process is told to end meanwhile. */
final class TemporaryFolder {
  private TemporaryFolder() {}

  interface Work<T> {
    T in(Path folder) throws IOException;
  }

  @SuppressWarnings("try")
  static <T> T during(Work<T> work) throws IOException {
    try (ExitDelay delay = new ExitDelay()) {
      Path folder = Files.createTempDirectory("heddle-verify");
      try {
        return work.in(folder);
      } finally {
        try (Stream<Path> files = Files.walk(folder)) {
          files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        }
      }
    }
  }
}
