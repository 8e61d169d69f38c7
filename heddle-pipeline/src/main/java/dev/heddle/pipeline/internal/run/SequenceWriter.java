package dev.heddle.pipeline.internal.run;

import dev.heddle.Gpu;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.files.OutputFiles;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Writes a file for each frame. Reads do not wait and other threads encode, so frames are held up
 * only when all the memory for them is in use.
 */
final class SequenceWriter implements AutoCloseable {
  private static final int MOST_THREADS = 16;
  private static final int FRAMES_ON_DEVICE = 3;
  private static final long MOST_BYTES_IN_FLIGHT = 256L << 20;

  private final Gpu gpu;
  private final List<Job.Output> outputs;
  private final Consumer<Diagnostic> warnings;
  private final Set<List<Object>> warned = ConcurrentHashMap.newKeySet();
  private final ExecutorService encoders;
  private final int mostInFlight;
  private final Deque<Frame> inFlight = new ArrayDeque<>();
  private long framesWritten;

  /** The memory of one frame's outputs, and the work that uses it. */
  private record Frame(List<ByteBuffer> memory, CompletableFuture<Void> written) {}

  SequenceWriter(Gpu gpu, List<Job.Output> outputs, Consumer<Diagnostic> warnings) {
    this.gpu = gpu;
    this.outputs = outputs;
    this.warnings = warnings;
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    long frameBytes = outputs.stream().mapToLong(output -> output.source().get().bytes()).sum();
    this.mostInFlight =
        (int)
            Math.max(
                2,
                Math.min(
                    threads + FRAMES_ON_DEVICE, MOST_BYTES_IN_FLIGHT / Math.max(1, frameBytes)));
    this.encoders =
        Executors.newFixedThreadPool(threads, task -> new Thread(task, "heddle-encode"));
  }

  long framesWritten() {
    return framesWritten;
  }

  /** Starts to write what the last frame left. Throws if an earlier frame could not be written. */
  void capture(long frame) {
    List<ByteBuffer> memory =
        inFlight.size() == mostInFlight
            ? awaitOldest()
            : outputs.stream()
                .map(output -> HostMemory.allocate(output.source().get().bytes()))
                .toList();
    CompletableFuture<?>[] files = new CompletableFuture<?>[outputs.size()];
    Arrays.setAll(files, i -> write(outputs.get(i), frame, memory.get(i)));
    inFlight.add(new Frame(memory, CompletableFuture.allOf(files)));
  }

  private CompletableFuture<Void> write(Job.Output output, long frame, ByteBuffer memory) {
    return output
        .source()
        .get()
        .readAsync(gpu, memory)
        .thenAcceptAsync(
            contents -> {
              try (OutputFiles files = new OutputFiles()) {
                contents
                    .save(output.destination().file(frame), files)
                    .ifPresent(warning -> warnOnce(output, warning));
                files.commit();
              }
            },
            encoders);
  }

  private void warnOnce(Job.Output output, Diagnostic warning) {
    if (warned.add(List.of(output.destination(), warning.id()))) {
      warnings.accept(warning);
    }
  }

  private List<ByteBuffer> awaitOldest() {
    Frame oldest = inFlight.remove();
    Futures.join(oldest.written());
    framesWritten++;
    return oldest.memory();
  }

  /** Waits until every file is written. */
  void finish() {
    while (!inFlight.isEmpty()) {
      awaitOldest();
    }
  }

  /**
   * Waits for the work that has begun, as a process that ends inside a native encoder can crash.
   */
  @Override
  public void close() {
    inFlight.forEach(frame -> frame.written().exceptionally(failure -> null).join());
    encoders.shutdown();
  }
}
