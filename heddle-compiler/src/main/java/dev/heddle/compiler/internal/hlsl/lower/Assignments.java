package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Translates assignments, {@code ++} and {@code --}. */
final class Assignments {
  private final Frame frame;

  Assignments(Frame frame) {
    this.frame = frame;
  }

  /** Returns the assignment as an expression, or emits it and returns its value if that is used. */
  Term assign(Value.Assign assign, boolean isUsed) {
    Value value = assign.value();
    Value.Binary update =
        assign.update() == Value.Update.PLAIN
            ? null
            : (Value.Binary) (value instanceof Value.Convert convert ? convert.operand() : value);
    List<Value> inputs = new ArrayList<>(frame.paths.operands(assign.target()));
    inputs.add(update == null ? value : update.right());
    List<Term> operands = frame.values.inOrder(inputs);
    boolean indexWrites =
        operands.subList(0, operands.size() - 1).stream().anyMatch(index -> index.expr().writes());
    if (!frame.paths.isPlain(assign.target())
        || (indexWrites && (update != null || operands.size() > 2))) {
      operands = frame.code.settle(operands);
    }
    frame.unit.at = assign.at();
    Paths.Target target =
        frame.paths.follow(assign.target(), operands.iterator(), mayChangeIndex(assign, operands));
    Term right = operands.get(operands.size() - 1);
    if (update == null) {
      return write(assign.target(), target, right, isUsed);
    } else if (!isUsed
        && target.place() instanceof Place.Branching guarded
        && guarded.arms().size() == 1) {
      // One check serves both the read and the write.
      return frame.places.withLeaf(
          guarded,
          Type.VOID,
          leaf -> {
            frame.code.run(
                update(assign, update, new Paths.Target(leaf, List.of(), null), right, false)
                    .expr());
            return Term.VOID;
          });
    }
    return update(assign, update, target, right, isUsed);
  }

  private Term update(
      Value.Assign assign, Value.Binary update, Paths.Target target, Term right, boolean isUsed) {
    Term old = frame.places.load(target.place());
    boolean yieldsOld = isUsed && assign.update() == Value.Update.POSTFIX;
    boolean isSimple =
        !isPreciseGlobal(assign.target())
            && target.place() instanceof Place.Direct
            && old.type() instanceof Numeric number
            && number.kind() != Kind.BOOL
            && (!number.isMatrix() || GlslTypes.isGlslMatrix(number));
    Term before = yieldsOld && !isSimple ? frame.code.spill(old, "before") : old;
    Term after = updated(update, before, right);
    Expr compound = isSimple ? old.expr().update(after.expr()) : null;
    if (compound == null) {
      Term result = write(assign.target(), target, after, isUsed && !yieldsOld);
      frame.code.run(yieldsOld ? result.expr() : Expr.NONE);
      return yieldsOld ? before : result;
    }
    frame.noteWrite(assign.target());
    return old.with(
        switch (assign.update()) {
          case PREFIX -> old.expr().prefix(assign.at().text());
          case POSTFIX -> old.expr().postfix(assign.at().text());
          default -> compound;
        });
  }

  private Term updated(Value.Binary update, Term old, Term right) {
    Numeric type = old.numeric();
    // Most operators give the same bits for int and uint, so the target need not be converted.
    boolean keepsKind =
        type.kind().isInteger()
            && update.type().kind().isInteger()
            && type.hasShapeOf(update.type())
            && update.operator().matches("[-+*&|^]");
    Term result =
        keepsKind
            ? frame.arithmetic.binary(
                new Value.Binary(
                    type, update.at(), update.operator(), update.left(), update.right()),
                old,
                frame.converter.convert(right, type))
            : frame.arithmetic.binary(
                update, frame.converter.convert(old, update.left().type()), right);
    return frame.converter.convert(result, type);
  }

  /**
   * Tells whether an assignment may take several writes, of which the first could move the rest.
   */
  private boolean mayChangeIndex(Value.Assign assign, List<Term> operands) {
    return !frame.paths.isPlain(assign.target())
        && assign.type() instanceof Numeric number
        && number.isVector()
        && (assign.target() instanceof Value.Swizzle || assign.target() instanceof Value.Index)
        && (Value.root(assign.target()) instanceof Value.Ref
            || !operands.subList(0, operands.size() - 1).stream()
                .allMatch(index -> index.expr().isName()));
  }

  /**
   * glslang miscompiles a {@code precise} global, so what is written to one goes through a local.
   */
  private boolean isPreciseGlobal(Value written) {
    return written.type() instanceof Numeric
        && Value.root(written) instanceof Value.Ref ref
        && ref.variable().storage().isGlobal()
        && frame.unit.precision.covers(ref.variable());
  }

  private Term write(Value written, Paths.Target target, Term computed, boolean isUsed) {
    Term value = isPreciseGlobal(written) ? frame.code.exact(computed) : computed;
    frame.noteWrite(written);
    setHandles(target, value.handles());
    if (!value.type().hasData()) {
      return value;
    } else if (target.place() instanceof Place.Direct direct) {
      return value.with(direct.expr().assign(value.expr()));
    }
    Term result = isUsed ? frame.code.fix(value, "value") : value;
    frame.places.store(target.place(), result);
    return isUsed ? result : Term.VOID;
  }

  /** Writes a result to the argument of an {@code out} parameter. */
  void output(Value argument, Term result) {
    List<Value> inputs = frame.paths.operands(argument);
    boolean isDirect = inputs.isEmpty() && frame.paths.isPlain(argument);
    Term ready = isDirect ? result : frame.code.fix(result, "result");
    Paths.Target target =
        frame.paths.follow(
            argument, frame.code.settle(frame.values.inOrder(inputs)).iterator(), false);
    copy(argument, target, ready);
  }

  /** Converts a value, and writes it to a target. */
  void copy(Value written, Paths.Target target, Term value) {
    frame.code.run(
        write(written, target, frame.converter.convert(value, written.type()), false).expr());
  }

  /** Gives a variable other resources, which must then be the same on every path to its uses. */
  void setHandles(Paths.Target target, List<Handle> handles) {
    Frame.Home home = target.home();
    for (int i = 0; i < handles.size(); i++) {
      Handle before = target.handles().get(i);
      Handle after = handles.get(i);
      if (before.equals(after)) {
        continue;
      } else if (home == null) {
        throw frame.unit.at.unsupported(
            "assigning a resource to an element that is chosen at run time");
      }
      // A global has no depth, so it may only be given its first resource.
      boolean isOutput = home.variable().storage().isOutput();
      boolean isCertain =
          home.depth() == frame.code.depth() && !(isOutput && frame.returned != null);
      // The condition of a choice is a variable of the present block.
      boolean outlivesCondition =
          after.isChoice() && (isOutput || home.blocks() < frame.code.blocks());
      if (outlivesCondition || !(isCertain || before.equals(Handle.UNSET))) {
        throw frame.unit.at.unsupported(
            "changing at run time which resource '"
                + home.variable().name()
                + "' stands for; choose it with ?: where it is declared");
      }
      target.handles().set(i, after);
    }
  }
}
