package dev.heddle.pipeline.internal.exr;

import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.Parts;
import dev.heddle.pipeline.internal.exr.ExrPart.Channel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The channels of a part whose names agree up to their last dot, as {@code diffuse.R} and {@code
 * diffuse.G} do.
 *
 * @param name empty for the channels with no dot in the first part
 * @param channels their whole names
 */
public record ExrLayer(ExrPart part, String name, List<String> channels) {
  /** In {@link #sources}, a channel that the file lacks. */
  public static final int ABSENT = -1;

  /** What renderers call the finished picture. */
  private static final String FINISHED = "(?i)combined|beauty|rgba?";

  /** Patterns for the channels that fill red, green, blue and alpha, in the order of preference. */
  private static final List<List<String>> SCHEMES =
      List.of(
          List.of("r|red", "g|green", "b|blue", "a|alpha"),
          List.of("x", "y", "z", "w|a"),
          List.of("u", "v", "w", "a"),
          List.of("y", "y", "y", "a"));

  /** Returns the layer or the single channel of a name, or with no name, the main picture. */
  public static ExrLayer choose(List<ExrPart> parts, String wanted) {
    List<ExrLayer> layers = allOf(parts);
    List<String> names = layers.stream().map(ExrLayer::name).filter(n -> !n.isEmpty()).toList();
    if (wanted.isEmpty()) {
      return only(layers, layer -> layer.name.isEmpty() && layer.isColour())
          .or(() -> only(layers, ExrLayer::isColour))
          .or(() -> only(layers, layer -> lastName(layer.name).matches(FINISHED)))
          .or(() -> only(layers, layer -> layer.name.isEmpty()))
          .or(() -> only(layers, layer -> true))
          .orElseThrow(() -> Parts.unnamed("layer", names));
    }
    List<ExrLayer> all =
        Stream.concat(layers.stream(), layers.stream().flatMap(ExrLayer::singles)).toList();
    return all.stream()
        .filter(layer -> layer.name.equals(wanted))
        .findFirst()
        .or(() -> only(layers, layer -> layer.name.endsWith("." + wanted)))
        .orElseThrow(
            () ->
                Parts.unknown(
                    "layer or channel",
                    wanted,
                    all.stream().map(ExrLayer::name).filter(n -> !n.isEmpty()).toList()));
  }

  /** Returns the layers of a file. One whose name is missing or taken is named after its part. */
  public static List<ExrLayer> allOf(List<ExrPart> parts) {
    Map<String, ExrLayer> layers = new LinkedHashMap<>();
    for (ExrPart part : parts) {
      Map<String, List<String>> groups = new LinkedHashMap<>();
      for (Channel channel : part.channels()) {
        groups
            .computeIfAbsent(layerName(channel.name()), same -> new ArrayList<>())
            .add(channel.name());
      }
      boolean isFirst = layers.isEmpty();
      groups.forEach(
          (own, channels) -> {
            boolean isFree = !layers.containsKey(own) && (isFirst || !own.isEmpty());
            String name = isFree ? own : joined(part.name(), own);
            layers.put(name, new ExrLayer(part, name, channels));
          });
    }
    return List.copyOf(layers.values());
  }

  /** Returns the part's channel for each of red, green, blue and alpha. One channel is grey. */
  public int[] sources() {
    List<String> all = part.channels().stream().map(Channel::name).toList();
    if (channels.size() == 1) {
      int grey = all.indexOf(channels.get(0));
      return new int[] {grey, grey, grey, ABSENT};
    }
    return SCHEMES.stream()
        .filter(scheme -> find(scheme.get(0)).isPresent())
        .findFirst()
        .orElseThrow(() -> Parts.unnamed("channel", singles().map(ExrLayer::name).toList()))
        .stream()
        .mapToInt(pattern -> find(pattern).map(all::indexOf).orElse(ABSENT))
        .toArray();
  }

  /** Returns a few words for it in a message. */
  public String describe() {
    return name.isEmpty() ? "the channels " + Names.list(channels) : "the layer '" + name + "'";
  }

  static String layerName(String channel) {
    return channel.substring(0, Math.max(0, channel.lastIndexOf('.')));
  }

  static String lastName(String channel) {
    return channel.substring(channel.lastIndexOf('.') + 1);
  }

  private Stream<ExrLayer> singles() {
    return channels.stream().map(c -> new ExrLayer(part, joined(name, lastName(c)), List.of(c)));
  }

  private boolean isColour() {
    return find(SCHEMES.get(0).get(0)).isPresent();
  }

  private Optional<String> find(String pattern) {
    return channels.stream().filter(c -> lastName(c).matches("(?i)" + pattern)).findFirst();
  }

  private static String joined(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + "." + second;
  }

  private static Optional<ExrLayer> only(List<ExrLayer> layers, Predicate<ExrLayer> test) {
    List<ExrLayer> found = layers.stream().filter(test).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
