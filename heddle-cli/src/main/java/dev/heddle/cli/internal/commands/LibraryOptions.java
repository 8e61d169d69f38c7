package dev.heddle.cli.internal.commands;

import dev.heddle.compiler.internal.source.FileNames;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option of every command that reads a pipeline file. */
final class LibraryOptions {
  @Option(
      names = "--class-path",
      paramLabel = "JAR",
      description = "Look for a pipeline's library passes in this jar or folder of classes too.")
  private List<String> entries = new ArrayList<>();

  /**
   * Returns a loader that stays open, as passes load classes and shaders until the process ends.
   */
  ClassLoader loader() {
    ClassLoader own = LibraryOptions.class.getClassLoader();
    URL[] urls = split().map(LibraryOptions::url).toArray(URL[]::new);
    return urls.length == 0 ? own : new URLClassLoader(urls, own);
  }

  List<Path> entries() {
    return split().map(Path::of).toList();
  }

  private Stream<String> split() {
    return entries.stream().flatMap(entry -> Stream.of(entry.split(File.pathSeparator)));
  }

  private static URL url(String entry) {
    if (!new File(entry).exists()) {
      throw FileNames.cannot("read", entry, new NoSuchFileException(entry));
    }
    try {
      return new File(entry).toURI().toURL();
    } catch (MalformedURLException e) {
      throw FileNames.cannot("read", entry, e);
    }
  }
}
