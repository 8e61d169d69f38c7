package dev.heddle.pipeline.internal.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.compiler.internal.source.FileNames;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Files that are written beside their targets, and take their places only once all are whole.
 * Closing, or the end of the process, removes whatever was not committed.
 */
public final class OutputFiles implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  private record Pending(Path name, Path target, Path temporary) {}

  private final List<Pending> pending = new ArrayList<>();
  private final Thread onExit = new Thread(this::discard, "heddle-outputs");
  private boolean isOver;

  public OutputFiles() {
    try {
      Runtime.getRuntime().addShutdownHook(onExit);
    } catch (IllegalStateException alreadyExiting) {
      isOver = true;
    }
  }

  /** Refuses files that could not be written, so that no work is done in vain. Changes nothing. */
  public static void check(List<Path> files) {
    Set<Path> targets = new HashSet<>();
    Set<Path> folders = new HashSet<>();
    for (Path file : files) {
      try {
        Path target = target(file);
        boolean isTaken = !targets.add(target) || folders.contains(target);
        for (Path up = target.getParent(); up != null && folders.add(up); up = up.getParent()) {
          isTaken |= targets.contains(up);
        }
        if (isTaken) {
          throw new IOException("another output goes to the same place");
        }
      } catch (IOException e) {
        throw FileNames.cannot("write", file.toString(), e);
      }
    }
  }

  /** Opens the temporary for a file, and makes any folders that are missing. */
  public synchronized OutputStream open(Path file) throws IOException {
    if (isOver) {
      // Other threads go on while the process ends, and nothing would remove what they then made.
      throw new IOException("the run was interrupted");
    }
    Path target = target(file);
    Files.createDirectories(requireNonNull(target.getParent()));
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporary = target.resolveSibling(".heddle-" + unique + ".tmp");
    Files.createFile(temporary);
    pending.add(new Pending(file, target, temporary));
    if (Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
    }
    return new BufferedOutputStream(Files.newOutputStream(temporary, WRITE), BUFFER_BYTES);
  }

  /** Moves every file into its place. */
  public synchronized void commit() {
    for (Pending file : pending) {
      try {
        Files.move(file.temporary(), file.target(), ATOMIC_MOVE);
      } catch (IOException e) {
        throw FileNames.cannot("write", file.name().toString(), e);
      }
    }
    pending.clear();
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException alreadyExiting) {
      // The hook runs, and finds nothing left.
    }
  }

  /** The list stays, so that a commit that races with the end of the process fails. */
  private synchronized void discard() {
    isOver = true;
    pending.forEach(file -> file.temporary().toFile().delete());
  }

  /** Returns the real place of a file, so that a link is written through and not replaced. */
  private static Path target(Path file) throws IOException {
    Path target = FileIdentity.place(file);
    Path folder = requireNonNullElse(target.getParent(), target);
    while (!Files.exists(folder, NOFOLLOW_LINKS) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    boolean isThere = Files.exists(target, NOFOLLOW_LINKS);
    if ((isThere || Files.exists(file)) && !Files.isRegularFile(target)) {
      throw new IOException(
          Files.isDirectory(target) ? "it is a folder" : "it is not a plain file");
    } else if (!Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder");
    } else if (!Files.isWritable(folder) || (isThere && !Files.isWritable(target))) {
      throw new AccessDeniedException(file.toString());
    }
    return target;
  }
}
