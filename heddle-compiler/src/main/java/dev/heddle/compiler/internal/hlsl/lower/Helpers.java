package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Listing;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.types.BuiltInTypes;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds the functions of {@code helpers.glsl} to a kernel, for the types that it calls them with.
 */
final class Helpers {
  private static final Pattern SIGNATURE = Pattern.compile("(?m)^(\\w+) (\\w+)\\(([^)]*)\\)");
  private static final Map<String, Template> TEMPLATES =
      Stream.of(
              SourceFile.read(
                      Origin.Resource.in(
                          Helpers.class,
                          Helpers.class.getPackageName().replace('.', '/'),
                          "helpers.glsl"))
                  .text()
                  .strip()
                  .split("\n\n"))
          .skip(1)
          .map(Helpers::parse)
          .collect(Collectors.toMap(Template::name, template -> template));

  private final Unit unit;
  private final Map<String, String> added = new HashMap<>();

  /** A helper. Each parameter is its words, of which the last two are its type and its name. */
  private record Template(String result, String name, List<List<String>> parameters, String text) {}

  Helpers(Unit unit) {
    this.unit = unit;
  }

  private static Template parse(String text) {
    MatchResult signature = SIGNATURE.matcher(text).results().findFirst().orElseThrow();
    return new Template(
        signature.group(1),
        signature.group(2),
        Stream.of(signature.group(3).split(", ")).map(words -> List.of(words.split(" "))).toList(),
        text);
  }

  /**
   * Returns a call of a helper or of GLSL's own function, for operands of a scalar or vector type.
   */
  Expr call(String function, Numeric type, Purity purity, List<Expr> arguments) {
    Template template = TEMPLATES.get(function);
    return template == null
        ? Expr.call(function, purity, arguments)
        : Expr.call(add(template, type), purity.and(Purity.STABLE), arguments);
  }

  Expr call(String function, Numeric type, Expr... arguments) {
    return call(function, type, Purity.STABLE, List.of(arguments));
  }

  /** Returns {@code base} to a whole power above 1, by multiplication. */
  Expr power(Term base, int exponent) {
    String name = "pow" + exponent;
    String product = "x" + " * x".repeat(exponent - 1);
    return Expr.call(
        add(parse("genType " + name + "(genType x) { return " + product + "; }"), base.numeric()),
        base.expr());
  }

  private String add(Template template, Numeric type) {
    boolean isForScalars = template.parameters().get(0).contains("scalar");
    if (isForScalars && type.isVector()) {
      return add(forVectors(template, add(template, type.scalar()), type), type);
    }
    UnaryOperator<String> typed =
        text ->
            text.replace("genType", GlslTypes.of(type))
                .replace("genIType", GlslTypes.of(type.withKind(Kind.INT)))
                .replace("scalar", GlslTypes.of(type.scalar()));
    List<String> parameters =
        template.parameters().stream()
            .map(words -> typed.apply(words.get(words.size() - 2)))
            .toList();
    String wish = template.name().replaceFirst("_.*", "");
    String key = wish + parameters;
    String name = added.get(key);
    if (name == null) {
      boolean isFirst = added.keySet().stream().noneMatch(other -> other.startsWith(wish + "["));
      name = unit.names.function(wish, parameters);
      added.put(key, name);
      String text = isFirst ? template.text() : template.text().replaceFirst("\\A(//.*\n)+", "");
      boolean isPrecise =
          unit.precision.coversAnything()
              && type.kind().isFloat()
              && !template.result().equals("void");
      unit.listing.add(
          Listing.Section.HELPERS,
          typed
              .apply(text)
              .replaceFirst(
                  "(?m)^(\\w+) " + template.name(), (isPrecise ? "precise $1 " : "$1 ") + name));
    }
    return name;
  }

  /** Returns a helper that calls one for scalars with each component. */
  private static Template forVectors(Template template, String scalarName, Numeric type) {
    UnaryOperator<String> widened =
        word ->
            word.equals("scalar")
                ? "genType"
                : BuiltInTypes.find(word) instanceof Numeric scalar
                    ? GlslTypes.of(type.withKind(scalar.kind()))
                    : word;
    List<String> calls =
        Stream.of(".x", ".y", ".z", ".w")
            .limit(type.columns())
            .map(
                lane ->
                    template.parameters().stream()
                        .map(words -> words.get(words.size() - 1) + lane)
                        .collect(joining(", ", scalarName + "(", ")")))
            .toList();
    String result = widened.apply(template.result());
    String parameters =
        template.parameters().stream()
            .map(words -> words.stream().map(widened).collect(joining(" ")))
            .collect(joining(", "));
    String body =
        result.equals("void")
            ? String.join("; ", calls)
            : "return " + result + "(" + String.join(", ", calls) + ")";
    return parse(result + " " + template.name() + "(" + parameters + ") { " + body + "; }");
  }
}
