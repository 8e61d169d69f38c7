package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates the operators. */
final class Arithmetic {
  private static final int SHIFT_MASK = 31;

  /** Folding each link of a longer chain would take quadratic time. */
  private static final int LONGEST_FOLDED = 1000;

  private static final Map<String, String> COMPARISONS =
      Map.of(
          "<",
          "lessThan",
          "<=",
          "lessThanEqual",
          ">",
          "greaterThan",
          ">=",
          "greaterThanEqual",
          "==",
          "equal",
          "!=",
          "notEqual");

  private final Frame frame;

  Arithmetic(Frame frame) {
    this.frame = frame;
  }

  /**
   * Applies an operation for scalars and vectors to each row of the matrices among its operands.
   */
  Term byRows(Type result, List<Term> operands, Function<List<Term>, Expr> operation) {
    Optional<Numeric> matrix =
        operands.stream().map(Term::numeric).filter(Numeric::isMatrix).findFirst();
    if (matrix.isEmpty()) {
      return new Term(result, operation.apply(operands));
    }
    List<Term> kept = frame.code.keepAll(operands);
    IntFunction<Expr> row =
        i ->
            operation.apply(
                kept.stream()
                    .map(term -> term.numeric().isMatrix() ? Shapes.row(term, i) : term)
                    .toList());
    if (result instanceof Numeric number) {
      return Shapes.fromRows(number, row);
    }
    IntStream.range(0, matrix.get().rows()).mapToObj(row).forEach(frame.code::run);
    return Term.VOID;
  }

  Term unary(String operator, Term operand) {
    if (GlslTypes.isGlslMatrix(operand.numeric())) {
      return operand.with(operand.expr().prefix(operator));
    }
    return byRows(
        operand.type(),
        List.of(operand),
        row ->
            operator.equals("!") && row.get(0).numeric().isVector()
                ? Expr.call("not", Purity.CONSTANT, Term.exprs(row))
                : row.get(0).expr().prefix(operator));
  }

  Term binary(Value.Binary binary, Term left, Term right) {
    String operator = binary.operator();
    Numeric type = left.numeric();
    if (GlslTypes.isGlslMatrix(type) && operator.matches("[-+*/]")) {
      boolean isProduct = operator.equals("*") && !left.expr().isSplat() && !right.expr().isSplat();
      return new Term(
          binary.type(),
          isProduct
              ? Expr.call("matrixCompMult", left.expr(), right.expr())
              : infix(operator, left.expr(), right.expr()));
    } else if (operator.equals("<<") || operator.equals(">>")) {
      return shift(binary, left, right);
    } else if (!type.isMatrix()
        && (operator.equals("%") || (operator.equals("/") && type.kind().isInteger()))) {
      Expr known = knownQuotient(binary, left, right);
      if (known != null) {
        return new Term(type, known);
      }
    }
    // HLSL runs both sides of && and ||.
    boolean maySkip = (operator.equals("&&") || operator.equals("||")) && right.expr().writes();
    List<Term> operands = maySkip ? frame.code.settle(List.of(left, right)) : List.of(left, right);
    String helper = divider(binary);
    Term result =
        byRows(
            binary.type(),
            operands,
            row ->
                helper == null
                    ? line(operator, row.get(0), row.get(1))
                    : frame.unit.helpers.call(
                        helper, row.get(0).numeric(), row.get(0).expr(), row.get(1).expr()));
    return type.kind().isFloat() && COMPARISONS.containsKey(operator)
        ? Numbers.decided(binary, result)
        : result;
  }

  /** Returns the helper for a quotient or remainder that GLSL may leave undefined, if it is one. */
  private @Nullable String divider(Value.Binary binary) {
    boolean isRemainder = binary.operator().equals("%");
    Kind kind = binary.type().kind();
    if (!isRemainder && !binary.operator().equals("/")) {
      return null;
    } else if (kind.isFloat()) {
      return isRemainder ? "fmod" : null;
    }
    Interval divisor = frame.ranges.of(binary.right());
    // The least int overflows when it is divided by -1.
    if (divisor.min() <= 0 && divisor.max() >= -1) {
      return (isRemainder ? "modulo" : "divide") + (kind == Kind.UINT ? "" : "_signed");
    }
    return isRemainder
            && kind != Kind.UINT
            && (divisor.min() < 0 || frame.ranges.of(binary.left()).min() < 0)
        ? "remainder"
        : null;
  }

  private Expr line(String operator, Term left, Term right) {
    Numeric type = left.numeric();
    if (type.isVector() && COMPARISONS.containsKey(operator)) {
      return Expr.call(
          COMPARISONS.get(operator), Purity.CONSTANT, List.of(left.expr(), right.expr()));
    } else if (type.isVector() && type.kind() == Kind.BOOL) {
      return frame.unit.helpers.call(
          operator.equals("&&") ? "both" : "either", type, left.expr(), right.expr());
    }
    return infix(operator, left.expr(), right.expr());
  }

  /** GLSL repeats a scalar beside a vector or matrix by itself. */
  private static Expr infix(String operator, Expr left, Expr right) {
    return right.isSplat()
        ? left.infix(operator, right.unsplat())
        : left.unsplat().infix(operator, right);
  }

  /**
   * Returns what a division by a constant gives where the general form is undefined or not
   * constant.
   */
  private @Nullable Expr knownQuotient(Value.Binary binary, Term left, Term right) {
    double[] divisors = Folder.foldChecked(binary.right());
    if (divisors == null) {
      return null;
    }
    Numeric type = binary.type();
    boolean isWhole = type.kind().isInteger();

    boolean isPositive = Arrays.stream(divisors).allMatch(divisor -> divisor > 0);
    boolean isShortConstant =
        left.expr().purity() == Purity.CONSTANT && left.expr().width() < LONGEST_FOLDED;
    double[] dividends =
        !isShortConstant || (isPositive && binary.operator().equals("/"))
            ? null
            : Folder.foldChecked(binary.left());
    if (dividends == null) {
      return null;
    }
    return isWhole && isPositive && Arrays.stream(dividends).allMatch(dividend -> dividend >= 0)
        ? infix(binary.operator(), left.expr(), right.expr())
        : Numbers.of(type, requireNonNull(Folder.foldChecked(binary)));
  }

  /** HLSL uses the low five bits of the count. */
  private Term shift(Value.Binary binary, Term left, Term right) {
    double[] counts = Folder.foldChecked(binary.right());
    boolean isInRange =
        counts != null
            && Arrays.stream(counts).allMatch(count -> count >= 0 && count <= SHIFT_MASK);
    return byRows(
        binary.type(),
        List.of(left, right),
        row -> {
          Expr count = row.get(1).expr().unsplat();
          return row.get(0)
              .expr()
              .infix(
                  binary.operator(),
                  isInRange
                      ? count
                      : count.infix("&", Numbers.of(right.numeric().kind(), SHIFT_MASK)));
        });
  }

  /** Translates {@code ?:}, of which HLSL runs both sides. */
  Term select(Value.Select select, List<Term> operands) {
    boolean isScalar = operands.get(0).numeric().isScalar();
    boolean isInOrder =
        isScalar
            && select.type().resources() == 0
            && select.type().hasData()
            && !operands.get(1).expr().writes()
            && !operands.get(2).expr().writes();
    List<Term> terms = isInOrder ? operands : frame.code.settle(operands);
    if (!isScalar) {
      return byRows(
          select.type(),
          terms,
          row -> Expr.call("mix", row.get(2).expr(), row.get(1).expr(), row.get(0).expr()));
    }
    Term whenTrue = terms.get(1);
    Term whenFalse = terms.get(2);
    double[] known = select.type().resources() == 0 ? null : Folder.foldChecked(select.condition());
    if (known != null) {
      return known[0] != 0 ? whenTrue : whenFalse;
    }
    Expr condition =
        (select.type().resources() == 0 ? terms.get(0) : frame.code.fix(terms.get(0), "choice"))
            .expr();
    List<Handle> handles =
        IntStream.range(0, select.type().resources())
            .mapToObj(
                i ->
                    Handle.among(
                        List.of(
                            new Arm<>(condition, whenTrue.handles().get(i)),
                            new Arm<>(condition.prefix("!"), whenFalse.handles().get(i)))))
            .toList();
    handles.forEach(handle -> frame.unit.spend(Arm.cost(handle.arms())));
    return new Term(
        select.type(),
        select.type().hasData() ? condition.choose(whenTrue.expr(), whenFalse.expr()) : Expr.NONE,
        handles);
  }
}
