package dev.heddle.export.internal.project;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a thread clean up after Ctrl-C or SIGTERM, on which Java runs no {@code finally} block. The
 * thread that made this is interrupted, and the process ends only once that thread has closed it.
 */
public final class ExitDelay implements AutoCloseable {
  private static final long MOST_SECONDS = 20;

  private final Thread worker = Thread.currentThread();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook = new Thread(this::interruptAndWait, "heddle-export-exit");

  /** Fails if the process is already ending, so that the caller makes nothing to clean up. */
  public ExitDelay() {
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      throw interrupted();
    }
  }

  static HeddleException interrupted() {
    return new HeddleException(ErrorId.FILE_ACCESS, "the export was interrupted");
  }

  private void interruptAndWait() {
    worker.interrupt();
    closed.completeOnTimeout(false, MOST_SECONDS, TimeUnit.SECONDS).join();
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook runs, and has nothing to wait for.
    }
  }
}
