package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.tree.Walk;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.StructType;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a chain of members, indices and swizzles to its place. The operands in the chain are
 * translated first, with those of the expression around it, so that their effects keep their order.
 */
final class Paths {
  /** A longer index gets a variable where it might be repeated. */
  private static final int LONGEST_INDEX = 60;

  /** The same for an index that is checked, and so certainly repeated. */
  private static final int LONGEST_CHECKED_INDEX = 24;

  private final Frame frame;

  /**
   * The end of a chain.
   *
   * @param handles its resources: a view of the variable's own, unless an index is not constant
   * @param home the variable whose resources may be assigned through {@code handles}
   */
  record Target(Place place, List<Handle> handles, Frame.@Nullable Home home) {}

  Paths(Frame frame) {
    this.frame = frame;
  }

  /** Returns the values that a chain computes, in order: fxc takes an index before its array. */
  List<Value> operands(Value value) {
    List<Value> indices = new ArrayList<>();
    for (Value step = value; step instanceof Value.Part part; step = part.base()) {
      if (part instanceof Value.Index index) {
        indices.add(index.index());
      }
    }
    Value root = Value.root(value);
    List<Value> operands = new ArrayList<>();
    if (root instanceof Value.Element) {
      operands.addAll(Walk.operands(root));
    } else if (!(root instanceof Value.Ref)) {
      operands.add(root);
    }
    if (frame.unit.program.usesDxc()) {
      Collections.reverse(indices);
      operands.addAll(indices);
    } else {
      operands.addAll(0, indices);
    }
    return operands;
  }

  /** Tells whether a chain is one expression in GLSL too, which uses each operand once. */
  boolean isPlain(Value value) {
    for (Value step = value; step instanceof Value.Part part; step = part.base()) {
      if (part instanceof Value.Index index && (isOutside(index) || needsCheck(index))) {
        return false;
      } else if (part.base().type() instanceof Numeric whole
          && (part instanceof Value.Index
              ? whole.isScalar()
              : whole.isMatrix() && part.type().components() > 1)) {
        return false;
      }
    }
    Value root = Value.root(value);
    boolean mayBePacked =
        root instanceof Value.Element
            || (root instanceof Value.Ref table
                && frame.unit.tables.typeOf(table.variable()).isPresent())
            || (root instanceof Value.Ref ref
                && ref.variable().storage() == Variable.Storage.UNIFORM
                && !(root.type() instanceof Numeric number && number.kind() != Kind.BOOL));
    return !mayBePacked && root.type().resources() == 0 && value.type().hasData();
  }

  private static boolean isOutside(Value.Index step) {
    double[] known = Folder.foldChecked(step.index());
    return known != null
        && (known[0] < 0 || known[0] >= Shapes.partTypes(step.base().type()).size());
  }

  /** Debug mode checks each index itself, and reports it. */
  private boolean needsCheck(Value.Index step) {
    return !frame.unit.debugs
        && step.type().hasData()
        && !frame
            .ranges
            .of(step.index())
            .isWithin(0, Shapes.partTypes(step.base().type()).size() - 1);
  }

  Term read(Value value) {
    if (value instanceof Value.Ref) {
      return read(follow(value, () -> Term.VOID));
    }
    List<Term> operands = frame.values.inOrder(operands(value));
    boolean isInOrder =
        isPlain(value)
            && (operands.size() == 1
                || operands.stream().noneMatch(operand -> operand.expr().writes()));
    return read(
        follow(value, (isInOrder ? operands : frame.code.settle(operands)).iterator(), false));
  }

  Term read(Target target) {
    Term numbers = frame.places.load(target.place());
    return new Term(numbers.type(), numbers.expr(), List.copyOf(target.handles()));
  }

  /**
   * Returns the end of a chain, and takes its translated operands.
   *
   * @param isLasting whether the place is used after something else is written
   */
  Target follow(Value value, Iterator<Term> operands, boolean isLasting) {
    boolean isPlain = isPlain(value);
    return follow(
        value,
        () -> {
          Term operand = operands.next();
          if (isLasting && operand.expr().purity().isOrdered()) {
            return frame.code.spill(operand, "index");
          }
          return !isPlain && operand.expr().width() > LONGEST_INDEX
              ? frame.code.spill(operand, operand.type().components() <= 3 ? "index" : "value")
              : operand;
        });
  }

  private Target follow(Value value, Supplier<Term> operands) {
    if (value instanceof Value.Ref ref) {
      Frame.Home home = frame.home(ref.variable());
      return new Target(
          frame.unit.globals.place(home.variable(), home.term()), home.term().handles(), home);
    } else if (value instanceof Value.Element element) {
      return new Target(element(element, operands), List.of(), null);
    } else if (!(value instanceof Value.Part)) {
      Term term = operands.get();
      return new Target(Places.direct(term), term.handles(), null);
    }
    Term early =
        value instanceof Value.Index && !frame.unit.program.usesDxc() ? operands.get() : null;
    Target whole = follow(((Value.Part) value).base(), operands);
    Place none = new Place.Direct(value.type(), Expr.NONE);
    if (value instanceof Value.Field field) {
      int first =
          whole.handles().isEmpty()
              ? 0
              : ((StructType) field.base().type()).countBefore(field.field(), Type::resources);
      return new Target(
          value.type().hasData() ? frame.places.field(whole.place(), field.field()) : none,
          whole.handles().subList(first, first + value.type().resources()),
          whole.home());
    } else if (value instanceof Value.Swizzle swizzle) {
      return new Target(
          frame.places.swizzle(whole.place(), swizzle.type(), swizzle.components()),
          List.of(),
          null);
    }
    return index((Value.Index) value, whole, early == null ? operands.get() : early, none);
  }

  /**
   * Returns whether an index lies below a length, which is given as an int or a uint. A signed
   * index gets two tests, since NVIDIA's driver takes {@code uint(i) < 4u} as true wherever {@code
   * i < 4} is.
   */
  Expr isWithin(Term index, Function<Kind, Expr> length) {
    if (index.numeric().kind() != Kind.INT || index.expr().purity() == Purity.CONSTANT) {
      return frame.converter.withKind(index, Kind.UINT).expr().infix("<", length.apply(Kind.UINT));
    }
    Expr isNatural = index.expr().infix(">=", Numbers.of(Kind.INT, 0));
    return isNatural.infix("&&", index.expr().infix("<", length.apply(Kind.INT)));
  }

  private Target index(Value.Index step, Target whole, Term given, Place none) {
    frame.unit.at = step.at();
    int length = Shapes.partTypes(step.base().type()).size();
    double[] folded = Folder.foldChecked(step.index());
    if (folded != null && isOutside(step)) {
      return outside(step, (long) folded[0]);
    }
    int known = folded == null ? -1 : (int) folded[0];
    boolean isChecked = needsCheck(step);
    Term index =
        isChecked && given.expr().width() > LONGEST_CHECKED_INDEX
            ? frame.code.spill(given, "index")
            : given;
    Place place = step.type().hasData() ? frame.places.index(whole.place(), index, known) : none;
    if (isChecked) {
      place = Place.guarded(isWithin(index, kind -> Numbers.of(kind, length)), place);
    }
    int each = step.type().resources();
    if (each == 0 || known >= 0) {
      return new Target(
          place, whole.handles().subList(known * each, (known + 1) * each), whole.home());
    }
    Term fixed = frame.code.fix(index, "index");
    List<Handle> handles =
        IntStream.range(0, each)
            .mapToObj(
                slot ->
                    Handle.among(
                        Places.arms(
                            fixed,
                            IntStream.range(0, length)
                                .mapToObj(i -> whole.handles().get(i * each + slot))
                                .toList())))
            .toList();
    handles.forEach(handle -> frame.unit.spend(Arm.cost(handle.arms())));
    return new Target(place, handles, null);
  }

  /** fxc refuses a constant index out of range only in code that its optimiser leaves. */
  private Target outside(Value.Index step, long index) {
    String message = "index " + index + " is outside " + step.base().type();
    if (step.type().resources() > 0
        || (frame.code.depth() == 0 && step.index() instanceof Value.Literal)) {
      throw step.at().error(message);
    } else if (frame.code.depth() == 0) {
      frame.unit.warnings.add(step.at().warning(message));
    }
    return new Target(new Place.Branching(step.type(), List.of()), List.of(), null);
  }

  private Place element(Value.Element element, Supplier<Term> operands) {
    frame.unit.at = element.at();
    Handle handle = operands.get().handles().get(0);
    Supplier<Term> kept = handle.isChoice() ? () -> frame.code.keep(operands.get()) : operands;
    Term mip = element.mip() == null ? null : kept.get();
    Term index = kept.get();
    double[] known = Folder.foldChecked(element.index());
    Function<Resource, Place> place =
        resource ->
            resource.kind().isBuffer()
                ? frame.buffers.element(resource, index, known == null ? 0 : known[0])
                : frame.textures.texel(resource, index, mip);
    if (((Type.Resource) element.resource().type()).kind().isWritable()) {
      frame.affect(Purity.READS);
    }
    return handle.isChoice()
        ? new Place.Branching(
            element.type(), handle.arms().stream().map(arm -> arm.map(place)).toList())
        : place.apply(handle.resource(element.at()));
  }
}
