package dev.heddle.pipeline.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** Tells whether two paths are one file, through links and dots, and also before it exists. */
public final class FileIdentity {
  private static final int MOST_LINKS = 40;
  private static final boolean IGNORES_CASE = System.getProperty("os.name").startsWith("Mac");

  private FileIdentity() {}

  /** Returns a value that is equal for all names of one file, hard links included. */
  public static Object of(Path file) {
    Path place = place(file);
    try {
      Object key = Files.readAttributes(place, BasicFileAttributes.class).fileKey();
      return key == null ? place : key;
    } catch (IOException notThere) {
      return IGNORES_CASE ? place.toString().toLowerCase(Locale.ROOT) : place;
    }
  }

  /** Tells whether two paths are names of one file. */
  public static boolean isSame(Path one, Path other) {
    return of(one).equals(of(other));
  }

  /** Returns where a file is, or where writing it would put it. Only a ring of links is left. */
  public static Path place(Path file) {
    return place(file.toAbsolutePath(), new AtomicInteger(MOST_LINKS));
  }

  private static Path place(Path absolute, AtomicInteger linksLeft) {
    try {
      return absolute.toRealPath();
    } catch (IOException notThere) {
      Path folder = absolute.getParent();
      if (folder == null) {
        return absolute;
      }
      Path placed = place(folder, linksLeft).resolve(absolute.getFileName()).normalize();
      try {
        if (Files.isSymbolicLink(placed) && linksLeft.decrementAndGet() > 0) {
          return place(placed.resolveSibling(Files.readSymbolicLink(placed)), linksLeft);
        }
        return placed.toRealPath(LinkOption.NOFOLLOW_LINKS);
      } catch (IOException stillNotThere) {
        return placed;
      }
    }
  }
}
