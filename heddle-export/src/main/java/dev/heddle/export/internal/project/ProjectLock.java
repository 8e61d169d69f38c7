package dev.heddle.export.internal.project;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.heddle.compiler.internal.source.FileNames;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Lets one export at a time work on a project. The lock is the operating system's, so it ends with
 * its process; its file lies in the project only while it is held.
 */
public final class ProjectLock {
  private static final String NAME = ".heddle-lock";
  private static final long MILLIS_BETWEEN_TRIES = 20;

  private ProjectLock() {}

  /** Waits for its turn, and does some work. Threads take turns too, as a process owns the lock. */
  @SuppressWarnings("try")
  public static synchronized <T> T during(Path project, Supplier<T> work) {
    Path file = project.resolve(NAME);
    try (ExitDelay delay = new ExitDelay()) {
      Files.createDirectories(project);
      while (true) {
        try (FileChannel locked = FileChannel.open(file, CREATE, WRITE)) {
          // An interruption of lock() could leave a new file that nobody holds, and so removes.
          while (locked.tryLock() == null) {
            Thread.sleep(MILLIS_BETWEEN_TRIES);
          }
          // The last holder may have removed the file that was locked. Closing this second channel
          // would release the lock, so it stays open.
          try (FileChannel present = FileChannel.open(file, CREATE, WRITE)) {
            if (isHeldHere(present)) {
              try {
                return work.get();
              } finally {
                Files.deleteIfExists(file);
              }
            }
          }
        }
      }
    } catch (IOException e) {
      throw FileNames.cannot("write", project.toString(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ExitDelay.interrupted();
    }
  }

  private static boolean isHeldHere(FileChannel file) throws IOException {
    try {
      file.tryLock();
      return false;
    } catch (OverlappingFileLockException sameFile) {
      return true;
    }
  }
}
