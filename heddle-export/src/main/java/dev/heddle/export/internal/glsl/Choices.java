package dev.heddle.export.internal.glsl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Sets of keywords, of which one member each is defined. An empty name stands for none.
 * Combinations are numbered with the first set as the lowest digit.
 */
public record Choices(List<List<String>> sets) {
  public static final Choices NONE = new Choices(List.of());

  /** Returns the number of combinations, or the largest int if there are more. */
  public int count() {
    return (int) sets.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
  }

  /** Returns the keywords that a combination defines. */
  public List<String> keywords(int combination) {
    return IntStream.range(0, sets.size())
        .mapToObj(set -> sets.get(set).get(digit(combination, set)))
        .filter(keyword -> !keyword.isEmpty())
        .toList();
  }

  int digit(int combination, int set) {
    return combination / weight(set) % sets.get(set).size();
  }

  /** Returns a combination with another member of one set. */
  int with(int combination, int set, int member) {
    return combination + (member - digit(combination, set)) * weight(set);
  }

  private int weight(int set) {
    return new Choices(sets.subList(0, set)).count();
  }

  /** Returns a condition for {@code #if} that holds in exactly some combinations. */
  String condition(BitSet combinations, UnaryOperator<String> macro) {
    List<String> terms = new ArrayList<>();
    BitSet left = (BitSet) combinations.clone();
    while (!left.isEmpty()) {
      // Widens one combination along each set in turn, as far as it stays among them.
      List<Integer> covered = new ArrayList<>(List.of(left.nextSetBit(0)));
      List<String> factors = new ArrayList<>();
      for (int i = 0; i < sets.size(); i++) {
        int set = i;
        List<Integer> base = List.copyOf(covered);
        List<String> members = new ArrayList<>();
        covered.clear();
        for (int j = 0; j < sets.get(set).size(); j++) {
          int member = j;
          List<Integer> moved = base.stream().map(each -> with(each, set, member)).toList();
          if (moved.stream().allMatch(combinations::get)) {
            covered.addAll(moved);
            members.add(sets.get(set).get(member));
          }
        }
        factor(sets.get(set), members, macro).ifPresent(factors::add);
      }
      covered.forEach(left::clear);
      terms.add(String.join(" && ", factors));
    }
    return String.join(" || ", terms);
  }

  private static Optional<String> factor(
      List<String> set, List<String> members, UnaryOperator<String> macro) {
    if (members.size() == set.size()) {
      return Optional.empty();
    }
    boolean negates = members.contains("");
    List<String> tests =
        set.stream()
            .filter(keyword -> members.contains(keyword) != negates)
            .map(keyword -> "defined(" + macro.apply(keyword) + ")")
            .toList();
    return Optional.of(
        (negates ? "!" : "")
            + (tests.size() == 1 ? tests.get(0) : "(" + String.join(" || ", tests) + ")"));
  }
}
