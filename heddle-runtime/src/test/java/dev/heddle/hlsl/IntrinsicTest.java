package dev.heddle.hlsl;

import static java.util.stream.Collectors.joining;

import dev.heddle.TestGpu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The intrinsics of shader model 5. Those that work on each component face Java's arithmetic. */
class IntrinsicTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  /** An operand's type, and a value for each component of a scalar, a vector and a matrix. */
  private record Operand(String type, double... values) {
    String spell(String shape, int first, int count) {
      String components =
          Arrays.stream(values, first, first + count)
              .mapToObj(v -> type.equals("float") ? "$" + (float) v : "$" + (long) v)
              .map(literal -> type.equals("uint") ? literal + "u" : literal)
              .collect(joining(", "));
      return shape.isEmpty() ? components : type + shape + "(" + components + ")";
    }
  }

  private static final Operand ANY = floats(-2.5, 0.5, 1.5, -3.75, 0, 2.5, -0.25, 3, -1, 0.75);
  private static final Operand OTHER = floats(2, -0.75, 1.25, -2, 3, 1.5, 4, -1.75, 1.5, 0.5);
  private static final Operand UNIT = floats(0.25, -0.5, 0.9, 0, -0.9, 0.7, 0.1, -0.3, 0.5, -0.75);
  private static final Operand POSITIVE = floats(0.25, 2, 9, 0.1, 1, 7.5, 100, 3, 0.6, 16);
  private static final Operand LOW = floats(-1, -2, 0, -3, 0.5, -1, -4, 1, -2, 0);
  private static final Operand HIGH = floats(1, 0, 2, -1, 3, 2, 4, 2.5, 0, 1);
  private static final Operand INTS = new Operand("int", -7, 0, 12, -1, 1, 255, -256, 1e6, 5, -9);
  private static final Operand SMALL = new Operand("int", 3, -4, 5, 2, -1, 0, 7, -6, 5, 11);
  private static final Operand UINTS =
      new Operand("uint", 40, 0, 0xffffffffL, 1, 0x80000000L, 0xf0f0, 7, 65536, 0x12345678, 3e9);
  private static final Operand COUNTS = new Operand("uint", 3, 4, 5, 2, 1, 0, 7, 60, 5, 11);

  // Vulkan bounds sin and cos absolutely, and atan by 4096 units in the last place.
  private static final double TRIG = 2e-3;
  private static final double CLOSE = 2e-5;

  private record Row(
      String call,
      String result,
      double tolerance,
      List<Operand> operands,
      ToDoubleFunction<double[]> reference) {}

  private static final List<Row> ROUNDING =
      List.of(
          row("abs", 0, ANY, Math::abs),
          row("ceil", 0, ANY, Math::ceil),
          row("floor", 0, ANY, Math::floor),
          row("round", 0, ANY, Math::rint),
          row("trunc", 0, ANY, x -> (long) x),
          row("frac", 0, ANY, x -> x - Math.floor(x)),
          row("sign", 0, ANY, Math::signum),
          row("saturate", 0, ANY, x -> clamp(x, 0, 1)),
          row("fmod", CLOSE, v -> v[0] % v[1], ANY, OTHER),
          row("min", 0, v -> Math.min(v[0], v[1]), ANY, OTHER),
          row("max", 0, v -> Math.max(v[0], v[1]), ANY, OTHER),
          row("step", 0, v -> v[1] >= v[0] ? 1 : 0, LOW, ANY),
          row("clamp", 0, v -> clamp(v[0], v[1], v[2]), ANY, LOW, HIGH),
          row("mad", 0, v -> v[0] * v[1] + v[2], ANY, OTHER, LOW),
          row("lerp", CLOSE, v -> v[0] + v[2] * (v[1] - v[0]), LOW, HIGH, ANY),
          row("smoothstep", CLOSE, v -> hermite((v[2] - v[0]) / (v[1] - v[0])), LOW, HIGH, ANY));

  private static final List<Row> ANGLES =
      List.of(
          row("sin", TRIG, ANY, Math::sin),
          row("cos", TRIG, ANY, Math::cos),
          row("tan", TRIG, UNIT, Math::tan),
          row("asin", TRIG, UNIT, Math::asin),
          row("acos", TRIG, UNIT, Math::acos),
          row("atan", TRIG, ANY, Math::atan),
          row("atan2", TRIG, v -> Math.atan2(v[0], v[1]), ANY, OTHER),
          row("degrees", CLOSE, ANY, Math::toDegrees),
          row("radians", CLOSE, ANY, Math::toRadians));

  private static final List<Row> POWERS =
      List.of(
          row("sinh", CLOSE, ANY, Math::sinh),
          row("cosh", CLOSE, ANY, Math::cosh),
          row("tanh", CLOSE, ANY, Math::tanh),
          row("exp", CLOSE, ANY, Math::exp),
          row("exp2", CLOSE, ANY, x -> Math.pow(2, x)),
          row("log", CLOSE, POSITIVE, Math::log),
          row("log2", CLOSE, POSITIVE, x -> Math.log(x) / Math.log(2)),
          row("log10", CLOSE, POSITIVE, Math::log10),
          row("sqrt", CLOSE, POSITIVE, Math::sqrt),
          row("rsqrt", CLOSE, POSITIVE, x -> 1 / Math.sqrt(x)),
          row("rcp", CLOSE, OTHER, x -> 1 / x),
          row("pow", CLOSE, v -> Math.pow(v[0], v[1]), POSITIVE, ANY),
          row("ldexp", CLOSE, v -> v[0] * Math.pow(2, v[1]), ANY, OTHER));

  private static final List<Row> INTEGERS =
      List.of(
          whole("abs", "int", v -> Math.abs(v[0]), INTS),
          whole("sign", "int", v -> Math.signum(v[0]), INTS),
          whole("min", "int", v -> Math.min(v[0], v[1]), INTS, SMALL),
          whole("max", "int", v -> Math.max(v[0], v[1]), INTS, SMALL),
          whole("min", "uint", v -> Math.min(v[0], v[1]), UINTS, COUNTS),
          whole("max", "uint", v -> Math.max(v[0], v[1]), UINTS, COUNTS),
          whole("mad", "int", v -> v[0] * v[1] + v[2], INTS, SMALL, SMALL),
          whole(
              "mad",
              "uint",
              v -> unsigned(bits(v[0]) * bits(v[1]) + bits(v[2])),
              UINTS,
              COUNTS,
              COUNTS),
          whole("asint", "int", v -> bits(v[0]), UINTS),
          whole("asuint", "uint", v -> unsigned(bits(v[0])), INTS),
          whole("asint", "int", v -> Float.floatToIntBits((float) v[0]), OTHER),
          whole("asuint", "uint", v -> unsigned(Float.floatToIntBits((float) v[0])), OTHER));

  private static final List<Row> BITS =
      List.of(
          whole("countbits", "int", v -> Integer.bitCount(bits(v[0])), UINTS),
          whole("reversebits", "uint", v -> unsigned(Integer.reverse(bits(v[0]))), UINTS),
          whole(
              "firstbitlow",
              "int",
              v -> v[0] == 0 ? -1 : Integer.numberOfTrailingZeros(bits(v[0])),
              UINTS),
          whole("firstbithigh", "int", v -> highestBit(bits(v[0])), UINTS),
          whole("firstbithigh", "int", v -> highestBit(v[0] < 0 ? ~bits(v[0]) : bits(v[0])), INTS));

  @TestFactory
  Stream<DynamicTest> onEachComponent() {
    return componentCases().map(each -> each.on(GPU));
  }

  static Stream<Case> componentCases() {
    return Stream.of(
        caseOf("rounding and ranges", ROUNDING, true),
        caseOf("angles", ANGLES, true),
        caseOf("powers", POWERS, true),
        caseOf("integers", INTEGERS, true),
        caseOf("bits", BITS, false));
  }

  @TestFactory
  Stream<DynamicTest> onWholeValues() {
    return Case.inFile("intrinsics.cases").map(each -> each.on(GPU));
  }

  private static Case caseOf(String name, List<Row> rows, boolean matrices) {
    List<String> checks = new ArrayList<>();
    for (Row row : rows) {
      checks.add(check(row, "", 0, 1));
      checks.add(check(row, "3", 1, 3));
      checks.add(matrices ? check(row, "2x3", 4, 6) : check(row, "4", 4, 4));
    }
    return Case.of(name, checks);
  }

  private static String check(Row row, String shape, int first, int count) {
    double[] expected =
        IntStream.range(first, first + count)
            .mapToObj(i -> row.operands.stream().mapToDouble(o -> o.values[i]).toArray())
            .mapToDouble(row.reference)
            .toArray();
    double largest = DoubleStream.of(expected).map(Math::abs).reduce(1, Math::max);
    return "%s(%s) => %s %s ~%s"
        .formatted(
            row.call,
            row.operands.stream().map(o -> o.spell(shape, first, count)).collect(joining(", ")),
            row.result,
            DoubleStream.of(expected)
                .mapToObj(v -> row.result.isEmpty() ? String.valueOf(v) : String.valueOf((long) v))
                .collect(joining(" ")),
            row.tolerance * largest);
  }

  private static Operand floats(double... values) {
    return new Operand("float", values);
  }

  private static Row row(String call, double tolerance, Operand x, DoubleUnaryOperator reference) {
    return row(call, tolerance, v -> reference.applyAsDouble(v[0]), x);
  }

  private static Row row(
      String call, double tolerance, ToDoubleFunction<double[]> reference, Operand... operands) {
    return new Row(call, "", tolerance, List.of(operands), reference);
  }

  private static Row whole(
      String call, String result, ToDoubleFunction<double[]> reference, Operand... operands) {
    return new Row(call, result, 0, List.of(operands), reference);
  }

  private static double clamp(double x, double low, double high) {
    return Math.min(Math.max(x, low), high);
  }

  private static double hermite(double x) {
    double t = clamp(x, 0, 1);
    return t * t * (3 - 2 * t);
  }

  private static int bits(double whole) {
    return (int) (long) whole;
  }

  private static long unsigned(int bits) {
    return Integer.toUnsignedLong(bits);
  }

  private static int highestBit(int bits) {
    return 31 - Integer.numberOfLeadingZeros(bits);
  }
}
