package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Local;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.lex.Token;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Routine;
import dev.heddle.compiler.internal.hlsl.tree.Statement;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Translates the statements of one function. */
final class Statements {
  private static final Map<String, String> BRANCH_HINTS =
      Map.of("branch", "[[dont_flatten]] ", "flatten", "[[flatten]] ");
  private static final Map<String, String> LOOP_HINTS =
      Map.of("unroll", "[[unroll]] ", "loop", "[[dont_unroll]] ");
  private static final Stmt BREAK = new Stmt.Jump("break", null);

  private final Frame frame;
  private final Code code;

  /** A loop's header stays on one line. */
  private boolean isInHeader;

  Statements(Frame frame) {
    this.frame = frame;
    this.code = frame.code;
  }

  List<Stmt> body(Routine.Definition function, Type result) {
    List<Statement> opening = function.body().stream().takeWhile(Statements::isStraight).toList();
    List<Stmt> body = new ArrayList<>();
    for (Variable parameter : function.parameters()) {
      if (parameter.storage() == Variable.Storage.OUT
          && parameter.type() instanceof Numeric
          && opening.stream().noneMatch(first -> sets(first, parameter))) {
        body.add(
            new Stmt.Evaluate(
                frame.home(parameter).term().expr().assign(frame.unit.zeros.of(parameter.type()))));
      }
    }
    body.addAll(code.capture(() -> all(function.body())));
    if (frame.returned == null && result.hasData()) {
      body.add(new Stmt.Jump("return", frame.unit.zeros.of(result)));
    }
    return body;
  }

  private static boolean isStraight(Statement statement) {
    return statement instanceof Statement.Remark
        || statement instanceof Statement.Declare
        || statement instanceof Statement.Evaluate;
  }

  /** Tells whether a statement plainly gives a whole variable a value. */
  private static boolean sets(Statement statement, Variable variable) {
    Value value = statement instanceof Statement.Evaluate evaluate ? evaluate.value() : null;
    Value whole = new Value.Ref(variable);
    return (value instanceof Value.Assign assign
            && assign.update() == Value.Update.PLAIN
            && whole.equals(assign.target()))
        || (value instanceof Value.Method method && method.outputs().contains(whole))
        || (value instanceof Value.Atomic atomic && whole.equals(atomic.original()));
  }

  private void all(List<Statement> statements) {
    int mark = frame.ranges.mark();
    int next = 0;
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof Statement.Declare declare) {
        for (next = Math.max(next, i);
            next < statements.size() - 1 && statements.get(next) instanceof Statement.Declare; ) {
          next++;
        }
        declare(declare.variable(), sets(statements.get(next), declare.variable()));
      } else {
        if (statements.get(i) instanceof Statement.Label) {
          frame.ranges.forget(mark);
        }
        translate(statements.get(i));
      }
    }
    frame.ranges.forget(mark);
  }

  /** Translates statements that run only under some facts, which {@code learn} gives. */
  private List<Stmt> given(Runnable learn, List<Statement> statements) {
    int mark = frame.ranges.mark();
    learn.run();
    List<Stmt> body = code.conditional(() -> all(statements));
    frame.ranges.forget(mark);
    return body;
  }

  /** Tells whether the code after some statements is plainly never reached from them. */
  private static boolean leaves(List<Statement> statements) {
    return statements.stream()
        .anyMatch(
            statement ->
                statement instanceof Statement.Jump
                    || statement instanceof Statement.Return
                    || (statement instanceof Statement.Block block && leaves(block.body())));
  }

  private void mark(Token at) {
    if (!isInHeader) {
      frame.unit.lineOf(at).ifPresent(code::emit);
    }
  }

  private void translate(Statement statement) {
    if (statement instanceof Statement.Remark remark) {
      code.emit(new Stmt.Comment(remark.text(), remark.isTrailing()));
    } else if (statement instanceof Statement.Evaluate evaluate) {
      mark(evaluate.at());
      frame.values.discard(evaluate.value());
    } else if (statement instanceof Statement.Block block) {
      block(block.body());
    } else if (statement instanceof Statement.If branch) {
      branch(branch);
    } else if (statement instanceof Statement.Loop loop) {
      loop(loop);
    } else if (statement instanceof Statement.Switch choice) {
      choice(choice);
    } else if (statement instanceof Statement.Label label) {
      code.emit(
          new Stmt.Label(label.value() == null ? null : frame.values.constant(label.value())));
    } else if (statement instanceof Statement.Jump jump) {
      code.emit(new Stmt.Jump(jump.keyword(), null));
    } else {
      leave((Statement.Return) statement);
    }
  }

  private void block(List<Statement> statements) {
    List<Stmt> body = code.capture(() -> all(statements));
    if (!body.isEmpty()) {
      code.emit(new Stmt.Block(body));
    }
  }

  /**
   * A variable starts at zero, as it does in practice under fxc. Clearing an array would cost time.
   */
  private void declare(Variable variable, boolean isSetNext) {
    frame.unit.at = variable.at();
    mark(variable.at());
    Type type = variable.type();
    Value initializer = variable.initializer();
    Term first = initializer == null ? null : frame.values.translate(initializer);
    Expr start =
        first != null
            ? first.expr()
            : isSetNext || type instanceof Type.Array ? null : frame.unit.zeros.of(type);
    Stmt declare =
        frame.declare(
            variable,
            frame.values.typeOf(variable),
            start,
            first == null ? Handle.unset(type) : first.handles());
    if (declare != null) {
      code.emit(declare);
    }
    frame.ranges.declare(variable);
  }

  /**
   * A branch that a constant rules out is left out, as it may hold what only other variants allow.
   */
  private void branch(Statement.If branch) {
    double[] known = Folder.fold(branch.condition());
    if (known != null) {
      block(known[0] != 0 ? branch.then() : branch.otherwise());
      return;
    }
    mark(branch.at());
    Expr condition = frame.values.translate(branch.condition()).expr();
    code.emit(
        new Stmt.If(
            BRANCH_HINTS.getOrDefault(branch.hint(), ""),
            condition,
            given(() -> frame.ranges.assume(branch.condition(), true), branch.then()),
            given(() -> frame.ranges.assume(branch.condition(), false), branch.otherwise())));
    if (leaves(branch.then())) {
      frame.ranges.assume(branch.condition(), false);
    }
  }

  private void loop(Statement.Loop loop) {
    mark(loop.at());
    isInHeader = true;
    List<Stmt> start = code.capture(() -> all(loop.start()));
    isInHeader = false;
    List<Expr> conditions = new ArrayList<>();
    List<Stmt> test =
        code.conditional(
            () ->
                Stream.ofNullable(loop.condition())
                    .forEach(value -> conditions.add(frame.values.translate(value).expr())));
    List<Stmt> body = given(() -> frame.ranges.enter(loop), loop.body());
    if (loop.keyword().equals("do")) {
      frame.unit.lineOf(loop.at()).ifPresent(body::add);
    }
    List<Stmt> step =
        code.conditional(() -> Stream.ofNullable(loop.step()).forEach(frame.values::discard));
    Expr condition = conditions.isEmpty() ? null : conditions.get(0);
    String keyword = loop.keyword();

    // What does not fit the loop's header moves to the top of its body, where `continue` leads.
    boolean movesStep = !step.stream().allMatch(Stmt.Evaluate.class::isInstance);
    if (condition != null && (!test.isEmpty() || movesStep)) {
      test.add(new Stmt.If(condition.prefix("!"), List.of(BREAK)));
      condition = null;
      keyword = "for";
    }
    boolean testsLast = loop.keyword().equals("do") && !test.isEmpty();
    boolean outlives =
        loop.start().stream()
            .anyMatch(
                first ->
                    first instanceof Statement.Declare declare
                        && declare.variable().outlivesLoop());
    if (movesStep || testsLast || outlives || !Stmt.fitsHeader(start)) {
      start.forEach(code::emit);
      start = List.of();
    }
    body.addAll(0, testsLast ? List.of() : test);
    if (movesStep || testsLast) {
      Local local = new Local("isRepeat");
      Expr isRepeat = Expr.of(local, Purity.READS);
      body.add(0, new Stmt.If(isRepeat, testsLast ? test : step));
      start = List.of(new Stmt.Declare("bool", local, Numbers.of(Kind.BOOL, 0)));
      step = List.of(new Stmt.Evaluate(isRepeat.assign(Numbers.of(Kind.BOOL, 1))));
    }
    code.emit(
        new Stmt.Loop(
            LOOP_HINTS.getOrDefault(loop.hint(), ""), keyword, start, condition, step, body));
  }

  private void choice(Statement.Switch choice) {
    mark(choice.at());
    Expr selector = frame.values.translate(choice.selector()).expr();
    List<Stmt> body = code.conditional(() -> all(choice.body()));
    if (body.stream()
            .filter(last -> !(last instanceof Stmt.Comment))
            .reduce((first, second) -> second)
            .orElse(BREAK)
        instanceof Stmt.Label) {
      body.add(BREAK);
    }
    code.emit(new Stmt.Switch(selector, body));
  }

  private void leave(Statement.Return leave) {
    mark(leave.at());
    Term value = leave.value() == null ? Term.VOID : frame.values.translate(leave.value());
    if (value.handles().stream().anyMatch(Handle::isChoice)
        || (frame.returned != null && !frame.returned.equals(value.handles()))) {
      throw leave.at().unsupported("returning a resource that is chosen at run time");
    }
    frame.returned = value.handles();
    code.emit(new Stmt.Jump("return", value.type().hasData() ? value.expr() : null));
  }
}
