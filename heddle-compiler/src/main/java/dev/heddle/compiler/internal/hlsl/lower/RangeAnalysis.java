package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Statement;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.tree.Walk;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the integers of a function at the statement that is being translated, so that an index or
 * a divisor is checked only where it may be wrong.
 *
 * <p>It learns only about variables that cannot change while the fact is in force: those that are
 * never assigned, and a loop's counter within the loop's body.
 */
final class RangeAnalysis {
  /** Following each link of a longer chain would take quadratic time. */
  private static final int DEEPEST = 32;

  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", ">=", "<", ">", "<=", "<=", ">", "==", "!=", "!=", "==");
  private static final Map<String, String> MIRRORS =
      Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=", "==", "==", "!=", "!=");

  private record Lane(Variable variable, int component) {}

  private final Map<Lane, Interval> facts = new HashMap<>();
  private final Set<Variable> counters = new HashSet<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();

  /** What {@link Value.Current} stands for. */
  private Interval current = Interval.ANY;

  /** Returns bounds on all components of a scalar, vector or matrix. */
  Interval of(Value value) {
    double[] known = Folder.foldChecked(value);
    return (known == null
            ? IntStream.range(0, value.type().components()).mapToObj(i -> of(value, i, 0))
            : Arrays.stream(known).mapToObj(RangeAnalysis::exactly))
        .reduce(Interval::or)
        .orElse(Interval.ANY);
  }

  private static Interval exactly(double number) {
    return new Interval((long) number, (long) number);
  }

  private Interval of(Value value, int lane, int depth) {
    if (!(value.type() instanceof Numeric type) || type.isMatrix() || type.kind().isFloat()) {
      return Interval.ANY;
    }
    int own = type.isScalar() ? 0 : lane;
    return (depth > DEEPEST ? Interval.ANY : unwrapped(value, own, depth + 1)).in(type.kind());
  }

  private Interval unwrapped(Value value, int lane, int depth) {
    if (value instanceof Value.Swizzle swizzle) {
      return of(swizzle.base(), swizzle.components().get(lane), depth);
    } else if (value instanceof Value.Convert convert && isWhole(convert.operand())) {
      return of(convert.operand(), lane, depth);
    } else if (value instanceof Value.Binary binary) {
      return of(binary.left(), lane, depth)
          .apply(binary.operator(), of(binary.right(), lane, depth));
    } else if (value instanceof Value.Select select) {
      return of(select.whenTrue(), lane, depth).or(of(select.whenFalse(), lane, depth));
    } else if (value instanceof Value.Compose compose
        && compose.parts().size() == value.type().components()
        && compose.parts().stream().allMatch(part -> part.type().components() == 1)) {
      return of(compose.parts().get(lane), 0, depth);
    } else if (value instanceof Value.Builtin call
        && call.intrinsic().name().matches("min|max|clamp")) {
      List<Interval> operands = call.arguments().stream().map(v -> of(v, lane, depth)).toList();
      return operands.size() == 2
          ? operands.get(0).apply(call.intrinsic().name(), operands.get(1))
          : operands.get(0).apply("max", operands.get(1)).apply("min", operands.get(2));
    }
    return leaf(value, lane);
  }

  private Interval leaf(Value value, int lane) {
    double[] known = Folder.foldChecked(value);
    if (known != null) {
      return exactly(known[lane]);
    } else if (value instanceof Value.Ref ref) {
      return facts.getOrDefault(new Lane(ref.variable(), lane), Interval.ANY);
    }
    return value instanceof Value.Current ? current : Interval.ANY;
  }

  private static boolean isWhole(Value value) {
    return value.type() instanceof Numeric type && !type.isMatrix() && !type.kind().isFloat();
  }

  /** Returns a mark for {@link #forget}. */
  int mark() {
    return undo.size();
  }

  /** Drops all that was learnt since a mark. */
  void forget(int mark) {
    while (undo.size() > mark) {
      undo.pop().run();
    }
  }

  /** Learns that a component of a variable lies within bounds, unless the variable can change. */
  void assume(Variable variable, int component, Interval bounds) {
    boolean isSteady = !variable.isWritten() && variable.storage() != Variable.Storage.SHARED;
    if (isSteady || counters.contains(variable)) {
      Lane lane = new Lane(variable, component);
      Interval before = of(new Value.Ref(variable), component, 0);
      facts.put(lane, before.and(bounds));
      undo.push(() -> facts.put(lane, before));
    }
  }

  /** Learns what a variable starts with. */
  void declare(Variable variable) {
    Value initializer = variable.initializer();
    if (initializer != null && isWhole(initializer) && !variable.isWritten()) {
      for (int i = 0; i < variable.type().components(); i++) {
        assume(variable, i, of(initializer, i, 0));
      }
    }
  }

  /** Learns that a condition holds, or that it does not. */
  void assume(Value condition, boolean holds) {
    if (condition instanceof Value.Unary not && not.operator().equals("!")) {
      assume(not.operand(), !holds);
    } else if (condition instanceof Value.Builtin call
        && call.intrinsic().name().equals(holds ? "all" : "any")) {
      assume(call.arguments().get(0), holds);
    } else if (condition instanceof Value.Binary binary) {
      String operator = holds ? binary.operator() : OPPOSITES.get(binary.operator());
      if (binary.operator().equals(holds ? "&&" : "||")) {
        assume(binary.left(), holds);
        assume(binary.right(), holds);
      } else if (operator != null && MIRRORS.containsKey(operator) && isWhole(binary.left())) {
        for (int i = 0; i < binary.type().components(); i++) {
          compare(binary.left(), operator, binary.right(), i);
          compare(binary.right(), requireNonNull(MIRRORS.get(operator)), binary.left(), i);
        }
      }
    }
  }

  private void compare(Value left, String operator, Value right, int lane) {
    narrow(left, lane, of(left, lane, 0).and(of(right, lane, 0).allowedBy(operator)));
  }

  private void narrow(Value value, int lane, Interval bounds) {
    if (!isWhole(value)) {
      return;
    }
    int own = value.type().components() == 1 ? 0 : lane;
    if (value instanceof Value.Ref ref) {
      assume(ref.variable(), own, bounds);
    } else if (value instanceof Value.Swizzle swizzle) {
      narrow(swizzle.base(), swizzle.components().get(own), bounds);
    } else if (value instanceof Value.Convert convert
        && ((Numeric) convert.type()).kind().isInteger()
        && bounds.isWithin(0, Integer.MAX_VALUE)) {
      narrow(convert.operand(), own, bounds);
    }
  }

  /** Learns what holds throughout the body of a loop. */
  void enter(Statement.Loop loop) {
    Value condition = loop.condition();
    if (condition == null || loop.keyword().equals("do")) {
      return;
    }
    Set<Variable> changed = new HashSet<>();
    Walk.values(loop.body(), writes(changed::add));
    Walk.values(condition, writes(changed::add));
    List<Variable> stepped = new ArrayList<>();
    Stream.ofNullable(loop.step()).forEach(step -> Walk.values(step, writes(stepped::add)));
    stepped.removeIf(variable -> variable.storage().isGlobal() || changed.contains(variable));
    Interval start = stepped.size() == 1 ? start(loop.start(), stepped.get(0)) : null;
    for (Variable counter : stepped) {
      if (counters.add(counter)) {
        undo.push(() -> counters.remove(counter));
      }
    }
    assume(condition, true);
    if (start != null
        && loop.step() instanceof Value.Assign step
        && step.target().equals(new Value.Ref(stepped.get(0)))
        && step.type().components() == 1) {
      induce(stepped.get(0), step.value(), new Interval(start.min(), Interval.ANY.max()));
      induce(stepped.get(0), step.value(), new Interval(Interval.ANY.min(), start.max()));
    }
  }

  /** Keeps a bound that holds at the start of a loop if each step keeps it. */
  private void induce(Variable counter, Value next, Interval bound) {
    int mark = mark();
    assume(counter, 0, bound);
    current = of(new Value.Ref(counter));
    boolean isKept = of(next).isWithin(bound.min(), bound.max());
    current = Interval.ANY;
    if (!isKept) {
      forget(mark);
    }
  }

  /** Returns the first value of a counter, if the last part of the loop's start gives it. */
  private @Nullable Interval start(List<Statement> start, Variable counter) {
    Statement last = start.isEmpty() ? null : start.get(start.size() - 1);
    Value first = null;
    if (last instanceof Statement.Declare declare && declare.variable().equals(counter)) {
      first = counter.initializer();
    } else if (last instanceof Statement.Evaluate evaluate
        && evaluate.value() instanceof Value.Assign assign
        && assign.target().equals(new Value.Ref(counter))) {
      first = assign.value();
    }
    return first != null && isWhole(first) ? of(first) : null;
  }

  private static Consumer<Value> writes(Consumer<Variable> visitor) {
    return value -> {
      for (Value target : Walk.targets(value)) {
        if (Value.root(target) instanceof Value.Ref ref) {
          visitor.accept(ref.variable());
        }
      }
    };
  }
}
