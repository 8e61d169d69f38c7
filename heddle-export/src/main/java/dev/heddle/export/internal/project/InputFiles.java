package dev.heddle.export.internal.project;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.source.ReadFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Keeps an export from replacing or removing a file that it reads, under any of its names. */
public final class InputFiles {
  private InputFiles() {}

  /** Refuses the first of some files to be changed that has been read. */
  public static void protect(ReadFiles read, Collection<Path> changed) {
    Set<Path> inputs = new HashSet<>();
    read.found().forEach(file -> inputs.add(real(file)));
    for (Path file : changed) {
      if (Files.exists(file) && inputs.contains(real(file))) {
        throw new Origin.File(file)
            .error(
                ErrorId.FILE_ACCESS,
                "the export reads this file, and would replace or remove it; move it, or write elsewhere");
      }
    }
  }

  private static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw FileNames.cannot("read", file.toString(), e);
    }
  }
}
