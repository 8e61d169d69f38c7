package dev.heddle.export.internal.pipeline;

import dev.heddle.Size;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a pipeline's class follow the size of the screen. Library passes choose their counts in
 * Java, so the class is written for several sizes, and each number that differs is replaced by the
 * one formula that gives it at all of them.
 */
final class Resizing {
  /** Primes, far apart, so that only one divisor fits and a change of method shows. */
  static final List<Size> PROBES =
      List.of(
          new Size(65_521, 5, 1),
          new Size(7, 65_519, 1),
          new Size(15_013, 9007, 1),
          new Size(1931, 1087, 1),
          new Size(37, 17, 1));

  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d+(?:\\.\\d+(?:e-?\\d+)?)?");
  private static final int LARGEST_TILE = 4096;
  private static final String WIDTH = "screen_size.x";
  private static final String HEIGHT = "screen_size.y";

  private record Formula(String text, ToDoubleFunction<Size> value) {}

  private Resizing() {}

  /**
   * Returns the class for any size, given that for each probe, unless they differ in other ways.
   */
  static Optional<String> fit(List<String> texts) {
    if (texts.stream().map(text -> NUMBER.matcher(text).replaceAll("0")).distinct().count() > 1) {
      return Optional.empty();
    }
    List<List<String>> numbers =
        texts.stream()
            .map(text -> NUMBER.matcher(text).results().map(MatchResult::group).toList())
            .toList();
    Deque<String> fitted = new ArrayDeque<>();
    for (int i = 0; i < numbers.get(0).size(); i++) {
      int index = i;
      List<String> seen = numbers.stream().map(all -> all.get(index)).toList();
      Optional<String> found =
          Set.copyOf(seen).size() == 1 ? Optional.of(seen.get(0)) : formula(seen);
      if (found.isEmpty()) {
        return found;
      }
      fitted.add(found.get());
    }
    return Optional.of(NUMBER.matcher(texts.get(0)).replaceAll(each -> fitted.remove()));
  }

  private static Optional<String> formula(List<String> seen) {
    double slack = seen.get(0).contains(".") ? 1e-6 : 0;
    List<String> fitting =
        formulas()
            .filter(
                formula ->
                    IntStream.range(0, seen.size())
                        .allMatch(
                            i ->
                                Math.abs(
                                        formula.value.applyAsDouble(PROBES.get(i))
                                            - Double.parseDouble(seen.get(i)))
                                    <= slack * Double.parseDouble(seen.get(i))))
            .map(Formula::text)
            .toList();
    return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
  }

  private static Stream<Formula> formulas() {
    List<Formula> sides =
        List.of(
            new Formula(WIDTH, Size::x),
            new Formula(HEIGHT, Size::y),
            new Formula(WIDTH + " * " + HEIGHT, Size::volume));
    Stream<Formula> others =
        Stream.of(
            new Formula("1.0 / " + WIDTH, size -> 1.0 / size.x()),
            new Formula("1.0 / " + HEIGHT, size -> 1.0 / size.y()),
            new Formula("screen_size.aspect()", size -> (double) size.x() / size.y()),
            new Formula(
                "String.num_int64(maxi(" + WIDTH + ", " + HEIGHT + "), 2).length()",
                size -> Long.SIZE - Long.numberOfLeadingZeros(Math.max(size.x(), size.y()))));
    return Stream.concat(
        Stream.concat(sides.stream(), others), sides.stream().flatMap(Resizing::divided));
  }

  /** Returns the tiles that cover a side, and its length in each mip level. */
  private static Stream<Formula> divided(Formula side) {
    return Stream.concat(
        IntStream.rangeClosed(2, LARGEST_TILE)
            .mapToObj(
                tile ->
                    new Formula(
                        "ceili(" + side.text + " / " + tile + ".0)",
                        size -> Math.ceil(side.value.applyAsDouble(size) / tile))),
        IntStream.rangeClosed(1, 15)
            .mapToObj(
                level ->
                    new Formula(
                        "maxi(" + side.text + " >> " + level + ", 1)",
                        size -> Math.max((long) side.value.applyAsDouble(size) >> level, 1))));
  }
}
