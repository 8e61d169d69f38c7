package dev.heddle.pipeline.internal.files;

import dev.heddle.pipeline.internal.data.Origin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files that a program has loaded, to be found under any of their names. Each is known by its
 * place, since saving a file gives it a new identity, and by its identity, for its hard links.
 */
public final class LoadedFiles {
  private final Map<Path, Origin> byPlace = new HashMap<>();
  private final Map<Object, Path> places = new HashMap<>();

  /** Notes a file that has just been read. */
  public synchronized void add(Origin origin) {
    byPlace.put(origin.file(), origin);
    places.put(FileIdentity.of(origin.file()), origin.file());
  }

  /** Returns how a file was loaded, and notes this name too, since saving parts a hard link. */
  public synchronized Optional<Origin> find(Path file) {
    Path place = FileIdentity.place(file);
    Path linked = places.get(FileIdentity.of(file));
    Origin origin = linked == null ? null : byPlace.get(linked);
    if (origin != null && FileIdentity.isSame(origin.file(), file)) {
      byPlace.putIfAbsent(place, origin.at(place));
    }
    return Optional.ofNullable(byPlace.get(place));
  }

  /** Forgets a file unless what was loaded from it passes a test. */
  public synchronized void keepIf(Path file, Predicate<Origin> test) {
    byPlace.computeIfPresent(
        FileIdentity.place(file), (place, origin) -> test.test(origin) ? origin : null);
  }
}
