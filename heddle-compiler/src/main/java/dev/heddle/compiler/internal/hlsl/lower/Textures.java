package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Range;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates the texels and methods of textures. */
final class Textures {
  private static final List<String> CHANNELS = List.of("Red", "Green", "Blue", "Alpha");
  private static final int LEAST_OFFSET = -8;
  private static final int GREATEST_OFFSET = 7;
  private static final Term TOP_LEVEL = new Term(Numeric.INT, Expr.of(0));

  private final Frame frame;

  Textures(Frame frame) {
    this.frame = frame;
  }

  Place texel(Resource texture, Term index, @Nullable Term mip) {
    Term level = mip == null ? TOP_LEVEL : frame.converter.withKind(mip, Kind.INT);
    Term position = frame.unit.guardsRanges ? frame.code.keep(index) : index;
    Place place =
        new Place.Texel(
            (Numeric) texture.type.element(),
            texture,
            frame.converter.withKind(position, Kind.INT).expr(),
            level.expr());
    if (!frame.unit.guardsRanges) {
      return place;
    }
    Expr unsigned = frame.converter.withKind(position, Kind.UINT).expr();
    Expr size = size(texture, level).expr();
    Expr isInside =
        position.numeric().isScalar()
            ? unsigned.infix("<", size)
            : Expr.call("all", Expr.call("lessThan", unsigned, size));
    return Place.guarded(
        mip == null
            ? isInside
            : level.expr().as("uint").infix("<", levels(texture).as("uint")).infix("&&", isInside),
        place);
  }

  /** Returns a texture for a function that takes it with no sampler. */
  private Expr alone(Resource texture) {
    if (!texture.kind().isWritable()) {
      frame.unit.listing.require("GL_EXT_samplerless_texture_functions");
    }
    return frame.unit.resources.use(texture);
  }

  private Term size(Resource texture, Term level) {
    Numeric type = Numeric.vector(Kind.UINT, texture.kind().extents());
    Expr size =
        texture.kind().isWritable()
            ? Expr.call("imageSize", alone(texture))
            : Expr.call("textureSize", alone(texture), level.expr());
    return new Term(type, size.as(GlslTypes.of(type)));
  }

  private Expr levels(Resource texture) {
    return Expr.call("textureQueryLevels", alone(texture));
  }

  Term load(Place.Texel texel) {
    Resource texture = texel.texture();
    texture.isRead = true;
    Expr four =
        texture.kind().isWritable()
            ? Expr.call("imageLoad", alone(texture), texel.position())
            : Expr.call("texelFetch", alone(texture), texel.position(), texel.mip());
    return narrowed(texture, four, texel.type());
  }

  private Term narrowed(Resource texture, Expr four, Type type) {
    return frame.converter.convert(new Term(Numeric.vector(texture.texelKind(), 4), four), type);
  }

  /** As under fxc, channels that the declaration lacks get the first. */
  void store(Place.Texel texel, Term value) {
    Resource image = texel.texture();
    image.isWritten = true;
    int channels = texel.type().columns();
    Term stored = inRange(image, frame.converter.withKind(value, image.texelKind()));
    Expr four =
        channels == 1 || channels == 4
            ? frame.converter.convert(stored, Numeric.vector(image.texelKind(), 4)).expr()
            : stored
                .expr()
                .swizzle(IntStream.range(0, 4).map(i -> i < channels ? i : 0).boxed().toList());
    frame.code.run(
        Expr.call("imageStore", Purity.WRITES, List.of(alone(image), texel.position(), four)));
  }

  /**
   * Direct3D binds only a normalised format to a {@code unorm} or {@code snorm} texture, so its
   * stores saturate. Here a format of floats may be bound too, and would not.
   */
  private static Term inRange(Resource image, Term value) {
    Range range = image.type.range();
    if (range == Range.ANY || image.texelKind() != Kind.FLOAT) {
      return value;
    }
    Expr least = Expr.word(range == Range.UNORM ? "0.0" : "-1.0", Purity.CONSTANT);
    return new Term(
        value.type(), Expr.call("clamp", value.expr(), least, Expr.word("1.0", Purity.CONSTANT)));
  }

  /** Returns a method's result, or the values for its outputs. A sampler follows the texture. */
  List<Term> method(Value.Method method, List<Resource> resources, List<Term> arguments) {
    Resource texture = resources.get(0);
    String name = method.at().text();
    if (name.equals("Length")) {
      return List.of(size(texture, TOP_LEVEL));
    } else if (name.equals("GetDimensions")) {
      Term size = size(texture, arguments.isEmpty() ? TOP_LEVEL : arguments.get(0));
      List<Term> sizes = new ArrayList<>(frame.unit.shapes.parts(frame.code.spill(size, "size")));
      sizes.addAll(
          arguments.isEmpty() ? List.of() : List.of(new Term(Numeric.INT, levels(texture))));
      return sizes;
    } else if (name.equals("Load")) {
      return List.of(fetch(texture, arguments));
    } else if (resources.size() == 1) {
      return List.of(new Term(method.type(), combined(texture, arguments)));
    } else if (texture.texelKind() != Kind.FLOAT && !name.startsWith("Gather")) {
      throw method.at().error(method.at() + " cannot filter a texture of integers; use Load");
    }
    Expr sampler =
        Expr.call(
            texture.textureType("sampler"),
            frame.unit.resources.use(texture),
            frame.unit.resources.use(resources.get(1)));
    List<Term> rest = arguments.subList(1, arguments.size());
    return List.of(
        narrowed(
            texture,
            name.startsWith("Gather")
                ? gather(method, sampler, rest)
                : sample(method, texture, sampler, rest),
            method.type()));
  }

  private Term fetch(Resource texture, List<Term> arguments) {
    int coordinates = texture.kind().coordinates();
    Numeric type = Numeric.vector(Kind.INT, coordinates);
    List<Expr> atTopLevel = arguments.get(0).expr().beforeFinalZero();
    Term kept = atTopLevel.isEmpty() ? frame.code.keep(arguments.get(0)) : null;
    Term position =
        kept == null
            ? new Term(type, Expr.construct(GlslTypes.of(type), atTopLevel))
            : Shapes.first(kept, coordinates);
    Term mip = kept == null ? null : Shapes.component(kept, coordinates);
    if (arguments.size() > 1) {
      position = position.with(position.expr().infix("+", withLayer(texture, arguments.get(1))));
    }
    return frame.places.load(texel(texture, position, mip));
  }

  /** Returns an offset as a change of all coordinates. */
  private static Expr withLayer(Resource texture, Term offset) {
    Numeric type = Numeric.vector(offset.numeric().kind(), texture.kind().coordinates());
    return texture.kind().isLayered()
        ? Expr.construct(GlslTypes.of(type), List.of(offset.expr(), Numbers.of(type.kind(), 0)))
        : offset.expr();
  }

  private Expr combined(Resource texture, List<Term> arguments) {
    Expr sampler = frame.unit.resources.use(texture);
    if (arguments.size() > 1) {
      return Expr.call(
          "textureGrad",
          sampler,
          arguments.get(0).expr(),
          arguments.get(1).expr(),
          arguments.get(2).expr());
    }
    Term position = frame.code.keep(arguments.get(0));
    return Expr.call(
        "textureLod",
        sampler,
        Shapes.first(position, texture.kind().coordinates()).expr(),
        Shapes.component(position, 3).expr());
  }

  private Expr sample(Value.Method method, Resource texture, Expr sampler, List<Term> arguments) {
    boolean hasLevel = method.at().is("SampleLevel");
    String function = hasLevel ? "textureLod" : "textureGrad";
    int required = hasLevel ? 2 : 3;
    List<Expr> passed = new ArrayList<>(List.of(sampler));
    passed.addAll(Term.exprs(arguments.subList(0, required)));
    if (arguments.size() == required) {
      return Expr.call(function, Purity.STABLE, passed);
    }
    Term offset = arguments.get(required);
    double[] known = Folder.foldChecked(method.arguments().get(required + 1));
    if (known != null
        && Arrays.stream(known)
            .allMatch(value -> value >= LEAST_OFFSET && value <= GREATEST_OFFSET)) {
      passed.add(Numbers.of(offset.numeric(), known));
      return Expr.call(function + "Offset", Purity.STABLE, passed);
    } else if (known != null) {
      throw method
          .at()
          .error("a texel offset lies from " + LEAST_OFFSET + " to " + GREATEST_OFFSET);
    }
    // fxc takes an offset that unrolling makes constant. Within one level it is a shift of
    // position.
    double[] level = hasLevel ? Folder.foldChecked(method.arguments().get(2)) : null;
    if (level == null || level[0] != 0) {
      throw method
          .at()
          .unsupported("a texel offset that is not constant, other than in SampleLevel of level 0");
    }
    Term size =
        Shapes.first(
            frame.converter.withKind(size(texture, TOP_LEVEL), Kind.FLOAT), texture.kind().axes());
    Term shift =
        size.with(frame.converter.withKind(offset, Kind.FLOAT).expr().infix("/", size.expr()));
    passed.set(1, passed.get(1).infix("+", withLayer(texture, shift)));
    return Expr.call(function, Purity.STABLE, passed);
  }

  private Expr gather(Value.Method method, Expr sampler, List<Term> arguments) {
    Expr channel =
        Expr.of(Math.max(0, CHANNELS.indexOf(method.at().text().substring("Gather".length()))));
    if (arguments.size() == 1) {
      return Expr.call("textureGather", sampler, arguments.get(0).expr(), channel);
    }
    Expr position =
        (arguments.size() == 2 ? arguments.get(0) : frame.code.keep(arguments.get(0))).expr();
    IntFunction<Expr> offset =
        i ->
            Expr.call(
                "textureGatherOffset", sampler, position, arguments.get(i + 1).expr(), channel);
    if (arguments.size() == 2) {
      return offset.apply(0);
    } else if (arguments.size() != 5) {
      throw method.at().error(method.at() + " takes one offset or four");
    }
    Numeric four = (Numeric) method.type();
    return Shapes.fromComponents(
            four.kind() == Kind.BOOL ? four.withKind(Kind.UINT) : four,
            i -> offset.apply(i).swizzle(List.of(i)))
        .expr();
  }
}
