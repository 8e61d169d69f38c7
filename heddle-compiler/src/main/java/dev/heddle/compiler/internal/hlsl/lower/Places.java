package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.StructType;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Steps into places, reads them and writes them. A write touches no more memory than its own. */
final class Places {
  private final Frame frame;

  Places(Frame frame) {
    this.frame = frame;
  }

  Place field(Place place, StructType.Field field) {
    if (place instanceof Place.Branching branching) {
      return inEach(branching, field.type(), arm -> field(arm, field));
    }
    StructType struct = (StructType) place.type();
    if (place instanceof Place.Flat flat) {
      return flat.after(field.type(), struct.countBefore(field, Type::components));
    }
    String member = frame.unit.types.member(struct, field);
    if (place instanceof Place.Packed packed) {
      return Place.stored(
          packed.form().parts().get(struct.countBefore(field, type -> type.hasData() ? 1 : 0)),
          packed.expr().dot(member));
    }
    return new Place.Direct(field.type(), ((Place.Direct) place).expr().dot(member));
  }

  /**
   * Returns an element, row or component. {@code known} is the index if that is constant, or -1.
   */
  Place index(Place place, Term index, int known) {
    if (place.type() instanceof Numeric number && number.isScalar()) {
      return place;
    }
    Type type = Shapes.partTypes(place.type()).get(0);
    if (place instanceof Place.Direct direct) {
      return new Place.Direct(type, direct.expr().at(index.expr()));
    } else if (place instanceof Place.Packed packed) {
      return packedPart(packed, type, index, known);
    } else if (place instanceof Place.Flat flat) {
      return known >= 0
          ? flat.after(type, known * type.components())
          : flat.at(type, frame.converter.withKind(index, Kind.UINT).expr());
    } else if (place instanceof Place.Branching branching) {
      return inEach(branching, type, arm -> index(arm, index, known));
    } else if (!(place instanceof Place.Scattered scattered)) {
      return new Place.Within(type, place, whole -> index(whole, index, known));
    } else if (known >= 0) {
      return scattered.components().get(known);
    } else {
      return new Place.Branching(type, arms(index, scattered.components()));
    }
  }

  /** Returns each of some things, under the condition that an index picks it. */
  static <T> List<Arm<T>> arms(Term index, List<T> things) {
    return IntStream.range(0, things.size())
        .mapToObj(
            i ->
                new Arm<>(
                    index.expr().infix("==", Numbers.of(index.numeric().kind(), i)), things.get(i)))
        .toList();
  }

  private Place index(Place place, int index) {
    return index(place, new Term(Numeric.INT, Expr.of(index)), index);
  }

  private static Place packedPart(Place.Packed packed, Type type, Term index, int known) {
    StoredForms.Form form = packed.form();
    if (!(form.type() instanceof Numeric whole && whole.isMatrix())) {
      return Place.stored(form.parts().get(0), packed.expr().at(index.expr()));
    }
    Numeric row = (Numeric) type;
    Kind kind = index.numeric().kind();
    Expr start =
        form.isRowMajor() ? index.expr().infix("*", Numbers.of(kind, row.columns())) : index.expr();
    return gather(
        row,
        IntStream.range(0, row.columns())
            .mapToObj(
                column ->
                    known >= 0
                        ? Expr.of(form.position(known * row.columns() + column))
                        : start.infix("+", Numbers.of(kind, form.position(column))))
            .map(position -> Place.stored(form.parts().get(0), packed.expr().at(position)))
            .toList());
  }

  Place swizzle(Place place, Numeric type, List<Integer> components) {
    Numeric whole = (Numeric) place.type();
    if (whole.isScalar()) {
      return type.isScalar() ? place : direct(frame.converter.convert(load(place), type));
    } else if (place instanceof Place.Branching branching) {
      return inEach(branching, type, arm -> swizzle(arm, type, components));
    } else if (whole.isMatrix()) {
      return gather(
          type,
          components.stream()
              .map(i -> index(index(place, i / whole.columns()), i % whole.columns()))
              .toList());
    } else if (place instanceof Place.Direct direct) {
      return new Place.Direct(type, direct.expr().swizzle(components));
    } else if (components.equals(IntStream.range(0, whole.columns()).boxed().toList())) {
      return place;
    } else if (place instanceof Place.Texel || place instanceof Place.Within) {
      return new Place.Within(type, place, inner -> swizzle(inner, type, components));
    }
    return gather(type, components.stream().map(i -> index(place, i)).toList());
  }

  private static Place gather(Numeric type, List<Place> components) {
    return type.isScalar() ? components.get(0) : new Place.Scattered(type, components);
  }

  private static Place inEach(Place.Branching place, Type type, UnaryOperator<Place> step) {
    return new Place.Branching(type, place.arms().stream().map(arm -> arm.map(step)).toList());
  }

  static Place direct(Term term) {
    return new Place.Direct(term.type(), term.expr());
  }

  /** Does some work with a place that does not branch. */
  Term withLeaf(Place place, Type result, Function<Place, Term> work) {
    return place instanceof Place.Branching branching
        ? frame.code.branch(branching.arms(), result, arm -> withLeaf(arm, result, work))
        : work.apply(place);
  }

  Term load(Place place) {
    if (place instanceof Place.Direct direct) {
      return new Term(place.type(), direct.expr());
    } else if (place instanceof Place.Packed packed) {
      return new Term(place.type(), frame.unit.forms.unpack(packed.form(), packed.expr()));
    } else if (place instanceof Place.Flat flat) {
      return new Term(place.type(), frame.unit.tables.load(flat));
    } else if (place instanceof Place.Scattered scattered) {
      return Shapes.fromComponents(
          scattered.type(), i -> load(scattered.components().get(i)).expr());
    } else if (place instanceof Place.Texel texel) {
      return frame.textures.load(texel);
    } else if (place instanceof Place.Within within) {
      return load(within.step().apply(direct(load(within.whole()))));
    }
    return withLeaf(place, place.type(), this::load);
  }

  /** Writes a value of the place's type that has no effects. */
  void store(Place place, Term value) {
    if (place instanceof Place.Direct direct) {
      frame.code.run(direct.expr().assign(value.expr()));
    } else if (place instanceof Place.Packed packed) {
      frame.code.run(packed.expr().assign(frame.unit.forms.pack(packed.form(), value.expr())));
    } else if (place instanceof Place.Scattered scattered) {
      Term fixed = frame.code.fix(value, "value");
      for (int i = 0; i < scattered.components().size(); i++) {
        store(scattered.components().get(i), Shapes.component(fixed, i));
      }
    } else if (place instanceof Place.Texel texel) {
      frame.textures.store(texel, value);
    } else if (place instanceof Place.Within within) {
      Term whole = frame.code.spill(load(within.whole()), "texel");
      store(within.step().apply(direct(whole)), value);
      store(within.whole(), whole);
    } else {
      Place.Branching branching = (Place.Branching) place;
      Term kept = branching.arms().size() > 1 ? frame.code.keep(value) : value;
      frame.code.branch(
          branching.arms(),
          Type.VOID,
          arm -> {
            store(arm, kept);
            return Term.VOID;
          });
    }
  }
}
