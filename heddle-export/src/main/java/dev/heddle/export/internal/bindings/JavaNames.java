package dev.heddle.export.internal.bindings;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Hands out the Java names of one scope. */
final class JavaNames {
  private static final Set<String> OF_EVERY_OBJECT =
      Set.of(
          "clone",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait",
          "var",
          "yield",
          "record",
          "sealed",
          "permits");

  private final Set<String> taken = new HashSet<>(OF_EVERY_OBJECT);

  JavaNames(String... reserved) {
    taken.addAll(List.of(reserved));
  }

  /**
   * Underscores tell names apart, as a record's component has to match its member but for those.
   */
  String unique(String wish) {
    String name = wish.isEmpty() || Character.isDigit(wish.charAt(0)) ? "_" + wish : wish;
    while (!SourceVersion.isName(name) || !taken.add(name)) {
      name += "_";
    }
    return name;
  }

  static String pascal(String name) {
    return Stream.of(name.split("[^\\p{L}\\p{N}]+"))
        .filter(part -> !part.isEmpty())
        .map(
            part ->
                part.substring(0, 1).toUpperCase(Locale.ROOT)
                    + (isCapitals(name)
                        ? part.substring(1).toLowerCase(Locale.ROOT)
                        : part.substring(1)))
        .collect(joining());
  }

  private static boolean isCapitals(String name) {
    return name.equals(name.toUpperCase(Locale.ROOT));
  }

  /** Lowers a leading run of capitals, so that CSMain is csMain. */
  static String camel(String name) {
    return Pattern.compile("^\\p{Lu}(\\p{Lu}*(?!\\p{Ll}))?")
        .matcher(pascal(name))
        .replaceFirst(found -> found.group().toLowerCase(Locale.ROOT));
  }

  /**
   * Returns a name in camel case; but names that would then be alike keep their spelling, in any
   * order.
   */
  static String among(Collection<String> names, String name) {
    boolean hasTwin =
        names.stream().anyMatch(other -> !other.equals(name) && camel(other).equals(camel(name)));
    return hasTwin ? name.replaceAll("[^\\p{L}\\p{N}]", "_") : camel(name);
  }

  /** Returns a text that is safe in a comment. */
  static String inComment(String text) {
    return text.replaceAll("[^\\p{L}\\p{N} _.,()\\[\\]/+-]", "?");
  }
}
