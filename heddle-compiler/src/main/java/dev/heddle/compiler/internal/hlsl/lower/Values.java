package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Printer;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Translates expressions, by handing each sort to the part that knows it. */
final class Values {
  private final Frame frame;

  Values(Frame frame) {
    this.frame = frame;
  }

  Term translate(Value value) {
    if (frame.isCopy) {
      frame.unit.spend(1);
    }
    if (value instanceof Value.Literal literal) {
      return new Term(literal.type(), Numbers.of(literal));
    } else if (value instanceof Value.Ref
        || value instanceof Value.Part
        || value instanceof Value.Element) {
      return frame.paths.read(value);
    } else if (value instanceof Value.Binary binary) {
      List<Term> operands = inOrder(List.of(binary.left(), binary.right()));
      return frame.arithmetic.binary(binary, operands.get(0), operands.get(1));
    } else if (value instanceof Value.Unary unary) {
      return frame.arithmetic.unary(unary.operator(), translate(unary.operand()));
    } else if (value instanceof Value.Convert convert) {
      return frame.converter.convert(convert);
    } else if (value instanceof Value.Compose compose) {
      frame.unit.at = compose.at();
      return frame.converter.compose(compose.type(), inOrder(compose.parts()));
    } else if (value instanceof Value.Select select) {
      return frame.arithmetic.select(
          select, inOrder(List.of(select.condition(), select.whenTrue(), select.whenFalse())));
    } else if (value instanceof Value.Sequence sequence) {
      discard(sequence.first());
      return translate(sequence.second());
    } else if (value instanceof Value.Assign assign) {
      return frame.assignments.assign(assign, true);
    }
    return call(value);
  }

  private Term call(Value value) {
    if (value instanceof Value.Call call) {
      return frame.calls.call(call);
    } else if (value instanceof Value.Builtin builtin) {
      return frame.intrinsics.call(builtin);
    } else if (value instanceof Value.Algebra algebra) {
      return Algebra.translate(frame.code, algebra, inOrder(algebra.arguments()));
    } else if (value instanceof Value.Atomic atomic) {
      return new Atomics(frame, atomic).translate();
    } else if (value instanceof Value.Method method) {
      return method(method);
    } else if (value instanceof Value.Print print) {
      if (frame.unit.debugs) {
        print(print);
      }
      return Term.VOID;
    }
    Value.Refused refused = (Value.Refused) value;
    throw refused.at().unsupported(refused.what());
  }

  private void print(Value.Print print) {
    frame.affect(Purity.WRITES);
    List<Expr> arguments = new ArrayList<>(List.of(Expr.word(print.format(), Purity.CONSTANT)));
    frame.code.settle(inOrder(print.arguments())).forEach(term -> arguments.add(term.expr()));
    Stmt call = new Stmt.Evaluate(Expr.call("debugPrintfEXT", Purity.WRITES, arguments));
    Value unless = print.unless();
    frame.code.emit(
        unless == null ? call : new Stmt.If(translate(unless).expr().prefix("!"), List.of(call)));
  }

  private Term method(Value.Method method) {
    frame.unit.at = method.at();
    List<Value> inputs = new ArrayList<>(List.of(method.resource()));
    inputs.addAll(method.arguments());
    List<Term> operands = frame.code.settle(inOrder(inputs));
    boolean isChoice =
        operands.stream().flatMap(operand -> operand.handles().stream()).anyMatch(Handle::isChoice);
    List<Term> arguments =
        operands.stream()
            .skip(1)
            .map(operand -> isChoice ? frame.code.keep(operand) : operand)
            .toList();

    List<Handle> handles =
        operands.stream().flatMap(operand -> operand.handles().stream()).toList();
    Function<List<Handle>, List<Term>> results =
        chosen -> {
          List<Resource> resources =
              chosen.stream().map(handle -> handle.resource(method.at())).toList();
          return resources.get(0).kind().isBuffer()
              ? frame.buffers.method(method, resources.get(0), arguments)
              : frame.textures.method(method, resources, arguments);
        };
    if (method.outputs().isEmpty()) {
      return frame.code.resolve(handles, method.type(), chosen -> results.apply(chosen).get(0));
    }
    return frame.code.resolve(
        handles,
        Type.VOID,
        chosen -> {
          List<Term> sizes = results.apply(chosen);
          for (int i = 0; i < method.outputs().size(); i++) {
            frame.assignments.output(method.outputs().get(i), sizes.get(i));
          }
          return Term.VOID;
        });
  }

  /** Translates a value of which only the effects count. */
  void discard(Value value) {
    if (value instanceof Value.Sequence sequence) {
      discard(sequence.first());
      discard(sequence.second());
    } else {
      frame.code.run(
          (value instanceof Value.Assign assign
                  ? frame.assignments.assign(assign, false)
                  : translate(value))
              .expr());
    }
  }

  List<Term> inOrder(List<Value> values) {
    return frame.code.inOrder(values, this::translate);
  }

  /**
   * Returns a value that HLSL takes as constant: as it was written if GLSL agrees, else as a
   * number.
   */
  Expr constant(Value value) {
    Code.Prepared written = frame.code.prepare(() -> translate(value));
    return written.before().isEmpty() && written.term().expr().purity() == Purity.CONSTANT
        ? written.term().expr()
        : Numbers.of((Numeric) value.type(), requireNonNull(Folder.fold(value)));
  }

  /** Returns a variable's GLSL type, with the length of an array as it was written. */
  String typeOf(Variable variable) {
    if (variable.type() instanceof Type.Array array
        && array.hasData()
        && variable.traits().length() != null
        && variable.traits().length().type() instanceof Numeric number
        && number.isScalar()
        && number.kind().isInteger()
        && isGlobal(variable.traits().length())) {
      return GlslTypes.arrayOf(
          frame.unit.types.name(array.element()),
          Printer.after("", constant(variable.traits().length())));
    }
    return frame.unit.types.name(variable.type());
  }

  private static boolean isGlobal(Value value) {
    if (value instanceof Value.Binary binary) {
      return isGlobal(binary.left()) && isGlobal(binary.right());
    }
    return value instanceof Value.Convert convert
        ? isGlobal(convert.operand())
        : value instanceof Value.Literal
            || (value instanceof Value.Ref ref && ref.variable().storage().isGlobal());
  }
}
