package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Local;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a function, as they are written. An expression that GLSL cannot say in one
 * piece puts statements here first, so this class also keeps the order in which effects happen.
 */
final class Code {
  /** Each link of a chain is a level of nesting, and SPIR-V limits those. */
  private static final int LONGEST_CHAIN = 16;

  private final Unit unit;
  private List<Stmt> statements = new ArrayList<>();
  private int effects;
  private int depth;
  private int blocks;

  Code(Unit unit) {
    this.unit = unit;
  }

  void emit(Stmt statement) {
    statements.add(statement);
    if (!(statement instanceof Stmt.Declare declare)
        || (declare.initializer() != null && declare.initializer().writes())) {
      effects++;
    }
  }

  /** Runs an expression for its effects, if it has any. */
  void run(Expr expr) {
    if (expr.writes()) {
      emit(new Stmt.Evaluate(expr));
    }
  }

  /** Returns the statements that some work emits, and leaves them out of the current block. */
  List<Stmt> capture(Runnable work) {
    List<Stmt> outer = statements;
    List<Stmt> inner = new ArrayList<>();
    statements = inner;
    blocks++;
    work.run();
    blocks--;
    statements = outer;
    return inner;
  }

  /** Like {@link #capture}, for statements that may run any number of times. */
  List<Stmt> conditional(Runnable work) {
    depth++;
    List<Stmt> inner = capture(work);
    depth--;
    return inner;
  }

  /** A value, and the statements that must run before it. */
  record Prepared(List<Stmt> before, Term term) {}

  Prepared prepare(Supplier<Term> work) {
    List<Term> result = new ArrayList<>();
    List<Stmt> before = capture(() -> result.add(work.get()));
    return new Prepared(before, result.get(0));
  }

  /** Returns how many branches and loops lie around the current statement. */
  int depth() {
    return depth;
  }

  /** Returns how many blocks of any sort lie around the current statement. */
  int blocks() {
    return blocks;
  }

  /** Declares a variable that is filled before anything reads it, and not changed after. */
  Term temporary(Type type, String name, @Nullable Expr initializer) {
    if (!type.hasData()) {
      return new Term(type, Expr.NONE);
    }
    Local local = new Local(name);
    emit(new Stmt.Declare(unit.types.name(type), local, initializer));
    return new Term(type, Expr.of(local, Purity.STABLE));
  }

  /** Computes a value now. */
  Term spill(Term term, String name) {
    return term.with(temporary(term.type(), name, term.expr()).expr());
  }

  /** Computes a value now, with no operation in it fused or reordered. */
  Term exact(Term term) {
    Local exact = new Local("exact");
    emit(new Stmt.Declare("precise " + unit.types.name(term.type()), exact, term.expr()));
    return term.with(Expr.of(exact, Purity.STABLE));
  }

  /** Returns a value that may be repeated or dropped, until the next effect. */
  Term keep(Term term) {
    return term.expr().isCheap() ? term : spill(term, "value");
  }

  /** Returns a value that may be repeated, and that no later effect changes. */
  Term fix(Term term, String name) {
    return term.expr().isCheap() && !term.expr().purity().isOrdered() ? term : spill(term, name);
  }

  /** Translates operands, which must then be used once each, from left to right. */
  List<Term> inOrder(List<Value> values, Function<Value, Term> translate) {
    List<Term> terms = new ArrayList<>();
    int[] sizes = new int[values.size()];
    int[] effectsSoFar = new int[values.size()];
    for (int i = 0; i < values.size(); i++) {
      terms.add(translate.apply(values.get(i)));
      sizes[i] = statements.size();
      effectsSoFar[i] = effects;
    }
    // An operand is computed early where the statements of a later one would pass it.
    for (int i = values.size() - 2; i >= 0; i--) {
      Term term = terms.get(i);
      if (term.expr().writes()
          ? sizes[i] < statements.size()
          : term.expr().purity().isOrdered() && effectsSoFar[i] < effects) {
        Prepared early = prepare(() -> spill(term, "value"));
        statements.addAll(sizes[i], early.before());
        terms.set(i, early.term());
      }
    }
    return terms;
  }

  /** Runs the effects of operands now, after which they may be used in any order or not at all. */
  List<Term> settle(List<Term> terms) {
    int last = terms.size() - 1;
    while (last >= 0 && !terms.get(last).expr().writes()) {
      last--;
    }
    List<Term> settled = new ArrayList<>(terms);
    for (int i = 0; i <= last; i++) {
      if (terms.get(i).expr().purity().isOrdered()) {
        settled.set(i, spill(terms.get(i), "value"));
      }
    }
    return settled;
  }

  /** Settles operands, and keeps each. */
  List<Term> keepAll(List<Term> terms) {
    return settle(terms).stream().map(this::keep).toList();
  }

  /** Does some work with whichever alternative holds. If none does, the result is zero. */
  <T> Term branch(List<Arm<T>> arms, Type type, Function<T, Term> work) {
    if (arms.size() == 1 && arms.get(0).condition() == null) {
      return work.apply(arms.get(0).value());
    }
    unit.spend(Arm.cost(arms));
    List<Prepared> bodies =
        arms.stream().map(arm -> prepare(() -> work.apply(arm.value()))).toList();
    Expr zero = unit.zeros.of(type);
    boolean isChain = arms.size() <= LONGEST_CHAIN;
    if (isChain && type.hasData() && bodies.stream().allMatch(body -> body.before().isEmpty())) {
      Expr chain = zero;
      for (int i = arms.size() - 1; i >= 0; i--) {
        chain = requireNonNull(arms.get(i).condition()).choose(bodies.get(i).term().expr(), chain);
      }
      return new Term(type, chain);
    }
    Term result = temporary(type, "result", zero);
    Deque<Stmt> branches = new ArrayDeque<>();
    for (int i = arms.size() - 1; i >= 0; i--) {
      List<Stmt> body = bodies.get(i).before();
      if (type.hasData()) {
        body.add(new Stmt.Evaluate(result.expr().assign(bodies.get(i).term().expr())));
      }
      List<Stmt> otherwise = isChain && !branches.isEmpty() ? List.of(branches.pop()) : List.of();
      branches.push(new Stmt.If("", requireNonNull(arms.get(i).condition()), body, otherwise));
    }
    branches.forEach(this::emit);
    return result;
  }

  /** Does some work with handles, once for each way in which their choices can fall. */
  Term resolve(List<Handle> handles, Type type, Function<List<Handle>, Term> work) {
    int open =
        IntStream.range(0, handles.size())
            .filter(i -> handles.get(i).isChoice())
            .findFirst()
            .orElse(-1);
    if (open < 0) {
      return work.apply(handles);
    }
    return branch(
        handles.get(open).arms(),
        type,
        resource -> {
          List<Handle> narrowed = new ArrayList<>(handles);
          narrowed.set(open, Handle.of(resource));
          return resolve(narrowed, type, work);
        });
  }
}
