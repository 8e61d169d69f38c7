package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Translates one {@code Interlocked} operation. */
final class Atomics {
  private final Frame frame;
  private final Value.Atomic atomic;

  Atomics(Frame frame, Value.Atomic atomic) {
    this.frame = frame;
    this.atomic = atomic;
  }

  Term translate() {
    Value target = atomic.target();
    if (Value.root(target) instanceof Value.Ref ref
        && frame.home(ref.variable()).variable().storage() != Variable.Storage.SHARED) {
      throw atomic
          .at()
          .error(
              atomic.at()
                  + " works on groupshared memory and on writable resources, not on '"
                  + ref.variable().name()
                  + "'");
    }
    List<Value> inputs = new ArrayList<>(frame.paths.operands(target));
    inputs.addAll(atomic.operands());
    List<Term> terms = frame.code.settle(frame.values.inOrder(inputs));
    List<Term> operands = terms.subList(terms.size() - atomic.operands().size(), terms.size());
    Place place = frame.paths.follow(target, terms.iterator(), false).place();
    frame.affect(Purity.WRITES);
    Value original = atomic.original();
    Term before =
        frame.places.withLeaf(
            place,
            original == null ? Type.VOID : operands.get(0).type(),
            leaf -> {
              Term result = apply(leaf, operands);
              frame.code.run(original == null ? result.expr() : Expr.NONE);
              return original == null ? Term.VOID : result;
            });
    if (original != null) {
      frame.assignments.output(original, before);
    }
    return Term.VOID;
  }

  private Term apply(Place place, List<Term> operands) {
    String operation = atomic.operation().startsWith("Compare") ? "CompSwap" : atomic.operation();
    Numeric type = operands.get(0).numeric();
    List<Expr> arguments = new ArrayList<>(Term.exprs(operands));
    if (place instanceof Place.Texel texel) {
      Resource image = texel.texture();
      image.isRead = true;
      image.isWritten = true;
      image.hasAtomics = true;
      arguments.addAll(0, List.of(frame.unit.resources.use(image), texel.position()));
      return new Term(type, Expr.call("imageAtomic" + operation, Purity.WRITES, arguments));
    } else if (!(place instanceof Place.Direct word) || type.kind().isFloat()) {
      throw atomic
          .at()
          .unsupported(
              atomic.at()
                  + (type.kind().isFloat()
                      ? " on a float outside a texture; declare it as uint and use asuint"
                      : " on one channel of a texel"));
    } else if (!word.type().equals(type)) {
      return signed(word.expr(), operation, frame.code.fix(operands.get(0), "value").expr());
    } else {
      arguments.add(0, word.expr());
      return new Term(type, Expr.call("atomic" + operation, Purity.WRITES, arguments));
    }
  }

  /** Takes the signed minimum or maximum in a word that GLSL has as unsigned. */
  private Term signed(Expr word, String operation, Expr value) {
    Expr seen = frame.code.temporary(Numeric.UINT, "seen", word).expr();
    Expr expected = frame.code.temporary(Numeric.UINT, "expected", null).expr();
    Expr wanted =
        Expr.call(operation.toLowerCase(Locale.ROOT), expected.as("int"), value).as("uint");
    List<Stmt> attempt =
        List.of(
            new Stmt.Evaluate(expected.assign(seen)),
            new Stmt.Evaluate(
                seen.assign(
                    Expr.call("atomicCompSwap", Purity.WRITES, List.of(word, expected, wanted)))));
    frame.code.emit(
        new Stmt.Loop("", "do", List.of(), seen.infix("!=", expected), List.of(), attempt));
    return new Term(Numeric.INT, seen.as("int"));
  }
}
