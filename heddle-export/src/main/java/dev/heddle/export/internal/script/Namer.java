package dev.heddle.export.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.internal.source.Origin;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives out names that are valid in GDScript, differ from each other, and hide none of Godot's. */
public final class Namer {
  private static final Set<String> RESERVED = readReserved();
  private static final int LONGEST = 80;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, String> locals = new HashMap<>();

  /** Makes the namer of a class whose base, within Heddle's runtime, has some members. */
  public Namer(String... inherited) {
    taken.addAll(List.of(inherited));
  }

  private static Set<String> readReserved() {
    String text =
        new String(
            Origin.Resource.in(
                    Namer.class, Namer.class.getPackageName().replace('.', '/'), "reserved.txt")
                .bytes(),
            UTF_8);
    return Set.copyOf(List.of(text.replaceAll("#.*", "").strip().split("\\s+")));
  }

  /** Returns a name in snake case for a member, with an underscore after it if it is reserved. */
  public String member(String wish) {
    return take(snake(wish));
  }

  public String privateMember(String wish) {
    return take("_" + snake(wish));
  }

  /** Returns a class's name. No class of Godot's ends in one of the suffixes that Heddle uses. */
  public String type(String wish, String suffix) {
    return Stream.iterate(1, i -> i + 1)
        .map(i -> pascal(wish) + (i == 1 ? "" : i) + suffix)
        .filter(taken::add)
        .findFirst()
        .orElseThrow();
  }

  /** Returns the name for a local variable in any function. All members must have theirs. */
  public String local(String wish) {
    return locals.computeIfAbsent(wish, this::take);
  }

  private String take(String wish) {
    return Stream.concat(
            Stream.of(wish, wish + "_"), Stream.iterate(2, i -> i + 1).map(i -> wish + "_" + i))
        .filter(name -> !RESERVED.contains(name) && taken.add(name))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the words of a name, as {@code main_tex_2d} for {@code _MainTex2D}. */
  public static String snake(String name) {
    String words =
        Normalizer.normalize(name, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("(?<=[a-z])(?=[A-Z]|\\dD(?![a-z]))|(?<=[A-Z\\d])(?=[A-Z][a-z])", "_")
            .replaceAll("[^A-Za-z\\d]+", "_")
            .toLowerCase(Locale.ROOT);
    String bare = words.substring(0, Math.min(words.length(), LONGEST)).replaceAll("^_|_$", "");
    return bare.isEmpty() ? "unnamed" : Character.isDigit(bare.charAt(0)) ? "n" + bare : bare;
  }

  public static String pascal(String name) {
    return Stream.of(snake(name).split("_"))
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(joining());
  }
}
