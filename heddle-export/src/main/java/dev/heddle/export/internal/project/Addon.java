package dev.heddle.export.internal.project;

import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.source.SourceFile;
import java.util.Map;
import java.util.stream.Collectors;

/** The runtime that all exported classes share. */
final class Addon {
  static final String PATH = "addons/heddle";

  private Addon() {}

  /** Returns its files by name. */
  static Map<String, String> files() {
    return read("index.txt").lines().collect(Collectors.toMap(name -> name, Addon::read));
  }

  private static String read(String name) {
    return SourceFile.read(
            Origin.Resource.in(
                Addon.class, Addon.class.getPackageName().replace('.', '/'), "addon/" + name))
        .text();
  }
}
