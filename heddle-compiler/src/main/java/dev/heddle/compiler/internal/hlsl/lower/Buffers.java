package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Conversions;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Packing;
import dev.heddle.compiler.internal.hlsl.types.ResourceKind;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Translates the elements and methods of buffers. A byte-address buffer is an array of words. */
final class Buffers {
  private static final int WORD_SHIFT = 2;

  private final Frame frame;

  Buffers(Frame frame) {
    this.frame = frame;
  }

  /** Returns an element. {@code known} is the index if that is constant, and else 0. */
  Place element(Resource buffer, Term index, double known) {
    StoredForms.Form form = frame.unit.forms.element(buffer.type);
    Expr array = frame.unit.resources.use(buffer);
    if (known < 0 || known > Integer.MAX_VALUE) {
      return new Place.Branching(form.type(), List.of());
    }
    Place place = Place.stored(form, array.at(index.expr()));
    return frame.unit.guardsRanges
        ? Place.guarded(
            frame.paths.isWithin(
                index, kind -> kind == Kind.INT ? array.dot("length()") : length(buffer)),
            place)
        : place;
  }

  private Expr length(Resource buffer) {
    return Expr.construct("uint", List.of(frame.unit.resources.use(buffer).dot("length()")));
  }

  /** Returns a method's result, or the values for its outputs. */
  List<Term> method(Value.Method method, Resource buffer, List<Term> arguments) {
    String name = method.at().text();
    if (name.equals("GetDimensions") || name.equals("Length")) {
      Term bytes = new Term(Numeric.UINT, Numbers.of(Kind.UINT, buffer.layout().stride()));
      return List.of(
          bytes.with(
              buffer.kind().family() == ResourceKind.Family.BYTES
                  ? length(buffer).infix("*", bytes.expr())
                  : length(buffer)),
          bytes);
    }
    frame.affect(
        name.startsWith("Load") ? frame.unit.resources.use(buffer).purity() : Purity.WRITES);
    return List.of(
        switch (name) {
          case "IncrementCounter" -> count(buffer, true);
          case "DecrementCounter" -> count(buffer, false);
          case "Consume" ->
              frame.places.load(element(buffer, frame.code.spill(count(buffer, false), "slot"), 0));
          case "Append" -> {
            frame.places.store(
                element(buffer, frame.code.spill(count(buffer, true), "slot"), 0),
                arguments.get(0));
            yield Term.VOID;
          }
          default ->
              name.startsWith("Load")
                  ? load(buffer, arguments.get(0), method.type())
                  : store(buffer, arguments.get(0), arguments.get(1));
        });
  }

  /** Returns the counter as it is before it goes up, or after it goes down. */
  private Term count(Resource buffer, boolean goesUp) {
    Expr one = Numbers.of(Kind.UINT, 1);
    Expr before =
        Expr.call(
            "atomicAdd",
            Purity.WRITES,
            List.of(frame.unit.resources.counter(buffer), goesUp ? one : one.prefix("-")));
    return new Term(Numeric.UINT, goesUp ? before : before.infix("-", one));
  }

  /** Returns the word of each scalar in a value at an address. */
  private List<Place> words(Resource buffer, Term address, Type type) {
    Term shifted = address.with(address.expr().infix(">>", Expr.of(WORD_SHIFT)));
    Term first =
        type.components() == 1 && !frame.unit.guardsRanges
            ? shifted
            : frame.code.fix(shifted, "word");
    frame.unit.spend(type.components());
    return Scalars.of(Packing.TIGHT.layout(type, false), false).stream()
        .map(
            scalar ->
                scalar.offset() == 0
                    ? first
                    : first.with(
                        first
                            .expr()
                            .infix("+", Numbers.of(Kind.UINT, scalar.offset() >> WORD_SHIFT))))
        .map(word -> element(buffer, word, 0))
        .toList();
  }

  private Term load(Resource buffer, Term address, Type type) {
    List<Place> words = words(buffer, address, type);
    List<Kind> kinds = Conversions.kinds(type);
    List<Term> scalars = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Term word = frame.places.load(words.get(i));
      scalars.add(
          kinds.get(i).isFloat()
              ? new Term(Numeric.FLOAT, Expr.call("uintBitsToFloat", word.expr()))
              : word);
    }
    return frame.converter.compose(type, scalars);
  }

  private Term store(Resource buffer, Term address, Term value) {
    List<Place> words = words(buffer, address, value.type());
    List<Term> scalars =
        frame.unit.shapes.scalars(
            words.size() == 1 || value.expr().isName() ? value : frame.code.fix(value, "value"));
    for (int i = 0; i < words.size(); i++) {
      Term scalar = scalars.get(i);
      frame.places.store(
          words.get(i),
          scalar.numeric().kind().isFloat()
              ? new Term(Numeric.UINT, Expr.call("floatBitsToUint", scalar.expr()))
              : frame.converter.withKind(scalar, Kind.UINT));
    }
    return Term.VOID;
  }
}
