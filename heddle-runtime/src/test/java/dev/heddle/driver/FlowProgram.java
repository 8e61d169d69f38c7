package dev.heddle.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random function from a thread's number to a {@code uint}, as GLSL and as Java. Its threads take
 * different branches, leave nested loops of every form in different turns, and return early.
 */
final class FlowProgram {
  /** The contents of the buffers {@code data} and {@code uniforms}. Each fourth ends a search. */
  static final int[] DATA = {3, 11, 6, 99, 1, 14, 8, 77, 12, 2, 5, 88, 9, 7, 15, 66};

  private static final int VARIABLES = 3;

  private enum Exit {
    NONE,
    BREAK,
    CONTINUE,
    RETURN
  }

  /** Its slots are the variables, the result, the thread's number, and then the loops' counters. */
  private record Value(String glsl, ToIntFunction<int[]> of) {}

  private record Condition(String glsl, Predicate<int[]> holds) {}

  private record Statement(String glsl, Function<int[], Exit> run) {}

  private static final int RESULT = VARIABLES;
  private static final int THREAD = VARIABLES + 1;

  private final SplittableRandom random;
  private final Statement body;
  private final List<Integer> openCounters = new ArrayList<>();
  private int slots = THREAD + 1;
  private int budget;

  /** A deep program begins with so many early returns that a CPU driver needs it flattened. */
  FlowProgram(long seed, boolean isDeep) {
    random = new SplittableRandom(seed);
    budget = 4 + random.nextInt(8);
    List<Statement> parts = new ArrayList<>();
    for (int i = 0; isDeep && i < 34; i++) {
      int thread = 7 * i + 5;
      parts.add(
          when(
              new Condition("x == " + thread + "u", s -> s[THREAD] == thread),
              giveBack(number(i))));
    }
    parts.add(loop(0));
    while (budget > 0) {
      parts.add(statement(0, false));
    }
    parts.add(
        giveBack(new Value("(v0 * 961u + v1 * 31u + v2)", s -> s[0] * 961 + s[1] * 31 + s[2])));
    body = sequence(parts);
  }

  String glsl(String name) {
    return "uint %s(uint x) {\nuint v0 = x, v1 = 1u, v2 = 0u;\n%s}\n".formatted(name, body.glsl);
  }

  int result(int thread) {
    int[] state = new int[slots];
    state[0] = thread;
    state[1] = 1;
    state[THREAD] = thread;
    body.run.apply(state);
    return state[RESULT];
  }

  private Statement statement(int depth, boolean inLoop) {
    budget--;
    int choice = random.nextInt(budget <= 0 || depth >= 4 ? 5 : 10);
    return switch (choice) {
      case 0, 1, 2 -> assign(random.nextInt(VARIABLES), value(2));
      case 3, 4 -> when(condition(), sequence(List.of(assignment(), jump(inLoop))));
      case 5 -> when(condition(), block(depth + 1, inLoop));
      case 6 -> choice(depth + 1, inLoop);
      case 7 -> cases(depth + 1, inLoop);
      default -> loop(depth + 1);
    };
  }

  private Statement assignment() {
    return assign(random.nextInt(VARIABLES), value(1));
  }

  private Statement block(int depth, boolean inLoop) {
    return sequence(
        IntStream.rangeClosed(0, random.nextInt(3))
            .mapToObj(i -> statement(depth, inLoop))
            .toList());
  }

  private Statement jump(boolean inLoop) {
    return switch (inLoop ? random.nextInt(5) : 0) {
      case 0 -> giveBack(value(1));
      case 1, 2 -> new Statement("break;\n", s -> Exit.BREAK);
      default -> new Statement("continue;\n", s -> Exit.CONTINUE);
    };
  }

  private Statement choice(int depth, boolean inLoop) {
    Condition test = condition();
    Statement yes = block(depth, inLoop);
    Statement no = block(depth, inLoop);
    return new Statement(
        "if (%s) {\n%s} else {\n%s}\n".formatted(test.glsl, yes.glsl, no.glsl),
        s -> (test.holds.test(s) ? yes : no).run.apply(s));
  }

  /** The first case falls through into the second. */
  private Statement cases(int depth, boolean inLoop) {
    Value selector = value(1);
    Statement first = statement(depth, inLoop);
    Statement second = statement(depth, inLoop);
    Statement other = assignment();
    List<Statement> ways = List.of(sequence(List.of(first, second)), second, other, other);
    return new Statement(
        "switch (%s & 3u) {\ncase 0u: {\n%s}\ncase 1u: {\n%s} break;\ndefault: {\n%s}\n}\n"
            .formatted(selector.glsl, first.glsl, second.glsl, other.glsl),
        s -> {
          Exit exit = ways.get(selector.of.applyAsInt(s) & 3).run.apply(s);
          return exit == Exit.BREAK ? Exit.NONE : exit;
        });
  }

  private Statement loop(int depth) {
    int counter = slots++;
    String i = "i" + counter;
    Value bound = random.nextInt(6) == 0 ? number(3) : value(1);
    Value start = value(0);
    int form = random.nextInt(5);
    openCounters.add(counter);
    Statement turn = block(depth, true);
    openCounters.remove(openCounters.size() - 1);
    String below = "%s < (%s & 3u)".formatted(i, bound.glsl);
    Predicate<int[]> isBelow = s -> s[counter] < (bound.of.applyAsInt(s) & 3);
    Predicate<int[]> always = s -> true;
    Statement counted = sequence(List.of(assign(counter, plusOne(counter)), turn));
    Statement begin = new Statement("uint " + i + " = 0u;\n", assign(counter, number(0)).run);
    Statement loop =
        switch (form) {
          case 0 ->
              repeat(
                  "for (; %s; %s++) {\n%s}\n".formatted(below, i, turn.glsl),
                  isBelow,
                  turn,
                  s -> ++s[counter] > 0);
          case 1 ->
              repeat(
                  "while (%s) {\n%s}\n".formatted(below, counted.glsl), isBelow, counted, always);
          case 2 ->
              repeat(
                  "do {\n%s} while (%s);\n".formatted(counted.glsl, below),
                  always,
                  counted,
                  isBelow);
          case 3 -> {
            Statement leave =
                when(
                    new Condition("!(" + below + ")", isBelow.negate()),
                    random.nextBoolean()
                        ? new Statement("break;\n", s -> Exit.BREAK)
                        : jump(false));
            Statement all = sequence(List.of(assignment(), leave, counted));
            yield repeat("while (true) {\n" + all.glsl + "}\n", always, all, always);
          }
          default -> search(counter, start, turn);
        };
    // The counter outlives its loop, and is often read after it.
    Statement after =
        assign(random.nextInt(VARIABLES), random.nextBoolean() ? slot(counter) : value(1));
    return sequence(random.nextBoolean() ? List.of(begin, loop) : List.of(begin, loop, after));
  }

  /** Only what is loaded ends this loop, so it never ends in a lane that loads zeros. */
  private Statement search(int counter, Value start, Statement turn) {
    Value found = load(slot(counter));
    Statement step =
        sequence(
            List.of(
                assign(counter, plusOne(counter)), assign(random.nextInt(VARIABLES), found), turn));
    Statement loop =
        repeat(
            "do {\n%s} while (%s <= (x & 15u));\n".formatted(step.glsl, found.glsl),
            s -> true,
            step,
            s -> found.of.applyAsInt(s) <= (s[THREAD] & 15));
    return sequence(List.of(assign(counter, start), loop));
  }

  private static Statement repeat(
      String glsl, Predicate<int[]> before, Statement turn, Predicate<int[]> after) {
    return new Statement(
        glsl,
        s -> {
          while (before.test(s)) {
            Exit exit = turn.run.apply(s);
            if (exit == Exit.RETURN) {
              return exit;
            } else if (exit == Exit.BREAK || !after.test(s)) {
              break;
            }
          }
          return Exit.NONE;
        });
  }

  private Condition condition() {
    Value value = value(1);
    int bits = random.nextBoolean() ? 1 : 3;
    Condition simple =
        new Condition(
            "(%s & %du) == 1u".formatted(value.glsl, bits),
            s -> (value.of.applyAsInt(s) & bits) == 1);
    if (random.nextInt(5) > 0) {
      return simple;
    }
    Condition other = condition();
    return new Condition(
        "(" + simple.glsl + " || " + other.glsl + ")", simple.holds.or(other.holds));
  }

  private Value value(int depth) {
    int choice = random.nextInt(depth == 0 ? 4 : 10);
    if (choice < 2) {
      return slot(random.nextInt(VARIABLES));
    } else if (choice < 4) {
      return slot(
          choice == 2 || openCounters.isEmpty()
              ? THREAD
              : openCounters.get(random.nextInt(openCounters.size())));
    }
    Value a = value(depth - 1);
    Value b = random.nextBoolean() ? value(depth - 1) : number(1 + random.nextInt(9));
    return switch (choice) {
      case 4, 5 ->
          new Value(
              "(" + a.glsl + " + " + b.glsl + ")", s -> a.of.applyAsInt(s) + b.of.applyAsInt(s));
      case 6 ->
          new Value(
              "(" + a.glsl + " ^ " + b.glsl + ")", s -> a.of.applyAsInt(s) ^ b.of.applyAsInt(s));
      case 7 ->
          new Value(
              "(" + a.glsl + " * " + b.glsl + ")", s -> a.of.applyAsInt(s) * b.of.applyAsInt(s));
      case 8 -> new Value("(" + a.glsl + " >> 1)", s -> a.of.applyAsInt(s) >>> 1);
      default -> load(a);
    };
  }

  /** A driver may merge two equal loads from a uniform block, even across the end of a loop. */
  private Value load(Value index) {
    return new Value(
        (random.nextBoolean() ? "data[%s & 15u]" : "uniforms[%s & 15u]").formatted(index.glsl),
        s -> DATA[index.of.applyAsInt(s) & 15]);
  }

  private static Value number(int value) {
    return new Value(value + "u", s -> value);
  }

  private static Value slot(int slot) {
    return new Value(slot == THREAD ? "x" : (slot < VARIABLES ? "v" : "i") + slot, s -> s[slot]);
  }

  private static Value plusOne(int slot) {
    return new Value(slot(slot).glsl + " + 1u", s -> s[slot] + 1);
  }

  private static Statement assign(int slot, Value value) {
    return new Statement(
        slot(slot).glsl + " = " + value.glsl + ";\n",
        s -> {
          s[slot] = value.of.applyAsInt(s);
          return Exit.NONE;
        });
  }

  private static Statement giveBack(Value value) {
    return new Statement(
        "return " + value.glsl + ";\n",
        s -> {
          s[RESULT] = value.of.applyAsInt(s);
          return Exit.RETURN;
        });
  }

  private static Statement when(Condition test, Statement branch) {
    return new Statement(
        "if (%s) {\n%s}\n".formatted(test.glsl, branch.glsl),
        s -> test.holds.test(s) ? branch.run.apply(s) : Exit.NONE);
  }

  private static Statement sequence(List<Statement> parts) {
    return new Statement(
        parts.stream().map(Statement::glsl).collect(Collectors.joining()),
        s -> {
          Exit exit = Exit.NONE;
          for (int i = 0; i < parts.size() && exit == Exit.NONE; i++) {
            exit = parts.get(i).run.apply(s);
          }
          return exit;
        });
  }
}
