package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Translates conversions, constructors and initialisers. */
final class Converter {
  private final Frame frame;

  Converter(Frame frame) {
    this.frame = frame;
  }

  Term convert(Value.Convert convert) {
    Type to = convert.type();
    Numeric from = (Numeric) convert.operand().type();
    if (!(to instanceof Numeric number)) {
      double[] known = Folder.fold(convert.operand());
      return known != null && Double.compare(known[0], 0) == 0
          ? new Term(to, frame.unit.zeros.of(to), Handle.unset(to))
          : convert(frame.values.translate(convert.operand()), to);
    }
    if (number.isScalar()
        && convert.operand() instanceof Value.Select select
        && select.whenTrue() instanceof Value.Literal a
        && select.whenFalse() instanceof Value.Literal b) {
      Function<Value.Literal, Expr> converted =
          literal ->
              Numbers.of(
                  number.kind(), requireNonNull(Folder.fold(new Value.Convert(to, literal)))[0]);
      return new Term(
          to,
          frame
              .values
              .translate(select.condition())
              .expr()
              .choose(converted.apply(a), converted.apply(b)));
    }
    double[] known =
        narrows(from.kind(), number.kind()) && !number.isMatrix() ? Folder.fold(convert) : null;
    return known == null
        ? convert(frame.values.translate(convert.operand()), to)
        : new Term(to, Numbers.of(number, known));
  }

  /** Converts as an assignment or a cast would. */
  Term convert(Term term, Type to) {
    if (frame.unit.types.same(term.type(), to) || to instanceof Type.Resource) {
      return new Term(to, term.expr(), term.handles());
    } else if (term.type() instanceof Numeric from && from.components() == 1) {
      return fill(Shapes.component(term, 0), to);
    } else if (!(term.type() instanceof Numeric from && to instanceof Numeric number)) {
      return compose(to, List.of(term));
    } else if (number.components() == 1) {
      return fill(Shapes.component(term, 0), to);
    } else if (from.isVector() && number.isVector()) {
      return withKind(Shapes.first(term, number.columns()), number.kind());
    } else if (GlslTypes.isGlslMatrix(from)
        && GlslTypes.isGlslMatrix(number)
        && !narrows(from.kind(), number.kind())) {
      return new Term(to, term.expr().as(GlslTypes.of(number)));
    } else if (from.isMatrix()
        && number.isMatrix()
        && from.rows() >= number.rows()
        && from.columns() >= number.columns()) {
      Term kept = frame.code.keep(term);
      return Shapes.fromRows(number, row -> convert(Shapes.row(kept, row), number.row()).expr());
    }
    return compose(to, List.of(term));
  }

  /** Tells whether a conversion takes a helper, as GLSL's own may give another value. */
  private static boolean narrows(Kind from, Kind to) {
    return (from.isFloat() && to.isInteger()) || (from == Kind.DOUBLE && to.stored() == Kind.FLOAT);
  }

  /** Changes the kind of a scalar or vector. */
  Term withKind(Term term, Kind kind) {
    Numeric from = term.numeric();
    Numeric to = from.withKind(kind);
    if (from.kind().stored() == kind.stored()) {
      return new Term(to, term.expr());
    } else if (term.expr().isSplat()) {
      return fill(Shapes.component(term, 0), to);
    }
    return new Term(
        to,
        narrows(from.kind(), kind)
            ? frame.unit.helpers.call(
                kind.isFloat() ? "toFloat" : kind == Kind.INT ? "toInt" : "toUint",
                from,
                term.expr())
            : term.expr().as(GlslTypes.of(to)));
  }

  private Term fill(Term scalar, Type type) {
    if (type instanceof Numeric number && (!number.isMatrix() || GlslTypes.isGlslMatrix(number))) {
      Expr filler = withKind(scalar, number.kind()).expr();
      if (number.isScalar()) {
        return new Term(type, filler);
      }
      // GLSL's constructor would fill only the diagonal of a matrix.
      Expr filled =
          number.isMatrix()
              ? frame.unit.zeros.of(type).infix("+", filler)
              : filler.as(GlslTypes.of(number));
      return new Term(type, filled.filledWith(filler));
    }
    Term kept = frame.code.keep(scalar);
    if (!type.hasData()) {
      return new Term(type, Expr.NONE, Handle.unset(type));
    }
    List<Type> parts = Shapes.partTypes(type);
    frame.unit.spend(parts.size());
    return new Term(
        type,
        Expr.construct(
            frame.unit.types.name(type),
            parts.stream().map(part -> fill(kept, part).expr()).toList()),
        Handle.unset(type));
  }

  /** Returns the numbers and resources of some operands, in order, as one value. */
  Term compose(Type type, List<Term> operands) {
    boolean isInOrder =
        isLine(type)
            && operands.stream().allMatch(part -> isLine(part.type()))
            && operands.stream().mapToInt(part -> part.type().components()).sum()
                == type.components();
    List<Term> parts = isInOrder ? operands : frame.code.settle(operands);
    List<Handle> handles =
        parts.stream().flatMap(part -> part.handles().stream()).limit(type.resources()).toList();
    Deque<Term> rest =
        parts.stream()
            .filter(part -> part.type().hasData())
            .collect(Collectors.toCollection(ArrayDeque::new));
    return new Term(type, type.hasData() ? take(type, rest) : Expr.NONE, handles);
  }

  private static boolean isLine(Type type) {
    return type instanceof Numeric number && !number.isMatrix();
  }

  private Expr take(Type type, Deque<Term> rest) {
    if (frame.unit.types.same(rest.element().type(), type)) {
      return rest.remove().expr();
    } else if (!(type instanceof Numeric number)
        || (number.isMatrix() && !GlslTypes.isGlslMatrix(number))) {
      return Expr.construct(
          frame.unit.types.name(type),
          Shapes.partTypes(type).stream().map(part -> take(part, rest)).toList());
    }
    Kind kind = ((Numeric) type).kind();
    List<Expr> arguments = new ArrayList<>();
    for (int missing = type.components(); missing > 0; ) {
      Term next = rest.remove();
      if (isLine(next.type()) && next.type().components() <= missing) {
        // The constructor itself does any conversion that GLSL defines as HLSL does.
        boolean converts = type.components() == 1 || narrows(next.numeric().kind(), kind);
        arguments.add(converts ? withKind(next, kind).expr() : next.expr());
        missing -= next.type().components();
      } else {
        List<Term> parts = frame.unit.shapes.parts(frame.code.keep(next));
        for (int i = parts.size() - 1; i >= 0; i--) {
          rest.push(parts.get(i));
        }
      }
    }
    return type.components() == 1
        ? arguments.get(0)
        : Expr.construct(frame.unit.types.name(type), arguments);
  }
}
